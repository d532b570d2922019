"""Death saves: three successes before three failures."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbones.errors import InputError
from oddsbones.game import CheckType, Harm, Insight, Moment, Screen, Verdict, Words, each_face
from oddsbones.games.dnd5 import rule
from oddsbones.games.dnd5.inspiration import INSPIRATION
from oddsbones.layout import Panel, Stepper
from oddsbones.settings import Number
from oddsbones.sheet import COUNTERS, Change, Draw, Item, Section

ENOUGH = 3
SAVES = Section("dying", "Death saves", "count", "rating", 0, ENOUGH, fixed=True, for_foes=False)
COUNTS = {"successes": "Successes", "failures": "Failures"}
FAILED = {"failure": 1, "double_failure": 2}


def to_live(successes: int, failures: int) -> Fraction:
    """Of 20 faces, 1 revives, 10 succeed, 8 fail, and 1 fails twice."""
    if max(successes, failures) >= ENOUGH:
        return Fraction(failures < ENOUGH)
    onward = 10 * to_live(successes + 1, failures) + 8 * to_live(successes, failures + 1)
    return (1 + onward + to_live(successes, failures + 2)) / 20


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
                changes.append(Change(item.id, count - item.value, f"{label}: {count} of {ENOUGH}"))
    health = now.scene.untouched().find(COUNTERS.kind, "Hit points")
    if now.name == "revived" and health and health.value < 1:
        changes.append(Change(health.id, 1 - health.value, "Hit points: 1"))
    return changes


def notes(now: Moment) -> list[str]:
    if now.outcome and is_over(now):
        return ["Awake, with 1 hit point." if now.name == "revived" else "A third success: stable."]
    return ["A third failure: dead."] if now.outcome and counts_after(now)[1] >= ENOUGH else []


def require_dying(now: Moment) -> None:
    for name, label in COUNTS.items():
        if name in now.scene.picks and now.terms.number(name) >= ENOUGH:
            raise InputError(f"{label} are at {ENOUGH}, so there is no save to make.", field=name)


def status(items: Sequence[Item]) -> str:
    return "Dead" * any(item[:3] == (SAVES.kind, "Failures", ENOUGH) for item in items)


DEATH_SAVE = CheckType(
    "dnd5.death_save",
    "Death save",
    rule.death_save,
    settings={
        name: Number(label, 0, ENOUGH, usual=(0, 2), owner="character")
        for name, label in COUNTS.items()
    },
    verdicts={
        "double_failure": Verdict("Two failures", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good"),
        "revived": Verdict("Revived", "best"),
    },
    screen=Screen(
        (Panel(tuple(map(Stepper, COUNTS))),),
        draws=tuple(Draw(name, (SAVES.kind,), item=label) for name, label in COUNTS.items()),
    ),
    words=Words(
        lambda now: "d20 against 10",
        lambda now: f"The die shows {now.hands[0].total()}",
        notes=notes,
        insights=lambda now: [
            Insight("Chance to live from here", to_live(now.terms.successes, now.terms.failures))
        ],
        faces=each_face(),
    ),
    offers=(INSPIRATION,),
    harm=Harm(counted, "Leave the counts as they were", routine=True),
    admit=require_dying,
)
