"""A Defiant's attributes."""

from oddsbones.sheet import Item, Section, Sheet


def attributes(martial: int, survival: int, dexterity: int, might: int, focus: int) -> list[Item]:
    return [
        Item("trained", "Martial", martial),
        Item("trained", "Survival", survival),
        Item("talent", "Dexterity", dexterity),
        Item("talent", "Might", might),
        Item("talent", "Focus", focus),
    ]


SHEET = Sheet(
    "Defiant",
    (
        Section("trained", "Trained", "Trained attribute", "rating", -9, 99, 1)._replace(
            suggestions=("Martial", "Survival")
        ),
        Section("talent", "Talent", "Talent attribute", "rating", -9, 99, 1)._replace(
            suggestions=("Dexterity", "Might", "Focus")
        ),
        Section("technical", "Technical", "Technical attribute", "rating", -9, 99, 1),
    ),
    samples={
        "The Duellist": (*attributes(3, 1, 3, 2, 1), Item("technical", "Fencing", 2)),
        "The Scout": (*attributes(1, 3, 2, 1, 3), Item("technical", "Tracking", 1)),
        "The Locksmith": (*attributes(1, 2, 4, 1, 2), Item("technical", "Locks", 3)),
    },
)
