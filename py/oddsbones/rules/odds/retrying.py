"""A loop that changes no variable only retries, so its odds follow from a single turn."""

from collections.abc import Iterator, Sequence
from math import lcm
from operator import mul

from oddsbones.dice.budget import product_work
from oddsbones.dice.chains import Ratio
from oddsbones.rules.code import BREAK, CONTINUE, NEXT, NOTHING, RETURN, Loop, Names
from oddsbones.rules.odds.flow import BlockPlanner, Flow
from oddsbones.rules.odds.liveness import LiveSets, inside_loop
from oddsbones.rules.odds.states import Factor, StateSet
from oddsbones.rules.values import MisuseError

TRAPPED = (
    "This loop can go on for ever. "
    "Make sure that it can reach a break or a return, whatever the dice show."
)


class LoopExits:
    """The states that leave a loop in one turn. The variable `tag` numbers where each started."""

    def __init__(self, flow: Flow, tag: str) -> None:
        self.tag = tag
        self.parts: dict[int, tuple[StateSet, Factor]] = {}
        self.numbers: set[int] = set()
        for way in (BREAK, RETURN):
            if end := flow.collect(way):
                self.parts[way] = rest, factor = end.take(frozenset((tag,)))
                self.numbers.update(rest.column(factor, tag))

    def repeated(
        self, visits: Sequence[Ratio], aside: StateSet, before: Names, lives: LiveSets
    ) -> Iterator[tuple[int, StateSet]]:
        """The states that leave over all turns, by way out, given the `visits` to each start.

        `aside` has the variables that the loop does not use.
        """
        tag, budget, common = self.tag, aside.budget, 1
        for bottom in sorted({visits[state][1] for state in self.numbers}, reverse=True):
            common = lcm(common, bottom)
            if (bits := common.bit_length()) > 64:
                budget.room(len(self.numbers), 0, bits)
                budget.spend(product_work(bits, bottom.bit_length()))
        each = product_work(bits, bits)
        shares = ((n, visits[n][0] * (common // visits[n][1])) for n in self.numbers)
        scales = dict(budget.paced(shares, len(self.numbers), each))
        for way, (rest, factor) in self.parts.items():
            budget.room(len(factor.weights), len(factor.columns), bits)
            products = map(mul, factor.weights, map(scales.__getitem__, rest.column(factor, tag)))
            weights = budget.paced(products, len(factor.weights), each)
            factors = [*rest.factors, *aside.factors]
            weight, total = rest.weight * aside.weight, rest.total * aside.total
            both = StateSet(budget, rest.fixed, factors, weight, total)
            dead = before - lives[RETURN if way == RETURN else NEXT] | {tag}
            yield way, both.put(factor.columns, weights, dead, total=common)


class RetryStep:
    def __init__(self, planner: BlockPlanner, loop: Loop, lives: LiveSets, before: Names) -> None:
        self.node, self.lives, self.before = loop.node, lives, before
        # A state that repeats the loop is unchanged, so only its tag needs to stay live.
        self.steps = planner.plan(loop.body, inside_loop(NOTHING, lives))
        self.used = loop.reads & before
        self.tag = planner.flattener.fresh()

    def run(self, states: StateSet, flow: Flow) -> StateSet | None:
        aside, factor = states.take(self.used)
        numbers, inner = range(len(factor.weights)), Flow(flow.context)
        tagged = {**factor.columns, self.tag: [*numbers]}
        start = StateSet(states.budget, states.fixed).put(tagged, [1] * len(numbers))
        staying, total = {}, 1
        if again := inner.collect(CONTINUE, inner.through(self.steps, start)):
            [tags], weights, total = again.odds([self.tag])
            staying = dict(zip(tags, weights, strict=True))
        flow.context.near = self.node
        ends = LoopExits(inner, self.tag)
        if len(ends.numbers) < len(numbers):
            raise MisuseError(TRAPPED)
        visits = [(factor.weights[n] * total, total - staying.get(n, 0)) for n in numbers]
        left = dict(ends.repeated(visits, aside, self.before, self.lives))
        if RETURN in left:
            flow.leave(RETURN, left[RETURN])
        return left.get(BREAK)
