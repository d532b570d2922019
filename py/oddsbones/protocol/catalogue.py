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
    """`rule` is its source as a house rule. `rival` is the label for its second character.

    `orders`: it can be rolled for turn order. `friendly`: its second character cannot be a foe.
    `choices`: its rule has choices, and so a best play. `unread`: it is a house rule that has not
    been checked, and only its title and source are filled in. `difficulty` is empty for a check
    that has no number for a game master to set. A move leaves the `conditions` alone.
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
    conditions: NotRequired[list[str]]
    orders: NotRequired[bool]
    friendly: NotRequired[bool]


class SheetData(TypedDict):
    noun: str
    sections: list[Section]


class HouseGame(TypedDict):
    """A game made of house rules. It is `named` if their source sets GAME."""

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
