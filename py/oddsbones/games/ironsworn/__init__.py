"""Ironsworn: an action die and a stat, against two challenge dice."""

from oddsbones.game import CheckType, Game, Hand, Look, Mark, Moment, Screen, Topic, Verdict, Words
from oddsbones.game.options import Amend, Bargain, Chosen, Late, Way, always
from oddsbones.games.ironsworn import rule
from oddsbones.layout import Panel, Pips
from oddsbones.settings import Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items
from oddsbones.words import sum_of, term

MOMENTUM_RESET = 2


def score_of(now: Moment) -> int:
    rolled = now.dice("action").total() + now.terms.number("stat")
    return max(min(rolled, 10), now.terms.number("momentum"))


def summary(now: Moment) -> str:
    return f"d6{term(now.terms.stat, now.scene.named('stat', ''))} against two d10"


def reason(now: Moment) -> str:
    face, stat = now.dice("action").total(), now.terms.stat
    score = sum_of(face, stat) + ", held to 10," * (face + stat > 10)
    if score_of(now) > face + stat:
        score = f"Momentum {score_of(now)}"
    return f"{score} against {' and '.join(map(str, now.dice('challenge').faces))}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if hand.name == "action":
        return ["dropped" if now.took("momentum") else "plain"]
    return ["hit" if face < score_of(now) else "miss" for face in hand.faces]


def burn(now: Moment) -> list[Way]:
    """With no sheet to say how much there is, each amount that would beat one more die."""
    held = now.scene.find("momentum", "Momentum")
    enough = sorted(
        {face + 1 for face in now.dice("challenge").faces if score_of(now) <= face < 10}
    )
    if held is None:
        return [Way(str(least), f"Burn {least} or more") for least in enough]
    reset = Change(held.id, MOMENTUM_RESET - held.value, f"Momentum back to +{MOMENTUM_RESET}")
    helps = enough and held.value >= enough[0]
    return [Way(str(held.value), f"Burn {held.value} momentum", (reset,))] if helps else []


def match_note(now: Moment) -> list[str]:
    turn = "an opportunity" if now.passed else "a new danger"
    return [f"The challenge dice match: add a twist, or {turn}."] if now.degree else []


ACTION = CheckType(
    "ironsworn.action",
    "Action roll",
    rule.action,
    settings={"stat": Number("Stat and adds", 0, 9, start=2, owner="character")},
    verdicts={
        "miss": Verdict("Miss", "bad", "Match"),
        "weak_hit": Verdict("Weak hit", "mixed"),
        "strong_hit": Verdict("Strong hit", "good", "Match"),
    },
    screen=Screen((Panel((Pips("stat"),)),), draws=(Draw("stat", ("stat",)),)),
    words=Words(
        summary,
        reason,
        marks,
        detail=lambda _, outcome: "With a match" if outcome.degree else "",
        prompt=lambda _: "Now the challenge dice.",
        notes=match_note,
        dice={"action": Look("Action die", "action"), "challenge": Look("Challenge dice")},
    ),
    offers=(
        Bargain(
            "momentum",
            "Burn momentum",
            burn,
            quiet=lambda now: now.scene.items is None,
            done="Burned {} momentum",
        ),
        Amend(
            "reroll", "Reroll chosen dice", Chosen(3), quiet=always, text="If an asset lets you."
        ),
        Late("stat", "Add", (1, 2)),
    ),
)


def stats(*values: int) -> tuple[Item, ...]:
    return items(
        "stat", dict(zip(("Edge", "Heart", "Iron", "Shadow", "Wits"), values, strict=True))
    )


GAME = Game(
    id="ironsworn",
    title="Ironsworn",
    credit="Ironsworn is by Shawn Tomkin.",
    icon="anvil",
    hue=225,
    checks=(ACTION,),
    reference=(
        Topic(
            "Action rolls",
            "Your score is a d6 plus your stat and any adds, and never more than 10. Beat both d10 "
            "for a strong hit, or one for a weak hit. A tie goes to the d10.",
        ),
        Topic(
            "Matches",
            "When the two d10 show the same number, the story takes a turn: for the better on a "
            "strong hit, and for the worse on a miss.",
        ),
        Topic(
            "Momentum",
            "After the roll you may burn it to beat every challenge die that is below it. It then "
            "goes back to +2; lower that on the sheet if you have debilities.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("stat", "Stats", "stat", "rating", 0, 9, 1),
            Section("momentum", "Momentum", "track", "rating", -6, 10, MOMENTUM_RESET),
        ),
        starter=(*stats(1, 1, 1, 1, 1), Item("momentum", "Momentum", MOMENTUM_RESET)),
        samples={
            "The Warden": (*stats(1, 2, 3, 1, 2), Item("momentum", "Momentum", 7)),
            "The Tracker": stats(3, 1, 1, 2, 2),
        },
    ),
    tagline="A d6 against two d10",
    aliases=("Starforged",),
)
