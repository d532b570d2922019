"""Home Defiant: a pool of d6 against a Difficulty Class, with Defiance for its degrees."""

from oddsbones.errors import InputError
from oddsbones.game import CheckType, Dial, Game, Moment, Screen, SecondTry, Secret, Terms, Verdict
from oddsbones.game.options import Late
from oddsbones.game.reasons import hits_in
from oddsbones.games.defiant import odds, rule, words
from oddsbones.games.defiant.reference import MOST_DICE, REFERENCE, TIERS
from oddsbones.games.defiant.sheet import SHEET
from oddsbones.layout import Chips, Gauge, Ladder, Panel, Pips, Stepper
from oddsbones.settings import Choice, Number, Settings
from oddsbones.sheet import Draw

TIMESCALES = {"encounter": "Seconds", "danger": "Minutes", "default": "Hours", "downtime": "Days"}
PARTY_TIER = Gauge("Party tier", {-1: "easy", 0: "fitting", 1: "much harder", 2: "not advised"})
VERDICTS = {
    "failure": Verdict("Failure", "bad", "Defiance"),
    "success": Verdict("Success", "good", "Defiance"),
}
POOL: Settings = {
    "trained": Number("Trained", -9, 99, start=1, owner="character"),
    "talent": Number("Talent", -9, 99, start=2, owner="character"),
    "technical": Number("Technical", -9, 99, owner="character"),
    "extra_dice": Number("Dice from Skills", 0, 99, owner="character"),
    "advantages": Number("Advantages", 0, 99, owner="scene"),
    "disadvantages": Number("Disadvantages", 0, 99, owner="scene"),
    "cap_order": Choice(
        "Capping advantage",
        {"cancel_first": "Cancel, then cap", "cap_first": "Cap, then cancel"},
        ruling="The text does not say whether advantages and disadvantages are capped before "
        "they cancel. Capping first pulls a lopsided pile toward no change in dice.",
    ),
    "cap_technical": Choice(
        "Technical and the cap",
        {True: "It counts", False: "It does not"},
        ruling="The cap is the highest attribute used, and Technical may not be meant. Leaving "
        "it out lowers the cap when it is the highest, so advantage moves the odds less.",
    ),
    "least_cap": Choice(
        "Lowest cap",
        {1: "At least 1", 0: "Can be 0"},
        ruling="With every attribute at 0 the cap is 0, yet help is said to lift an empty pool. "
        "At least 1 gives a helped novice one die; otherwise they always fail.",
    ),
}
DIFFICULTY: Settings = {
    "dc": Number("DC", 0, 300, start=2, usual=(1, 9), required=True, owner="scene"),
    "reasonable_time": Choice("Reasonable time", TIMESCALES, default="default", owner="scene"),
    "chosen_time": Choice[str | None](
        "Time taken", dict([(None, "Same"), *TIMESCALES.items()]), owner="scene"
    ),
    "shift_dc": Choice("Time moves the DC", {True: "Yes", False: "No"}, owner="scene"),
    "verdict": Choice(
        "The Fate’s call",
        {"roll": "Roll it", "succeed": "Succeeds", "fail": "Fails"},
        owner="scene",
    ),
    "information": Choice(
        "Information", {"usual": "As usual", "more": "More", "less": "Less"}, owner="scene"
    ),
    "added_risk": Choice("Added risk on failure", {False: "No", True: "Yes"}, owner="scene"),
}
DEFENCE: Settings = {
    "defender_dice": Number("Defender’s dice", 0, MOST_DICE, start=3, usual=(1, 10), owner="scene"),
    "ties": Choice(
        "Ties when opposed",
        {"offender": "Offender wins", "defender": "Defender wins"},
        ruling="The text gives no procedure for opposed checks. When the defender wins ties, the "
        "offender needs one more hit: even pools fall from above 50% to below it.",
    ),
}


def plain_pool(dice: int) -> dict[str, int]:
    """Settings that come to this many dice, with no advantage either way."""
    trained, talent = min(dice // 2, 99), min(dice - dice // 2, 99)
    technical = min(dice - trained - talent, 99)
    return {
        "trained": trained,
        "talent": talent,
        "technical": technical,
        "extra_dice": dice - trained - talent - technical,
        "advantages": 0,
        "disadvantages": 0,
    }


def within_limit(terms: Terms) -> None:
    if (pool := odds.pool_of(terms)) > MOST_DICE:
        plain = f"That comes to {pool} dice, and a pool holds {MOST_DICE} at most. Take some away."
        message = f"pool: {pool} dice is over the limit of {MOST_DICE}."
        raise InputError(message, field="pool", plain=plain)


def approach(now: Moment) -> str:
    return f"{now.scene.named('trained', '')} + {now.scene.named('talent', '')}"


POOL_PANEL = Panel((*map(Pips, words.ATTRIBUTES), Stepper("advantages"), Stepper("disadvantages")))
SKILLS_PANEL = Panel((Stepper("extra_dice"),), fold="Skills")
EXTENDED_PANEL = Panel(tuple(map(Chips, list(DIFFICULTY)[1:])), fold="Extended Check")
DIALS = (Dial("pool", "Dice in the pool", 0, MOST_DICE, (1, 16), plain_pool, odds.pool_of),)
DRAWS = tuple(Draw(kind, (kind,)) for kind in words.ATTRIBUTES)
LATE_DICE = (
    Late("advantages", "Advantage", (1, 2), effect=odds.pool_of),
    Late("extra_dice", "Skill dice", (1, 2)),
)

CHECK = CheckType(
    "defiant.check",
    "Check",
    rule.check,
    settings={**POOL, **DIFFICULTY},
    verdicts=VERDICTS,
    screen=Screen(
        (POOL_PANEL, Panel((Ladder("dc", TIERS, PARTY_TIER),)), EXTENDED_PANEL, SKILLS_PANEL),
        difficulty="dc",
        study=("pool", "dc"),
        chart="diverging",
        dials=DIALS,
        draws=DRAWS,
    ),
    words=words.CHECK,
    closed=odds.CHECK,
    offers=(*LATE_DICE, Late("dc", "DC", (-1, 1))),
    secret=Secret("dc", MOST_DICE, words.tally),
    second_try=SecondTry("New approach or new knowledge", approach),
    validate=within_limit,
    total=lambda now: hits_in(now.hands),
)

OPPOSED = CheckType(
    "defiant.opposed",
    "Opposed",
    rule.opposed,
    settings={**POOL, **DEFENCE},
    verdicts=VERDICTS,
    screen=Screen(
        (POOL_PANEL, Panel((Pips("defender_dice"),)), SKILLS_PANEL),
        difficulty="defender_dice",
        study=("pool", "defender_dice"),
        chart="diverging",
        dials=DIALS,
        draws=(*DRAWS, Draw("defender_dice", words.ATTRIBUTES, rival=True, summed=True)),
        rival="Defender",
    ),
    words=words.OPPOSED,
    closed=odds.OPPOSED,
    offers=(*LATE_DICE, Late("defender_dice", "Defender’s dice", (1, 2))),
    validate=within_limit,
)

GAME = Game(
    id="defiant",
    title="Defiant",
    credit="Home Defiant belongs to its authors.",
    icon="flame",
    hue=45,
    rank=1,
    checks=(CHECK, OPPOSED),
    reference=REFERENCE,
    sheet=SHEET,
    tagline="A pool of d6, with Defiance",
    aliases=("Home Defiant",),
)
