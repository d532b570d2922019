"""The dice that lie in the tray, which a rule can be played on again and again."""

from collections import Counter
from collections.abc import Iterable, Sequence

from oddsbones.dice.questions import Die
from oddsbones.game import CheckType
from oddsbones.playing import ChoiceKey, Wanted
from oddsbones.protocol.rolls import NeedData
from oddsbones.words import numeral

Slot = tuple[ChoiceKey | None, str, Die, int]
"""A throw of the rule: the choice that it follows, its name, its die, and its number among such."""


class Slots:
    """Tells the throws of one run apart, so that another run finds the same dice for each."""

    def __init__(self) -> None:
        self.seen: Counter[tuple[ChoiceKey | None, str, Die]] = Counter()

    def of(self, wanted: Wanted) -> Slot:
        alike = wanted.after, wanted.name, wanted.die
        self.seen[alike] += 1
        return *alike, self.seen[alike]


class Fallen:
    """`faces` has every face thrown, by place. `held` has the places of the dice that each throw
    of the rule holds now, with None for one that was lifted."""

    def __init__(self, faces: Sequence[int] = (), held: dict[Slot, list[int | None]] | None = None):
        self.faces = list(faces)
        self.held = held or {}

    def places(self, slot: Slot, count: int) -> list[int | None]:
        return [*self.held.get(slot, []), *[None] * count][:count]

    def shown(self, slot: Slot, count: int) -> list[int | None]:
        return [None if at is None else self.faces[at] for at in self.places(slot, count)]

    def fill(self, slot: Slot, count: int, faces: Sequence[int]) -> list[int]:
        """Put new dice in the throw's gaps, and give its places."""
        new = iter(range(len(self.faces), len(self.faces) + len(faces)))
        places = [next(new) if at is None else at for at in self.places(slot, count)]
        self.faces += faces
        self.held[slot] = [*places, *self.held.get(slot, [])[count:]]
        return places

    def without(self, lifted: Iterable[int]) -> "Fallen":
        gone = {*lifted, None}
        held = {
            slot: [None if at in gone else at for at in places]
            for slot, places in self.held.items()
            if not gone.issuperset(places)
        }
        return Fallen(self.faces, held)


def need_of(check: CheckType, wanted: Wanted) -> NeedData:
    look, die = check.look(wanted.name), wanted.die
    need: NeedData = {"count": wanted.dice, "sides": die.sides, "low": 1}
    if look.caption:
        need["label"] = look.caption
    if look.labels or not die.plain:
        shown = (face if isinstance(face, str) else numeral(face) for face in die.faces)
        need["labels"] = list(look.labels or shown)
    if look.look:
        need["look"] = look.look
    return need
