"""Many identical turns of a `for` over a few states, with each state's moves found once."""

from collections.abc import Callable
from math import lcm

from oddsbones.dice.budget import product_work
from oddsbones.rules.code import NOTHING, For, Names
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.liveness import LiveSets
from oddsbones.rules.odds.retrying import LoopExits
from oddsbones.rules.odds.state_graph import StateGraph
from oddsbones.rules.odds.states import StateSet, selected

FEWEST_TURNS = 8
MOST_STATES = 200
# Mapping the states may take the work of this many ordinary turns.
TURNS_TO_MAP = 3


class RepeatedTurns:
    """The turns of a loop that does not read its item."""

    counters: Names = NOTHING

    def __init__(
        self,
        loop: For,
        turn: Callable[[StateSet, Flow], StateSet | None],
        before: Names,
        lives: LiveSets,
        tag: str,
    ) -> None:
        self.turn, self.before, self.lives, self.tag = turn, before, lives, tag
        self.changing = (loop.sets | loop.adds) & self.before
        self.used = (loop.reads | self.changing) & self.before

    def state_count(self, states: StateSet) -> int:
        """The number of states, or 0 if they are too many or are in separate factors."""
        factors = states.touching(self.used)
        rows = len(factors[0].weights) if len(factors) == 1 else 0
        return rows if rows <= MOST_STATES else 0

    def all_at_once(
        self, states: StateSet, flow: Flow, turns: int, work: int
    ) -> list[StateSet] | None:
        """The states still in the loop after `turns`, or None if they could not be mapped.

        `work` is what the last ordinary turn took.
        """
        graph, budget = StateGraph(self, states, flow), states.budget
        graph.extend(TURNS_TO_MAP * work)
        if not graph.complete:
            return None
        common = lcm(*[total for _, total in graph.moves])
        moves = [
            [(target, weight * (common // total)) for target, weight in row.items()]
            for row, total in graph.moves
        ]
        numbers, count = range(len(moves)), sum(map(len, moves))
        going, visits = [graph.start.get(state, 0) for state in numbers], [0] * len(moves)
        bits = turns * common.bit_length()
        budget.room(len(moves), len(graph.names), bits)
        for _ in range(turns):
            budget.spend((len(moves) + count) * product_work(bits // 2, common.bit_length()))
            visits = [(before + now) * common for before, now in zip(visits, going, strict=True)]
            following = [0] * len(moves)
            for weight, row in zip(going, moves, strict=True):
                for target, share in row:
                    following[target] += weight * share
            going = following
        if not all(visits):  # Some mapped states cannot be reached within `turns`.
            return None
        total, aside = common**turns, graph.aside
        if (ends := LoopExits(graph.flow, self.tag)).numbers:
            ratios = [(visit, total) for visit in visits]
            for way, end in ends.repeated(ratios, aside, self.before, self.lives):
                flow.leave(way, end)
        columns = dict(zip(graph.names, graph.values, strict=True))
        if not any(going):
            return []
        return [aside.put(*selected(columns, going, going), total=total)]
