"""Daggerheart: a die of Hope and a die of Fear."""

from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Hand,
    Harm,
    Look,
    Mark,
    Moment,
    Reason,
    Screen,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late, always
from oddsbones.games.daggerheart import odds, rule
from oddsbones.layout import Ladder, Panel, Stepper, rungs
from oddsbones.settings import Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items
from oddsbones.words import term

EDGES = {-1: "Disadvantage", 0: "Neither", 1: "Advantage"}
TRAITS = ("Agility", "Strength", "Finesse", "Instinct", "Presence", "Knowledge")
MOST_HOPE = 6
GAINS = {
    "hope": "You gain a Hope.",
    "fear": "The game master gains a Fear.",
    "success": "You gain a Hope and clear a Stress.",
}


def summary(now: Moment) -> str:
    terms = now.terms
    edge = f", with {EDGES[terms.advantage].lower()}" if terms.advantage else ""
    modifier = term(terms.modifier, now.scene.named("modifier", ""))
    return f"Hope + Fear{modifier} against Difficulty {terms.difficulty}{edge}"


def score(now: Moment) -> tuple[int, ...]:
    extra = now.terms.advantage * now.dice("advantage", "disadvantage").total()
    return now.dice("hope").total(), now.dice("fear").total(), now.terms.modifier, extra


def higher_die(now: Moment) -> list[str]:
    die = now.name.split("_")[1]
    return ["the dice match" if die == "success" else f"{die.capitalize()} is higher"]


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if now.name == "critical_success":
        return ["top" if hand.sides == 12 else "plain"]
    leading: Mark = "hit" if hand.name == "hope" else "low"
    return [leading if now.name.endswith(hand.name) else "plain"]


def gains(now: Moment) -> list[Change]:
    sheet = now.scene.untouched()
    hope, stress = sheet.find("hope", "Hope"), sheet.find("stress", "Stress")
    changes = []
    if hope and hope.value < MOST_HOPE and "fear" not in now.name:
        changes.append(Change(hope.id, 1, "Hope gained"))
    if stress and stress.value and now.name == "critical_success":
        changes.append(Change(stress.id, -1, "Stress cleared"))
    return changes


def notes(now: Moment) -> list[str]:
    """A sheet's own gains are told as its changes."""
    if not now.outcome:
        return []
    die, hope = now.name.split("_")[1], now.scene.untouched().find("hope", "Hope")
    if hope is None or die == "fear":
        return [GAINS[die]]
    return ["Hope is full already."] if hope.value >= MOST_HOPE else []


ACTION = CheckType(
    "daggerheart.action",
    "Action roll",
    rule.action,
    settings={
        "modifier": Number(
            "Modifier", -5, 15, start=1, usual=(-1, 6), signed=True, owner="character"
        ),
        "difficulty": Number(
            "Difficulty", 5, 30, start=15, usual=(10, 22), required=True, owner="scene"
        ),
        "advantage": Number("Advantage", -1, 1, usual=(-1, 1), signed=True, owner="scene"),
    },
    verdicts={
        "failure_fear": Verdict("Failure with Fear", "worst"),
        "failure_hope": Verdict("Failure with Hope", "bad"),
        "success_fear": Verdict("Success with Fear", "mixed"),
        "success_hope": Verdict("Success with Hope", "good"),
        "critical_success": Verdict("Critical success", "best"),
    },
    screen=Screen(
        (Panel((Stepper("modifier"), Stepper("difficulty"), Ladder("advantage", rungs(EDGES)))),),
        draws=(Draw("modifier", ("trait",)),),
    ),
    words=Words(
        summary,
        Reason(score, target=lambda now: str(now.terms.difficulty), remarks=higher_die),
        marks,
        notes=notes,
        dice={"hope": Look("Hope", "hope"), "fear": Look("Fear", "fear")},
    ),
    closed=ClosedForms(chance=odds.chance),
    offers=(
        Late("modifier", "Modifier"),
        Late("advantage", "Advantage", (1,), lambda now: not now.terms.advantage),
        Offered(
            "reroll",
            "Reroll chosen dice",
            choice="Reroll dice",
            allowance="can_reroll",
            quiet=always,
        ),
    ),
    harm=Harm(gains, "Leave the sheet as it was", routine=True),
    total=lambda now: sum(score(now)),
)


def traits(*values: int) -> tuple[Item, ...]:
    return items("trait", dict(zip(TRAITS, values, strict=True)))


GAME = Game(
    id="daggerheart",
    title="Daggerheart",
    credit="Daggerheart belongs to Darrington Press.",
    icon="sun-moon",
    hue=310,
    checks=(ACTION,),
    reference=(
        Topic(
            "Action rolls",
            "Add two d12 and your modifier, and reach the Difficulty. Advantage adds a d6 to that, "
            "and disadvantage takes one away.",
        ),
        Topic(
            "Hope and Fear",
            "Pass or fail, the higher d12 colours the result. If it is Hope, you gain one. If it "
            "is Fear, the game master does, and things get harder.",
        ),
        Topic(
            "Critical success",
            "Two equal d12 succeed whatever they add up to. You gain a Hope and clear a Stress.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("trait", "Traits", "trait", "rating", -5, 15),
            Section("hope", "Hope", "track", "track", 0, MOST_HOPE, 2, "Full"),
            Section("stress", "Stress", "track", "track", 0, 6, 0, "Vulnerable"),
        ),
        starter=(*traits(0, 0, 0, 0, 0, 0), Item("hope", "Hope", 2), Item("stress", "Stress")),
        samples={
            "The Guardian": traits(1, 2, -1, 0, 1, 0),
            "The Minstrel": traits(0, -1, 1, 0, 2, 1),
            "The Wayfinder": traits(2, 0, 1, 1, -1, 0),
        },
    ),
    tagline="Two d12, of Hope and of Fear",
    aliases=("Duality dice",),
)
