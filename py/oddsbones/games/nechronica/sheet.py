"""A Doll's sheet. A Fetter is named for its target, and has its kind beside that."""

from collections.abc import Iterable, Sequence

from oddsbones.sheet import COUNTERS, Item, Section, Sheet
from oddsbones.words import listed

FULL_FETTER = 4
BROKEN_HEARTED = "Broken-Hearted"
BASIC_PARTS = {
    "Head": ("Brain", "Eyeballs", "Jaw"),
    "Arms": ("Fist", "Arm", "Shoulder"),
    "Torso": ("Spine", "Entrails", "Entrails"),
    "Legs": ("Bone", "Bone", "Foot"),
}


def of_kind(kind: str, items: Iterable[Item] | None) -> list[Item]:
    return [item for item in items or () if item.kind == kind]


def is_broken_hearted(items: Iterable[Item] | None) -> bool:
    return any(heart.value for heart in of_kind("heart", items))


def status(items: Sequence[Item]) -> str:
    if is_broken_hearted(items):
        return BROKEN_HEARTED
    full = [fetter.name for fetter in of_kind("fetter", items) if fetter.value == FULL_FETTER]
    return f"In Madness: {listed(full)}" if full else ""


SHEET = Sheet(
    "Doll",
    (
        Section("part", "Parts", "Part", "condition", 0, 1, 0, "Damaged", tuple(BASIC_PARTS)),
        Section("memory", "Fragments of Memory", "Fragment", "name", for_foes=False),
        Section(
            "fetter",
            "Fetters",
            "Fetter",
            "track",
            0,
            FULL_FETTER,
            3,
            "In Madness",
            aside="Kind",
            for_foes=False,
        ),
        Section(
            "heart",
            "Heart",
            "heart",
            "condition",
            0,
            1,
            0,
            BROKEN_HEARTED,
            fixed=True,
            for_foes=False,
        ),
        COUNTERS._replace(suggestions=("Action Points", "Parts")),
    ),
    starter=(
        *(Item("part", name, 0, at) for at, names in BASIC_PARTS.items() for name in names),
        Item("fetter", "Treasure", 3, "Dependence"),
        Item("heart", "Heart"),
        Item(COUNTERS.kind, "Action Points", 9),
    ),
    foe_starter=(Item(COUNTERS.kind, "Parts", 10), Item(COUNTERS.kind, "Action Points", 8)),
    bond="fetter",
    samples={
        "The Eldest": (
            Item("part", "Scope", 0, "Head"),
            Item("memory", "Music box"),
            Item("memory", "First snow"),
            Item("fetter", "Treasure", 2, "Dependence"),
            Item("fetter", "The Youngest", 3, "Protection"),
        ),
        "The Youngest": (
            Item("part", "Tail", 0, "Legs"),
            Item("memory", "Warm bread"),
            Item("fetter", "Treasure", 3, "Dependence"),
            Item("fetter", "The Eldest", 1, "Admiration"),
        ),
    },
    status=status,
)
