"""Finds which ratings and counters an edit of a house rule has renamed, and follows them."""

from collections.abc import Callable

from oddsbones.campaign.check_info import game_of_rule
from oddsbones.campaign.house_games import Key, key_of, numbers_of, rules_of
from oddsbones.campaign.owners import keep_own
from oddsbones.campaign.state import party_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.records import HouseRule, OwnSetup, Saved, SheetNumber, StoredSetup, Values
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


def rename_in_setups(
    tx: Transaction, before: HouseRule, after: HouseRule, renamed: dict[Key, Key]
) -> None:
    """Gives the game's set-ups, moves and saved checks the rule's new parameters and labels."""
    old, new = numbers_of([before]), numbers_of([after])
    successors = {was: new[key] for key in new if (was := renamed.get(key, key)) in old}
    parameters = {old[was]["setting"]: number["setting"] for was, number in successors.items()}
    rules = rules_of(tx.state, game_of_rule(after))
    checks, declared = [rule["id"] for rule in rules], numbers_of(rules)

    def relabelled(item: SheetItem, check: str) -> SheetItem:
        """Other tabs keep the old name for as long as any rule has it."""
        key = key_of(item["kind"], item["name"])
        number = successors.get(key) if check == after["id"] or key not in declared else None
        return {**item, "name": number["name"]} if number else item

    def updated(values: Values, check: str) -> Values:
        """Another tab may have picked the rating, but has its own parameters."""
        names = parameters if check == after["id"] else {}
        return {
            "settings": {names.get(k, k): value for k, value in values["settings"].items()},
            "picks": {
                names.get(k, k): [relabelled(item, check) for item in items]
                for k, items in values["picks"].items()
            },
        }

    for saved in (each for each in tx.state["saved"].values() if each["check"] in checks):
        kept: Saved = {**saved, **updated(saved, saved["check"])}
        if kept != saved:
            tx.emit({"type": "saved", "id": saved["id"], "saved": kept})
    for scene in (each for each in tx.state["setups"].values() if each["check"] in checks):
        setup: StoredSetup = {**scene, **updated(scene, scene["check"])}
        if "lent" in scene:
            setup["lent"] = updated(scene["lent"], scene["check"])
        if setup != scene:
            tx.emit({"type": "setup", "setup": setup})
    for character in party_of(tx.state, game_of_rule(after)):
        for check, own in character.get("setups", {}).items():
            hers: OwnSetup = {**own, **updated(own, check)}
            if hers != own:
                keep_own(tx, character, check, hers, own["move"])
