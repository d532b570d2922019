"""Markov decision processes, solved exactly: the best option at each choice, and its value."""

from collections import defaultdict, deque
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from oddsbones.dice.budget import Budget, product_work
from oddsbones.dice.chains import Moves, Ratio, groups, solved, visits

END = Moves({}, 1, ends=True)


class OptimalPlay(NamedTuple):
    """Each state's mean payoff, each choice's best next state, and the states that never end."""

    values: list[Ratio]
    policy: dict[int, int]
    trapped: set[int]


def choice_among(states: Sequence[int]) -> Moves:
    """A state at which the player picks the next. A total of 0 marks it as a choice."""
    return Moves(dict.fromkeys(states, 1), 0, ends=False)


def best_play(chain: Sequence[Moves], payoffs: Mapping[int, Ratio], budget: Budget) -> OptimalPlay:
    """Maximise the mean payoff. An endless play, or an end with no payoff, gets the lowest one.

    Among equal options it takes the first, unless play would then never end.
    """
    worst = min(payoffs.values(), key=lambda ratio: Fraction(*ratio), default=(0, 1))
    found = OptimalPlay([worst] * len(chain), {}, set())
    values = found.values
    for group in groups(chain, budget):
        state, (weights, total, ends) = group[0], chain[group[0]]
        if ends:
            values[state] = payoffs.get(state, worst)
        elif len(group) > 1 or state in weights:
            _solve_circle(chain, group, found, budget)
        elif total:
            values[state] = _mean(weights, total, values, budget)
        else:
            best = found.policy[state] = _best(weights, values)
            values[state] = values[best]
    return found


def _mean(weights: Mapping[int, int], total: int, values: list[Ratio], budget: Budget) -> Ratio:
    by_bottom: dict[int, int] = {}
    for target, weight in weights.items():
        top, bottom = values[target]
        by_bottom[bottom] = by_bottom.get(bottom, 0) + weight * top
    common = lcm(*by_bottom)
    top = sum([top * (common // bottom) for bottom, top in by_bottom.items()])
    if (bits := common.bit_length()) > 200:
        budget.room(0, 0, bits)
        budget.spend((len(weights) + 5) * product_work(bits, bits))
        budget.hold(bits / 4)
    factor = gcd(top, common * total)
    return top // factor, common * total // factor


def _best(options: Collection[int], values: list[Ratio]) -> int:
    best = next(iter(options))
    best_top, best_bottom = values[best]
    for option in options:
        top, bottom = values[option]
        if top * best_bottom > best_top * bottom:
            best, best_top, best_bottom = option, top, bottom
    return best


def _solve_circle(
    chain: Sequence[Moves], group: list[int], found: OptimalPlay, budget: Budget
) -> None:
    """Policy iteration, for one strongly connected group of states.

    It starts from a policy under which play ends. Changing it only for a strict gain keeps that so.
    """
    values = found.values
    options = {state: [*chain[state].weights] for state in group if not chain[state].total}
    policy = _ending_policy(chain, group, options)
    if policy is None:
        found.trapped.update(group)
        return
    while True:
        _evaluate(chain, group, policy, values, budget)
        best = {state: _best((policy[state], *each), values) for state, each in options.items()}
        if best == policy:
            break
        policy = best
    equal = {s: [each for each in options[s] if values[each] == values[s]] for s in options}
    found.policy.update(_ending_policy(chain, group, equal) or policy)


def _ending_policy(
    chain: Sequence[Moves], group: list[int], options: Mapping[int, Sequence[int]]
) -> dict[int, int] | None:
    """A policy under which every state can leave the group, preferring first options, or None."""
    inside = set(group)
    arriving: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for state in group:
        for target in options.get(state) or chain[state].weights:
            arriving[target if target in inside else -1].append((state, target))
    policy: dict[int, int] = {}
    waiting = deque(arriving[-1])
    later: deque[tuple[int, int]] = deque()
    while waiting or later:
        put_off = not waiting
        state, target = (later if put_off else waiting).popleft()
        if not put_off and state in options and options[state][0] != target:
            later.append((state, target))
        elif state not in policy:
            policy[state] = target
            waiting += arriving[state]
    return {state: policy[state] for state in options} if len(policy) == len(group) else None


def _evaluate(
    chain: Sequence[Moves],
    group: list[int],
    policy: Mapping[int, int],
    values: list[Ratio],
    budget: Budget,
) -> None:
    moves = {state: _under(chain, policy, state) for state in group}
    index = {state: number for number, state in enumerate(group)}
    within = [choice_among([index[to] for to in moves[s].weights if to in index]) for s in group]
    # With each state after those that it leads to, most rows need little elimination.
    order = [group[number] for part in groups(within, budget) for number in part]
    index = {state: number for number, state in enumerate(order)}
    rows = []
    for state in order:
        weights, total, _ = moves[state]
        top, bottom = _mean({t: w for t, w in weights.items() if t not in index}, 1, values, budget)
        row = {index[to]: -weight * bottom for to, weight in weights.items() if to in index}
        row[index[state]] = row.get(index[state], 0) + total * bottom
        rows.append(row | {len(order): -top})
    held = budget.held
    for state, value in zip(order, solved(rows, budget), strict=True):
        values[state] = value
    budget.held = held


def _under(chain: Sequence[Moves], policy: Mapping[int, int], state: int) -> Moves:
    return Moves({policy[state]: 1}, 1, ends=False) if state in policy else chain[state]


def ends_from(
    chain: Sequence[Moves], solution: OptimalPlay, start: int, budget: Budget
) -> dict[int, Ratio]:
    """The chance of each state at which the best play ends, or is trapped."""
    reached, index, played = [start], {start: 0}, []
    for state in reached:
        trapped = state in solution.trapped
        weights, total, ends = END if trapped else _under(chain, solution.policy, state)
        for target in weights:
            if target not in index:
                index[target] = len(reached)
                reached.append(target)
        played.append(Moves({index[to]: weight for to, weight in weights.items()}, total, ends))
    found = zip(reached, played, visits(played, {0: 1}, budget), strict=True)
    return {state: chance for state, moves, chance in found if moves.ends}
