"""How each die counted, from what the rule asked of it."""

from collections.abc import Mapping

from oddsbones.dice.questions import COUNTS, KEEPS
from oddsbones.game.terms import Moment
from oddsbones.game.verdicts import TOTAL, Mark
from oddsbones.playing import Asked, Hand
from oddsbones.tones import Tone

BY_TONE: Mapping[Tone, Mark] = {"worst": "low", "bad": "miss", "best": "top"}


def tone_mark(tone: Tone) -> Mark:
    return BY_TONE.get(tone, "hit")


def mark_earned(hand: Hand, asked: Asked) -> Mark:
    """For a die that is part of this answer."""
    if asked.question == "count" and asked.arguments in ((min(hand.die.faces),), ()):
        return "low"
    if asked.question == "count" and asked.arguments == (max(hand.die.faces),):
        return "top"
    # Low dice are the hits of a rule that rolls under, and the bane of one that rolls over.
    rolls_over = any(other.question == "at_least" for other in hand.asked)
    return "low" if asked.question == "at_most" and rolls_over else "hit"


def marks_earned(hand: Hand) -> list[Mark]:
    if hand.die.symbolic:  # Nothing says whether a symbol is good.
        return ["plain" if face else "miss" for face in hand.shown]
    picking = [a for a in hand.asked if a.question in (*COUNTS, "largest_set", "longest_run")]
    keeping = [set(a.dice) for a in hand.asked if a.question in (*KEEPS, "line")]
    all_count = any(asked.question in ("total", "sorted") for asked in hand.asked)
    marks: list[Mark] = ["miss" if picking and not all_count else "plain"] * len(hand.faces)
    if keeping and not all_count:
        kept = set().union(*keeping)
        marks = ["plain" if die in kept else "dropped" for die in range(len(marks))]
    for asked in picking:
        mark = mark_earned(hand, asked)
        for die in asked.dice:
            marks[die] = marks[die] if mark == "hit" and marks[die] in ("top", "low") else mark
    return marks


def is_main_throw(now: Moment, hand: Hand) -> bool:
    """Whether it is the only throw, or the only one with no caption."""
    look = now.terms.check.look
    if look(hand.name).caption:
        return len(now.hands) == 1
    return all(each is hand or look(each.name).caption for each in now.hands)


def deciding_die(now: Moment, hand: Hand) -> int | None:
    """The one die that the rule read from its main throw, if it read only one."""
    if not is_main_throw(now, hand):
        return None
    read = {a.dice for a in hand.asked if a.question in ("total", *KEEPS)}
    return read.pop()[0] if [len(dice) for dice in read] == [1] else None


def verdict_mark(now: Moment) -> Mark | None:
    """None if the roll has not passed or failed."""
    check = now.terms.check
    if now.name in ("", TOTAL) or check.cost or check.entries:
        return None
    return tone_mark(check.verdicts[now.name].tone)


def asked_marks(now: Moment, hand: Hand) -> list[Mark]:
    marks, die = marks_earned(hand), deciding_die(now, hand)
    if die is not None and marks[die] == "plain":
        marks[die] = verdict_mark(now) or "plain"
    special = now.terms.check.look(hand.name).marks
    return [
        mark if mark == "dropped" else special.get(face, mark)
        for face, mark in zip(hand.shown, marks, strict=True)
    ]
