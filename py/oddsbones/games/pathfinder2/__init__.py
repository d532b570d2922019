"""Pathfinder, second edition: a d20 with four degrees of success."""

from oddsbones.game import (
    CheckType,
    ClosedForms,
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
from oddsbones.game.options import Late, always, spending
from oddsbones.game.telling import each_face
from oddsbones.games.pathfinder2 import odds, rule
from oddsbones.layout import Ladder, Panel, Stepper, rungs
from oddsbones.settings import Number
from oddsbones.sheet import Draw, Item, Section, Sheet, items
from oddsbones.words import term

RANKS = {10: "Untrained", 15: "Trained", 20: "Expert", 30: "Master", 40: "Legendary"}


def summary(now: Moment) -> str:
    modifier = term(now.terms.modifier, now.scene.named("modifier", ""))
    return f"d20{modifier} against DC {now.terms.dc}"


def score(now: Moment) -> tuple[int, int]:
    return now.hands[0].total(), now.terms.modifier


def remarks(now: Moment) -> list[str]:
    face, margin = now.hands[0].total(), sum(score(now)) - now.terms.dc
    by_margin = rule.DEGREES[rule.step_reached(margin)]
    if by_margin != now.name:
        return [f"one step {'up' if face == 20 else 'down'} for the natural {face}"]
    return [f"{abs(margin)} {'over' if margin > 0 else 'under'}"] * ("critical" in by_margin)


CHECK = CheckType(
    "pathfinder2.check",
    "Check",
    rule.check,
    settings={
        "modifier": Number(
            "Modifier", -10, 50, start=7, usual=(2, 14), signed=True, owner="character"
        ),
        "dc": Number("DC", 1, 60, start=15, usual=(12, 26), required=True, owner="scene"),
    },
    verdicts={
        "critical_failure": Verdict("Critical failure", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good"),
        "critical_success": Verdict("Critical success", "best"),
    },
    screen=Screen(
        (Panel((Stepper("modifier"), Ladder("dc", rungs(RANKS)))),),
        draws=(Draw("modifier", ("bonus",)),),
    ),
    words=Words(
        summary,
        Reason(score, remarks=remarks),
        dice={"": Look("", marks={1: "low", 20: "top"})},
        faces=each_face(),
    ),
    closed=ClosedForms(chance=odds.chance),
    offers=(
        Offered(
            "hero",
            "Reroll",
            choice="Spend a Hero Point",
            allowance="hero_points",
            resource="Hero Points",
            anew=always,
            price=spending("hero", "Hero Points", "1 Hero Point"),
        ),
        Late("modifier", "Modifier"),
    ),
    total=lambda now: sum(score(now)),
)

FLAT = CheckType(
    "pathfinder2.flat",
    "Flat check",
    rule.flat,
    settings={"dc": Number("DC", 1, 25, start=11, usual=(2, 20), required=True, owner="scene")},
    verdicts={"failure": Verdict("Failure", "bad"), "success": Verdict("Success", "good")},
    screen=Screen(
        (Panel((Ladder("dc", rungs({5: "Concealed", 11: "Hidden", 15: "Persistent damage"})),)),)
    ),
    words=Words(
        lambda now: f"d20 alone against DC {now.terms.dc}",
        Reason(lambda now: now.hands[0].faces),
        faces=each_face(),
    ),
)

SHEET = Sheet(
    "character",
    (
        Section("bonus", "Skills, saves and strikes", "modifier", "rating", -10, 50, 5)._replace(
            suggestions=("Perception", "Fortitude", "Reflex", "Will", "Athletics", "Stealth")
        ),
        Section("hero", "Hero Points", "pool", "track", 0, 3, 1),
    ),
    starter=(
        Item("bonus", "Perception", 5),
        Item("hero", "Hero Points", 1),
        Item("counter", "Hit points", 18),
    ),
    samples={
        "The Champion": items("bonus", {"Perception": 4, "Athletics": 7, "Will": 6, "Strike": 7}),
        "The Ranger": items("bonus", {"Perception": 7, "Stealth": 7, "Will": 5, "Strike": 7}),
        "The Alchemist": items("bonus", {"Perception": 3, "Crafting": 7, "Will": 3, "Strike": 5}),
    },
)

GAME = Game(
    id="pathfinder2",
    title="Pathfinder",
    credit="Pathfinder belongs to Paizo.",
    icon="compass",
    hue=70,
    checks=(CHECK, FLAT),
    reference=(
        Topic(
            "Checks (second edition)",
            "Add your modifier to a d20 and compare it with the DC. Reaching it succeeds. Being "
            "ten or more away from it, on either side, makes the result critical.",
        ),
        Topic(
            "Natural 20 and natural 1",
            "Find the degree as usual. A 20 on the die then moves it one step up, and a 1 one step "
            "down.",
        ),
        Topic("Hero Points", "Spend one to throw the die again, once. The second result stands."),
        Topic(
            "Flat checks", "A d20 with no modifier must reach the DC. A 1 or a 20 is not special."
        ),
    ),
    sheet=SHEET,
    tagline="A d20, with four degrees of success",
    aliases=("PF2", "PF2e", "second edition"),
)
