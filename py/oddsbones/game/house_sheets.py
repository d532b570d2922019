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
    counters = set()
    for setting in checked.settings:
        name = as_name(setting.label) or as_name(label_of(setting.name)) or setting.name
        if setting.sheet == "rating":
            yield Draw(setting.name, (RATINGS.kind,), usual=name)
        elif setting.sheet == "counter":
            if name.casefold() in counters:
                message = f"Two counters are called {name}. Give {setting.name} another label."
                raise InputError(message, field="source")
            counters.add(name.casefold())
            yield Draw(setting.name, (COUNTERS.kind,), item=name, usual=name)
