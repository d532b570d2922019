"""Simple Checks, from Advanced Warhammer Quest: one d6 against an Obstacle from a table."""

from oddsbones.dice import Odds
from oddsbones.game import CheckType, ClosedForms, Game, Screen, Terms, Verdict
from oddsbones.game.options import Late
from oddsbones.games.simple import rule, words
from oddsbones.games.simple.reference import REFERENCE
from oddsbones.layout import Chips, Ladder, Matrix, Panel, Rung, Stepper, Strip
from oddsbones.settings import Choice, Number, Settings, Value
from oddsbones.sheet import Draw, Item, Section, Sheet

SHARED: Settings = {
    "favour": Number("Favour", 0, 99, usual=(0, 1), owner="scene"),
    "peril": Number("Peril", 0, 99, usual=(0, 1), owner="scene"),
    "six_at_six": Choice(
        "A 6 at Obstacle 6",
        {"boon": "Boon", "complication": "Complication"},
        ruling="That 6 is both the top face and equal to the Obstacle. The chance to pass is the "
        "same either way; the switch turns every such pass from a Boon into a Complication.",
    ),
    "confirm": Choice(
        "Confirming a Boon",
        {"again": "Pass again", "follow_up": "The follow-up confirms"},
        ruling="Above Obstacle 6 a Boon needs confirming, and the text does not say how. If the "
        "follow-up die does it, every pass there is a Boon, where otherwise 1 in 12 at most is.",
    ),
    "failed_reroll": Choice(
        "A failed free re-roll",
        {"final": "The new die decides", "bane": "The Bane stands"},
        ruling="At Obstacle 2/x the first die was a 1. If that Bane stands, every failure there "
        "is a Bane. The chance to pass does not change.",
    ),
}
VERDICTS = {
    "bane": Verdict("Bane", "worst"),
    "failure": Verdict("Failure", "bad"),
    "complication": Verdict("Complication", "mixed"),
    "success": Verdict("Success", "good"),
    "boon": Verdict("Boon", "best"),
}
RATINGS = ("skill", "characteristic")
MODIFIER = Number("Modifier", -99, 99, usual=(-3, 3), signed=True, owner="scene")
EDGE_STEPPERS = (Stepper("favour"), Stepper("peril"))
STRIPS = tuple(
    Strip(
        "rv", f"Obstacle on the {name} table", {rv: str(table[rv]) for rv in table}, ("table", name)
    )
    for name, table in words.TABLES.items()
)
MATRIX = Matrix("instigator", "target", "Obstacle when opposed", tuple(map(tuple, rule.OPPOSED)))
LATE_EDGE = tuple(
    Late(name, name.capitalize(), (1,), effect=words.edge_of) for name in ("favour", "peril")
)
WEIGHED: dict[tuple[Value, ...], Odds] = {}


def obstacle_rung(number: int) -> Rung:
    roll = (
        f"6, then {words.read_obstacle(number).follow_up}+" if number > 6 else f"{number} or more"
    )
    return Rung(roll, number, number)


def odds(terms: Terms) -> Odds:
    """All three checks come down to a few Obstacles, so a sweep weighs each of those once."""
    rulings = (terms.settings[name] for name in SHARED if SHARED[name].ruling)
    key = (words.cell_of(terms), words.edge_of(terms), *rulings)
    if key not in WEIGHED:
        WEIGHED[key] = terms.check.rule.weigh(terms, ())
    return WEIGHED[key]


UNOPPOSED = CheckType(
    "simple.unopposed",
    "Unopposed",
    rule.unopposed,
    settings={
        **SHARED,
        "rv": Number("RV", -99, 99, start=3, usual=(-4, 10), owner="character"),
        "modifier": MODIFIER,
        "table": Choice("Table", {"core": "Core", "gradual": "Gradual"}, owner="scene"),
    },
    verdicts=VERDICTS,
    screen=Screen(
        (
            Panel((Chips("table"), *STRIPS, Stepper("rv"), Stepper("modifier"))),
            Panel(EDGE_STEPPERS),
        ),
        difficulty="modifier",
        study=("rv", "table"),
        draws=(Draw("rv", RATINGS),),
    ),
    words=words.UNOPPOSED,
    total=lambda now: words.kept_face(now.terms, now.hands[0]) + now.terms.number("rv"),
    closed=ClosedForms(odds),
    offers=(Late("modifier", "Modifier"), *LATE_EDGE),
)

OPPOSED = CheckType(
    "simple.opposed",
    "Opposed",
    rule.opposed,
    settings={
        **SHARED,
        "instigator": Number("Instigator", -99, 99, start=4, usual=(1, 10), owner="character"),
        "target": Number("Target", -99, 99, start=4, usual=(1, 10), owner="scene"),
        "modifier": MODIFIER,
    },
    verdicts=VERDICTS,
    screen=Screen(
        (
            Panel((Stepper("instigator"), Stepper("target"), Stepper("modifier"), *EDGE_STEPPERS)),
            Panel((MATRIX,)),
        ),
        difficulty="target",
        study=("target", "instigator"),
        draws=(Draw("instigator", RATINGS), Draw("target", RATINGS, rival=True)),
        rival="Target",
    ),
    words=words.OPPOSED,
    closed=ClosedForms(odds),
    offers=(Late("modifier", "Modifier"), *LATE_EDGE),
)

OBSTACLE = CheckType(
    "simple.obstacle",
    "Obstacle",
    rule.obstacle,
    settings={
        **SHARED,
        "ob": Number("Obstacle", 2, 9, start=4, usual=(2, 9), required=True, owner="scene"),
    },
    verdicts=VERDICTS,
    screen=Screen(
        (Panel((Ladder("ob", tuple(map(obstacle_rung, range(2, 10)))), *EDGE_STEPPERS)),),
        difficulty="ob",
        study=("ob", "favour"),
    ),
    words=words.OBSTACLE,
    closed=ClosedForms(odds),
    offers=(Late("ob", "Obstacle", (-1, 1)), *LATE_EDGE),
)


def ratings(melee: int, stealth: int, strength: int, wits: int) -> tuple[Item, ...]:
    return (
        Item("skill", "Melee", melee),
        Item("skill", "Stealth", stealth),
        Item("characteristic", "Strength", strength),
        Item("characteristic", "Wits", wits),
    )


SHEET = Sheet(
    "character",
    (
        Section("skill", "Skills", "skill", "rating", -99, 99, 3),
        Section("characteristic", "Characteristics", "characteristic", "rating", -99, 99, 3),
    ),
    samples={
        "The Knight": ratings(5, 1, 4, 2),
        "The Thief": ratings(3, 5, 2, 4),
        "The Ogre": ratings(3, 1, 7, 1),
    },
)

GAME = Game(
    id="simple",
    title="Simple Checks",
    credit="Simple Checks is part of Advanced Warhammer Quest, by dave-damage.",
    icon="shield-half",
    hue=165,
    rank=2,
    checks=(UNOPPOSED, OPPOSED, OBSTACLE),
    reference=REFERENCE,
    sheet=SHEET,
    tagline="One d6 against an Obstacle",
    aliases=("Advanced Warhammer Quest",),
)
