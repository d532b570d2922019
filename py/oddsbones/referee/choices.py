"""The choices of a rule as offers, where no game has words of its own for them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from oddsbones.game.options import NO, YES, Act, Reply, Way
from oddsbones.playing import Prompt
from oddsbones.referee.reading import Reading
from oddsbones.words import dice_count

PREFIX = "choice "


def id_of(prompt: Prompt) -> str:
    return f"{PREFIX}{prompt.number} {prompt.label}"


def open_prompt(reading: Reading, name: str) -> Prompt | None:
    return next((each for each in reading.open if id_of(each) == name), None)


def on_offer(reading: Reading) -> Iterator[Prompt]:
    """Of several with one label, only the first, since it leaves the others open."""
    prompts = reading.open[:1] if reading.waiting else reading.open
    return (p for p in prompts if p is next(each for each in prompts if each.label == p.label))


def ways_of(prompt: Prompt, waiting: bool) -> list[Way]:
    """A choice that the roll does not wait for is declined by leaving it."""
    if prompt.kind == "choose":
        return [
            Way(repr(each), label)
            for each, label in zip(prompt.options, prompt.labels, strict=True)
        ]
    if prompt.kind == "reroll":
        return [*[Way(NO, "Keep them")] * waiting, Way(YES, "Reroll")]
    return [Way(NO, "No"), Way(YES, "Yes")] if waiting else [Way(YES, prompt.label)]


def act_of(reading: Reading, name: str, way: str, places: Sequence[int]) -> Act | None:
    """A stored roll may have declined what no longer waits, so `NO` is always open."""
    prompt = open_prompt(reading, name)
    ways = {each.id: each.label for each in ways_of(prompt, True)} if prompt else {}
    if prompt is None or way not in ways:
        return None
    asked = prompt.label if prompt.label.endswith(("?", ":")) else f"{prompt.label}:"
    told = f"{asked} {ways[way]}"
    if prompt.kind == "may":
        told = prompt.label if way == YES else f"{asked} no"
    elif prompt.kind == "reroll":
        places = places if way == YES else ()
        fits = {*places} <= {*reading.places_of(prompt.origins)} and len(places) <= prompt.most
        if not fits or (way == YES and not places):
            return None
        told = f"Rerolled {dice_count(len(places))}" if places else "Kept the dice"
    return Act(prompt.label, told=told, answer=Reply(prompt.key, way, tuple(places)))


def choices_note(told: Sequence[str]) -> list[str]:
    """One line for them all, since a turn may hold dozens."""
    runs = [(text, len([*same])) for text, same in groupby(told)]
    return [" · ".join(f"{text} × {n}" if n > 1 else text for text, n in runs)] if runs else []
