"""The spellings that take more than a template to write."""

import re

from oddsbones.notation.advice.rewriting import SpellingMatch, onto_dice
from oddsbones.notation.tree import RELATIONS, Condition

DIGIT_LOOKALIKES = str.maketrans("oоОοΟli|іІӏsЗзb", "000001111115338")


def times_if_no_face(found: SpellingMatch) -> str | None:
    """Foundry's 1d6x6 explodes, but a number that no die shows can only multiply."""
    sides, number = found.match[3], int(found.match[4])
    top = int(sides if sides.isdigit() else 100)
    return found.put(found.expand(r"\1*\4")) if number > top else None


def digits(found: SpellingMatch) -> str | None:
    meant = found.match[0].translate(DIGIT_LOOKALIKES)
    return found.put(meant) if meant != found.match[0] else None


def bonus_on_each_die(found: SpellingMatch) -> str:
    dice, sign, bonus, relation, target = found.match.groups()
    relation += "=" if relation in "<>" else ""  # Roll20 includes the number.
    return found.put(f"{dice}cs{relation}{int(target) - int(sign + bonus)}")


def digit_dice(found: SpellingMatch) -> str:
    digits = found.match[1]
    dice = [f"1d{digit}*{10**power}" for power, digit in enumerate(digits[::-1])]
    text = "+".join(dice[::-1]).removesuffix("*1")
    (start, end), plain = found.match.span(), found.source.plain
    alone = not (re.search(r"[-*/] *$", plain[:start]) or re.match(r" *[*/<>=≥≤]", plain[end:]))
    return found.put(text if alone else f"({text})")


def parity(found: SpellingMatch) -> str:
    odd = found.match[3] == "odd"
    faces = ",".join(str(int(face % 2 == odd)) for face in range(1, int(found.match[2]) + 1))
    return found.put(f"{found.match[1]}d{{{faces}}}")


def span_of_faces(found: SpellingMatch) -> str:
    low, high = int(found.match[2]), int(found.match[3])
    if low == 1:
        return found.put(f"{found.match[1]}d{high}")
    return found.put(f"{found.match[1]}d{{{','.join(map(str, range(low, high + 1)))}}}")


def roll_and_keep(found: SpellingMatch) -> str | None:
    rolled, kept = map(int, found.match.groups())
    return found.put(f"{rolled}d10!!kh{kept}") if rolled >= kept else None


def moved(found: SpellingMatch) -> str | None:
    """Group 2 is a modifier that stands after group 1, which takes none."""
    modifier = re.compile(r".+").match(found.source.plain, *found.match.span(2))
    return onto_dice(found.match[2].strip())(found._replace(match=modifier)) if modifier else None


def rounded(found: SpellingMatch) -> str | None:
    """The match is a divisor, and a letter after it that rounds the quotient."""
    (start, end), typed = found.match.span(), found.source.typed
    if dividend := re.search(r"(?:\([^()]*\)|[\w%!]+) */$", found.source.plain[:start]):
        function, start = {"r": "round", "f": "floor"}.get(found.match[1], "ceil"), dividend.start()
        return f"{typed[:start]}{function}({typed[start : end - 1]}){typed[end:]}"
    return None


def foreign_dice(found: SpellingMatch) -> str:
    """The line's first die has another letter for d, so every die with that letter does."""
    letter = found.match[0].strip("( 0123456789%")
    typed = list(found.source.typed)
    for die in re.finditer(rf"(?:^|[-+*/({{,]|vs) *\d* ?({letter}) ?[\d%]", found.source.plain):
        typed[die.start(1)] = "d"
    return "".join(typed)


def dropped_end(found: SpellingMatch) -> str | None:
    """Only a capital is sure: a small l may stand for a 1."""
    return found.put(found.expand(rf"\1d{found.match[4]}1")) if found.typed(4).isupper() else None


def picked(found: SpellingMatch) -> str | None:
    """Dice that are kept or dropped by their faces add up as if the other faces were 0."""
    number, sides, action, relation, target = found.match.groups()
    if relation and relation not in RELATIONS:
        return None
    test = Condition(relation or "=", int(target))
    faces = [face * (test.passes(face) == (action == "k")) for face in range(1, int(sides) + 1)]
    return found.put(f"{number}d{{{','.join(map(str, faces))}}}")
