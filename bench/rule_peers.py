"""The benchmark's rules as questions to Icepool, in every quick spelling that we found.

Some use what a person can see and a rule does not say, such as that two fighters are independent.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

Odds = Mapping[Any, int]


def ours(source: str, settings: dict[str, int]) -> Callable[[Any], Mapping[Any, Any]]:
    """Parsing, checking, compiling and the reduced fractions are all timed."""
    import oddsbones

    oddsbones.rule("def warm():\n return roll(1, 2).total()").odds()  # This counts as the import.
    return lambda library: library.rule(source).odds(**settings)


def _totals(die: Any) -> Odds:
    return {("total", total): ways for total, ways in die.items()}


def _verdicts(die: Any) -> Odds:
    return {("success" if passed else "failure", 0): ways for passed, ways in die.items()}


def _duel_by_times(ice: Any, life: int, rounds: int) -> Odds:
    mine = (ice.d(20) >= 9).if_else(ice.d(8), 0).simplify().time_to_sum(life, rounds, rounds + 1)
    theirs = (
        (ice.d(20) >= 12).if_else(ice.d(12), 0).simplify().time_to_sum(life, rounds, rounds + 1)
    )

    def verdict(won: int, lost: int) -> tuple[str, int]:
        return "drawn" if min(won, lost) > rounds else "won" if won <= lost else "lost", 0

    return dict(ice.map(verdict, mine, theirs))


def _duel_by_chains(ice: Any, life: int, rounds: int) -> Odds:
    def time(blow: Any) -> Any:
        fight = ice.Die([life]).map_and_time(
            lambda left: (left - blow).clip(0) if left else 0, time_limit=rounds
        )
        return fight.map(lambda left, turns: rounds + 1 if left else turns)

    def verdict(won: int, lost: int) -> tuple[str, int]:
        return "drawn" if min(won, lost) > rounds else "won" if won <= lost else "lost", 0

    blows = (ice.d(20) >= 9).if_else(ice.d(8), 0), (ice.d(20) >= 12).if_else(ice.d(12), 0)
    return dict(ice.map(verdict, *map(time, blows)))


def _rounds_by_sums(ice: Any, life: int) -> Odds:
    blow, dealt, found = 2 @ ice.d(6) + 1, ice.Die([0]), []
    while not dealt.is_empty():
        dealt += blow
        found.append(dealt.quantity(">=", life))
        dealt = dealt.truncate(None, life - 1)
    return {("total", n): ways * 36 ** (len(found) - n) for n, ways in enumerate(found, 1)}


def _battles(ice: Any, by_pairs: bool) -> Callable[[int, int], Any]:
    """The defender's losses in one battle."""

    @cache
    def battle(mine: int, theirs: int) -> Any:
        pools, pairs = (ice.d(6).pool(mine), ice.d(6).pool(theirs)), min(mine, theirs)
        if by_pairs:
            return pools[0].highest(pairs).sort_pair(">", pools[1].highest(pairs)).size()
        hands = [pool.highest(pairs).expand() for pool in pools]
        return ice.map(lambda a, b: sum(map(int.__gt__, a, b)), *hands, star=False)

    return battle


def _risk_by_map(ice: Any, attackers: int, defenders: int, by_pairs: bool) -> Odds:
    battle = _battles(ice, by_pairs)

    def step(mine: int, theirs: int) -> Any:
        if not mine or not theirs:
            return mine, theirs
        pairs, lost = min(mine, theirs, 2), battle(min(mine, 3), min(theirs, 2))
        return ice.Die({(mine - pairs + n, theirs - n): ways for n, ways in lost.items()})

    end = ice.Die([(attackers, defenders)]).map(step, star=True, repeat="inf")
    return _verdicts(end.marginals[0] > 0)


def _risk_by_recursion(ice: Any, attackers: int, defenders: int, by_pairs: bool) -> Odds:
    battle = _battles(ice, by_pairs)

    @cache
    def wins(mine: int, theirs: int) -> Any:
        if not mine or not theirs:
            return mine > 0
        pairs, lost = min(mine, theirs, 2), battle(min(mine, 3), min(theirs, 2))
        return ice.Die([wins(mine - pairs + n, theirs - n) for n in lost], lost.quantities())

    return _verdicts(wins(attackers, defenders))


GOOD = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (1, 1)]
BAD = [(0, 0), (0, 0), (-1, 0), (0, -1), (0, -1), (-1, -1)]


def _symbols_by_vectors(ice: Any, good: int, bad: int) -> Odds:
    mine, theirs = (ice.Die([ice.Vector(face) for face in die]) for die in (GOOD, BAD))
    net = good @ (mine + theirs) if good == bad else good @ mine + bad @ theirs
    return dict(net.map(lambda v: ("success" if v[0] > 0 else "failure", v[1]), star=False))


def _symbols_by_packing(ice: Any, good: int, bad: int) -> Odds:
    net = ice.Die([5050])
    for die, number in ((GOOD, good), (BAD, bad)):
        one = ice.Die([100 * hits + boons for hits, boons in die])
        for _ in range(number):
            net += one
    return dict(net.map(lambda n: ("success" if n // 100 > 50 else "failure", n % 100 - 50)))


def _blow(ice: Any, armour: int) -> Any:
    hit, critical = 2 @ ice.d(6) + 4, 4 @ ice.d(6) + 4

    def damage(natural: int) -> int:
        return 2 if natural == 20 else int(natural > 1 and natural + 7 >= armour)

    kinds = ice.highest(ice.d(20), ice.d(20)).map(damage)
    return kinds.map({1: hit, 2: critical}).simplify()


def _craps(ice: Any, by_loop: bool) -> Odds:
    two = 2 @ ice.d(6)

    def come_out(point: int) -> Any:
        if point in (2, 3, 7, 11, 12):
            return point in (7, 11)
        if by_loop:
            return two.map(lambda total: total == point if total in (7, point) else ice.Reroll)
        return two.filter([7, point], depth="inf") == point

    return _verdicts(two.map(come_out))


def _steps_down(ice: Any, uses: int, by_map: bool) -> Odds:
    def worn(sides: int) -> Any:
        return (ice.d(sides) <= 2).if_else(sides - 2, sides) if sides > 2 else sides

    if by_map:
        return _totals(ice.Die([20]).map(cache(worn), star=False, repeat=uses))
    steps = {sides: ice.Die({sides - 2: 2, sides: sides - 2}) for sides in range(4, 21, 2)}
    return _totals(ice.Die([20]).map(steps, repeat=uses))


SIZES = (6, 8, 10, 12)


def _names(die: Any) -> Odds:
    return {(name, 0): ways for name, ways in die.items()}


def _evaluator(ice: Any, order: Any, start: Any, step: Any, end: Any) -> Any:
    """Goes through the faces in this order. `step` gets the state, a face and its counts."""

    def initial_state(_: Any, given: Any, *__: Any) -> Any:
        if given != order:
            raise ice.UnsupportedOrder
        return start

    methods = {
        "initial_state": initial_state,
        "next_state": lambda _, state, __, face, *counts: step(state, face, *counts),
        "final_outcome": lambda _, state, *__: end(state),
    }
    return type("Evaluator", (ice.MultisetEvaluator,), methods)()


def _alike_by_hands(ice: Any, dice: int) -> Odds:
    def keep(hand: tuple[int, ...]) -> tuple[int, ...]:
        best = max(set(hand), key=hand.count)
        return (best,) * hand.count(best)

    @cache
    def turn(kept: tuple[int, ...]) -> Any:
        hands = ice.d(6).pool(dice - len(kept)).expand()
        return hands.map(lambda thrown: keep(kept + thrown), star=False)

    return _verdicts(ice.Die([()]).map(turn, star=False, repeat=3).map(len, star=False) == dice)


def _alike_by_counts(ice: Any, dice: int) -> Odds:
    @cache
    def turn(kept: int) -> Any:
        return (ice.d(6).pool(dice - kept) + [1] * kept).largest_count() if kept < dice else kept

    return _verdicts(ice.Die([0]).map(turn, star=False, repeat=3) == dice)


def _unmatched_by_counts(ice: Any, dice: int) -> Odds:
    def again(sets: tuple[int, ...]) -> Any:
        kept = [face for face, size in enumerate(sets, 1) for _ in range(size)]
        if len(kept) in (0, dice):
            return max(sets, default=1)
        return (ice.d(6).pool(dice - len(kept)) + kept).largest_count()

    return _totals(ice.d(6).pool(dice).all_counts(filter=2).map(again, star=False))


def _unmatched_by_hands(ice: Any, dice: int) -> Odds:
    def again(kept: tuple[int, ...]) -> Any:
        return (ice.d(6).pool(dice - len(kept)) + kept).largest_count() if kept else 1

    return _totals(ice.d(6).pool(dice).keep_counts(">=", 2).expand().map(again, star=False))


def _colour_of(top: tuple[bool, ...]) -> str:
    return "partial" if len(set(top)) != 1 else "success" if top[0] else "failure"


def _colours_by_faces(ice: Any, dice: int) -> Odds:
    def step(top: tuple[bool, ...], _: int, green: int, red: int) -> tuple[bool, ...]:
        return (top + (green > red,) * abs(green - red))[:2]

    pool = ice.Pool([ice.d(sides) for sides in SIZES[:dice]])
    return _names(_evaluator(ice, ice.Order.Descending, (), step, _colour_of)(pool, pool))


def _colours_by_hands(ice: Any, dice: int) -> Odds:
    def verdict(green: tuple[int, ...], red: tuple[int, ...]) -> str:
        left = [(f, green.count(f) - red.count(f)) for f in sorted({*green, *red}, reverse=True)]
        return _colour_of(tuple(more > 0 for _, more in left for _ in range(abs(more)))[:2])

    hands = ice.Pool([ice.d(sides) for sides in SIZES[:dice]]).expand()
    return _names(ice.map(verdict, hands, hands, star=False))


def _set_or_run(ice: Any, dice: int, order: int) -> Odds:
    def step(state: tuple[int, int, int], face: int, count: int) -> tuple[int, int, int]:
        best, length, run = state
        if not count:
            return best, 0, 0
        return max(best, face * count, (run + face) * (length >= 2)), min(length + 1, 2), run + face

    evaluator = _evaluator(ice, ice.Order(order), (0, 0, 0), step, lambda state: state[0])
    return _totals(evaluator(ice.d(10).pool(dice)))


def _face_off(ice: Any, mine: int, theirs: int, by_faces: bool) -> Odds:
    def step(state: tuple[int, bool], face: int, a: int, b: int) -> tuple[int, bool]:
        lead, stopped = state
        if stopped or not face:
            return state
        return (lead, True) if (a and b) or lead * (a - b) < 0 else (lead + a - b, False)

    def lead(a: tuple[int, ...], b: tuple[int, ...]) -> int:
        return sum(face > b[-1] for face in a) - sum(face > a[-1] for face in b)

    pools = [
        ice.Die([face * (face <= most) for face in range(1, 21)]).pool(dice)
        for most, dice in ((13, mine), (11, theirs))
    ]
    if by_faces:
        evaluator = _evaluator(ice, ice.Order.Descending, (0, False), step, lambda s: s[0])
        return _totals(evaluator(*pools))
    return _totals(ice.map(lead, *[pool.expand() for pool in pools], star=False))


def _best_reroll(ice: Any, dice: int) -> Odds:
    @cache
    def reaches(lifted: int, need: int) -> tuple[Any, Any]:
        die = lifted @ ice.d(6) >= need
        return die.probability(True), die

    def again(faces: tuple[int, ...]) -> Any:
        ways = [reaches(n, 4 * dice - sum(faces[n:])) for n in range(dice + 1)]
        return max(ways, key=lambda way: way[0])[1]

    return _verdicts(ice.d(6).pool(dice).expand().map(again, star=False))


ICEPOOL: dict[str, list[Callable[..., Odds]]] = {
    "duel": [_duel_by_times, _duel_by_chains],
    "rounds to a kill": [
        lambda ice, life: _totals((2 @ ice.d(6) + 1).time_to_sum(life)),
        _rounds_by_sums,
    ],
    "risk": [
        lambda ice, **armies: _risk_by_map(ice, **armies, by_pairs=False),
        lambda ice, **armies: _risk_by_recursion(ice, **armies, by_pairs=False),
        lambda ice, **armies: _risk_by_recursion(ice, **armies, by_pairs=True),
    ],
    "largest set": [lambda ice, dice: _totals(ice.d(10).pool(dice).largest_count())],
    "straight": [lambda ice, dice: _totals(ice.d(12).pool(dice).largest_straight())],
    "symbols": [_symbols_by_vectors, _symbols_by_packing],
    "attacks": [lambda ice, attacks, armour: _totals(attacks @ _blow(ice, armour))],
    "craps": [lambda ice: _craps(ice, True), lambda ice: _craps(ice, False)],
    "step down": [
        lambda ice, uses: _steps_down(ice, uses, True),
        lambda ice, uses: _steps_down(ice, uses, False),
    ],
    "five alike": [_alike_by_hands, _alike_by_counts],
    "unmatched": [_unmatched_by_hands, _unmatched_by_counts],
    "two colours": [_colours_by_hands, _colours_by_faces],
    "set or run": [
        lambda ice, dice: _set_or_run(ice, dice, 1),
        lambda ice, dice: _set_or_run(ice, dice, -1),
    ],
    "face off": [
        lambda ice, **pools: _face_off(ice, **pools, by_faces=False),
        lambda ice, **pools: _face_off(ice, **pools, by_faces=True),
    ],
    "best reroll": [_best_reroll],
}


def theirs(name: str, spelling: int, settings: dict[str, int]) -> Callable[[Any], Odds]:
    return lambda ice: ICEPOOL[name][spelling](ice, **settings)
