"""What a Shadowrun test says."""

from oddsbones.dice import chance_of_hits
from oddsbones.game import Hand, Insight, Look, Mark, Moment, Words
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


def reason(now: Moment) -> str:
    if not now.hands:
        return "The pool is empty · no roll"
    hits, limit = now.dice("", "sixes", "second_chance").at_least(5), now.terms.limit
    held = f", held to {limit}," if 0 < limit < hits and not now.terms.edge else ""
    defence = now.dice("defender").at_least(5)
    tied = now.terms.number("defender_dice", optional=True) and defence == (limit if held else hits)
    line = f"{plural(hits, 'hit')}{held} against {opposition(now, defence)}"
    glitch = f" · {faces_count(now.hands[0].count(1), 1)}" if "glitch" in now.name else ""
    return f"{line}{' (a tie goes to the defender)' if tied else ''}{glitch}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    """Only the first throw's 1s count toward a glitch, and rerolling them does not undo it."""
    first = not hand.name
    miss: Mark = REROLLED if first and now.took("second chance") else "miss"
    six: Mark = "top" if now.terms.edge and hand.name != "defender" else "hit"
    by_face: dict[int, Mark] = {1: "low" if first else miss, 5: "hit", 6: six}
    return [by_face.get(face, miss) for face in hand.faces]


def prompt(now: Moment) -> str:
    name, dice = (now.wanted.name, now.wanted.dice) if now.wanted else ("", 0)
    so_far = plural(now.dice("", "sixes").at_least(5), "hit")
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
    reason,
    marks,
    prompt=prompt,
    notes=notes,
    certainty=why_certain,
    dice={"sixes": Look("For the 6s"), "second_chance": Look("Second Chance")},
    sources=sources,
    insights=glitch_risk,
)
