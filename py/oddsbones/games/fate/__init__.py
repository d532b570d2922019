"""Fate: four Fate dice and a skill, on a ladder of adjectives."""

from oddsbones.game import (
    CheckType,
    Game,
    Look,
    Moment,
    Reason,
    Screen,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import always, spending
from oddsbones.games.fate import rule
from oddsbones.layout import Ladder, Panel, Stepper, rungs
from oddsbones.settings import Number
from oddsbones.sheet import Draw, Item, Section, Sheet, items
from oddsbones.words import signed

ADJECTIVES = "Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
LADDER = dict(enumerate(ADJECTIVES.split(), -2))
FATE_POINT = spending("fate", "Fate points", "1 Fate point")


def rated(value: int) -> str:
    return f"{LADDER[value]} ({signed(value)})" if value in LADDER else signed(value)


def summary(now: Moment) -> str:
    skill = f"{now.scene.named('skill', 'Skill')} {signed(now.terms.skill)}"
    return f"4dF and {skill} against {rated(now.terms.opposition)}"


def score(now: Moment) -> tuple[int, int, int]:
    """The dice, the skill, and what invoking has added."""
    terms, dice = now.terms, now.hands[0].total()
    return dice, terms.skill, now.degree + terms.opposition - terms.skill - dice


def effort(now: Moment) -> list[str]:
    return [rated(total)] if (total := sum(score(now))) in LADDER else []


def after_a_pass(now: Moment) -> bool:
    return now.degree > 0


def paid(id: str, title: str, done: str) -> Offered:
    return Offered(id, title, title, "fate_points", FATE_POINT, quiet=after_a_pass, done=done)


def free(id: str, title: str, done: str) -> Offered:
    return Offered(id, title, title, "free_invokes", quiet=always, done=done)


OFFERS = (
    paid("invoke", "Invoke +2", "Invoked +2"),
    paid("reroll", "Invoke to reroll", "Rerolled"),
    free("free invoke", "Free +2", "Invoked +2 for free"),
    free("free reroll", "Free reroll", "Rerolled"),
)

ACTION = CheckType(
    "fate.action",
    "Action",
    rule.action,
    settings={
        "skill": Number("Skill", -2, 8, start=2, usual=(0, 5), signed=True, owner="character"),
        "opposition": Number(
            "Opposition", -2, 12, start=2, usual=(0, 8), signed=True, owner="scene"
        ),
    },
    verdicts={
        "failure": Verdict("Failure", "bad", "Shifts"),
        "tie": Verdict("Tie", "mixed"),
        "success": Verdict("Success", "good", "Shifts"),
        "success_with_style": Verdict("Success with style", "best", "Shifts"),
    },
    screen=Screen(
        (Panel((Stepper("skill"), Ladder("opposition", rungs({n: LADDER[n] for n in range(8)})))),),
        draws=(Draw("skill", ("skill",)),),
    ),
    words=Words(
        summary,
        Reason(score, target=lambda now: signed(now.terms.opposition), remarks=effort),
        notes=lambda now: ["You get it at a small cost, or a boost."] * (now.name == "tie"),
        dice={"": Look("", "fate", ("−", "", "+"), {-1: "miss", 1: "hit"})},
    ),
    offers=OFFERS,
    total=lambda now: now.hands[0].total() + now.terms.number("skill"),
)

GAME = Game(
    id="fate",
    title="Fate",
    credit="Fate belongs to Evil Hat Productions.",
    icon="sparkles",
    hue=240,
    checks=(ACTION,),
    reference=(
        Topic(
            "Actions",
            "Each of four dice shows minus, blank or plus. Add them to your skill and take away "
            "the opposition: what is left is your shifts.",
        ),
        Topic(
            "The four outcomes",
            "Below 0 you fail, or succeed at a heavy cost. 0 is a tie, which the odds count as a "
            "pass. One or two shifts succeed, and three or more succeed with style.",
        ),
        Topic(
            "Invoking an aspect",
            "After the roll, pay a Fate point for +2 or for a new throw of all four dice. You can "
            "do so once for each aspect that fits. A free invocation costs nothing.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("skill", "Skills", "skill", "rating", -2, 8, 1)._replace(
                suggestions=("Athletics", "Fight", "Notice", "Rapport", "Stealth", "Lore", "Will")
            ),
            Section("fate", "Fate points", "pool", "rating", 0, 20, 3),
        ),
        starter=(Item("fate", "Fate points", 3),),
        samples={
            "The Pilot": items("skill", {"Drive": 4, "Notice": 3, "Shoot": 2, "Rapport": 1}),
            "The Scholar": items("skill", {"Lore": 4, "Will": 3, "Notice": 2, "Athletics": 1}),
            "The Charmer": items("skill", {"Rapport": 4, "Deceive": 3, "Fight": 2, "Notice": 1}),
        },
    ),
    tagline="Four Fate dice, and aspects to invoke",
    aliases=("Fate Core", "Fate Accelerated", "Fudge", "4dF"),
)
