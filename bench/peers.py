"""Time exact odds beside Icepool and dyce, in whichever Python runs this module."""

import gc
import hashlib
import importlib
import json
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from math import gcd, lcm
from time import perf_counter
from typing import Any, Literal, NamedTuple, TypeAlias

Who: TypeAlias = Literal["oddsbones", "icepool", "dyce"]
# Takes the imported library, and gives weights or chances by outcome.
Spelling: TypeAlias = Callable[[Any], Mapping[Any, Any]]

DEFIANT = "Defiant by Defiance, 100 dice"
DEPTH = 9
SECONDS_PER_SPELLING = 2
MOST_SAMPLES = 61
# A browser's clock is coarse, so quick work is repeated until a sample is this long.
SAMPLE_SECONDS = 0.02


class Target(NamedTuple):
    """How many times faster than Icepool the work must be, and any limit on its own time."""

    times_faster: int
    seconds: float | None = None


WORK = {
    "1000d6": Target(100),
    "100d100": Target(100),
    "100d6": Target(50),
    "20d20kh10": Target(20),
    "100d10kh50": Target(20),
    "10d10!!kh5": Target(20),
    "100d10>=8!": Target(20),
    DEFIANT: Target(20),
    "{3d12+4d10+5d8+6d6}kh5": Target(5),
    "50d20+50d12": Target(5),
    "3d6": Target(1, 0.002),
    "4d6kh3": Target(1, 0.002),
}


def spellings(name: str, who: Who) -> list[Spelling]:
    return _ours(name) if who == "oddsbones" else {"icepool": ICEPOOL, "dyce": DYCE}[who][name]


def load(who: Who) -> Any:
    library = importlib.import_module(who)
    if who == "oddsbones":
        # The notation and its grammar load on first use, which counts as an import.
        library.distribution("1")
    return library


def measure(name: str, who: Who, spelling: int) -> str:
    """JSON with the seconds of one spelling, from cold caches, and the result's digest."""
    return timing(who, spellings(name, who)[spelling])


def timing(who: Who, spelling: Spelling) -> str:
    library = load(who)
    forget = _icepool_forgetter(library) if who == "icepool" else _forgetter(who)
    with warnings.catch_warnings(action="ignore"):
        seconds, result = _timed(spelling, library, forget)
    return json.dumps({"seconds": seconds, "digest": _digest(result)})


def _timed(
    spelling: Spelling, library: Any, forget: Callable[[], None]
) -> tuple[float, Mapping[Any, Any]]:
    samples: list[float] = []
    gc.collect()
    deadline = perf_counter() + SECONDS_PER_SPELLING
    while True:
        spent, runs = 0.0, 0
        while spent < SAMPLE_SECONDS:
            forget()
            start = perf_counter()
            result = spelling(library)
            spent, runs = spent + perf_counter() - start, runs + 1
        samples.append(spent / runs)
        if len(samples) == MOST_SAMPLES or perf_counter() > deadline:
            return sorted(samples)[len(samples) // 2], result  # The site has no `statistics`.


def _digest(result: Mapping[Any, Any]) -> str:
    """A hash of the weights in lowest terms. They are in hexadecimal, which has no size limit."""
    weights: Sequence[Any] = getattr(result, "weights", None) or list(result.values())
    if isinstance(weights[0], Fraction):
        denominator = lcm(*(chance.denominator for chance in weights))
        weights = [int(chance * denominator) for chance in weights]
    common = gcd(*weights)
    outcomes = (key if isinstance(key, int) else tuple(key) for key in result)
    digest = hashlib.sha256()
    for outcome, weight in sorted(zip(outcomes, weights, strict=True)):
        if weight:
            digest.update(f"{outcome}:{weight // common:x};".encode())
    return digest.hexdigest()


def _ours(name: str) -> list[Spelling]:
    if name == DEFIANT:
        return [lambda ours: ours.odds("defiant.check", trained=50, talent=50, dc=50)]
    return [lambda ours: ours.distribution(name, DEPTH)]


def _forgetter(who: Who) -> Callable[[], None]:
    """Empties a library's function caches. Our grammar stays, as part of the import."""
    functions = [
        value
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] == who and name != "oddsbones.notation.syntax.reader"
        for value in vars(module).values()
        if isinstance(value, type(cache(len)))
    ]

    def forget() -> None:
        for function in functions:
            function.cache_clear()

    return forget


def _icepool_forgetter(icepool: Any) -> Callable[[], None]:
    """Icepool keeps dice, pools, binomials and evaluations between calls."""
    evaluator = importlib.import_module("icepool.evaluator.multiset_evaluator_base")
    functions = [value for value in vars(icepool).values() if hasattr(value, "cache_clear")]
    evaluators = [
        value
        for value in gc.get_objects()
        if evaluator.MultisetEvaluatorBase in type(value).__mro__
    ]

    def forget() -> None:
        icepool.math.comb_row_cache.clear()
        icepool.Pool.clear_cache()
        for function in functions:
            function.cache_clear()
        for instance in evaluators:
            vars(instance).pop("_cache", None)

    return forget


def _doubling(die: Any, number: int) -> Any:
    """A sum by repeated doubling."""
    total = die
    for digit in f"{number:b}"[1:]:
        total = total + total + die if digit == "1" else total + total
    return total


def _successes(make: Callable[[dict[int, int]], Any]) -> Any:
    """One d10 that counts 8 and up and explodes on 10, built by hand to spare the peer."""
    weights = Counter({0: 7, 1: 3})
    for extra in range(1, DEPTH + 1):
        shifted = Counter({hits + 1: weight for hits, weight in weights.items()})
        weights = shifted + Counter({0: 7 * 10**extra, 1: 2 * 10**extra})
    return make(dict(weights))


def _defiant(hits: Mapping[int, int], pool: Callable[[int], Mapping[int, int]]) -> Counter[Any]:
    """Given the hits, a third of them are 6s, and a third of the other dice are 1s."""
    outcomes: Counter[Any] = Counter()
    for count, weight in hits.items():
        passed = count >= 50
        dice = count if passed else 100 - count
        for degree, ways in pool(dice).items():
            outcome = ("success", degree) if passed else ("failure", -degree)
            outcomes[outcome] += weight * ways * 3 ** (100 - dice)
    return outcomes


def _defiant_by_sums(make: Callable[[dict[int, int]], Any]) -> Counter[Any]:
    third = make({0: 2, 1: 1})
    sums = [make({0: 1})]
    for _ in range(100):
        sums.append(sums[-1] + third)
    return _defiant(100 @ make({0: 1, 1: 1}), sums.__getitem__)


def _defiant_by_map(ice: Any) -> Any:
    third = ice.Die({0: 2, 1: 1})

    def judge(hits: int) -> Any:
        if hits >= 50:
            return (hits @ third).map(lambda sixes: ("success", sixes))
        return ((100 - hits) @ third).map(lambda ones: ("failure", -ones))

    return (100 @ ice.Die([0, 1])).map(judge)


# Long work lists only its fastest spellings, to keep a run short.
ICEPOOL: dict[str, list[Spelling]] = {
    "1000d6": [lambda ice: _doubling(ice.d(6), 1000)],
    "100d100": [lambda ice: _doubling(ice.d(100), 100)],
    "100d6": [lambda ice: 100 @ ice.d(6), lambda ice: _doubling(ice.d(6), 100)],
    "20d20kh10": [
        lambda ice: ice.d(20).highest(20, 10),
        lambda ice: ice.d(20).pool(20).highest(10).sum(),
    ],
    "100d10kh50": [
        lambda ice: ice.d(10).highest(100, 50),
        lambda ice: ice.d(10).pool(100).highest(50).sum(),
    ],
    "10d10!!kh5": [
        lambda ice: ice.d(10).explode(depth=DEPTH).highest(10, 5),
        lambda ice: ice.d(10).explode(depth=DEPTH).pool(10).highest(5).sum(),
    ],
    "100d10>=8!": [
        lambda ice: 100 @ _successes(ice.Die),
        lambda ice: _doubling(_successes(ice.Die), 100),
    ],
    DEFIANT: [_defiant_by_map, lambda ice: _defiant_by_sums(ice.Die)],
    "{3d12+4d10+5d8+6d6}kh5": [
        lambda ice: ice.standard_pool({12: 3, 10: 4, 8: 5, 6: 6}).highest(5).sum(),
        lambda ice: ice.highest(*map(ice.d, [12] * 3 + [10] * 4 + [8] * 5 + [6] * 6), keep=5),
    ],
    "50d20+50d12": [
        lambda ice: 50 @ (ice.d(20) + ice.d(12)),
        lambda ice: _doubling(ice.d(20), 50) + _doubling(ice.d(12), 50),
    ],
    "3d6": [
        lambda ice: 3 @ ice.d(6),
        lambda ice: _doubling(ice.d(6), 3),
        lambda ice: ice.d(6).pool(3).sum(),
    ],
    "4d6kh3": [
        lambda ice: ice.d(6).highest(4, 3),
        lambda ice: ice.d(6).pool(4).highest(3).sum(),
    ],
}

DYCE: dict[str, list[Spelling]] = {
    "1000d6": [lambda dyce: 1000 @ dyce.H(6)],
    "100d100": [lambda dyce: 100 @ dyce.H(100)],
    "100d6": [lambda dyce: 100 @ dyce.H(6), lambda dyce: sum([dyce.H(6)] * 100)],
    "20d20kh10": [lambda dyce: (20 @ dyce.P(20)).at(slice(-10, None))],
    "100d10kh50": [lambda dyce: (100 @ dyce.P(10)).at(slice(-50, None))],
    "10d10!!kh5": [
        lambda dyce: (10 @ dyce.P(dyce.explode_n(dyce.H(10), n=DEPTH))).at(slice(-5, None))
    ],
    "100d10>=8!": [
        lambda dyce: 100 @ _successes(dyce.H),
        lambda dyce: sum([_successes(dyce.H)] * 100),
    ],
    DEFIANT: [lambda dyce: _defiant_by_sums(dyce.H)],
    "{3d12+4d10+5d8+6d6}kh5": [
        lambda dyce: dyce.P(*[12] * 3, *[10] * 4, *[8] * 5, *[6] * 6).at(slice(-5, None))
    ],
    "50d20+50d12": [
        lambda dyce: 50 @ dyce.H(20) + 50 @ dyce.H(12),
        lambda dyce: sum([dyce.H(12)] * 50 + [dyce.H(20)] * 50),
    ],
    "3d6": [lambda dyce: 3 @ dyce.H(6), lambda dyce: _doubling(dyce.H(6), 3)],
    "4d6kh3": [lambda dyce: (4 @ dyce.P(6)).at(slice(-3, None))],
}
