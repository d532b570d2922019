"""A character in a link: `[version, game, name, [[kind, name, value, group], …]]`, as JSON."""

import json
from typing import Any

from oddsbones.campaign.names import read_name
from oddsbones.campaign.storage.soundness import check_character
from oddsbones.errors import InputError
from oddsbones.protocol.checking import check
from oddsbones.protocol.records import FORMAT_VERSION, KeptCharacter


def read_shared(text: str) -> KeptCharacter:
    try:
        version, game, name, rows = json.loads(text)
        newer = version > FORMAT_VERSION
        items = [
            dict(zip(("kind", "name", "value", "group"), row, strict=True))
            | {"id": str(place), "marks": [], "removed": False}
            for place, row in enumerate([] if newer else rows)
        ]
    except (ValueError, TypeError, RecursionError):
        raise InputError("This character link is cut off or damaged.") from None
    if newer:
        raise InputError("This character is from a newer version of Oddsbones.")
    fields: Any = {"id": "shared", "game": game, "name": name, "items": items, "removed": False}
    character: KeptCharacter = fields
    try:
        check(KeptCharacter, character, "character")
        check_character(character)
        for each in (character, *character["items"]):
            read_name(each["name"])
    except ValueError as fault:
        raise InputError(f"This character link is damaged: {str(fault).rstrip('.')}.") from None
    return character
