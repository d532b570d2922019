"""Shadowrun, fifth edition: hits against a threshold, held to a limit, with glitches."""

from oddsbones.errors import InputError
from oddsbones.game import CheckType, Game, Harm, Moment, Screen, Topic, Verdict
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late, spending
from oddsbones.games.shadowrun import odds, rule
from oddsbones.games.shadowrun.words import WORDS, own_hits
from oddsbones.layout import Panel, Pips, Stepper
from oddsbones.settings import Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items

DICE = Number("Dice", 0, 60, start=8, usual=(1, 16), required=True, owner="character")
LIMIT = Number("Limit (0 for none)", 0, 999, owner="character")
EDGE = Number("Edge dice", 0, 10, usual=(0, 7), owner="roll")
VERDICTS = {
    "critical_glitch": Verdict("Critical glitch", "worst"),
    "failure_glitch": Verdict("Failure, glitched", "worst"),
    "failure": Verdict("Failure", "bad"),
    "success_glitch": Verdict("Success, glitched", "mixed", "Net hits"),
    "success": Verdict("Success", "good", "Net hits"),
}
EDGE_PANEL = Panel((Stepper("edge"),))
POOL = ("attribute", "skill")
SECOND_CHANCE = Offered(
    "second chance",
    "Second Chance",
    choice="Second Chance",
    allowance="edge_points",
    resource="Edge",
    price=spending("edge", "Edge", "1 Edge"),
    done="Took Second Chance",
    text="It rerolls every die that missed.",
    button="Reroll the misses",
)
LATE = Late("dice", "Dice", (1, 2), lambda now: not (now.terms.edge or now.took(SECOND_CHANCE.id)))
OFFERS = (SECOND_CHANCE, LATE)


def require_edge(now: Moment) -> None:
    points = now.scene.find("edge", "Edge")
    if now.terms.edge and points and not points.value:
        raise InputError("No Edge left. Set the Edge dice to 0.", field="edge")


def edge_spent(now: Moment) -> list[Change]:
    points = now.scene.find("edge", "Edge")
    return [Change(points.id, -1, "1 Edge spent")] if points and now.terms.edge else []


TEST = CheckType(
    "shadowrun.test",
    "Test",
    rule.success_test,
    settings={
        "dice": DICE,
        "threshold": Number("Threshold", 1, 999, start=2, required=True, owner="scene"),
        "limit": LIMIT,
        "edge": EDGE,
    },
    verdicts=VERDICTS,
    screen=Screen(
        (Panel((Stepper("dice"), Stepper("limit"), Pips("threshold"))), EDGE_PANEL),
        difficulty="threshold",
        study=("dice", "threshold"),
        draws=(Draw("dice", POOL, summed=True),),
    ),
    words=WORDS,
    closed=odds.TEST,
    offers=OFFERS,
    harm=Harm(edge_spent, "Give the Edge back", routine=True, is_price=True),
    total=own_hits,
    admit=require_edge,
)

OPPOSED = CheckType(
    "shadowrun.opposed",
    "Opposed",
    rule.opposed,
    settings={
        "dice": DICE,
        "defender_dice": Number("Defender’s dice", 0, 60, start=6, usual=(2, 12), owner="scene"),
        "limit": LIMIT,
        "edge": EDGE,
    },
    verdicts=VERDICTS,
    screen=Screen(
        (Panel((Stepper("dice"), Stepper("limit"), Stepper("defender_dice"))), EDGE_PANEL),
        draws=(
            Draw("dice", POOL, summed=True),
            Draw("defender_dice", POOL, rival=True, summed=True),
        ),
        rival="Defender",
    ),
    words=WORDS,
    closed=odds.OPPOSED,
    offers=OFFERS,
    harm=TEST.harm,
    admit=require_edge,
)


def runner(agility: int, logic: int, charisma: int, edge: int, **skills: int) -> tuple[Item, ...]:
    attributes = items("attribute", {"Agility": agility, "Logic": logic, "Charisma": charisma})
    return (*attributes, *items("skill", skills), Item("edge", "Edge", edge))


SHEET = Sheet(
    "runner",
    (
        Section("attribute", "Attributes", "attribute", "rating", 0, 20, 3)._replace(
            suggestions=("Body", "Reaction", "Strength", "Willpower", "Intuition")
        ),
        Section("skill", "Skills", "skill", "rating", 0, 20, 3),
        Section("edge", "Edge left", "pool", "rating", 0, 10, 2, suggestions=("Edge",)),
    ),
    starter=runner(3, 3, 3, 2),
    samples={
        "The Samurai": runner(6, 2, 2, 3, Pistols=6, Sneaking=4),
        "The Decker": runner(3, 6, 2, 2, Hacking=6, Hardware=4),
        "The Face": runner(3, 3, 6, 4, Con=6, Pistols=2),
    },
)

GAME = Game(
    id="shadowrun",
    title="Shadowrun",
    credit="Shadowrun belongs to The Topps Company, and is published by Catalyst Game Labs.",
    icon="cpu",
    hue=215,
    checks=(TEST, OPPOSED),
    reference=(
        Topic(
            "Tests (fifth edition)",
            "Each 5 or 6 is a hit, up to your limit. Reach the threshold to succeed; hits beyond "
            "it are your net hits. With no dice you fail.",
        ),
        Topic(
            "Glitches",
            "When over half of the dice show 1, something goes wrong, pass or fail. With no hit at "
            "all, the glitch is critical.",
        ),
        Topic(
            "Opposed tests",
            "Both sides roll, and you need more hits than the defender. The difference is your net "
            "hits.",
        ),
        Topic(
            "Edge",
            "Spent before the roll, it adds its dice, lifts the limit, and each 6 earns another "
            "die, up to nine in a row. Spent afterwards, it rerolls every miss once. Either way "
            "the first throw decides a glitch.",
        ),
        Topic(
            "Where tables differ",
            "Edge and opposed tests follow common practice, which could not be checked against a "
            "rule text. The game master can give a point of Edge back.",
        ),
    ),
    sheet=SHEET,
    tagline="A pool of d6, with limits and glitches",
    aliases=("SR5",),
)
