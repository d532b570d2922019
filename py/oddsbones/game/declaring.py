"""A game, and each kind of check that it has."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

from oddsbones.dice import Outcome
from oddsbones.errors import InputError
from oddsbones.game.line_settings import checked_line
from oddsbones.game.offered import MOST_ALLOWED, Offered
from oddsbones.game.options import Amend, Option
from oddsbones.game.parts import ClosedForms, Cost, Harm, Mean, Screen, SecondTry, Secret
from oddsbones.game.rules import CheckRule, GameRule, WrittenRule
from oddsbones.game.telling import Words
from oddsbones.game.terms import Moment, Terms, parameters_of
from oddsbones.game.verdicts import Verdict
from oddsbones.layout import Chips, LineBox, Panel, Stepper, Widget
from oddsbones.settings import LineSetting, Number, Owner, Setting
from oddsbones.sheet import Draw, Sheet
from oddsbones.tones import TONES

DEFAULT_SCREEN, DEFAULT_WORDS, NO_CLOSED_FORMS = Screen(), Words(), ClosedForms()


class CheckType:
    """One kind of check. Calling it with settings gives its `Terms`.

    `verdicts` are by outcome name, from worst to best. `validate` raises `InputError` for settings
    that are valid alone but not together, and `admit` for characters who cannot roll as picked.
    `total` is what a roll comes to with no verdict, for putting a party in order. `entries` name
    the numbers that a random table gives.
    """

    def __init__(
        self,
        id: str,
        title: str,
        rule: Callable[..., object] | CheckRule,
        *,
        settings: Mapping[str, Setting[Any]],
        verdicts: Mapping[str, Verdict],
        screen: Screen = DEFAULT_SCREEN,
        words: Words = DEFAULT_WORDS,
        closed: ClosedForms = NO_CLOSED_FORMS,
        offers: tuple[Option, ...] = (),
        secret: Secret | None = None,
        second_try: SecondTry | None = None,
        harm: Harm | None = None,
        cost: Cost | None = None,
        validate: Callable[[Terms], None] | None = None,
        admit: Callable[[Moment], None] | None = None,
        mean: Mean | None = None,
        total: Callable[[Moment], int] | None = None,
        entries: Mapping[int, str] | None = None,
    ) -> None:
        for name, setting in settings.items():
            setting.name = name
        self.id = id
        self.title = title
        self.allowances = allowances_of(rule, offers) if callable(rule) else {}
        self.rule: CheckRule = (
            GameRule(rule, settings, verdicts, self.allowances) if callable(rule) else rule
        )
        self.parameters = parameters_of(rule) if callable(rule) else ()
        self.is_house = isinstance(rule, WrittenRule)
        self.declared = settings
        self.verdicts = verdicts
        self.screen = completed(screen, settings)
        self.owners = {name: owner_of(each, screen.draws) for name, each in settings.items()}
        self.words = words
        self.look = words.look
        self.closed = closed
        self.offers = {option.id: option for option in offers}
        self.retry = next((o for o in offers if isinstance(o, Amend | Offered) and o.planned), None)
        self.secret = secret
        self.second_try = second_try
        self.harm = harm
        self.cost = cost
        self.validate = validate
        self.admit = admit
        self.mean = mean
        self.total = total
        self.entries = entries or {}
        self.lines = [name for name, each in settings.items() if isinstance(each, LineSetting)]

    def __repr__(self) -> str:
        return f"<CheckType {self.id}>"

    def __call__(self, given: Mapping[str, object]) -> Terms:
        settings = {name: setting.default for name, setting in self.declared.items()}
        for name, value in given.items():
            if name not in self.declared:
                known = ", ".join(self.declared) or "none"
                raise InputError(f"{name}: unknown setting. {self.id} has {known}.", field=name)
            settings[name] = self.declared[name].read(value)
        for name, setting in self.declared.items():
            if setting.required and name not in given:
                raise setting.refuse(f"{self.id} needs this setting", "is needed")
        for name in self.lines:
            settings[name] = checked_line(self.declared[name], str(settings[name]))
        return Terms(self, settings)

    @property
    def source(self) -> str:
        """Its rule, as `oddsbones.rule` takes it."""
        return self.rule.source

    @property
    def has_choices(self) -> bool:
        """Whether its odds can differ at the best play. A game's text is not checked for this."""
        checked = self.rule.checked if self.is_house else None
        return checked.has_choices if checked else bool(self.allowances)

    def standing(self, outcome: Outcome) -> tuple[int, int, str, int]:
        """Sorts outcomes from worst to best. A house rule may give names that it did not list."""
        names, (name, degree) = list(self.verdicts), outcome
        if name in names:
            return names.index(name), 0, name, degree
        tone = TONES.index(self.verdicts[name].tone)
        worse = sum(TONES.index(verdict.tone) <= tone for verdict in self.verdicts.values())
        return worse - 1, 1 + tone, name, degree


def allowances_of(rule: Callable[..., object], offers: tuple[Option, ...]) -> dict[str, int]:
    """The parameters that let the rule ask its choices, each at its most. A switch is True."""
    defaults = dict(zip(parameters_of(rule)[::-1], (rule.__defaults__ or ())[::-1], strict=False))
    names = [name for offer in offers if (name := getattr(offer, "allowance", ""))]
    return {name: defaults[name] is False or MOST_ALLOWED for name in names}


def owner_of(setting: Setting[Any], draws: tuple[Draw, ...]) -> Owner:
    """One that names no owner is the scene's, unless the roller's sheet fills it."""
    draw = next((d for d in draws if d.setting == setting.name and not d.rival), None)
    return setting.owner or ("scene" if not draw else "roll" if draw.counted else "character")


def completed(screen: Screen, settings: Mapping[str, Setting[Any]]) -> Screen:
    own = {name: setting for name, setting in settings.items() if not setting.ruling}
    numbers = [name for name in own if isinstance(own[name], Number)]

    def widget(name: str) -> Widget:
        if isinstance(own[name], LineSetting):
            return LineBox(name)
        return Stepper(name) if name in numbers else Chips(name)

    widgets = tuple(map(widget, own))
    return screen._replace(
        panels=screen.panels or ((Panel(widgets),) if widgets else ()),
        difficulty=screen.difficulty or "".join(numbers[:2][-1:]),
        study=screen.study
        or tuple(numbers or (n for n in own if not isinstance(own[n], LineSetting)))[:2],
    )


class Adaptable(Protocol):
    """A check in the form of an earlier release."""

    def as_check_type(self) -> CheckType: ...


class Topic(NamedTuple):
    title: str
    text: str


class Game(NamedTuple):
    """`hue` is the accent's OKLCH hue, `icon` a Lucide name, and `rank` the navigation order.

    `tagline` says in a few words what its dice are, and `aliases` are other names to find it by.
    """

    id: str
    title: str
    credit: str
    icon: str
    hue: int
    checks: tuple[CheckType | Adaptable, ...]
    reference: tuple[Topic, ...]
    short_title: str = ""
    rank: int = 100
    sheet: Sheet | None = None
    tagline: str = ""
    aliases: tuple[str, ...] = ()
