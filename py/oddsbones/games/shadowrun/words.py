"""What a Shadowrun test says."""

from oddsbones.dice import chance_of_hits
from oddsbones.game import Hand, Insight, Look, Mark, Moment, Reason, Words
from oddsbones.game.marking import asked_marks
from oddsbones.game.reasons import HITS, hits_in
from oddsbones.game.verdicts import REROLLED
from oddsbones.words import dice_count, faces_count, plural


def opposition(now: Moment, number: int) -> str:
    if "threshold" in now.terms.settings:
        return f"threshold {now.terms.threshold}"
    return f"{now.scene.rival_name or 'the defender'}’s {number}"


def summary(now: Moment) -> str:
    terms, named = now.terms, now.scene.named("dice", "")
    pool = f"{named}: " * bool(named) + dice_count(terms.dice)
    limit = f", limit {terms.limit}" if terms.limit else ""
    against = opposition(now, terms.number("defender_dice", optional=True))
    if terms.edge:
        return f"{pool} + {terms.edge} Edge against {against}, no limit, and each 6 adds a die"
    return f"{pool} against {against}{limit}"


def own_hits(now: Moment) -> int:
    return hits_in(hand for hand in now.hands if hand.name != "defender")


def defence(now: Moment) -> int:
    return hits_in(now.hands) - own_hits(now)


def remarks(now: Moment) -> list[str]:
    hits, limit = own_hits(now), 0 if now.terms.edge else now.terms.limit
    counted = min(hits, limit or hits)
    tied = now.terms.number("defender_dice", optional=True) and counted == defence(now)
    return [
        f"held to {limit}" if counted < hits else "",
        "a tie goes to the defender" if tied else "",
        faces_count(now.hands[0].count(1), 1) if "glitch" in now.name else "",
    ]


REASON = Reason(
    lambda now: [own_hits(now)],
    HITS,
    lambda now: opposition(now, defence(now)),
    remarks,
    lambda _: "The pool is empty",
)


def marks(now: Moment, hand: Hand) -> list[Mark]:
    """Second Chance throws the first misses again. Their 1s still count toward a glitch."""
    thrown_again = not hand.name and now.took("second chance")
    return [
        REROLLED if thrown_again and mark == "miss" else mark for mark in asked_marks(now, hand)
    ]


def prompt(now: Moment) -> str:
    name, dice = (now.wanted.name, now.wanted.dice) if now.wanted else ("", 0)
    so_far = plural(own_hits(now), "hit")
    if name == "defender":
        return f"{so_far}. Now {now.scene.rival_name or 'the defender'} rolls."
    cause = f"{faces_count(dice, 6).capitalize()} with Edge" if name == "sixes" else "Second Chance"
    return f"{so_far} so far. {cause}: throw {dice_count(dice)}."


def why_certain(now: Moment, passes: bool) -> str:
    terms = now.terms
    if not terms.dice + terms.edge:
        return "The pool is empty, so there is no roll."
    if 0 < terms.limit < terms.number("threshold", optional=True) and not terms.edge:
        return "The limit is below the threshold."
    return "The pool is too small to reach the threshold."


def glitch_risk(now: Moment) -> list[Insight]:
    pool = now.terms.dice + now.terms.edge
    return [Insight("Risk of a glitch", chance_of_hits(pool, pool // 2 + 1, 1, 5))]


def notes(now: Moment) -> list[str]:
    points = now.scene.find("edge", "Edge")
    if now.hands or not now.terms.edge:
        return []
    return [f"This roll costs 1 Edge{f', of the {points.value} left' if points else ''}."]


def sources(now: Moment) -> list[str]:
    return [""] * now.terms.number("dice") + ["Edge"] * now.terms.number("edge")


WORDS = Words(
    summary,
    REASON,
    marks,
    prompt=prompt,
    notes=notes,
    certainty=why_certain,
    dice={"sixes": Look("For the 6s"), "second_chance": Look("Second Chance")},
    sources=sources,
    insights=glitch_risk,
)
