"""Ironsworn: an action die and a stat, against two challenge dice."""

from oddsbones.dice import Outcome
from oddsbones.game import (
    CheckType,
    Game,
    Hand,
    Look,
    Mark,
    Moment,
    Reason,
    Screen,
    Terms,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late, Way, always
from oddsbones.games.ironsworn import rule
from oddsbones.layout import Panel, Stepper
from oddsbones.settings import Choice, Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items
from oddsbones.words import signed, spoken, sum_of, term

MOMENTUM_RESET = 2
VERDICTS = {
    "miss": Verdict("Miss", "bad", "Match"),
    "weak_hit": Verdict("Weak hit", "mixed"),
    "strong_hit": Verdict("Strong hit", "good", "Match"),
}
DICE = {"action": Look("Action die", "action"), "challenge": Look("Challenge dice")}


def rolled_score(now: Moment) -> int:
    terms = now.terms
    return int(
        rule.action_score(now.dice("action").total(), terms.stat, terms.adds, terms.momentum)
    )


def score_of(now: Moment) -> int:
    if "progress" in now.terms.settings:
        return now.terms.number("progress")
    return max(rolled_score(now), now.terms.number("momentum") if now.took("momentum") else 0)


def is_cancelled(now: Moment) -> bool:
    return now.dice("action").total() == -now.terms.number("momentum")


def summary(now: Moment) -> str:
    terms = now.terms
    dragged = f", at momentum {signed(terms.momentum)}" * (terms.momentum < 0)
    added = term(terms.stat, now.scene.named("stat", "")) + term(terms.adds)
    return f"d6{added} against two d10{dragged}"


def challenge(now: Moment) -> str:
    return " and ".join(map(str, now.dice("challenge").faces))


def reason(now: Moment) -> str:
    if score_of(now) > rolled_score(now):
        return f"Momentum {score_of(now)} against {challenge(now)}"
    face = now.dice("action").total()
    parts = 0 if is_cancelled(now) else face, now.terms.stat, now.terms.adds
    held, cancelled = ", held to 10," * (sum(parts) > 10), f" · momentum cancels the {face}"
    return f"{sum_of(*parts)}{held} against {challenge(now)}{cancelled * is_cancelled(now)}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if hand.name == "action":
        return ["dropped" if now.took("momentum") or is_cancelled(now) else "plain"]
    return ["hit" if face < score_of(now) else "miss" for face in hand.faces]


def match_line(terms: Terms, outcome: Outcome) -> str:
    return "With a match" if outcome.degree else ""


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


def odds_of(now: Moment) -> str:
    return str(now.terms.settings["odds"])


def match_note(now: Moment) -> list[str]:
    turn = "an opportunity" if now.passed else "a new danger"
    return [f"The challenge dice match: add a twist, or {turn}."] if now.degree else []


ACTION = CheckType(
    "ironsworn.action",
    "Action roll",
    rule.action,
    settings={
        "stat": Number("Stat", 0, 9, start=2, owner="character"),
        "adds": Number("Adds", 0, 9, usual=(0, 3), owner="scene"),
        "momentum": Number("Momentum", -6, 10, usual=(-6, 0), signed=True, owner="character"),
    },
    verdicts=VERDICTS,
    screen=Screen(
        (Panel((Stepper("stat"), Stepper("adds"), Stepper("momentum"))),),
        difficulty="stat",
        study=("stat", "adds"),
        draws=(Draw("stat", ("stat",)), Draw("momentum", ("momentum",), item="Momentum")),
    ),
    words=Words(
        summary,
        reason,
        marks,
        match_line,
        lambda _: "Now the challenge dice.",
        match_note,
        dice=DICE,
    ),
    total=score_of,
    offers=(
        Offered(
            "momentum",
            "Burn momentum",
            choice="Burn momentum",
            allowance="can_burn",
            ways=burn,
            sets="momentum",
            holding=lambda now: now.terms.number("momentum") > 0,
            quiet=lambda now: now.scene.items is None,
            done="Burned {} momentum",
        ),
        Offered(
            "reroll",
            "Reroll chosen dice",
            choice="Reroll dice",
            allowance="can_reroll",
            quiet=always,
            text="If an asset lets you.",
        ),
        Late("stat", "Add", (1, 2)),
    ),
)


PROGRESS = CheckType(
    "ironsworn.progress",
    "Progress",
    rule.progress_roll,
    settings={"progress": Number("Progress", 0, 10, start=5, usual=(0, 10), owner="character")},
    verdicts=VERDICTS,
    screen=Screen(draws=(Draw("progress", ("progress",), personal=True),)),
    words=Words(
        lambda now: f"{now.scene.named('progress', 'Progress')} {score_of(now)} against two d10",
        Reason(lambda now: [score_of(now)], target=challenge),
        marks,
        match_line,
        notes=match_note,
        dice=DICE,
    ),
)

ODDS = {name: spoken(name) for name in rule.YES_FROM}
ORACLE = CheckType(
    "ironsworn.oracle",
    "Oracle",
    rule.oracle,
    settings={"odds": Choice("The odds", ODDS, default="even", owner="scene")},
    verdicts={"no": Verdict("No", "bad"), "yes": Verdict("Yes", "good")},
    words=Words(
        lambda now: f"{ODDS[odds_of(now)]}: yes from {rule.YES_FROM[odds_of(now)]} on a d100",
        Reason(lambda now: now.hands[0].faces, target=lambda now: str(rule.YES_FROM[odds_of(now)])),
        detail=lambda _, outcome: "With a twist" if outcome.degree else "",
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
    checks=(ACTION, PROGRESS, ORACLE),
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
            "goes back to +2; lower that on the sheet if you have debilities. While it is "
            "negative, an action die of its size counts for nothing.",
        ),
        Topic(
            "Progress rolls",
            "The filled boxes of a track are your score against the two d10. There is no action "
            "die, and momentum plays no part.",
        ),
        Topic(
            "The oracle",
            "Say how likely a yes is, and throw a d100. Two equal digits add a twist.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("stat", "Stats", "stat", "rating", 0, 9, 1),
            Section("momentum", "Momentum", "track", "counter", -6, 10, MOMENTUM_RESET),
            Section("progress", "Progress tracks", "vow, journey or fight", "counter", 0, 10),
        ),
        starter=(
            *stats(1, 1, 1, 1, 1),
            Item("momentum", "Momentum", MOMENTUM_RESET),
            Item("progress", "Vow"),
            *items("counter", {"Health": 5, "Spirit": 5, "Supply": 5}),
        ),
        foe_starter=(Item("progress", "Harm"),),
        samples={
            "The Warden": (*stats(1, 2, 3, 1, 2), Item("momentum", "Momentum", 7)),
            "The Tracker": stats(3, 1, 1, 2, 2),
        },
    ),
    tagline="A d6 against two d10",
    aliases=("Starforged",),
)
