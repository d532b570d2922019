"""One play of a rule: it supplies the rule's dice and answers, and records the throws."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from oddsbones.dice import Outcome
from oddsbones.dice.questions import Die, Question, picked
from oddsbones.playing.choices import Answer, ChoiceKey, Chooser, Prompt, Unanswered
from oddsbones.playing.hands import Asked, Hand, Origin

if TYPE_CHECKING:
    from oddsbones.notation import Line

REROLL = "Reroll"
MOST_UNREAD = 32


class _Wanted(NamedTuple):
    dice: int
    die: Die
    name: str


class Wanted(_Wanted):
    """A throw that a rule asks for.

    `unread` counts the latest throws that the rule has not asked a question yet. `after` is the
    last `may` that was accepted, and `replaces` has the dice that this rerolls.
    """

    unread = 0
    after: ChoiceKey | None = None
    replaces: Sequence[Origin] = ()


# Gives the faces of a throw, or None to stop the rule there.
Dealer: TypeAlias = Callable[[Wanted], Sequence[int] | None]


class Run(NamedTuple):
    """Where a play stopped: at an `outcome`, a throw that is still `wanted`, or a `choice`.

    `throws` are as they fell, and `hands` are as they stand after any rerolls.
    """

    hands: tuple[Hand, ...]
    outcome: Outcome | None
    wanted: Wanted | None
    throws: tuple[Hand, ...]
    choice: Prompt | None = None
    counters: Mapping[str, int] = {}


class _StoppedError(Exception):
    def __init__(self, wanted: Wanted | None, choice: Prompt | None) -> None:
        self.wanted, self.choice = wanted, choice


class Player:
    def __init__(self, deal: Dealer, choose: Chooser) -> None:
        self.deal, self.chooser = deal, choose
        self.throws: list[Hand] = []
        # For each throw, the hand that its dice went into.
        self.held: list[Hand] = []
        # The hands after any rerolls, by the number of each one's first throw.
        self.standing: dict[int, Hand] = {}
        self.began: dict[int, int] = {}
        self.choices: Counter[str] = Counter()
        self.after: ChoiceKey | None = None

    def run(self, rule: Callable[[], Outcome]) -> Run:
        outcome = wanted = choice = None
        try:
            outcome = rule()
        except _StoppedError as stop:
            wanted, choice = stop.wanted, stop.choice
        for hand in (*self.throws, *self.held):
            hand.settle()
        return Run(tuple(self.standing.values()), outcome, wanted, tuple(self.throws), choice)

    def throw(self, count: int, die: Die, name: str) -> Hand:
        if not count:
            return Hand(die, name)
        number = len(self.throws)
        hand = self.standing[number] = self._dealt(Wanted(count, die, name))
        self.began[id(hand)] = number
        return hand

    def _dealt(self, wanted: Wanted) -> Hand:
        latest = self.held[: -MOST_UNREAD - 1 : -1]
        wanted.unread = next((n for n, hand in enumerate(latest) if hand.is_read), len(latest))
        wanted.after = self.after
        faces = self.deal(wanted)
        if faces is None:
            raise _StoppedError(wanted, None)
        hand = Hand(wanted.die, wanted.name, faces)
        hand.after, hand.origins = self.after, [(len(self.throws), at) for at in range(len(faces))]
        self.throws.append(hand)
        self.held.append(hand)
        return hand

    def line(self, line: "Line", text: str, name: str) -> int:
        # Imported late, because it loads the notation.
        from oddsbones.notation.embedded import counted_dice, rolled

        first = len(self.throws)
        result = rolled(line, lambda count, die: self.throw(count, die, name).faces, None)
        waves = self.throws[first:]
        counted = counted_dice(result, [len(hand.faces) for hand in waves])
        for hand, kept in zip(waves, counted, strict=True):
            hand.line = Asked("line", (text,), result.total, kept)
        return result.total

    def _answer(self, prompt: Prompt) -> Answer:
        self.choices[prompt.label] += 1
        prompt = prompt._replace(number=self.choices[prompt.label])
        found = self.chooser(prompt)
        if found is Unanswered:
            raise _StoppedError(None, prompt)
        if prompt.kind == "may" and found:
            self.after = prompt.key
        return found

    def may(self, label: str) -> bool:
        return bool(self._answer(Prompt("may", label, (False, True), ("No", "Yes"))))

    def choose(self, options: Sequence[Any], labels: Sequence[str], title: str) -> Any:
        """A single option is taken without asking."""
        if len(options) == 1:
            return options[0]
        return self._answer(Prompt("choose", title, tuple(options), tuple(labels)))

    def may_reroll(self, hands: Sequence[Hand], most: int | None) -> list[Hand]:
        origins = tuple([origin for hand in hands for origin in hand.origins])
        most = len(origins) if most is None else min(most, len(origins))
        if not most:
            return [*hands]
        prompt = Prompt("reroll", REROLL, tuple(range(len(origins))), (), most, origins)
        return self._again(hands, self._answer(prompt))

    def reroll(self, hands: Sequence[Hand], faces: Question | None, most: int | None) -> list[Hand]:
        """Reroll the dice that `faces` counts, or all. If there are over `most`, the lowest."""
        shown = [face for hand in hands for face in hand.shown]
        dice = picked(faces, shown) if faces else range(len(shown))
        return self._again(hands, sorted(dice, key=shown.__getitem__)[:most])

    def _again(self, hands: Sequence[Hand], positions: Sequence[int]) -> list[Hand]:
        found, start, chosen = [], 0, set(positions)
        for hand in hands:
            own = [at for at in range(len(hand.faces)) if start + at in chosen]
            found.append(self._with_new(hand, own) if own else hand)
            start += len(hand.faces)
        return found

    def _with_new(self, hand: Hand, positions: Sequence[int]) -> Hand:
        wanted = Wanted(len(positions), hand.die, hand.name)
        wanted.replaces = [hand.origins[at] for at in positions]
        new = self._dealt(wanted)
        faces, origins = [*hand.faces], [*hand.origins]
        for at, face, origin in zip(positions, new.faces, new.origins, strict=True):
            faces[at], origins[at] = face, origin
        lying = self.held[-1] = Hand(hand.die, hand.name, faces)
        lying.after, lying.origins = hand.after, origins
        number = self.began[id(lying)] = self.began[id(hand)]
        self.standing[number] = lying
        return lying
