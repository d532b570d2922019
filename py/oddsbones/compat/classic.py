"""A check written as a subclass, which is how release 1.0 declared them.

`adapter` turns one into a `CheckType`, and has the `Check` that games subclass.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Literal, NamedTuple, Self

from oddsbones.compat.paths import weigh
from oddsbones.compat.roll import Roll, follow
from oddsbones.dice import Odds, Outcome, Play, Throw
from oddsbones.errors import InputError
from oddsbones.game.parts import Dial, Secret
from oddsbones.game.verdicts import CloseCall, Face, Insight, Mark, Verdict
from oddsbones.layout import Panel
from oddsbones.settings import Setting, Value
from oddsbones.sheet import Change, Draw, Scene
from oddsbones.words import signed

RETRY = "retry"
"""The purpose of a throw that the player pays for after a failure."""


class Retry(NamedTuple):
    """The setting that counts paid retries, what one is called, and its price."""

    setting: str
    name: str
    price: str
    unaffordable: str


class ClassicCheck:
    """One kind of check. An instance is that check with valid settings.

    A subclass gives the attributes that have no value here, `resolve`, `setup_line` and `reason`.
    The rest is optional.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    verdicts: ClassVar[Mapping[str, Verdict]]
    """By outcome name, from worst to best."""
    panels: ClassVar[tuple[Panel, ...]]
    difficulty: ClassVar[str]
    """The setting that a game master turns to make the check fair."""
    study: ClassVar[tuple[str, ...]]
    """The one or two settings or dials that the lab opens with, and the reference tabulates."""

    chart: ClassVar[Literal["bars", "diverging"]] = "bars"
    purposes: ClassVar[Mapping[str, str]] = {}
    """A short caption for each purpose that the rule gives a throw."""
    dials: ClassVar[tuple[Dial, ...]] = ()
    draws: ClassVar[tuple[Draw, ...]] = ()
    secret: ClassVar[Secret | None] = None
    retry: ClassVar[Retry | None] = None
    second_try: ClassVar[str] = ""
    """What lets a character repeat an `approach` that failed on a named obstacle."""

    declared: ClassVar[dict[str, Setting[Any]]]

    def __init_subclass__(cls) -> None:
        cls.declared = {
            name: setting
            for base in reversed(cls.__mro__)
            for name, setting in vars(base).items()
            if isinstance(setting, Setting)
        }

    def __init__(self, given: Mapping[str, object]) -> None:
        for name, value in given.items():
            if name not in self.declared:
                known = ", ".join(self.declared)
                raise InputError(f"{name}: unknown setting. {self.id} has {known}.", field=name)
            setattr(self, name, self.declared[name].read(value))
        for name, setting in self.declared.items():
            if setting.required and name not in given:
                raise setting.refuse(f"{self.id} needs this setting")
        self.validate()

    def but(self, changes: Mapping[str, Value]) -> Self:
        """The same check with some settings changed, each to a value that is in its range."""
        check = object.__new__(type(self))
        check.__dict__ = {**self.__dict__, **changes}
        check.validate()
        return check

    @property
    def settings(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.declared}

    # The rule, and its odds.

    def validate(self) -> None:
        """Raise `InputError` if the settings are valid alone but not together."""

    def resolve(self, roll: Roll) -> Outcome:
        raise NotImplementedError

    def odds(self) -> Odds:
        """Override with a closed form where following the rule is too slow."""
        return weigh(self.resolve)

    def chance(self) -> Fraction:
        """The chance to pass. Sweeps call it thousands of times, so a closed form pays here too."""
        return self.odds().chance(self.passes)

    def chance_of(self, outcome: Outcome) -> Fraction:
        """The chance of one name and degree, which can be swept too."""
        return self.odds().chance(outcome.__eq__)

    def play(self, throws: Sequence[Sequence[int]]) -> Play:
        return follow(self.resolve, throws)

    def passes(self, outcome: Outcome) -> bool:
        return self.verdicts[outcome.name].passed

    # What the player reads.

    def setup_line(self, scene: Scene) -> str:
        """How the settings add up, in one line."""
        raise NotImplementedError

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        """Why the verdict is what it is, in one line."""
        raise NotImplementedError

    def degree_line(self, outcome: Outcome) -> str:
        degree = self.verdicts[outcome.name].degree
        return degree and f"{degree} {signed(outcome.degree)}"

    def prompt(self, play: Play) -> str:
        """What the next throw is for, in mid-check."""
        return self.purposes.get(play.next_purpose, "Roll again")

    def marks(self, throw: Throw) -> list[Mark]:
        return ["plain" for _ in throw.faces]

    def notes(self, outcome: Outcome | None) -> list[str]:
        """Remarks on the set-up and, once there is one, on the outcome."""
        return []

    def faces(self) -> list[Face]:
        return []

    def cell(self) -> Mapping[str, int]:
        """Where the check reads its lookup table, by the settings that label that table."""
        return {}

    def insights(self, scene: Scene) -> list[Insight]:
        return []

    def close_call(self, throws: Sequence[Throw]) -> CloseCall | None:
        return None

    def tally(self, throws: Sequence[Throw]) -> tuple[str, str]:
        """With a `secret`: the headline and the detail that the player may see of the dice."""
        raise NotImplementedError

    # What it does to a character.

    def admit(self, scene: Scene) -> None:
        """Raise `InputError` if the character cannot roll with what was picked."""

    def approach(self, scene: Scene) -> str:
        """With a `second_try`: equal for two attempts that count as the same check."""
        raise NotImplementedError

    def consequences(self, scene: Scene, outcome: Outcome) -> list[Change]:
        return []

    def prices(self, scene: Scene) -> list[tuple[str, Change]]:
        """With a `retry`: each way to pay for one, with its label, the cheapest first."""
        raise NotImplementedError
