"""Check what a running rule puts to its player, and what it throws again."""

from collections.abc import Mapping
from typing import Any

from oddsbones.dice.questions import Die, Question
from oddsbones.rules.asking import checked_question
from oddsbones.rules.guards import Guards
from oddsbones.rules.limits import MAX_LABEL, MAX_OPTIONS
from oddsbones.rules.values import Members, MisuseError, size_of

CARDS_STAY = "Cards cannot be thrown again. Deal new ones."


def checked_label(label: Any) -> str:
    if not isinstance(label, str) or not 0 < len(label.strip()) <= MAX_LABEL:
        raise MisuseError(f'A choice is named in 1 to {MAX_LABEL} characters, as in may("Push").')
    return label.strip()


def checked_options(options: Any, guards: Guards) -> tuple[Any, ...]:
    if not isinstance(options, tuple | range | dict | Members):
        examples = 'choose([1, 2, 3]) or choose({"hold": "Hold", "run": "Run away"})'
        raise MisuseError(f"choose takes a list, a range or a dictionary. Write {examples}.")
    if not 0 < len(options) <= MAX_OPTIONS:
        raise MisuseError(f"A choice has from 1 to {MAX_OPTIONS} options. Test for that first.")
    if type(options) is not range:
        size, throws = size_of(options)
        guards.step(size)
        if throws:
            raise MisuseError("A throw is not an option. Choose among words, or throw.sorted().")
    return tuple(options)


def checked_most(most: Any) -> int | None:
    if most is not None and not (isinstance(most, int) and most >= 0):
        raise MisuseError("up_to is a number of dice, from 0. Write max(0, …) around it.")
    return most


def checked_faces(faces: Any, die: Die) -> Question | None:
    """The question that counts the dice to reroll. With no faces, they all are."""
    try:
        return checked_question("count", faces, die) if faces else None
    except MisuseError as error:
        raise MisuseError(
            str(error).replace("Count", "Reroll").replace("count", "reroll")
        ) from None


def checked_counters(counters: Mapping[str, Any]) -> dict[str, int]:
    for name, value in counters.items():
        if not isinstance(value, int):
            raise MisuseError(f"{name} is a counter, so it must stay a whole number.")
    return {name: int(value) for name, value in counters.items()}
