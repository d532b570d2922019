"""The records of format version 1, which are read and never written."""

from typing import Literal, NotRequired, TypedDict

from oddsbones.protocol.records import Named
from oddsbones.protocol.rolls import (
    Group,
    NeedData,
    Picks,
    Settings,
    Setup,
    SheetChange,
    SheetItem,
    Trial,
    VerdictData,
)


class OldCharacter(Named):
    game: str
    items: list[SheetItem]


class OldSaved(Setup, Named):
    who: str | None
    rival: str | None
    picks: Picks


class OldEntry(Setup):
    id: str
    revision: int
    time: float
    game: str
    title: str
    character: Named | None
    label: str
    obstacle: str
    source: Literal["rolled", "physical"]
    rulings: Settings
    picks: Picks
    summary: str
    throws: list[list[int]]
    groups: list[Group]
    verdict: VerdictData | None
    reason: str
    notes: list[str]
    changes: list[SheetChange]
    payments: list[str]
    waived: bool
    hidden: bool
    attempt: str | None
    trial: Trial | None
    total: float | None
    struck: Literal["undone", "replaced", "abandoned"] | None


class Identified(TypedDict):
    id: str


class OldPlay(OldEntry):
    need: NeedData
    typed: NotRequired[list[int]]
    amends: NotRequired[Identified]


class OldFact(Identified):
    value: object


class OldSecret(TypedDict):
    value: int | None
    entries: list[str]
