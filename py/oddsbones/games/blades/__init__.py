"""Blades in the Dark: the highest of a few d6."""

from oddsbones.dice import Outcome
from oddsbones.game import CheckType, Cost, Game, Harm, Moment, Screen, Topic, Verdict
from oddsbones.game.options import Late
from oddsbones.games.blades import rule, words
from oddsbones.layout import Chips, Panel, Pips, Stepper
from oddsbones.settings import Choice, Number, Settings
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items

POOL: Settings = {
    "dice": Number("Dice", 0, 20, start=2, owner="character"),
    "bonus": Number("Bonus", -9, 9, usual=(-2, 3), signed=True, owner="scene"),
}
POSITIONS = {"controlled": "Controlled", "risky": "Risky", "desperate": "Desperate"}
EFFECTS = {"limited": "Limited", "standard": "Standard", "great": "Great"}
VERDICTS = {
    "failure": Verdict("Failure", "bad"),
    "partial": Verdict("Partial success", "mixed"),
    "success": Verdict("Success", "good"),
    "critical": Verdict("Critical", "best"),
}
POOL_PANEL = Panel((Pips("dice"), Stepper("bonus")))
SCREEN = Screen((POOL_PANEL,), difficulty="dice", study=("dice",))
# A pool of 0 throws two dice, and a late die cannot be added to those.
LATE_DICE = (Late("bonus", "Bonus dice", (1, 2), lambda now: words.pool_of(now.terms) > 0),)


def stress_of(outcome: Outcome) -> int:
    return -1 if outcome.name == "critical" else outcome.degree


def stress(now: Moment) -> list[Change]:
    """The verdict says how much."""
    track, by = now.scene.find("stress", "Stress"), stress_of(Outcome(now.name, now.degree))
    text = "Stress marked" if by > 0 else "Stress cleared"
    return [Change(track.id, by, text)] if track and by else []


ACTION = CheckType(
    "blades.action",
    "Action roll",
    rule.action,
    settings={
        **POOL,
        "position": Choice("Position", POSITIONS, default="risky", owner="scene"),
        "effect": Choice("Effect", EFFECTS, default="standard", owner="scene"),
    },
    verdicts=VERDICTS,
    screen=SCREEN._replace(
        panels=(POOL_PANEL, Panel((Chips("position"), Chips("effect")))),
        draws=(Draw("dice", ("action",)),),
    ),
    words=words.ACTION,
    total=lambda now: now.hands[0].highest() if words.pool_of(now.terms) else now.hands[0].lowest(),
    offers=LATE_DICE,
)

RESISTANCE = CheckType(
    "blades.resistance",
    "Resistance",
    rule.resistance,
    settings=POOL,
    verdicts={"stress": Verdict("Resisted", "mixed", "Stress"), "critical": VERDICTS["critical"]},
    screen=SCREEN._replace(draws=(Draw("dice", ("attribute",)),)),
    words=words.RESISTANCE,
    offers=LATE_DICE,
    harm=Harm(stress, "Leave the stress as it was", routine=True),
    cost=Cost("Stress to expect", stress_of),
)

FORTUNE = CheckType(
    "blades.fortune",
    "Fortune",
    rule.action,
    settings={**POOL, "dice": Number("Dice", 0, 20, start=2, owner="scene")},
    verdicts=VERDICTS,
    screen=SCREEN,
    words=words.FORTUNE,
    offers=LATE_DICE,
)


def scoundrel(insight: int, prowess: int, resolve: int, **actions: int) -> tuple[Item, ...]:
    attributes = {"Insight": insight, "Prowess": prowess, "Resolve": resolve}
    return (*items("action", actions), *items("attribute", attributes))


SHEET = Sheet(
    "scoundrel",
    (
        Section("action", "Actions", "action", "rating", 0, 4, 1)._replace(
            suggestions=(
                "Prowl",
                "Skirmish",
                "Finesse",
                "Sway",
                "Study",
                "Tinker",
                "Attune",
                "Hunt",
            )
        ),
        Section("attribute", "Attributes", "attribute", "rating", 0, 4, 1),
        Section("stress", "Stress", "track", "track", 0, 9, 0, "Trauma", suggestions=("Stress",)),
    ),
    starter=(*scoundrel(1, 1, 1), Item("stress", "Stress")),
    samples={
        "The Burglar": scoundrel(1, 2, 1, Prowl=2, Finesse=2, Survey=1, Sway=1),
        "The Bruiser": scoundrel(1, 2, 1, Skirmish=2, Wreck=2, Hunt=1, Command=1),
        "The Medium": scoundrel(2, 0, 2, Attune=2, Study=2, Tinker=1, Consort=1),
    },
)

GAME = Game(
    id="blades",
    title="Blades in the Dark",
    short_title="Blades",
    credit="Blades in the Dark is by John Harper, and belongs to One Seven Design.",
    icon="venetian-mask",
    hue=290,
    checks=(ACTION, RESISTANCE, FORTUNE),
    reference=(
        Topic(
            "Action rolls",
            "Throw your dice and read the highest. A 6 succeeds, a 4 or 5 succeeds at a cost, and "
            "anything lower fails. Two or more 6s are critical.",
        ),
        Topic(
            "No dice",
            "Throw two and read the lower. That can never be critical. A pool that penalties push "
            "below 0 is thrown in the same way.",
        ),
        Topic(
            "Position and effect",
            "Position says how bad a consequence will be, and effect how much a success achieves. "
            "A critical lifts the effect one step. Neither changes the odds.",
        ),
        Topic(
            "Resistance",
            "To soften a consequence, roll an attribute and take 6 stress less the die that you "
            "read. Two 6s clear one stress instead.",
        ),
        Topic("Fortune", "Read the dice as for an action, with no position and nothing at stake."),
        Topic(
            "Where tables differ",
            "Position, effect, resistance and fortune follow common practice, which could not be "
            "checked against a rule text. The game master can waive any stress.",
        ),
    ),
    sheet=SHEET,
    tagline="The highest of a few d6",
    aliases=("Forged in the Dark", "FitD", "BitD"),
)
