"""Build a dice term, within the limits on dice and sides."""

import re
from math import floor

from lark import Token, Tree

from oddsbones.notation.limits import MAX_AVERAGE_THROWN, MAX_DICE, MAX_SECONDS, MAX_SIDES
from oddsbones.notation.line import Numeral, Place, Pool, Term
from oddsbones.notation.odds.planner import possible_values
from oddsbones.notation.reach import extremes
from oddsbones.notation.single_die import average_thrown
from oddsbones.notation.syntax.modifiers import Modifiers
from oddsbones.notation.syntax.notes import Built, Notes, Syntax, place_of
from oddsbones.notation.tree import Braces, Dice, Faces, Node, Sized, explodes, largest

NAMED_FACES = {"%": range(1, 101), "f": range(-1, 2)}
FACE = re.compile(r" *([-+]?) *([0-9]+) *")
NOT_SPELLING = re.compile(r" |\[[^\]]*\]")


def plain_term(notes: Notes, token: Token, modifiers: list[Syntax]) -> Built:
    head = place_of(token)
    dice = Dice(_typed_number(notes, token), _typed_faces(notes, token))
    _count_first_throw(notes, dice.number, head)
    if not modifiers:
        return _noted(notes, dice, head, None, dice.number)
    reader = Modifiers(notes, modifiers)
    dice = reader.apply(dice)
    return _noted(notes, dice, head, reader, average_thrown(dice))


def sized_term(
    notes: Notes,
    head: Place,
    count: Built | None,
    token: Token,
    sides: Built | None,
    modifiers: list[Syntax],
) -> Built:
    """A term with its number or its sides in brackets. They need not hold dice."""
    first_term = next(size.first_term for size in (count, sides) if size)
    if count and token[0] != "d":
        gap, start = count.place[1], place_of(token)[0]
        raise notes.source.missing_operator(gap, (start, start + token.index("d")))
    if count:
        number, most = _size(notes, count, "number of dice", range(MAX_DICE + 1))
    else:
        number = most = _typed_number(notes, token)
    sizes = [number]
    if sides:
        size, top = _size(notes, sides, "number of sides", range(1, MAX_SIDES + 1))
        sizes += [] if isinstance(size, int) else [size]
    _count_first_throw(notes, most, head)
    reader = Modifiers(notes, modifiers)
    dice = reader.apply(Dice(most, range(1, top + 1) if sides else _typed_faces(notes, token)))
    if sizes == [most]:
        return _noted(notes, dice, head, reader, average_thrown(dice))
    sized = Sized(tuple(sizes), dice, reader.on_top and len(sizes) > 1)
    cases = extremes(sized, [notes.divisors.reach(size) for size in sizes])
    thrown = max(average_thrown(reader.checked(case)) for case in cases)
    return _noted(notes, sized, head, reader, thrown)._replace(first_term=first_term)


def counted_term(
    notes: Notes, token: Token, modifiers: list[Syntax], count: list[Token], target: Built
) -> Built:
    """A term that is counted against a bracket, which is rolled once for all of its dice."""
    size, most = _size(notes, target, "number to count by", range(-MAX_SIDES, MAX_SIDES + 1))
    head, (start, end) = place_of(token), target.place
    dice = Dice(_typed_number(notes, token), _typed_faces(notes, token))
    _count_first_throw(notes, dice.number, head)
    if isinstance(size, int):
        notes.numbers = [each for each in notes.numbers if not start <= each.place[0] < end]
    # The count is checked at the number that is easiest to meet.
    least = floor(notes.divisors.reach(size)[0])
    easiest = {"<": most, "≤": most, "=": max(least, min(most, dice.faces[-1]))}.get(
        count[1][0], least
    )
    number = Token("NUMBER", str(easiest), start_pos=start, end_pos=end)
    reader = Modifiers(notes, [*modifiers, Tree("hits", [*count, number])])
    dice = reader.apply(dice)
    if isinstance(size, int):
        return _noted(notes, dice, head, reader, average_thrown(dice))
    notes.numbers = [each for each in notes.numbers if each.place != target.place]
    sized = Sized((dice.number, size), dice, on_top=False, counted=True)
    built = _noted(notes, sized, head, reader, average_thrown(dice))
    return built._replace(first_term=target.first_term)


def constant(notes: Notes, built: Built) -> int | None:
    """The value, rounded down, of a part that holds no dice."""
    if isinstance(built.node, int):
        return built.node
    starts = [pool.head[0] for pool in notes.pools if not isinstance(pool.node, Braces)]
    if any(built.place[0] <= start < built.place[1] for start in starts):
        return None
    values = possible_values(built.node, MAX_SECONDS)[0]
    return floor(values[0]) if values else None


def _size(notes: Notes, built: Built, what: str, allowed: range) -> tuple[Node, int]:
    """The size as a node, and the most that it can be."""
    if explodes(built.node, endlessly=True):
        cause = f"A rolled {what} needs a limit, so its dice can explode only once, with !o"
        mark = notes.source.plain.find("!", *built.place) + 1
        fix = notes.source.fix((mark, mark), "o", "Explode only once")
        raise notes.source.refusal(cause, built.place, fix)
    fixed = constant(notes, built)
    low, high = notes.divisors.reach(built.node) if fixed is None else (fixed, fixed)
    if low < allowed[0]:
        inside = notes.source.typed[built.place[0] : built.place[1]]
        fix = notes.source.fix(
            built.place, f"max({allowed[0]}, {inside})", f"Make it at least {allowed[0]}"
        )
        raise notes.source.refusal(f"The {what} can be below {allowed[0]}", built.place, fix)
    if floor(high) > allowed[-1]:
        cause = f"A line has at most {MAX_DICE:,} dice, and a die at most {MAX_SIDES:,} sides"
        raise notes.source.refusal(cause, built.place)
    return built.node if fixed is None else fixed, floor(high)


def _typed_number(notes: Notes, token: Token) -> int:
    start, digits = token.start_pos or 0, token.partition("d")[0].rstrip()
    number = int(digits or 1)
    notes.numbers.append(Numeral((start, start + len(digits)), number, "Number of dice"))
    return number


def _typed_faces(notes: Notes, token: Token) -> Faces:
    source, text, end = notes.source, token.partition("d")[2].lstrip(), token.end_pos or 0
    place = (end - len(text), end)
    if text in NAMED_FACES:
        return NAMED_FACES[text]
    if text[0] == "{":
        return _custom_faces(notes, text, place)
    sides = int(text)
    if sides == 0:
        fix = source.fix(place, "100" if text == "00" else "10", "Roll the die marked 0")
        raise source.refusal("A die with no sides cannot be rolled", place, fix)
    if sides > MAX_SIDES:
        raise source.refusal(f"A die has at most {MAX_SIDES:,} sides", place)
    notes.numbers.append(Numeral(place, sides, "Sides"))
    return range(1, sides + 1)


def _custom_faces(notes: Notes, text: str, place: Place) -> Faces:
    found = [FACE.fullmatch(face) for face in text[1:-1].split(",")]
    if not all(found):
        cause = "Faces are whole numbers between commas, as in d{0,0,1,2}"
        raise notes.source.refusal(cause, place)
    faces = sorted(int(face[1] + face[2]) for face in found if face)
    if max(-faces[0], faces[-1]) > MAX_SIDES:
        raise notes.source.refusal(f"A face is at most {MAX_SIDES:,} either way", place)
    return tuple(faces)


def _count_first_throw(notes: Notes, number: int, place: Place) -> None:
    notes.first_thrown += number * notes.repeats
    if notes.first_thrown > MAX_DICE:
        raise notes.source.refusal(f"A line has at most {MAX_DICE:,} dice", place)


def _noted(
    notes: Notes, node: Dice | Sized, head: Place, reader: Modifiers | None, thrown: float
) -> Built:
    (start, end), first, plain = head, len(notes.terms), notes.source.plain
    text = _spelling(plain[start:end]).replace("df", "dF")
    notes.terms.append(Term(largest(node), text, "", isinstance(node, Sized)))
    modifiers = reader.finished(first) if reader else ()
    if modifiers:
        end = modifiers[-1].place[1]
        dice, _, label, sized = notes.terms[first]
        notes.terms[first] = Term(dice, text + _spelling(plain[head[1] : end]), label, sized)
    notes.pools.append(Pool(node, head, modifiers))
    notes.average_thrown += thrown * notes.repeats
    if notes.average_thrown > MAX_AVERAGE_THROWN:
        cause = f"With rerolls and explosions, a line throws at most {MAX_AVERAGE_THROWN:,} dice"
        raise notes.source.refusal(f"{cause} on average", (start, end))
    return Built(node, (start, end), first)


def _spelling(typed: str) -> str:
    return typed if typed.isalnum() else NOT_SPELLING.sub("", typed)
