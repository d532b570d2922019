"""Death saves: three successes before three failures."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from oddsbones.errors import InputError
from oddsbones.game import (
    CheckType,
    ClosedForms,
    Face,
    Harm,
    Insight,
    Moment,
    Screen,
    Terms,
    Verdict,
    Words,
    each_face,
)
from oddsbones.games.dnd5 import odds, rule, words
from oddsbones.games.dnd5.boons import BOON_WIDGETS, BOONS, INSPIRATION
from oddsbones.layout import Chips, Panel, Stepper
from oddsbones.settings import Number, Settings, Switch
from oddsbones.sheet import COUNTERS, Change, Draw, Item, Section

ENOUGH = 3
SAVES = Section("dying", "Death saves", "count", "rating", 0, ENOUGH, fixed=True, for_foes=False)
COUNTS = {"successes": "Successes", "failures": "Failures"}
FAILED = {"failure": 1, "double_failure": 2}
# These come from a spell or an item, so they stay with the character, unlike those of a check.
HELP: Settings = {
    "modifier": Number("Modifier", -10, 30, usual=(0, 5), signed=True, owner="character"),
    "advantage": Switch("Advantage", owner="character"),
    "disadvantage": Switch("Disadvantage", owner="character"),
    **BOONS,
}


def to_live(terms: Terms) -> Fraction:
    """If every save that is left is made as this one is."""
    save = odds.death_save(terms)

    @cache
    def onward(successes: int, failures: int) -> Fraction:
        if max(successes, failures) >= ENOUGH:
            return Fraction(failures < ENOUGH)
        lives = Fraction()
        for (name, _), weight in save.weights.items():
            counts = successes + (name == "success"), failures + FAILED.get(name, 0)
            lives += weight * (1 if name == "revived" else onward(*counts))
        return lives / save.total

    return onward(terms.successes, terms.failures)


def counts_after(now: Moment) -> tuple[int, int]:
    failures = min(now.terms.failures + FAILED.get(now.name, 0), ENOUGH)
    return now.terms.successes + (now.name == "success"), failures


def is_over(now: Moment) -> bool:
    """She is stable or awake, and both counts start again."""
    return now.name == "revived" or counts_after(now)[0] >= ENOUGH


def counted(now: Moment) -> list[Change]:
    changes, after = [], (0, 0) if is_over(now) else counts_after(now)
    for (name, label), count in zip(COUNTS.items(), after, strict=True):
        for item in now.scene.picks.get(name, ()):
            if count != item.value:
                text = f"{label}: {count} of {ENOUGH}" if count else f"{label} back to 0"
                changes.append(Change(item.id, count - item.value, text))
    health = now.scene.untouched().find(COUNTERS.kind, "Hit points")
    if now.name == "revived" and health and health.value < 1:
        changes.append(Change(health.id, 1 - health.value, "Hit points: 1"))
    return changes


def still_counts(now: Moment) -> bool:
    """False once what this save did to the sheet has been waived, or overridden as by healing."""
    if not now.outcome:
        return True
    after = {item.id: item.value for item in now.scene.items or ()}
    moved = {item.id for item in now.scene.before or () if item.value != after.get(item.id)}
    return all(change.item in moved for change in counted(now))


def notes(now: Moment) -> list[str]:
    if now.outcome and is_over(now):
        return ["Awake, with 1 hit point." if now.name == "revived" else "A third success: stable."]
    return ["A third failure: dead."] if now.outcome and counts_after(now)[1] >= ENOUGH else []


def faces(terms: Terms) -> list[Face]:
    """With extra dice, the face alone does not decide."""
    lone_die = each_face(advantage=False, disadvantage=False, lucky=False)
    return [] if terms.text("extra") else lone_die(terms)


def require_dying(now: Moment) -> None:
    for name, state in (("failures", "Dead"), ("successes", "Stable")):
        if name in now.scene.picks and now.terms.number(name) >= ENOUGH:
            raise InputError(f"{state}, so there is no save to make.", field=name)


def healed(item: Item, value: int) -> str:
    """Regaining any hit points clears both counts."""
    is_health = (item.kind, item.name.casefold()) == (COUNTERS.kind, "hit points")
    return SAVES.kind if is_health and value > max(item.value, 0) else ""


def status(items: Sequence[Item]) -> str:
    return "Dead" * any(item[:3] == (SAVES.kind, "Failures", ENOUGH) for item in items)


DEATH_SAVE = CheckType(
    "dnd5.death_save",
    "Death save",
    rule.death_save,
    settings={
        **{
            name: Number(label, 0, ENOUGH, usual=(0, 2), owner="character")
            for name, label in COUNTS.items()
        },
        **HELP,
    },
    verdicts={
        "double_failure": Verdict("Two failures", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good"),
        "revived": Verdict("Revived", "best"),
    },
    screen=Screen(
        (
            Panel(tuple(map(Stepper, COUNTS))),
            Panel(
                (Chips("advantage"), Chips("disadvantage"), *BOON_WIDGETS, Stepper("modifier")),
                fold="Advantage, Bless and bonuses",
            ),
        ),
        difficulty="modifier",
        study=("modifier",),
        conditions=tuple(HELP),
        draws=tuple(Draw(name, (SAVES.kind,), item=label) for name, label in COUNTS.items()),
    ),
    words=Words(
        words.summary,
        words.REASON,
        prompt=words.prompt,
        reroll=words.CHECK.reroll,
        notes=notes,
        dice=words.DICE,
        sources=words.sources,
        insights=lambda now: [Insight("Chance to live from here", to_live(now.terms))],
        faces=faces,
    ),
    closed=ClosedForms(odds.death_save),
    offers=(INSPIRATION._replace(offered=still_counts),),
    harm=Harm(counted, "Leave the counts as they were", routine=True),
    admit=require_dying,
)
