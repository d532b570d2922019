"""A check's words. By default they come from its settings and from what its rule asked."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from oddsbones.dice import Outcome
from oddsbones.dice.questions import COUNTS, KEEPS
from oddsbones.game.terms import Moment, Terms
from oddsbones.game.verdicts import Face, Insight, Mark
from oddsbones.playing import Asked, Hand
from oddsbones.settings import Number, Value
from oddsbones.words import dice_count, faces_count, listed, numeral, signed, spoken

MOST_HANDS_TOLD = 4
MOST_FACES_TOLD = 12
FEW_SETTINGS = 3


class Look(NamedTuple):
    """How the throws of one name are captioned and drawn. `labels` has one for each face."""

    caption: str
    look: str = ""
    labels: tuple[str, ...] = ()


def settings_line(now: Moment) -> str:
    told = []
    for name, setting in now.terms.check.declared.items():
        value = now.terms.settings[name]
        if value is True:
            told.append(setting.label)
        elif value is not False and not setting.ruling:
            told.append(f"{now.scene.named(name, setting.label)} {setting.describe(value)}")
    return " · ".join(told) or now.terms.check.title


def face_word(face: int | str) -> str:
    return numeral(face) if isinstance(face, int) else face or "blank"


def answer_words(dice: int, asked: Asked) -> str:
    question, arguments, found, _ = asked
    match question, arguments:
        case "count", (int(face),) if face >= 0:
            return faces_count(found, face)
        case "count", (str(), *_):
            return f"{' or '.join(map(face_word, arguments))} × {found}"
        case "count", _:
            faces = listed([face_word(face) for face in arguments[:MOST_FACES_TOLD]], "or")
            return f"{dice_count(found)} showing {faces}"
        case "at_least" | "at_most", (face,):
            side = "more" if question == "at_least" else "less"
            return f"{dice_count(found)} of {numeral(face)} or {side}"
        case "highest" | "lowest", (count,):
            kept = "die is" if count == 1 else f"{count} dice total"
            return f"the {question} {kept} {numeral(found)}"
        case "total", _:
            return f"the {'die shows' if dice == 1 else 'dice total'} {numeral(found)}"
        case "largest_set", _:
            return f"{found} of a kind"
        case "longest_run", _:
            return f"a run of {found}"
        case "sorted", _:
            more = ", …" if len(found) > MOST_FACES_TOLD else ""
            return ", ".join(map(face_word, found[:MOST_FACES_TOLD])) + more
    return f"{arguments[0]} = {numeral(found)}"


def numbers_told(now: Moment) -> list[str]:
    """What the rule had besides its dice: every number if they are few, or else its modifiers."""
    terms = now.terms
    settings = (each for each in terms.check.declared.values() if each.name not in now.counters)
    numbers = [each for each in settings if isinstance(each, Number)]
    return [
        f"{each.label} {each.describe(terms.number(each.name))}"
        for each in numbers
        if terms.number(each.name) and (each.signed or len(numbers) <= FEW_SETTINGS)
    ]


def asked_reason(now: Moment) -> str:
    """It speaks of the dice alone, because the rule may go on to add to what they show."""
    told = []
    hands = [each for hand in now.hands for each in hand.told]
    for name, dice, asked in hands[-MOST_HANDS_TOLD:]:
        caption = now.terms.check.look(name).caption
        if answers := ", ".join(answer_words(dice, each) for each in asked[:MOST_HANDS_TOLD]):
            told.append(f"{caption}: {answers}" if caption else answers[0].upper() + answers[1:])
    earlier = "… " if len(hands) > MOST_HANDS_TOLD else ""
    if not told:
        return "The dice fell" if now.hands else "No roll"
    return earlier + " · ".join([*told, *numbers_told(now)])


def mark_earned(hand: Hand, asked: Asked) -> Mark:
    """For a die that is part of this answer."""
    if asked.question == "count" and asked.arguments in ((min(hand.die.faces),), ()):
        return "low"
    if asked.question == "count" and asked.arguments == (max(hand.die.faces),):
        return "top"
    # Low dice are the hits of a rule that rolls under, and the bane of one that rolls over.
    rolls_over = any(other.question == "at_least" for other in hand.asked)
    return "low" if asked.question == "at_most" and rolls_over else "hit"


def asked_marks(now: Moment, hand: Hand) -> list[Mark]:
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


def degree_line(terms: Terms, outcome: Outcome) -> str:
    degree = terms.check.verdicts[outcome.name].degree
    return degree and f"{degree} {signed(outcome.degree)}"


def captioned_dice(count: int, caption: str) -> str:
    """Such as "2 Ability dice", where the caption may name the dice already."""
    *name, last = caption.split() or ["die"]
    if last == "Die" and count == 1:
        return f"1 {caption}"
    name += [last] * (last.lower() not in ("die", "dice"))
    return " ".join([str(count), *name, "die" if count == 1 else "dice"])


def next_throw(now: Moment) -> str:
    count, _, name = now.wanted or (1, None, "")
    return f"Now throw {captioned_dice(count, now.terms.check.look(name).caption)}."


def certainty(now: Moment, passes: bool) -> str:
    return f"{'Every' if passes else 'No'} way that the dice can fall passes."


def each_face(**settings: Value) -> Callable[[Terms], list[Face]]:
    """What each face of the first die leads to, once these settings have made it a lone die."""

    def faces(terms: Terms) -> list[Face]:
        lone = terms.but({name: settings[name] for name in settings if name in terms.settings})
        first = lone.run_on([])
        sides = first.wanted.die.sides if first.wanted else 6
        return [
            Face(*terms.check.verdicts[run.outcome.name][:2])
            if run.outcome
            else Face(terms.check.look(run.wanted.name if run.wanted else "").caption, "mixed")
            for run in (lone.run_on([[face]]) for face in range(1, sides + 1))
        ]

    return faces


class Words(NamedTuple):
    """All that the player reads of a check, apart from its verdicts' labels."""

    summary: Callable[[Moment], str] = settings_line
    """How the settings add up, in one line."""
    reason: Callable[[Moment], str] = asked_reason
    """Why the verdict is what it is, in one line."""
    marks: Callable[[Moment, Hand], list[Mark]] = asked_marks
    detail: Callable[[Terms, Outcome], str] = degree_line
    """What stands beside the verdict's label."""
    prompt: Callable[[Moment], str] = next_throw
    """What the throw that is wanted in mid-check is for, as a sentence."""
    notes: Callable[[Moment], list[str]] = lambda _: []
    """Remarks on the set-up and, once there is one, on the outcome."""
    certainty: Callable[[Moment, bool], str] = certainty
    """Why the check is sure to pass, or to fail."""
    dice: Mapping[str, Look] = {}
    """By the name that the rule gives a throw."""
    sources: Callable[[Moment], list[str]] = lambda _: []
    """Where each die of the first throw comes from."""
    insights: Callable[[Moment], list[Insight]] = lambda _: []
    faces: Callable[[Terms], list[Face]] = lambda _: []
    cell: Callable[[Terms], Mapping[str, int]] = lambda _: {}
    """Where the check reads its lookup table, by the settings that label that table."""
    blanks: Callable[[Terms], Mapping[str, str]] = lambda _: {}
    """The line that is rolled for each `LineSetting` that is left empty."""

    def look(self, name: str) -> Look:
        return self.dice.get(name) or Look(spoken(name))
