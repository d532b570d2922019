"""What the page is told of each game, so that it can draw its controls without Python."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.game import Topic
from oddsbones.layout import Panel
from oddsbones.settings import Owner, Value
from oddsbones.sheet import Draw, Section


class SettingOption(TypedDict):
    value: Value
    label: str


class SettingData(TypedDict):
    name: str
    label: str
    default: Value
    start: Value
    required: bool
    ruling: str
    owner: NotRequired[Owner]
    low: NotRequired[int]
    high: NotRequired[int]
    signed: NotRequired[bool]
    options: NotRequired[list[SettingOption]]


class OutcomeName(TypedDict):
    name: str
    label: str
    tone: str
    degree: str
    passed: bool


class CheckData(TypedDict):
    """`rule` is its source as a house rule. `rival` is what its other character is called.

    One that `orders` can be rolled for the order of play, and a `friendly` one leaves foes out.
    One whose rule has `choices` has a best play.
    A house rule that is not in use is `unread`: it has its title and its source, and no more.
    """

    id: str
    game: str
    title: str
    settings: dict[str, SettingData]
    panels: list[Panel]
    draws: list[Draw]
    chart: Literal["bars", "diverging", "list"]
    difficulty: str
    secret: str | None
    secondTry: str
    verdicts: NotRequired[list[OutcomeName]]
    rival: NotRequired[str]
    rule: NotRequired[str]
    unread: NotRequired[bool]
    costed: NotRequired[bool]
    choices: NotRequired[bool]
    orders: NotRequired[bool]
    friendly: NotRequired[bool]


class SheetData(TypedDict):
    noun: str
    sections: list[Section]


class HouseGame(TypedDict):
    """Its checks are the house rules that name it. It is `named` if they do so with GAME."""

    id: str
    title: str
    named: bool
    sheet: SheetData | None


class GameData(TypedDict):
    id: str
    title: str
    shortTitle: str
    credit: str
    icon: str
    hue: int
    checks: list[CheckData]
    reference: list[Topic]
    sheet: SheetData | None
    tagline: NotRequired[str]
    aliases: NotRequired[list[str]]
    named: NotRequired[bool]
