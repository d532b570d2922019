"""The set-up on screen, worked out from the owners of its values.

The table owns the rulings. A character's values are kept with her. The scene's values, those for
the next roll alone, and those of "No character" are kept with the check, on each device.
"""

from collections.abc import Collection

from oddsbones.campaign.kinds import Kind
from oddsbones.campaign.state import kind_in, roller_of, stored_setup
from oddsbones.campaign.turn import Turn
from oddsbones.protocol.records import Campaign, KeptCharacter, KeptSetup, OwnSetup, Values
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
    """A new number ends a setting's picks, and new picks end its number."""
    rest = without(values, names_in(changes))
    return {
        "settings": {**rest["settings"], **changes["settings"]},
        "picks": {**rest["picks"], **changes["picks"]},
    }


def owned_by(kind: Kind, owner: Owner) -> set[str]:
    return {name for name in kind.declared if kind.owner(name) == owner}


def named_ratings(kind: Kind) -> set[str]:
    """The settings that anyone can be asked to fill from their own sheet, by a rating's name."""
    shared = (draw for draw in kind.draws if not draw.personal and not draw.item)
    return {draw.setting for draw in shared if kind.owner(draw.setting) == "character"}


def own_setup(character: KeptCharacter, check: str) -> OwnSetup:
    own = character.get("setups", {}).get(check)
    return own or {"settings": {}, "picks": {}, "move": "", "changed": 0}


def setup_for(state: Campaign, check: str, character: KeptCharacter | None) -> KeptSetup:
    """The scene with this character's values. What was lent or staked is the roller's alone."""
    kind, scene = kind_in(state, check), stored_setup(state, check)
    roller = roller_of(state, kind.game)
    is_roller = (roller and roller["id"]) == (character and character["id"])
    values: Values = scene if is_roller else without(scene, owned_by(kind, "roll"))
    if character is None:
        return {**scene, "settings": values["settings"], "picks": values["picks"]}
    own, lent = (
        own_setup(character, check),
        scene.get("lent", NO_VALUES) if is_roller else NO_VALUES,
    )
    hers = owned_by(kind, "character")  # An edit of a house rule can give a setting to the scene.
    values = overlaid(without(values, hers), only(overlaid(own, lent), hers))
    return {
        **scene,
        **values,
        "move": "" if names_in(lent) else own["move"],
        "changed": max(scene["changed"], own["changed"]),
    }


def setup_of(state: Campaign, check: str) -> KeptSetup:
    return setup_for(state, check, roller_of(state, kind_in(state, check).game))


def asked_of_others(state: Campaign, check: str) -> Values:
    """The ratings that the set-up on screen calls for, if it calls for any."""
    kind = kind_in(state, check)
    names = named_ratings(kind)
    asked = only(setup_of(state, check), names)
    unnamed = names.difference(draw.setting for draw in kind.draws if draw.usual)
    starts = only({"settings": kind.starts(), "picks": {}}, unnamed)
    return overlaid(starts, asked) if names_in(asked) else NO_VALUES


def setup_asked_of(state: Campaign, check: str, member: KeptCharacter) -> KeptSetup:
    """For a roll by the whole party, or a ranking of it."""
    setup = setup_for(state, check, member)
    return {**setup, **overlaid(setup, asked_of_others(state, check)), "move": ""}


def keep_own(turn: Turn, character: KeptCharacter, check: str, values: Values, move: str) -> None:
    own: OwnSetup = {
        "settings": values["settings"],
        "picks": values["picks"],
        "move": move,
        "changed": turn.revision,
    }
    turn.emit({"type": "own setup", "character": character["id"], "check": check, "setup": own})


def assigned(turn: Turn, scene: KeptSetup, changes: Values) -> KeptSetup:
    """Gives the roller her share of the changes, and returns the scene with the rest."""
    kind = kind_in(turn.state, scene["check"])
    roller, hers = roller_of(turn.state, kind.game), only(changes, owned_by(kind, "character"))
    if not names_in(hers):
        return {**scene, **overlaid(scene, changes)}
    if roller is None:
        return {**scene, **overlaid(scene, changes), "move": ""}
    keep_own(turn, roller, kind.id, overlaid(own_setup(roller, kind.id), hers), "")
    lent = without(scene.get("lent", NO_VALUES), names_in(hers))
    return {**scene, **overlaid(scene, without(changes, names_in(hers))), "lent": lent}


def borrowed(state: Campaign, scene: KeptSetup, values: Values) -> KeptSetup:
    """The scene with a whole set-up from elsewhere, which leaves the roller's own as it is."""
    kind = kind_in(state, scene["check"])
    if roller_of(state, kind.game) is None:
        return {**scene, **values, "lent": NO_VALUES, "move": ""}
    hers = owned_by(kind, "character")
    kept = overlaid(only(scene, hers), without(values, hers))
    return {**scene, **kept, "lent": only(values, hers)}


def spend(turn: Turn, check: str) -> None:
    """A roll uses up whatever was chosen for it alone."""
    scene = stored_setup(turn.state, check)
    spent = owned_by(kind_in(turn.state, check), "roll") & names_in(scene)
    if spent:
        turn.emit({"type": "setup", "setup": {**scene, **without(scene, spent)}})
