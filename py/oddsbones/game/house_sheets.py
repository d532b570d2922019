"""What a house rule's ratings and counters are on a sheet, and the game that it belongs to."""

from collections.abc import Iterator

from oddsbones import rules
from oddsbones.errors import InputError
from oddsbones.rules.settings import label_of
from oddsbones.sheet import COUNTERS, MOST_NAME_LENGTH, RATINGS, Draw


def as_name(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())[:MOST_NAME_LENGTH].strip()


def game_name(checked: rules.Rule) -> str:
    """A GAME that is no text is an ordinary constant."""
    name = checked.constant("GAME")
    return as_name(name) if isinstance(name, str) else ""


def draws_of(checked: rules.Rule) -> Iterator[Draw]:
    named = set()
    for setting in (each for each in checked.settings if each.sheet):
        name = as_name(setting.label) or as_name(label_of(setting.name)) or setting.name
        if (setting.sheet, name.casefold()) in named:
            message = f"Two {setting.sheet}s are called {name}. Give {setting.name} another label."
            raise InputError(message, field="source")
        named.add((setting.sheet, name.casefold()))
        if setting.sheet == "rating":
            yield Draw(setting.name, (RATINGS.kind,), usual=name)
        else:
            yield Draw(setting.name, (COUNTERS.kind,), item=name, usual=name)
