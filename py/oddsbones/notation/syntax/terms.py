"""Build a dice term, within the limits on dice and sides."""

import re
from math import floor

from lark import Token, Tree

from oddsbones.notation.intervals import extremes
from oddsbones.notation.limits import MAX_AVERAGE_THROWN, MAX_DICE, MAX_SECONDS, MAX_SIDES
from oddsbones.notation.odds.planner import possible_values
from oddsbones.notation.parsed import LabelledTerm, Numeral, PoolSpan, Span
from oddsbones.notation.single_die import average_thrown
from oddsbones.notation.syntax.modifiers import ModifierReader
from oddsbones.notation.syntax.state import ParseState, SpannedNode, Syntax, span_of
from oddsbones.notation.tree import Braces, DiceTerm, Faces, Node, SizedTerm, explodes, largest

NAMED_FACES = {"%": range(1, 101), "f": range(-1, 2)}
FACE = re.compile(r" *([-+]?) *([0-9]+) *")
NOT_SPELLING = re.compile(r" |\[[^\]]*\]")


def plain_term(state: ParseState, token: Token, modifiers: list[Syntax]) -> SpannedNode:
    head = span_of(token)
    dice = DiceTerm(_typed_number(state, token), _typed_faces(state, token))
    _count_first_throw(state, dice.number, head)
    if not modifiers:
        return _noted(state, dice, head, None, dice.number)
    reader = ModifierReader(state, modifiers)
    dice = reader.apply(dice)
    return _noted(state, dice, head, reader, average_thrown(dice))


def sized_term(
    state: ParseState,
    head: Span,
    count: SpannedNode | None,
    token: Token,
    sides: SpannedNode | None,
    modifiers: list[Syntax],
) -> SpannedNode:
    """A term with its number or its sides in brackets. They need not hold dice."""
    first_term = next(size.first_term for size in (count, sides) if size)
    if count and token[0] != "d":
        gap, start = count.span[1], span_of(token)[0]
        raise state.source.missing_operator(gap, (start, start + token.index("d")))
    if count:
        number, most = _size(state, count, "number of dice", range(MAX_DICE + 1))
    else:
        number = most = _typed_number(state, token)
    sizes = [number]
    if sides:
        size, top = _size(state, sides, "number of sides", range(1, MAX_SIDES + 1))
        sizes += [] if isinstance(size, int) else [size]
    _count_first_throw(state, most, head)
    reader = ModifierReader(state, modifiers)
    dice = reader.apply(DiceTerm(most, range(1, top + 1) if sides else _typed_faces(state, token)))
    if sizes == [most]:
        return _noted(state, dice, head, reader, average_thrown(dice))
    sized = SizedTerm(tuple(sizes), dice, reader.on_top and len(sizes) > 1)
    cases = extremes(sized, [state.divisors.interval(size) for size in sizes])
    thrown = max(average_thrown(reader.checked(case)) for case in cases)
    return _noted(state, sized, head, reader, thrown)._replace(first_term=first_term)


def counted_term(
    state: ParseState,
    token: Token,
    modifiers: list[Syntax],
    count: list[Token],
    target: SpannedNode,
) -> SpannedNode:
    """A term that is counted against a bracket, which is rolled once for all of its dice."""
    size, most = _size(state, target, "number to count by", range(-MAX_SIDES, MAX_SIDES + 1))
    head, (start, end) = span_of(token), target.span
    dice = DiceTerm(_typed_number(state, token), _typed_faces(state, token))
    _count_first_throw(state, dice.number, head)
    if isinstance(size, int):
        state.numbers = [each for each in state.numbers if not start <= each.span[0] < end]
    # The count is checked at the number that is easiest to meet.
    least = floor(state.divisors.interval(size)[0])
    easiest = {"<": most, "≤": most, "=": max(least, min(most, dice.faces[-1]))}.get(
        count[1][0], least
    )
    number = Token("NUMBER", str(easiest), start_pos=start, end_pos=end)
    reader = ModifierReader(state, [*modifiers, Tree("hits", [*count, number])])
    dice = reader.apply(dice)
    if isinstance(size, int):
        return _noted(state, dice, head, reader, average_thrown(dice))
    state.numbers = [each for each in state.numbers if each.span != target.span]
    sized = SizedTerm((dice.number, size), dice, on_top=False, counted=True)
    built = _noted(state, sized, head, reader, average_thrown(dice))
    return built._replace(first_term=target.first_term)


def constant(state: ParseState, built: SpannedNode) -> int | None:
    """The value, rounded down, of a part that holds no dice."""
    if isinstance(built.node, int):
        return built.node
    starts = [pool.head[0] for pool in state.pools if not isinstance(pool.node, Braces)]
    if any(built.span[0] <= start < built.span[1] for start in starts):
        return None
    values = possible_values(built.node, MAX_SECONDS)[0]
    return floor(values[0]) if values else None


def _size(state: ParseState, built: SpannedNode, what: str, allowed: range) -> tuple[Node, int]:
    """The size as a node, and the most that it can be."""
    if explodes(built.node, endlessly=True):
        cause = f"A rolled {what} needs a limit, so its dice can explode only once, with !o"
        mark = state.source.plain.find("!", *built.span) + 1
        fix = state.source.fix((mark, mark), "o", "Explode only once")
        raise state.source.refusal(cause, built.span, fix)
    fixed = constant(state, built)
    low, high = state.divisors.interval(built.node) if fixed is None else (fixed, fixed)
    if low < allowed[0]:
        inside = state.source.typed[built.span[0] : built.span[1]]
        fix = state.source.fix(
            built.span, f"max({allowed[0]}, {inside})", f"Make it at least {allowed[0]}"
        )
        raise state.source.refusal(f"The {what} can be below {allowed[0]}", built.span, fix)
    if floor(high) > allowed[-1]:
        cause = f"A line has at most {MAX_DICE:,} dice, and a die at most {MAX_SIDES:,} sides"
        raise state.source.refusal(cause, built.span)
    return built.node if fixed is None else fixed, floor(high)


def _typed_number(state: ParseState, token: Token) -> int:
    start, digits = token.start_pos or 0, token.partition("d")[0].rstrip()
    number = int(digits or 1)
    state.numbers.append(Numeral((start, start + len(digits)), number, "Number of dice"))
    return number


def _typed_faces(state: ParseState, token: Token) -> Faces:
    source, text, end = state.source, token.partition("d")[2].lstrip(), token.end_pos or 0
    span = (end - len(text), end)
    if text in NAMED_FACES:
        return NAMED_FACES[text]
    if text[0] == "{":
        return _custom_faces(state, text, span)
    sides = int(text)
    if sides == 0:
        fix = source.fix(span, "100" if text == "00" else "10", "Roll the die marked 0")
        raise source.refusal("A die with no sides cannot be rolled", span, fix)
    if sides > MAX_SIDES:
        raise source.refusal(f"A die has at most {MAX_SIDES:,} sides", span)
    state.numbers.append(Numeral(span, sides, "Sides"))
    return range(1, sides + 1)


def _custom_faces(state: ParseState, text: str, span: Span) -> Faces:
    found = [FACE.fullmatch(face) for face in text[1:-1].split(",")]
    if not all(found):
        cause = "Faces are whole numbers between commas, as in d{0,0,1,2}"
        raise state.source.refusal(cause, span)
    faces = sorted(int(face[1] + face[2]) for face in found if face)
    if max(-faces[0], faces[-1]) > MAX_SIDES:
        raise state.source.refusal(f"A face is at most {MAX_SIDES:,} either way", span)
    return tuple(faces)


def _count_first_throw(state: ParseState, number: int, span: Span) -> None:
    state.first_thrown += number * state.repeats
    if state.first_thrown > MAX_DICE:
        raise state.source.refusal(f"A line has at most {MAX_DICE:,} dice", span)


def _noted(
    state: ParseState,
    node: DiceTerm | SizedTerm,
    head: Span,
    reader: ModifierReader | None,
    thrown: float,
) -> SpannedNode:
    (start, end), first, plain = head, len(state.terms), state.source.plain
    text = _spelling(plain[start:end]).replace("df", "dF")
    state.terms.append(LabelledTerm(largest(node), text, "", isinstance(node, SizedTerm)))
    modifiers = reader.finished(first) if reader else ()
    if modifiers:
        end = modifiers[-1].span[1]
        dice, _, label, sized = state.terms[first]
        state.terms[first] = LabelledTerm(
            dice, text + _spelling(plain[head[1] : end]), label, sized
        )
    state.pools.append(PoolSpan(node, head, modifiers))
    state.average_thrown += thrown * state.repeats
    if state.average_thrown > MAX_AVERAGE_THROWN:
        cause = f"With rerolls and explosions, a line throws at most {MAX_AVERAGE_THROWN:,} dice"
        raise state.source.refusal(f"{cause} on average", (start, end))
    return SpannedNode(node, (start, end), first)


def _spelling(typed: str) -> str:
    return typed if typed.isalnum() else NOT_SPELLING.sub("", typed)
