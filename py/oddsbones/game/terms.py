"""A check with its settings, and one moment in its play."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from oddsbones.dice import Need, Odds, Outcome, Play
from oddsbones.dice.throws import Known, check_faces
from oddsbones.pace import Progress
from oddsbones.playing import Answer, Chooser, Dealer, Hand, Prompt, Run, Wanted, die_of
from oddsbones.playing.choices import first_option
from oddsbones.settings import Value
from oddsbones.sheet import Change, Scene

if TYPE_CHECKING:
    from oddsbones.game.declaring import CheckType

Result = TypeVar("Result")
Settled = Mapping[str, Value]


def parameters_of(function: Callable[..., object]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]


@cache
def arguments_for(helper: Callable[..., object]) -> Callable[[Settled], Sequence[Value]]:
    """Picks out the settings that a helper names. A sweep calls one thousands of times."""
    names = parameters_of(helper)
    return itemgetter(*names) if len(names) > 1 else lambda given: [given[name] for name in names]


class Terms:
    """A check with valid settings, each of which reads as an attribute.

    `progress` hears of slow work on the odds, and may raise to stop it. The odds are those of the
    `best` play, or else those with every choice declined.
    """

    def __init__(
        self,
        check: "CheckType",
        settings: dict[str, Value],
        progress: Progress | None = None,
        best: bool | None = None,
    ) -> None:
        self.check = check
        self.settings = settings
        self.progress = progress
        self.best = check.is_house if best is None else best
        if check.validate:
            check.validate(self)

    def __getattr__(self, name: str) -> int:
        """A number or a switch. `text` gives a setting that is a word or a line."""
        try:
            return self.__dict__["settings"][name]  # type: ignore[no-any-return]
        except KeyError:
            raise AttributeError(f"There is no setting “{name}”.") from None

    def text(self, name: str) -> str:
        return str(self.settings[name] or "")

    def number(self, name: str, *, optional: bool = False) -> int:
        """It is 0 for a parameter of the rule that is no setting, until an offer changes it.

        Code that serves several checks may ask for an `optional` one, which only some of them have.
        """
        if name not in self.settings and not optional and name not in self.check.parameters:
            raise AttributeError(f"{self.check.id} has no setting “{name}”.")
        return int(self.settings.get(name) or 0)

    def but(self, changes: Mapping[str, Value]) -> "Terms":
        """With some settings changed, each to a value that is in its range."""
        return Terms(self.check, {**self.settings, **changes}, self.progress, self.best)

    def watched(self, progress: Progress | None) -> "Terms":
        return Terms(self.check, self.settings, progress, self.best)

    def played(self, *, best: bool) -> "Terms":
        return Terms(self.check, self.settings, self.progress, best)

    def spending(self, allowances: Mapping[str, int]) -> "Terms":
        """A game's check at its best play, with so much of each of its allowances."""
        most = self.check.allowances
        given = {name: type(most[name])(amount) for name, amount in allowances.items()}
        return self.but(given).played(best=any(given.values()))

    def work_out(self, helper: Callable[..., Result]) -> Result:
        """Call a helper of the rule with the settings that it names."""
        return helper(*arguments_for(helper)(self.settings))

    def run(self, deal: Dealer, choose: Chooser = first_option) -> Run:
        return self.check.rule.run(self, deal, choose)

    def run_on(self, throws: Sequence[Sequence[int]]) -> Run:
        """Play for as long as the rule wants throws. Any that are left over go unread."""
        numbered = enumerate(throws, 1)

        def deal(wanted: Wanted) -> Sequence[int] | None:
            for number, faces in numbered:
                check_faces(faces, wanted.dice, wanted.die.sides, f"throws: throw {number}")
                return faces
            return None

        return self.run(deal)

    def play(self, throws: Sequence[Sequence[int]]) -> Play:
        run = self.run_on(throws)
        if (wanted := run.wanted) is None:
            return Play(run.outcome, None, run.throws)
        return Play(None, Need(wanted.dice, wanted.die.sides), run.throws, wanted.name)

    def odds(self, known: Known = (), answers: Sequence[Answer] = ()) -> Odds:
        """The closed forms know nothing of choices."""
        whole, after, odds = self.check.closed.odds, self.check.closed.odds_after, None
        if not (answers or self.best):
            odds = (after and after(self, known)) if known else (whole and whole(self))
        return odds or self.check.rule.weigh(self, known, answers)

    def chance(self) -> Fraction:
        """The chance to pass."""
        closed = self.check.closed.chance
        chance = closed(self) if closed and not self.best else None
        return self.odds().chance(self.passes) if chance is None else chance

    def chance_of(self, outcome: Outcome) -> Fraction:
        closed = self.check.closed.chance_of
        chance = closed(self, outcome) if closed and not self.best else None
        return self.odds().chance(outcome.__eq__) if chance is None else chance

    def passes(self, outcome: Outcome) -> bool:
        return self.check.verdicts[outcome.name].passed


class Taken(NamedTuple):
    """An offer that was taken, and what that did to the sheets."""

    offer: str
    way: str
    changes: tuple[Change, ...]


class Moment(NamedTuple):
    """A check before its roll, in play or at its end: all that its words and offers go by.

    `terms` include any late modifier, and `hands` are the dice that stand after any reroll.
    `choices` are those of the rule that are still open, and `counters` are as it leaves them.
    """

    terms: Terms
    scene: Scene = Scene()
    hands: tuple[Hand, ...] = ()
    outcome: Outcome | None = None
    wanted: Wanted | None = None
    taken: tuple[Taken, ...] = ()
    choices: tuple[Prompt, ...] = ()
    counters: Mapping[str, int] = {}

    @property
    def name(self) -> str:
        """The outcome's name, or "" while there is none."""
        return self.outcome.name if self.outcome else ""

    @property
    def degree(self) -> int:
        return self.outcome.degree if self.outcome else 0

    @property
    def passed(self) -> bool:
        return self.outcome is not None and self.terms.passes(self.outcome)

    @property
    def failed(self) -> bool:
        return self.outcome is not None and not self.terms.passes(self.outcome)

    def dice(self, *names: str) -> Hand:
        """The throws that the rule gave these names, as one. They must be of one kind of die."""
        hands = [hand for hand in self.hands if hand.name in names]
        faces = [face for hand in hands for face in hand.faces]
        return Hand(hands[0].die if hands else die_of(6), names[0], faces)

    def attempts(self) -> list["Moment"]:
        """The hands thrown before any choice, and then those that each accepted `may` led to."""
        keys = [hand.after for hand in self.hands] + ([self.wanted.after] if self.wanted else [])
        return [
            self._replace(hands=tuple(hand for hand in self.hands if hand.after == key))
            for key in dict.fromkeys(keys or [None])
        ]

    def took(self, offer: str) -> list[Taken]:
        return [taken for taken in self.taken if taken.offer == offer]
