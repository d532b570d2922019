"""Genesys: six kinds of symbol dice, read for success and for advantage at once."""

from fractions import Fraction

from oddsbones.dice import Outcome
from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Insight,
    Look,
    Moment,
    Reason,
    Screen,
    Terms,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.options import Late
from oddsbones.games.genesys import rule
from oddsbones.games.genesys.odds import DICE, GOOD, pool_odds
from oddsbones.layout import Panel, Stepper
from oddsbones.settings import Number, Owner
from oddsbones.sheet import Draw, Section, Sheet, items
from oddsbones.words import listed, plural

STARTS = {"ability": 2, "proficiency": 1, "difficulty": 2}
RARE = {"triumph": "proficiency", "despair": "challenge"}


def summary(now: Moment) -> str:
    counts = {kind: now.terms.number(kind) for kind in DICE}
    good, bad = (
        listed(
            [
                f"{n} {kind.capitalize()}"
                for kind, n in counts.items()
                if n and (kind in GOOD) == own
            ]
        )
        for own in (True, False)
    )
    return f"{good or 'No dice'}{bad and f' against {bad}'}"


def symbols(now: Moment, *words: str) -> int:
    return sum(hand.count(*words) for hand in now.hands)


def successes(now: Moment) -> int:
    return symbols(now, "success", "triumph")


def failures(now: Moment) -> int:
    return symbols(now, "failure", "despair")


def rare_symbols(now: Moment) -> list[str]:
    return [plural(count, word.capitalize()) for word in RARE if (count := symbols(now, word))]


REASON = Reason(
    lambda now: [successes(now)],
    ("success", "successes"),
    lambda now: plural(failures(now), "failure"),
    rare_symbols,
    lambda _: "The pool is empty",
)


def side_effects(terms: Terms, outcome: Outcome) -> str:
    net = outcome.degree
    return plural(abs(net), "advantage" if net > 0 else "threat") if net else ""


def notes(now: Moment) -> list[str]:
    told = {"triumph": "something goes splendidly", "despair": "something goes badly wrong"}
    return [
        f"{word.capitalize()}: {told[word]}, pass or fail." for word in RARE if symbols(now, word)
    ]


def insights(now: Moment) -> list[Insight]:
    return [
        Insight(f"At least one {word.capitalize()}", 1 - Fraction(11, 12) ** now.terms.number(kind))
        for word, kind in RARE.items()
        if now.terms.number(kind)
    ]


def count_of(kind: str) -> Number:
    owner: Owner = "character" if kind in ("ability", "proficiency") else "scene"
    return Number(kind.capitalize(), 0, 6, start=STARTS.get(kind), usual=(0, 5), owner=owner)


CHECK = CheckType(
    "genesys.check",
    "Check",
    rule.check,
    settings={kind: count_of(kind) for kind in DICE},
    verdicts={
        "failure": Verdict("Failure", "bad", "Advantage"),
        "success": Verdict("Success", "good", "Advantage"),
    },
    screen=Screen(
        (
            Panel((Stepper("ability"), Stepper("proficiency"), Stepper("boost"))),
            Panel((Stepper("difficulty"), Stepper("challenge"), Stepper("setback"))),
        ),
        difficulty="difficulty",
        study=("ability", "difficulty"),
        draws=(Draw("ability", ("ability",)), Draw("proficiency", ("proficiency",))),
    ),
    words=Words(
        summary,
        REASON,
        detail=side_effects,
        notes=notes,
        certainty=lambda *_: "No die in the pool can show a success.",
        dice={
            kind: Look(kind.capitalize(), kind, marks={"triumph": "top", "despair": "low"})
            for kind in DICE
        },
        insights=insights,
    ),
    closed=ClosedForms(pool_odds, odds_after=pool_odds),
    offers=(Late("boost", "Boost dice", (1, 2)), Late("setback", "Setback dice", (1, 2))),
    total=lambda now: successes(now) - failures(now),
)

GAME = Game(
    id="genesys",
    title="Genesys",
    credit="Genesys belongs to Fantasy Flight Games, and is published by Edge Studio.",
    icon="shapes",
    hue=180,
    checks=(CHECK,),
    reference=(
        Topic(
            "The pool",
            "Of your characteristic and your skill, the higher says how many dice you get. The "
            "lower says how many of those are Proficiency dice, and the rest are Ability dice. "
            "Difficulty and Challenge dice oppose you. Boost and Setback dice stand for "
            "circumstances.",
        ),
        Topic(
            "Reading the symbols",
            "Each failure cancels a success, and you pass if one is left. Threats cancel "
            "advantages in the same way, and what remains of those is a side effect, pass or fail.",
        ),
        Topic(
            "Triumph and Despair",
            "A Triumph also counts as a success and a Despair as a failure. Their own effects "
            "happen whatever else is rolled, and do not cancel each other.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("ability", "Ability dice, by skill", "skill", "rating", 0, 6, 2),
            Section(
                "proficiency", "Proficiency dice, by skill", "trained skill", "rating", 0, 6, 1
            ),
        ),
        samples={
            name: (
                *items("ability", {skill: dice[0] for skill, dice in skills.items()}),
                *items("proficiency", {skill: dice[1] for skill, dice in skills.items()}),
            )
            for name, skills in {
                "The Mechanic": {"Mechanics": (2, 2), "Perception": (2, 0), "Charm": (2, 0)},
                "The Envoy": {"Mechanics": (2, 0), "Perception": (2, 1), "Charm": (2, 2)},
                "The Hunter": {"Mechanics": (1, 1), "Perception": (1, 2), "Charm": (1, 0)},
            }.items()
        },
    ),
    tagline="Symbol dice, with advantage and threat",
    aliases=("Narrative dice", "Star Wars"),
)
