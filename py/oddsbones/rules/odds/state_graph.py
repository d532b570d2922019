"""Map out the states of a loop and the moves between them, and solve the chain that they make."""

from math import gcd
from typing import Any, Protocol

from oddsbones.dice.budget import CallbackError
from oddsbones.dice.chains import Moves, TrappedError, visits
from oddsbones.errors import InputError
from oddsbones.rules.code import Names
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.odds.flow import Flow
from oddsbones.rules.odds.keys import footprint, numbered, row_keys
from oddsbones.rules.odds.liveness import LiveSets
from oddsbones.rules.odds.retrying import TRAPPED, LoopExits
from oddsbones.rules.odds.states import StateSet
from oddsbones.rules.values import MisuseError, key_of

STATE_BYTES = 600
MOVE_BYTES = 100
MOST_AT_ONCE = 500


class LoopBody(Protocol):
    """A loop. It reads or changes the variables in `used`, and `tag` is a spare variable name."""

    used: Names
    changing: Names
    counters: Names
    before: Names
    lives: LiveSets
    tag: str

    def turn(self, states: StateSet, flow: Flow, /) -> StateSet | None:
        """Run the body once, and return the states that stay in the loop."""


class StateGraph:
    """Explores a loop's states in batches. Each carries its number in the variable `tag`."""

    def __init__(self, loop: LoopBody, states: StateSet, flow: Flow) -> None:
        self.loop, self.budget, self.flow = loop, states.budget, Flow(flow.context)
        self.earlier = [list(state_sets) for state_sets in flow.exits]
        self.aside, factor = states.take(loop.used)
        self.names = sorted(loop.changing.union(factor.columns))
        self.fixed = {name: value for name, value in states.fixed.items() if name not in self.names}
        self.numbers: dict[Any, int] = {}
        self.values: list[list[Any]] = [[] for _ in self.names]
        self.parents: list[int] = []
        self.moves: list[tuple[dict[int, int], int]] = []
        self.work = self.turns = 0
        self.endless = self.counting_forever = False
        columns = [self.aside.column(factor, name) for name in self.names]
        numbers = self._numbered(columns, [-1] * len(factor.weights))
        self.start = dict(zip(numbers, factor.weights, strict=True))

    @property
    def complete(self) -> bool:
        return len(self.moves) == len(self.parents) and not self.endless

    def extend(self, allowed: float) -> None:
        budget = self.budget
        while not self.complete and not self.endless and self.work < allowed:
            before = budget.work
            try:
                self._turn()
            except (CallbackError, InputError):
                raise
            # If the error is likely enough to matter, an ordinary turn will raise it too.
            except FAULTS:
                self.endless = True
            self.work += budget.work - before

    def _turn(self) -> None:
        first, tag = len(self.moves), self.loop.tag
        stop = min(len(self.parents), first + MOST_AT_ONCE)
        columns = {
            name: values[first:stop] for name, values in zip(self.names, self.values, strict=True)
        }
        columns[tag] = list(range(first, stop))
        start = StateSet(self.budget, self.fixed).put(columns, [1] * (stop - first))
        moves: list[dict[int, int]] = [{} for _ in range(first, stop)]
        total = 1
        if following := self.loop.turn(start, self.flow):
            (origins, *reached), weights, total = following.odds([tag, *self.names])
            targets = self._numbered(reached, origins)
            for origin, target, weight in zip(origins, targets, weights, strict=True):
                moves[origin - first][target] = weight
            self.budget.hold(len(weights) * (MOVE_BYTES + total.bit_length() / 8))
        for row in moves:
            common = gcd(total, *row.values())
            reduced = {target: w // common for target, w in row.items()} if common > 1 else row
            self.moves.append((reduced, total // common))
        self.turns += 1
        if self.loop.counters and self.turns.bit_count() == 1:
            self.counting_forever = any(
                map(self._counts_forever, range(stop, len(self.parents))[-8:])
            )
            self.endless = self.counting_forever

    def _numbered(self, columns: list[list[Any]], origins: list[int]) -> list[int]:
        numbers, known = self.numbers, len(self.parents)
        keys = row_keys(columns, len(origins), self.budget)
        found = numbered(keys, numbers, self.budget)
        for row, number in enumerate(found):
            if number == len(self.parents):
                self.parents.append(origins[row])
                for values, column in zip(self.values, columns, strict=True):
                    values.append(column[row])
        new = len(self.parents) - known
        self.budget.spend(5 * new)
        self.budget.hold(new * STATE_BYTES + sum([footprint(s[known:]) for s in self.values]))
        return found

    def _counts_forever(self, state: int) -> bool:
        """Whether an ancestor differs only in its counters, which can then grow for ever."""
        pairs = zip(self.names, self.values, strict=True)
        steering = [values for name, values in pairs if name not in self.loop.counters]
        shape = [key_of(values[state]) for values in steering]
        while (state := self.parents[state]) >= 0:
            if shape == [key_of(values[state]) for values in steering]:
                return True
        return False

    def settle(self, flow: Flow) -> None:
        """Solve the chain, and replace the exits since the graph began with those of all turns."""
        ends = LoopExits(self.flow, self.loop.tag)
        chain = [Moves(*moves, state in ends.numbers) for state, moves in enumerate(self.moves)]
        try:
            counts = visits(chain, self.start, self.budget)
        except TrappedError:
            raise MisuseError(TRAPPED) from None
        flow.exits = [list(state_sets) for state_sets in self.earlier]
        for way, states in ends.repeated(counts, self.aside, self.loop.before, self.loop.lives):
            flow.leave(way, states)
