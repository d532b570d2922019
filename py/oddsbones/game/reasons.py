"""Why a verdict is what it is, in one line, from what the rule asked of its dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from oddsbones.dice.questions import KEEPS
from oddsbones.game.terms import Moment
from oddsbones.playing import Asked, Hand
from oddsbones.settings import Number
from oddsbones.words import dice_count, faces_count, listed, numeral, plural, sum_of

MOST_HANDS_TOLD = 4
MOST_FACES_TOLD = 12
FEW_SETTINGS = 3
HITS = ("hit", "hits")


def face_word(face: int | str) -> str:
    return numeral(face) if isinstance(face, int) else face or "blank"


def answer_words(shown: Sequence[int | str], asked: Asked) -> str:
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
            side, other = ("more", "under") if question == "at_least" else ("less", "over")
            bound = f"{numeral(face)} or {side}"
            if len(shown) != 1:
                return f"{dice_count(found)} of {bound}"
            return f"{face_word(shown[0])} is {bound if found else f'{other} {numeral(face)}'}"
        case "highest" | "lowest", (count,):
            kept = "die is" if count == 1 else f"{count} dice total"
            return f"the {question} {kept} {numeral(found)}"
        case "total", _:
            return f"the {'die shows' if len(shown) == 1 else 'dice total'} {numeral(found)}"
        case "largest_set", _:
            return f"{found} of a kind"
        case "longest_run", _:
            return f"a run of {found}"
        case "sorted", _:
            more = ", …" if len(found) > MOST_FACES_TOLD else ""
            return ", ".join(map(face_word, found[:MOST_FACES_TOLD])) + more
    return f"{arguments[0]} = {numeral(found)}"


def worth_telling(asked: Sequence[Asked]) -> Sequence[Asked]:
    """Leaves out symbols that no die shows and, beside a kept die, counts of none or of that die.

    So "one 6, the highest die is 6" loses its first part. All are told if none would be left.
    """
    kept = [each.dice for each in asked if each.question in KEEPS]

    def adds_nothing(each: Asked) -> bool:
        if each.question != "count":
            return False
        if each.answer:
            return each.answer == 1 and each.dice in kept
        return bool(kept) or any(isinstance(face, str) for face in each.arguments)

    return [each for each in asked if not adds_nothing(each)] or asked


def answers_told(now: Moment) -> list[str]:
    """It speaks of the dice alone, because the rule may go on to add to what they show."""
    told = []
    hands = [each for hand in now.hands for each in hand.told]
    for name, shown, asked in hands[-MOST_HANDS_TOLD:]:
        caption, asked = now.terms.check.look(name).caption, worth_telling(asked)
        if answers := ", ".join(answer_words(shown, each) for each in asked[:MOST_HANDS_TOLD]):
            told.append(f"{caption}: {answers}" if caption else answers[0].upper() + answers[1:])
    if told and len(hands) > MOST_HANDS_TOLD:
        told[0] = f"… {told[0]}"
    return told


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


def hits_in(hands: Iterable[Hand]) -> int:
    """The dice that the rule found to be at least some face."""
    return sum(each.answer for hand in hands for each in hand.asked if each.question == "at_least")


def faces_counted(now: Moment) -> list[str]:
    """Such as "two 6s", for each face that the rule counted in its first throw."""
    counts = (each for each in now.hands[0].asked if each.question == "count")
    return [faces_count(each.answer, *each.arguments) for each in counts]


def difficulty_told(now: Moment) -> str:
    """Such as "DC 15". A difficulty that is the character's own number is no target."""
    check = now.terms.check
    name = check.screen.difficulty
    if check.owners.get(name) != "scene":
        return ""
    return f"{check.declared[name].label} {numeral(now.terms.number(name))}"


class Reason(NamedTuple):
    """With no `score` or `unit`, it gives the answers to the rule's questions.

    Otherwise it sets the result against the `target`: "14 + 3 = 17 against DC 15", or "3 hits
    against DC 2". `remarks` follow either form.
    """

    score: Callable[[Moment], Sequence[int]] | None = None
    """The numbers that add up to the result. By default, the hits of the first throw."""
    unit: tuple[str, str] | None = None
    """What the result counts, in the singular and the plural."""
    target: Callable[[Moment], str] = difficulty_told
    remarks: Callable[[Moment], Iterable[str]] = lambda _: ()
    """What the numbers do not show. Empty ones are left out."""
    no_roll: Callable[[Moment], str] = lambda _: ""
    """Why no dice were thrown."""

    def __call__(self, now: Moment) -> str:
        if not now.hands:
            return f"{cause} · no roll" if (cause := self.no_roll(now)) else "No roll"
        told = [self.result(now)] if self.score or self.unit else answers_told(now)
        return " · ".join([*told, *filter(None, self.remarks(now))]) if told else "The dice fell"

    def result(self, now: Moment) -> str:
        numbers = self.score(now) if self.score else [hits_in(now.hands[:1])]
        result = plural(sum(numbers), *self.unit) if self.unit else sum_of(*numbers)
        return f"{result} against {target}" if (target := self.target(now)) else result
