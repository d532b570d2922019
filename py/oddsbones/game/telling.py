"""A check's words. By default they come from its settings and from what its rule asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from oddsbones.dice import Outcome
from oddsbones.game.marking import asked_marks
from oddsbones.game.reasons import Reason, numbers_told
from oddsbones.game.terms import Moment, Terms
from oddsbones.game.verdicts import Face, Insight, Mark
from oddsbones.playing import Hand
from oddsbones.settings import Value
from oddsbones.words import signed, spoken


class Look(NamedTuple):
    """How the throws of one name are captioned and drawn.

    `labels` has one for each face. `marks` are for faces that always stand out, unless dropped.
    """

    caption: str
    look: str = ""
    labels: tuple[str, ...] = ()
    marks: Mapping[int | str, Mark] = {}


def settings_line(now: Moment) -> str:
    told = []
    for name, setting in now.terms.check.declared.items():
        value = now.terms.settings[name]
        if value is True:
            told.append(setting.label)
        elif value is not False and not setting.ruling:
            told.append(f"{now.scene.named(name, setting.label)} {setting.describe(value)}")
    return " · ".join(told) or now.terms.check.title


def degree_line(terms: Terms, outcome: Outcome) -> str:
    degree = terms.check.verdicts[outcome.name].degree
    return degree and f"{degree} {signed(outcome.degree)}"


def captioned_dice(count: int, caption: str) -> str:
    """Such as "2 Ability dice", where the caption may name the dice already."""
    *name, last = caption.split() or ["die"]
    if last == "Die" and count == 1:
        return f"1 {caption}"
    name += [last] * (last.lower() not in ("die", "dice"))
    return " ".join([str(count), *name, "die" if count == 1 else "dice"])


def next_throw(now: Moment) -> str:
    count, _, name = now.wanted or (1, None, "")
    return f"Now throw {captioned_dice(count, now.terms.check.look(name).caption)}."


def certainty(now: Moment, passes: bool) -> str:
    return f"{'Every' if passes else 'No'} way that the dice can fall passes."


def each_face(**settings: Value) -> Callable[[Terms], list[Face]]:
    """What each face of the first die leads to, once these settings have made it a lone die."""

    def faces(terms: Terms) -> list[Face]:
        lone = terms.but({name: settings[name] for name in settings if name in terms.settings})
        first = lone.run_on([])
        sides = first.wanted.die.sides if first.wanted else 6
        return [
            Face(*terms.check.verdicts[run.outcome.name][:2])
            if run.outcome
            else Face(terms.check.look(run.wanted.name if run.wanted else "").caption, "mixed")
            for run in (lone.run_on([[face]]) for face in range(1, sides + 1))
        ]

    return faces


class Words(NamedTuple):
    """All that the player reads of a check, apart from its verdicts' labels."""

    summary: Callable[[Moment], str] = settings_line
    """How the settings add up, in one line."""
    reason: Reason | Callable[[Moment], str] = Reason(remarks=numbers_told)
    """Why the verdict is what it is, in one line."""
    marks: Callable[[Moment, Hand], list[Mark]] = asked_marks
    detail: Callable[[Terms, Outcome], str] = degree_line
    """What stands beside the verdict's label."""
    prompt: Callable[[Moment], str] = next_throw
    """What the throw that is wanted in mid-check is for, as a sentence."""
    notes: Callable[[Moment], list[str]] = lambda _: []
    """Remarks on the set-up and, once there is one, on the outcome."""
    certainty: Callable[[Moment, bool], str] = certainty
    """Why the check is sure to pass, or to fail."""
    dice: Mapping[str, Look] = {}
    """By the name that the rule gives a throw."""
    sources: Callable[[Moment], list[str]] = lambda _: []
    """Where each die of the first throw comes from."""
    insights: Callable[[Moment], list[Insight]] = lambda _: []
    faces: Callable[[Terms], list[Face]] = lambda _: []
    cell: Callable[[Terms], Mapping[str, int]] = lambda _: {}
    """Where the check reads its lookup table, by the settings that label that table."""
    blanks: Callable[[Terms], Mapping[str, str]] = lambda _: {}
    """The line that is rolled for each `LineSetting` that is left empty."""
    reroll: str = "Reroll"
    """The name of a reroll that the rule makes without asking."""

    def look(self, name: str) -> Look:
        return self.dice.get(name) or Look(spoken(name))
