"""A syntax tree in plain words."""

from collections.abc import Sequence
from typing import NamedTuple

from oddsbones.notation.tree import (
    RELATIONS,
    Apply,
    Braces,
    Chain,
    Condition,
    DiceTerm,
    Explode,
    Faces,
    Keep,
    Node,
    SizedTerm,
    SuccessCount,
    branches,
    fold,
)

COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
VERBS = {"+": "add", "-": "subtract", "*": "multiply by", "/": "divide by"}
ENDINGS = {
    "-": "change the sign",
    "floor": "round down",
    "ceil": "round up",
    "round": "round to the nearest",
    "abs": "leave out any minus sign",
}


class Phrase(NamedTuple):
    """An instruction, and a noun for its result if it has a short one."""

    order: str
    short: str = ""
    fractional: bool = False

    @property
    def noun(self) -> str:
        return self.short or f"({self.order})"


def describe_roll(sides: Sequence[Node], test: Condition | None, repeats: int) -> str:
    """`sides` are the roll and, in an opposed test, the roll that it is set against."""
    own, *other = (fold(side, branches, _phrase) for side in sides)
    words = _rounded(own)
    if test and other:
        relation = RELATIONS[test.relation][1]
        words += f"; pass if the total is {relation} that of a second roll: {_rounded(other[0])}"
    elif test:
        words += f"; pass if the total is {test.words}"
    if repeats > 1:
        words = f"{_count(repeats)} separate times: {words}"
    return words[0].upper() + words[1:]


def _rounded(phrase: Phrase) -> str:
    return phrase.order + (", then round down" if phrase.fractional else "")


def describe_command(check: str, settings: dict[str, int]) -> str:
    dice = _dice_noun(1 + settings.get("bonus_dice", 0), range(1, 11))
    modifier = f", at {settings['modifier']:+}".replace("-", "−") if settings["modifier"] else ""
    return f"Make a Nechronica {check.partition('.')[2]} check with {dice}{modifier}"


def _phrase(node: Node, parts: list[Phrase]) -> Phrase:
    fractional = any(part.fractional for part in parts)
    match node:
        case int():
            return Phrase(f"take {_number(node)}", _number(node))
        case DiceTerm():
            noun, clauses = _dice_noun(node.number, node.faces), _dice_clauses(node)
            return Phrase(_listed([f"roll {noun}", *clauses]), "" if clauses else noun)
        case SizedTerm(counted=True, dice=DiceTerm(tally=SuccessCount(hit, miss)) as dice):
            target = f"({_rounded(parts[1])})" if parts[1].fractional else parts[1].noun
            count = f"count those that show {RELATIONS[hit.relation][1]} the total of {target}"
            less = f", less those that show {_showing(miss)}" if miss else ""
            clauses = [*_dice_clauses(dice._replace(tally=None)), count + less]
            return Phrase(_listed([f"roll {_dice_noun(dice.number, dice.faces)}", *clauses]))
        case SizedTerm():
            clauses = _dice_clauses(node.dice, node.on_top)
            return Phrase(_listed([f"roll {_sized_noun(node, parts)}", *clauses]))
        case Apply():
            order = f"{parts[0].order}, then {ENDINGS[node.function]}"
            return Phrase(order, fractional=fractional and node.function in ("-", "abs"))
        case Chain():
            rest = zip(node.operators, parts[1:], strict=True)
            orders = [parts[0].order, *(f"{VERBS[sign]} {part.noun}" for sign, part in rest)]
            return Phrase(", then ".join(orders), fractional=fractional or "/" in node.operators)
        case Braces():
            opening = "pool" if node.pooled else "take the separate totals of"
            members = _listed([part.noun for part in parts])
            clauses = [*map(_keep, node.keeps), *_tally(node.tally)]
            order = f"{opening} {members}, then {_listed(clauses)}"
            return Phrase(order, fractional=fractional and not node.tally)


def _count(number: int) -> str:
    return COUNTS[number] if number < len(COUNTS) else f"{number:,}"


def _dice_noun(number: int, faces: Faces) -> str:
    return f"{_count(number)} {_kind(faces, 'die' if number == 1 else 'dice')}"


def _kind(faces: Faces, noun: str) -> str:
    if isinstance(faces, tuple):
        return f"{noun} with the faces {_listed([_number(face) for face in faces])}"
    return f"Fate {noun}" if faces.start < 0 else f"{len(faces):,}-sided {noun}"


def _sized_noun(sized: SizedTerm, parts: list[Phrase]) -> str:
    number, *sides = (f"({_rounded(part)})" if part.fractional else part.noun for part in parts)
    if isinstance(fixed := sized.sizes[0], int):
        return f"{_count(fixed)} {'die' if fixed == 1 else 'dice'} with as many sides as {sides[0]}"
    if sides:
        return f"as many dice as {number}, with as many sides as {sides[0]}"
    return f"as many {_kind(sized.dice.faces, 'dice')} as {number}"


def _dice_clauses(dice: DiceTerm, on_top: bool = False) -> list[str]:
    clauses = []
    if dice.reroll:
        often = "once" if dice.reroll.once else "until it does not"
        clauses.append(f"reroll any die that shows {_showing(dice.reroll.when)} {often}")
    if dice.least is not None:
        clauses.append(f"raise any die below {_number(dice.least)} to {_number(dice.least)}")
    if dice.most is not None:
        clauses.append(f"lower any die above {_number(dice.most)} to {_number(dice.most)}")
    clauses += [
        _keep(step) if isinstance(step, Keep) else _explode(step, on_top) for step in dice.steps
    ]
    return clauses + _tally(dice.tally)


def _explode(explosion: Explode, on_top: bool) -> str:
    action = "add another roll to the same die" if explosion.compound else "roll an extra die"
    less = f", worth {explosion.penalty} less," if explosion.penalty else ""
    trigger = "its top face" if on_top else _showing(explosion.when)
    once = " (once for each die)" if explosion.once else ""
    return f"{action}{less} whenever one shows {trigger}{once}"


def _keep(keep: Keep) -> str:
    end = "highest" if keep.highest else "lowest"
    number = "" if keep.number == 1 else f" {keep.number}"
    return f"{'drop' if keep.drop else 'keep'} the {end}{number}"


def _tally(tally: SuccessCount | None) -> list[str]:
    if tally is None:
        return []
    less = f", less those that show {_showing(tally.miss)}" if tally.miss else ""
    return [f"count those that show {_showing(tally.hit)}{less}"]


def _showing(comparison: Condition) -> str:
    return comparison.words.removeprefix("exactly ")


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]
