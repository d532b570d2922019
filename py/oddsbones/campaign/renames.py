"""Finds which ratings and counters an edit of a house rule has renamed."""

from collections.abc import Callable

from oddsbones.campaign.house_games import Key, key_of, numbers_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.records import HouseRule, Saved, SheetNumber
from oddsbones.protocol.rolls import SheetItem

LIKENESSES: tuple[Callable[[SheetNumber], object], ...] = (
    lambda number: (number["kind"], number["setting"]),
    lambda number: (number["kind"], number["start"], number["low"], number["high"]),
    lambda number: number["kind"],
)
"""What a renamed number may have kept, the surest first."""


def renamings(before: HouseRule, after: HouseRule) -> dict[Key, Key]:
    """The old key of each renamed number on the sheet, by its new key.

    Like numbers are paired in order, but only if as many came as went. Otherwise it is a guess.
    """
    old, new = numbers_of([before]), numbers_of([after])
    found: dict[Key, Key] = {}
    for likeness in LIKENESSES:
        gone = [key for key in old if key not in new and key not in found.values()]
        come = [key for key in new if key not in old and key not in found]
        for trait in dict.fromkeys(likeness(new[key]) for key in come):
            were = [key for key in gone if likeness(old[key]) == trait]
            are = [key for key in come if likeness(new[key]) == trait]
            if len(were) == len(are):
                found |= zip(are, were, strict=True)
    return found


def rename_in_saved(tx: Transaction, before: HouseRule, after: HouseRule) -> None:
    """Gives the rule's moves and saved checks its new parameters and labels."""
    old, new, renamed = numbers_of([before]), numbers_of([after]), renamings(before, after)
    successors = {was: new[key] for key in new if (was := renamed.get(key, key)) in old}
    settings = {old[was]["setting"]: number["setting"] for was, number in successors.items()}

    def relabelled(item: SheetItem) -> SheetItem:
        number = successors.get(key_of(item["kind"], item["name"]))
        return {**item, "name": number["name"]} if number else item

    for saved in [each for each in tx.state["saved"].values() if each["check"] == after["id"]]:
        updated: Saved = {
            **saved,
            "settings": {settings.get(k, k): value for k, value in saved["settings"].items()},
            "picks": {settings.get(k, k): [*map(relabelled, v)] for k, v in saved["picks"].items()},
        }
        if updated != saved:
            tx.emit({"type": "saved", "id": saved["id"], "saved": updated})
