"""Doubts about a keep or a drop that covers every die, or none."""

import re
from collections.abc import Iterator

from oddsbones.errors import Fix
from oddsbones.notation.advice.rewriting import USUAL_SIDES
from oddsbones.notation.intervals import MANY_DICE, members_left
from oddsbones.notation.parsed import Doubt, ParsedLine, PoolSpan, Span
from oddsbones.notation.syntax.source import LineText
from oddsbones.notation.tree import Braces, DiceTerm, Explode, Keep, kept_ranks, largest
from oddsbones.notation.writing import write_keep

KEEP = re.compile(r"([kd][hl]?)( *)(\d*)")
ANOTHER_DIE = re.compile(rf"d *{USUAL_SIDES}")


def keep_doubts(line: ParsedLine, source: LineText, pool: PoolSpan) -> Iterator[Doubt]:
    node = largest(pool.node)
    fewest, most = (
        members_left(node._replace(keeps=())) if isinstance(node, Braces) else (node.number,) * 2
    )
    for _, span, value in pool.modifiers:
        if isinstance(value, Explode) and not value.compound:
            most = MANY_DICE
        if not isinstance(value, Keep) or not fewest:
            continue
        left, most_left = len(kept_ranks(fewest, [value])), len(kept_ranks(most, [value]))
        typed, effect = source.plain[span[0] : span[1]], ""
        if not left:
            effect = "leaves no dice"
        elif most_left == most:
            effect = "drops nothing" if value.drop else "keeps every die"
        elif ANOTHER_DIE.fullmatch(typed) and left < value.number:
            effect = f"drops {value.number} dice. It does not add a die"
        if effect:
            fixes = _fixes(line, source, pool, span, value, fewest)
            yield Doubt(f"{source.quote(span)} {effect}.", tuple(fixes), span)
        fewest, most = left, most_left


def _fixes(
    line: ParsedLine, source: LineText, pool: PoolSpan, span: Span, keep: Keep, dice: int
) -> Iterator[Fix]:
    word, gap, digits = KEEP.findall(source.plain, *span)[0]

    def covering(number: int, then: str = "") -> Iterator[Fix]:
        if 0 < number < dice:
            text = write_keep(keep._replace(number=number)) + (f"+{then}" if then else "")
            meaning = f"{'Drop' if keep.drop else 'Keep'} {number}"
            yield source.fix(span, text, f"{meaning}, then add {then}" if then else meaning)

    another = source.fix(span, f"+1d{digits}", f"Add a d{digits}")
    usual = ANOTHER_DIE.fullmatch(word + digits)
    if usual:
        yield another
    if len(word) == 1 and len(digits) == 2 and digits[0] == "1" and 0 < int(digits[1]) < dice:
        yield source.fix(span, f"{word}l{digits[1]}", "Read the first 1 as the letter l")
    if gap:
        yield from covering(1, digits)
    if len(digits) > 1:
        if len(set(digits)) == 1:
            yield from covering(int(digits[0]))
        if digits[1] != "0":
            yield from covering(int(digits[0]), digits[1:])
    if word == "d" and keep.number > 1 and not usual:
        yield another
    earlier = [other for other in pool.modifiers if other.kind == "keep" and other.span < span]
    if earlier:
        yield source.leave_out(earlier[-1].span)
    elif isinstance(pool.node, DiceTerm) and not usual:
        yield from _other_dice(line, source, pool, pool.node, span, keep)
    if keep.number > dice == 2 and not usual:
        yield from covering(1, digits)
    yield from covering(1 if keep.drop else dice - 1)
    yield from covering(keep.number)
    yield source.leave_out(span)


def _other_dice(
    line: ParsedLine, source: LineText, pool: PoolSpan, dice: DiceTerm, span: Span, keep: Keep
) -> Iterator[Fix]:
    """The keep is right, but it is on the wrong dice, or on too few."""
    typed, start = source.typed, pool.head[0]
    for other in line.layout.pools:
        node = other.node
        fits = isinstance(node, DiceTerm) and node.number > keep.number and not node.steps
        if fits and other.span[1] < start:
            end = other.head[1]
            moved = typed[span[0] : span[1]] + typed[end : span[0]]
            yield source.fix((end, span[1]), moved, f"Put it on {source.quote(other.head)}")
    rest = typed[source.plain.index("d", start) : span[0]]
    if 1 < dice.number < keep.number < 2 * dice.number:
        swapped = write_keep(keep._replace(number=dice.number))
        yield source.fix((start, span[1]), f"{keep.number}{rest}{swapped}", "Swap the two numbers")
    elif keep.number == dice.number == 1:
        yield source.fix((start, span[0]), f"2{rest}", "Roll two dice")
