"""Map every state that a rule can reach at a throw or a choice, and the moves between them."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol

from oddsbones.dice.answers import Pool, answers
from oddsbones.dice.budget import Budget
from oddsbones.dice.chains import Moves
from oddsbones.dice.decisions import END, choice_among
from oddsbones.dice.questions import Die, scores
from oddsbones.dice.sums import JointOdds
from oddsbones.rules import choosing
from oddsbones.rules.asking import (
    check_enough_cards,
    check_throw_name,
    checked_count,
    checked_die,
    checked_question,
    checked_throw,
)
from oddsbones.rules.choices.merged_throws import (
    ExpectedQuestions,
    Kinds,
    MergedThrow,
    MergedThrows,
)
from oddsbones.rules.choices.segments import GO_TO, RETURNED, Segments, Stop
from oddsbones.rules.choices.trace import PartialThrow
from oddsbones.rules.code import Called, Function
from oddsbones.rules.guards import Guards
from oddsbones.rules.limits import MAX_CALL_DEPTH, MAX_ITEMS
from oddsbones.rules.odds.context import UNSET
from oddsbones.rules.odds.steps import sequence
from oddsbones.rules.outcomes import Result
from oddsbones.rules.program import Program
from oddsbones.rules.runtime import TOO_MANY_CALLS
from oddsbones.rules.source import Node
from oddsbones.rules.values import PLAIN, Deck, MisuseError, key_of, size_of

STATE_BYTES = 700
MOVE_BYTES = 50
STATE_WORK = 25
MOVE_WORK = 6
MOST_DEPTH = 10_000
NEEDS_A_CAP = (
    f"Play can go on here for more than {MOST_DEPTH:,} throws and choices, each in a new state. "
    'Give the loop a cap, as in while total < 100 and may("Go on").'
)
# The roll number given to dice that had fallen before the odds were asked for.
KNOWN = -1


class CompiledRule(Protocol):
    program: Program
    stops: list[Stop]

    def segments(self, function: Function, retraced: bool) -> tuple[Segments, Any]: ...

    def delegated(
        self, function: Function, arguments: dict[str, Any], budget: Budget
    ) -> JointOdds | None: ...


class Continuation(NamedTuple):
    """The rest of a play after a `Stop`. `states` caches the state that each value leads to."""

    then: Callable[..., Any]
    variables: tuple[Any, ...]
    caller: "Continuation | None"
    depth: int
    states: dict[Hashable, int]


def _key(values: tuple[Any, ...]) -> Hashable:
    return values if PLAIN.issuperset(map(type, values)) else (None, *map(key_of, values))


def holds_a_throw(values: Iterable[Any]) -> bool:
    return any(size_of((each,))[1] for each in values if type(each) not in (*PLAIN, range))


class Explorer:
    """`chain` has each state's moves, and `ends` the result at each state that ends the play.

    The rule's first throws and choices take their values from `trace`. Unless `best` is set, only
    the first option of each later choice is followed.
    """

    def __init__(
        self,
        compiled: CompiledRule,
        expected: ExpectedQuestions,
        trace: Sequence[Any],
        budget: Budget,
        best: bool,
    ) -> None:
        self.compiled, self.stops, self.budget, self.best = compiled, compiled.stops, budget, best
        self.trace = deque(trace)
        self.guards, self.pools = Guards(budget), MergedThrows(expected, budget)
        self.names = compiled.program.namespace(self.guards)
        self.names |= {"_unset": UNSET, "_locals": locals, "_rest": self._rest, "_items": sequence}
        self.near: Node = compiled.program.node
        self.chain: list[Moves] = [END]  # State 0 stands for a play that never ends.
        self.ends: dict[int, Result] = {}
        self.results: dict[Hashable, int] = {}
        self.continuations: dict[Hashable, Continuation] = {}
        self.states: dict[Hashable, int] = {}
        self.waiting: list[tuple[int, int, Node, Callable[[], Moves]]] = []
        # How many throws and choices led to the state that is being explored.
        self.depth = 0
        self.all_odds: dict[Hashable, JointOdds | None] = {}
        self.picks: dict[Hashable, list[tuple[Kinds, Kinds]]] = {}
        # The options of the choice that the trace ends at, if it does, each with its state.
        self.options: list[tuple[Any, int]] = []
        self.advising = False

    def _rest(self, items: Any) -> Any:
        self.guards.step(len(items) // 8 if type(items) is tuple else 0)
        return items[1:]

    def explore(self, values: Sequence[Any], advising: bool) -> int:
        """Returns the start state. When `advising`, that is a choice with all of its options."""
        rule, self.advising = self.compiled.program.rule, advising
        start = self._run(None, self._entry(rule), tuple(values))
        while self.waiting:
            state, self.depth, self.near, moves_from = self.waiting.pop()
            if self.depth > MOST_DEPTH:
                raise MisuseError(NEEDS_A_CAP)
            moves = self.chain[state] = moves_from()
            self.budget.hold(STATE_BYTES + MOVE_BYTES * len(moves.weights))
            self.budget.spend(STATE_WORK + MOVE_WORK * len(moves.weights))
        return start

    def _entry(self, function: Function) -> Any:
        segments, code = self.compiled.segments(function, bool(self.trace))
        if segments.entry not in self.names:
            exec(code, self.names)
        return self.names[segments.entry]

    def _run(self, caller: Continuation | None, segment: Any, variables: tuple[Any, ...]) -> int:
        """Run a segment on to the next throw, choice or end, and return that state."""
        guards = self.guards
        guards.steps = 0
        while True:
            stop, given, variables, taken = segment(*variables)
            guards.left -= taken
            if guards.left < 0:
                guards.step(0)
            if stop == GO_TO:
                segment = given
            elif stop == RETURNED:
                if caller is None:
                    return self.results.get(given) or self._end(given)
                segment, variables, caller = caller.then, (*caller.variables, given), caller.caller
            elif not self.trace and self.stops[stop].source != "call":
                key = stop, id(caller), _key(given), _key(variables)
                if key not in self.states:
                    self.states[key] = self._stopped(stop, caller, given, variables)
                return self.states[key]
            elif self.stops[stop].source == "call":
                rest, called = self._continuation(stop, caller, variables), self.stops[stop].detail
                self.near = self.stops[stop].node
                function = self.compiled.program.functions.get(
                    called.function.name, called.function
                )
                arguments = dict(zip(called.names, given, strict=True))
                if (state := self._delegated(rest, function, arguments, called)) is not None:
                    return state
                if rest.depth > MAX_CALL_DEPTH:
                    raise MisuseError(TOO_MANY_CALLS)
                caller, segment = rest, self._entry(function)
                variables = tuple([arguments[name] for name in function.parameters])
            else:
                rest, value = self._continuation(stop, caller, variables), self.trace.popleft()
                if isinstance(value, PartialThrow):
                    kept, falling = self._kinds(value)
                    if falling:
                        return self._falling(rest, value.die, kept, falling)
                    value = self.pools.throw(value.die, kept)
                segment, variables = rest.then, (*variables, value)

    def _end(self, result: Result) -> int:
        state = self.results[result] = len(self.chain)
        self.chain.append(END)
        self.ends[state] = result
        return state

    def _state(self, moves_from: Callable[[], Moves]) -> int:
        self.waiting.append((len(self.chain), self.depth + 1, self.near, moves_from))
        self.chain.append(END)
        return len(self.chain) - 1

    def _continuation(
        self, stop: int, caller: Continuation | None, variables: tuple[Any, ...]
    ) -> Continuation:
        key = stop, id(caller), _key(variables)
        if key not in self.continuations:
            then, depth = self.names[self.stops[stop].then], caller.depth + 1 if caller else 1
            self.continuations[key] = Continuation(then, variables, caller, depth, {})
            self.budget.hold(STATE_BYTES + 8 * sum(len(v) for v in variables if type(v) is tuple))
        return self.continuations[key]

    def _after(self, rest: Continuation, value: Any) -> int:
        return self._run(rest.caller, rest.then, (*rest.variables, value))

    def _moves(
        self, rest: Continuation, values: Iterable[Any], weights: Sequence[int], total: int
    ) -> Moves:
        found: dict[int, int] = {}
        states = rest.states
        for value, weight in zip(values, weights, strict=True):
            key = id(value) if type(value) is MergedThrow else (key_of(value),)
            if key not in states:
                states[key] = self._run(rest.caller, rest.then, (*rest.variables, value))
            found[states[key]] = found.get(states[key], 0) + weight
        if left := total - sum(weights):
            found[0] = left
        return Moves(found, total, ends=False)

    def _drawn(self, rest: Continuation, odds: JointOdds) -> int:
        return self._state(partial(self._moves, rest, odds.columns[0], *odds[1:]))

    def _stopped(
        self,
        stop: int,
        caller: Continuation | None,
        given: tuple[Any, ...],
        variables: tuple[Any, ...],
    ) -> int:
        source, detail, self.near, _ = self.stops[stop]
        state: int = getattr(self, f"_{source}")(
            self._continuation(stop, caller, variables), detail, *given
        )
        return state

    def _delegated(
        self, rest: Continuation, function: Function, arguments: dict[str, Any], called: Called
    ) -> int | None:
        if self.trace:
            return None
        key = function.name, called.names, _key(tuple(arguments.values()))
        if key not in self.all_odds:
            self.all_odds[key] = self.compiled.delegated(function, arguments, self.budget)
        if (odds := self.all_odds[key]) is None:
            return None
        if key not in rest.states:
            rest.states[key] = self._drawn(rest, odds)
        return rest.states[key]

    def _pool(self, count: Any, sides: Any, name: Any) -> Pool:
        count, die = checked_count(count), checked_die(sides, self.guards)
        if type(sides) is Deck:
            check_enough_cards(count, sides)
        check_throw_name(name)
        return Pool(die, count, deck=type(sides) is Deck)

    def _asked(self, rest: Continuation, name: str, *given: Any) -> int:
        pool = self._pool(*given[:3])
        question = checked_question(name, given[3], pool.die)
        return self._drawn(rest, answers(pool, (question,), self.budget))

    def _asked_rerolled(self, rest: Continuation, name: str, *given: Any) -> int:
        """Dice that are rerolled once and then asked are like one throw of a loaded die."""
        pool = self._pool(*given[:3])
        if pool.deck:
            raise MisuseError(choosing.CARDS_STAY)
        if again := choosing.checked_faces(given[3], pool.die):
            faces: Sequence[Any] = pool.die.faces
            self.budget.room(len(faces) ** 2 / 10, 0, 0)
            self.budget.spend(len(faces) ** 2)
            marks = zip(faces, scores(again, faces), strict=True)
            loaded = [
                new for face, mark in marks for new in (faces if mark else [face] * len(faces))
            ]
            pool = pool._replace(die=Die(tuple(sorted(loaded))))
        question = checked_question(name, given[4], pool.die)
        return self._drawn(rest, answers(pool, (question,), self.budget))

    def _line(self, rest: Continuation, _: None, text: Any, name: Any) -> int:
        # Imported late, because it loads the notation.
        from oddsbones.rules.odds.lines import whole_line

        check_throw_name(name)
        odds = self.all_odds.get(key_of(text)) or whole_line(text, self.budget)
        self.all_odds[text] = odds
        return self._drawn(rest, odds)

    def _eager_throw(self, rest: Continuation, roll: int, *given: Any) -> int:
        die, dice, _, cards = self._pool(*given)
        return self._falling(rest, die, (), (self.pools.first_kind((roll, die, cards)),) * dice)

    def _kinds(self, thrown: PartialThrow) -> tuple[Kinds, Kinds]:
        pools, sources = self.pools, [((KNOWN, die, thrown.cards), f) for die, f in thrown.dice]
        kept = [pools.by_face(source)[face] for source, face in sources if face is not None]
        falling = [pools.first_kind(source) for source, face in sources if face is None]
        return tuple(sorted(kept)), tuple(sorted(falling))

    def _falling(self, rest: Continuation, die: Die, kept: Kinds, falling: Kinds) -> int:
        key = kept, falling
        if key not in rest.states:
            rest.states[key] = self._state(
                lambda: self._moves(rest, *self.pools.completed(die, kept, falling))
            )
        return rest.states[key]

    def _choice(self, options: Sequence[Any], leads_to: Callable[[Any], int]) -> int:
        if self.advising:
            self.advising = False
            self.options = [(option, leads_to(option)) for option in options]
            return self._state(lambda: choice_among([state for _, state in self.options]))
        options = options if self.best else options[:1]
        return self._state(lambda: choice_among([*map(leads_to, options)]))

    def _may(self, rest: Continuation, _: None, label: Any) -> int:
        choosing.checked_label(label)
        return self._choice((False, True), partial(self._after, rest))

    def _choose(self, rest: Continuation, _: None, options: Any, title: Any) -> int:
        choosing.checked_label(title)
        listed = choosing.checked_options(options, self.guards)
        return self._choice(listed, partial(self._after, rest))

    def _rerollable(self, throw: Any, name: str) -> MergedThrow:
        dice: Any = checked_throw(throw, name)
        if any(self.pools.kinds[kind].source[2] for kind in dice.kinds):
            raise MisuseError(choosing.CARDS_STAY)
        return dice  # type: ignore[no-any-return]

    def _rerolling(self, rest: Continuation, die: Die, split: tuple[Kinds, Kinds]) -> int:
        kept, rerolled = split
        return self._falling(rest, die, kept, tuple([self.pools.firsts[kind] for kind in rerolled]))

    def _may_reroll(self, rest: Continuation, _: None, throw: Any, up_to: Any) -> int:
        dice, most = self._rerollable(throw, "may_reroll"), choosing.checked_most(up_to)
        key = dice.kinds, (MAX_ITEMS if most is None else most) * (self.best or self.advising)
        if key not in self.picks:
            self.picks[key] = self.pools.splits(*key)
        return self._choice(self.picks[key], partial(self._rerolling, rest, dice.die))

    def _reroll(self, rest: Continuation, _: None, throw: Any, faces: Any, up_to: Any) -> int:
        dice, most = self._rerollable(throw, "reroll"), choosing.checked_most(up_to)
        rerolled = self.pools.rerolled_by(dice.kinds, choosing.checked_faces(faces, dice.die), most)
        kept = [*dice.kinds]
        for kind in rerolled:
            kept.remove(kind)
        return self._rerolling(rest, dice.die, (tuple(kept), rerolled))
