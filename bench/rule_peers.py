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
}


def theirs(name: str, spelling: int, settings: dict[str, int]) -> Callable[[Any], Odds]:
    return lambda ice: ICEPOOL[name][spelling](ice, **settings)
