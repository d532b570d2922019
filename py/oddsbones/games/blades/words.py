"""What a roll in Blades in the Dark says."""

from oddsbones.dice import Outcome
from oddsbones.game import Insight, Moment, Reason, Terms, Words
from oddsbones.words import dice_count, term

EFFECTS = ("limited", "standard", "great", "extreme")
COSTS = {
    ("controlled", "partial"): "Back off, or go ahead at a small cost.",
    ("controlled", "failure"): "Back off, or press on from a risky position.",
    ("risky", "partial"): "It works, and there is a consequence.",
    ("risky", "failure"): "It goes wrong, and there is a consequence.",
    ("desperate", "partial"): "It works, and the consequence is severe.",
    ("desperate", "failure"): "It goes as badly as it can.",
}


def pool_of(terms: Terms) -> int:
    return max(0, terms.number("dice") + terms.number("bonus"))


def summary(now: Moment) -> str:
    terms, pool, rating = now.terms, pool_of(now.terms), now.scene.named("dice", "")
    made_of = f"{rating} {terms.dice}{term(terms.bonus)} = ".lstrip() * bool(rating or terms.bonus)
    if pool:
        return f"{made_of}{dice_count(pool)}: read the highest"
    return f"{made_of}{'no' if made_of else 'No'} dice: throw two and read the lower"


def sources(now: Moment) -> list[str]:
    terms = now.terms
    own = [now.scene.named("dice", "")] * terms.number("dice")
    return [*own, *["Bonus"] * terms.number("bonus")][: pool_of(terms)]


def effect_reached(terms: Terms, outcome: Outcome) -> str:
    """A critical lifts the effect one step."""
    effect = EFFECTS[EFFECTS.index(terms.effect) + (outcome.name == "critical")]
    return f"{effect.capitalize()} effect" if terms.passes(outcome) else ""


def stakes(now: Moment) -> list[str]:
    position = f"{now.terms.text('position').capitalize()} position"
    if not now.outcome:
        return [f"{position}, {now.terms.effect} effect."]
    return [
        f"{position}. {COSTS.get((now.terms.text('position'), now.name), 'It works, at no cost.')}"
    ]


def stress_taken(terms: Terms, outcome: Outcome) -> str:
    return "Clear 1 stress" if outcome.name == "critical" else f"{outcome.degree or 'No'} stress"


def stress_insights(now: Moment) -> list[Insight]:
    odds = now.terms.odds()
    return [
        Insight("No stress at all", odds.chance(lambda outcome: outcome.degree == 0)),
        Insight("3 stress or more", odds.chance(lambda outcome: outcome.degree >= 3)),
    ]


FORTUNE = Words(summary, Reason(), sources=sources)
ACTION = FORTUNE._replace(detail=effect_reached, notes=stakes)
RESISTANCE = FORTUNE._replace(
    detail=stress_taken,
    certainty=lambda *_: "Resisting always works. The roll decides how much stress it costs.",
    insights=stress_insights,
)
