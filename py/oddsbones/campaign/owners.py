"""The set-up on screen, worked out from the owners of its values.

The table owns the rulings. A character's values are kept with her. The scene's values, those for
the next roll alone, and those of "No character" are kept with the check, on each device.
"""

from collections.abc import Collection

from oddsbones.campaign.check_info import CheckInfo
from oddsbones.campaign.state import info_in, roller_of, stored_setup
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.records import Campaign, OwnSetup, StoredCharacter, StoredSetup, Values
from oddsbones.settings import Owner

NO_VALUES: Values = {"settings": {}, "picks": {}}


def names_in(values: Values) -> set[str]:
    return {*values["settings"], *values["picks"]}


def only(values: Values, names: Collection[str]) -> Values:
    return {
        "settings": {name: each for name, each in values["settings"].items() if name in names},
        "picks": {name: each for name, each in values["picks"].items() if name in names},
    }


def without(values: Values, names: Collection[str]) -> Values:
    return only(values, names_in(values).difference(names))


def overlaid(values: Values, changes: Values) -> Values:
    """`values` with `changes` applied. A new number clears a setting's picks, and the reverse."""
    rest = without(values, names_in(changes))
    return {
        "settings": {**rest["settings"], **changes["settings"]},
        "picks": {**rest["picks"], **changes["picks"]},
    }


def owned_by(info: CheckInfo, owner: Owner) -> set[str]:
    return {name for name in info.declared if info.owner(name) == owner}


def named_ratings(info: CheckInfo) -> set[str]:
    """The settings that anyone can be asked to fill from their own sheet, by a rating's name."""
    shared = (draw for draw in info.draws if not draw.personal and not draw.item)
    return {draw.setting for draw in shared if info.owner(draw.setting) == "character"}


def filled_by_sheet(info: CheckInfo) -> set[str]:
    """The settings that a character's sheet fills without a tap."""
    return {draw.setting for draw in info.draws if draw.usual}


def own_setup(character: StoredCharacter, check: str) -> OwnSetup:
    own = character.get("setups", {}).get(check)
    return own or {"settings": {}, "picks": {}, "move": "", "changed": 0}


def setup_for(state: Campaign, check: str, character: StoredCharacter | None) -> StoredSetup:
    """The scene's set-up with this character's values.

    Lent values, and those for one roll, apply only if she is the roller.
    """
    info, scene = info_in(state, check), stored_setup(state, check)
    roller = roller_of(state, info.game)
    is_roller = (roller and roller["id"]) == (character and character["id"])
    values: Values = scene if is_roller else without(scene, owned_by(info, "roll"))
    if character is None:
        return {**scene, "settings": values["settings"], "picks": values["picks"]}
    own, lent = (
        own_setup(character, check),
        scene.get("lent", NO_VALUES) if is_roller else NO_VALUES,
    )
    hers = owned_by(info, "character")  # An edit of a house rule can give a setting to the scene.
    values = overlaid(without(values, hers), only(overlaid(own, lent), hers))
    return {
        **scene,
        **values,
        "move": "" if names_in(lent) else own["move"],
        "changed": max(scene["changed"], own["changed"]),
    }


def setup_of(state: Campaign, check: str) -> StoredSetup:
    return setup_for(state, check, roller_of(state, info_in(state, check).game))


def asked_of_others(state: Campaign, check: str) -> Values:
    """The ratings in the set-up on screen that other characters would fill from their own
    sheets."""
    info = info_in(state, check)
    names = named_ratings(info)
    asked = only(setup_of(state, check), names)
    unnamed = names - filled_by_sheet(info)
    starts = only({"settings": info.starts(), "picks": {}}, unnamed)
    return overlaid(starts, asked) if names_in(asked) else NO_VALUES


def setup_asked_of(state: Campaign, check: str, member: StoredCharacter) -> StoredSetup:
    """A member's set-up when the whole party rolls, or is ranked."""
    setup = setup_for(state, check, member)
    return {**setup, **overlaid(setup, asked_of_others(state, check)), "move": ""}


def keep_own(
    tx: Transaction, character: StoredCharacter, check: str, values: Values, move: str
) -> None:
    own: OwnSetup = {
        "settings": values["settings"],
        "picks": values["picks"],
        "move": move,
        "changed": tx.revision,
    }
    tx.emit({"type": "own setup", "character": character["id"], "check": check, "setup": own})


def assigned(tx: Transaction, scene: StoredSetup, changes: Values) -> StoredSetup:
    """Stores the changes that the roller owns with her, and returns the scene with the rest."""
    info = info_in(tx.state, scene["check"])
    roller, hers = roller_of(tx.state, info.game), only(changes, owned_by(info, "character"))
    if not names_in(hers):
        return {**scene, **overlaid(scene, changes)}
    if roller is None:
        return {**scene, **overlaid(scene, changes), "move": ""}
    keep_own(tx, roller, info.id, overlaid(own_setup(roller, info.id), hers), "")
    lent = without(scene.get("lent", NO_VALUES), names_in(hers))
    return {**scene, **overlaid(scene, without(changes, names_in(hers))), "lent": lent}


def borrowed(state: Campaign, scene: StoredSetup, values: Values) -> StoredSetup:
    """The scene with a set-up from a link, a saved check or an old roll.

    Values that the roller owns are only lent, so her stored ones are unchanged.
    """
    info = info_in(state, scene["check"])
    if roller_of(state, info.game) is None:
        return {**scene, **values, "lent": NO_VALUES, "move": ""}
    hers = owned_by(info, "character")
    kept = overlaid(only(scene, hers), without(values, hers))
    return {**scene, **kept, "lent": only(values, hers)}


def spend(tx: Transaction, check: str) -> None:
    """Clears the settings that last for one roll."""
    scene = stored_setup(tx.state, check)
    spent = owned_by(info_in(tx.state, check), "roll") & names_in(scene)
    if spent:
        tx.emit({"type": "setup", "setup": {**scene, **without(scene, spent)}})
