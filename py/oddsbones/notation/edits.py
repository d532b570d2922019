"""Change a line through its syntax tree. Whatever is not changed stays as it was typed."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from oddsbones.errors import InputError
from oddsbones.notation.intervals import dice_left, members_left
from oddsbones.notation.parsed import ParsedLine, PoolSpan, Span, Summand, Test
from oddsbones.notation.single_die import extent, runs_of
from oddsbones.notation.syntax.parser import parse
from oddsbones.notation.syntax.reader import read_line
from oddsbones.notation.syntax.source import source_of
from oddsbones.notation.tree import (
    Braces,
    Condition,
    DiceTerm,
    Explode,
    Keep,
    Reroll,
    SizedTerm,
    largest,
)
from oddsbones.notation.writing import versus, write_modifiers

Splice: TypeAlias = tuple[Span, str]

DICE = {f"d{sides}": range(1, sides + 1) for sides in (4, 6, 8, 10, 12, 20)}
DICE |= {"d%": range(1, 101), "dF": range(-1, 2)}
BONUSES = ("+1", "-1", "+5", "-5")
KEEPS = {"kh": Keep(False, True, 1), "kl": Keep(False, False, 1), "dl": Keep(True, False, 1)}
BUTTONS = (*DICE, *BONUSES, *KEEPS, "!", "ro1")
REROLL_ONES = Reroll(Condition("=", 1), once=True)
NO_DICE = "Add a die first."


def press(text: str, button: str) -> str:
    """The line after a tap on one of the `BUTTONS`. Its test, repeats and labels stay."""
    if button not in BUTTONS:
        raise InputError(f"button must be one of {' '.join(BUTTONS)}.", field="button")
    if isinstance(text, str) and not source_of(text).plain.partition("#")[0].strip():
        if button not in DICE and button not in BONUSES:
            raise InputError(NO_DICE)
        if text.strip():
            return f"{'1' + button if button in DICE else button} {text.strip()}"
        return "1" + button if button in DICE else button.lstrip("+")
    line = parse(text)
    if button in BONUSES:
        return _edited(line, lambda line: _add_bonus(line, int(button)))
    if line.command:
        raise InputError("A Nechronica command takes only a modifier. Clear the line first.")
    if button in DICE:
        return _edited(line, lambda line: _add_die(line, button))
    if button in KEEPS:
        return _edited(line, lambda line: _keep(line, KEEPS[button]))
    return _edited(line, lambda line: _toggle(line, _explosion if button == "!" else _reroll))


def with_numbers(line: ParsedLine, values: Mapping[int, int]) -> str:
    """The line with new values for `line.numbers[index]`. A test stays one, and so does a count.

    Whether the new numbers make a valid line is for the parser to say.
    """
    numbers, signs, splices = line.numbers, dict(line.layout.signs), []
    for index, value in values.items():
        span = numbers[index].span
        if span in signs:
            splices.append(_signed(line, (signs[span], span[1]), value))
        else:
            splices.append((span, str(value)))
    return _spliced(line.text, [*_unmistakable(line), *splices] if splices else [])


def with_test(line: ParsedLine, test: Test) -> str:
    """The line with this test after `vs`, in place of any that it had.

    An opposed line becomes a test of its margin, which is what its odds describe.
    """
    line.require_total()
    (start, end), stop = line.layout.roll, (line.layout.test or line.layout.roll)[1]
    if line.opposed and line.layout.test and test != (test.relation, 0):
        opposing_roll = _opposing_start(line, line.layout.test)
        own, other = line.text[start:end], line.text[opposing_roll:stop]
        floor = "floor" if "/" in source_of(own + other).plain else ""
        return _spliced(
            line.text, [((start, stop), f"{floor}({own})-{floor}({other}){versus(test)}")]
        )
    if line.opposed and line.layout.test:
        opening = versus(test).removesuffix("0")
        return _spliced(line.text, [((end, _opposing_start(line, line.layout.test)), opening)])
    return _spliced(line.text, [((end, stop), versus(test))])


def with_dice_doubled(line: ParsedLine) -> str:
    """A term that keeps some of its dice, or rolls its size, is thrown twice as a whole."""
    if unmistakable := _unmistakable(line):
        line = read_line(_spliced(line.text, unmistakable))
    terms = [pool for pool in line.layout.pools if not isinstance(pool.node, Braces)]
    counts = {n.span[0]: n for n in line.layout.numerals if n.role.lower().endswith("of dice")}
    splices: list[Splice] = []
    for term in terms:
        start, end = term.span
        if any(o is not term and o.span[0] <= start and end <= o.span[1] for o in terms):
            continue
        if (
            isinstance(term.node, DiceTerm)
            and Keep not in map(type, term.node.steps)
            and start in counts
        ):
            splices.append((counts[start].span, str(2 * term.node.number)))
        else:
            splices.append((term.span, "({0}+{0})".format(line.text[start:end])))
    return _spliced(line.text, splices)


def _opposing_start(line: ParsedLine, test: Span) -> int:
    rest = source_of(line.text).plain[test[0] : test[1]].lstrip("vs. <>=!≥≤≠")
    return test[1] - len(rest)


def _edited(line: ParsedLine, edit: Callable[[ParsedLine], list[Splice]]) -> str:
    """An edit can turn a bare count into a test, or the reverse. Then `cs` or `vs` is added."""
    text = _spliced(line.text, edit(line))
    try:
        if _roles(read_line(text)) == _roles(line):
            return text
    except InputError:
        pass
    line = read_line(_spliced(line.text, _unmistakable(line)))
    try:
        return read_line(_spliced(line.text, edit(line))).text
    except InputError as error:
        raise InputError(
            f"That does not fit this line. {str(error).rpartition(' (at')[0] or error}".rstrip(".")
            + "."
        ) from None


def _roles(line: ParsedLine) -> object:
    tallies = [(largest(pool.node)).tally for pool in line.layout.pools]
    return line.test, line.opposed, line.repeats, line.label, [tally for tally in tallies if tally]


def _unmistakable(line: ParsedLine) -> list[Splice]:
    """Put `cs` before each bare count, and `vs` before a bare test."""
    splices: list[Splice] = [
        ((start, start), "cs")
        for pool in line.layout.pools
        for kind, (start, _), _ in pool.modifiers
        if kind == "compare"
    ]
    plain, test = source_of(line.text).plain, line.layout.test
    if test and plain[test[0]] != "v":
        at_least = line.test and line.test.relation == ">="
        splices.append(
            ((line.layout.roll[1], _opposing_start(line, test) if at_least else test[0]), " vs ")
        )
    return splices


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    for (start, end), new in sorted(splices, key=lambda splice: splice[0])[::-1]:
        text = text[:start] + new + text[end:]
    return text


def _last_bonus(line: ParsedLine) -> Summand | None:
    """The number that ends the sum, unless it has a [label] of its own."""
    last, end = line.layout.summands[-1], line.layout.roll[1]
    typed = source_of(line.text).plain[last.start : end]
    return last if isinstance(last.node, int) and typed.strip("+- ").isdigit() else None


def _add_bonus(line: ParsedLine, amount: int) -> list[Splice]:
    if line.command:
        start = min((sign for _, sign in line.layout.signs), default=None)
        end = len(source_of(line.text).plain[: line.end].partition("[")[0].rstrip())
        total = line.command[1]["modifier"] + amount
        return [((start or end, end), f"{total:+}" if total else "")]
    bonus, end = _last_bonus(line), line.layout.roll[1]
    if bonus is None or not isinstance(bonus.node, int):
        return [((end, end), f"{amount:+}")]
    total = (bonus.node if bonus.sign == "+" else -bonus.node) + amount
    if len(line.layout.summands) == 1:
        return [((bonus.start, end), str(total))]
    # A number that is left alone before a # could become a number of repeats.
    if not total and not line.text[: bonus.start].strip().isdigit():
        return [((len(line.text[: bonus.start].rstrip()), end), "")]
    return [_signed(line, (bonus.start, end), total)]


def _signed(line: ParsedLine, span: Span, value: int) -> Splice:
    """An operator and its number, spaced as they were."""
    gap = " " if line.text[span[0] + 1].isspace() else ""
    return span, f"{'-' if value < 0 else '+'}{gap}{abs(value)}"


def _add_die(line: ParsedLine, die: str) -> list[Splice]:
    """One more in a term of such dice that is added to the total, or else a new term."""
    added = {summand.span for summand in line.layout.summands if summand.sign == "+"}
    for pool in line.layout.pools:
        node = pool.node
        if (
            isinstance(node, DiceTerm)
            and node.faces == DICE[die]
            and pool.span in added
            and (count := _count_span(line, pool))
        ):
            return [(count, str(node.number + 1))]
    bonus, end = _last_bonus(line), line.layout.roll[1]
    if bonus is None:
        return [((end, end), f"+1{die}")]
    if len(line.layout.summands) == 1:
        return [((bonus.start, end), f"1{die}{bonus.node:+}" if bonus.node else f"1{die}")]
    at = len(line.text[: bonus.start].rstrip())
    return [((at, at), f"+1{die}")]


def _count_span(line: ParsedLine, pool: PoolSpan) -> Span | None:
    """Where the number of dice is, if it is a plain one."""
    counts = (number.span for number in line.layout.numerals if number.role == "Number of dice")
    return next((span for span in counts if span[0] == pool.head[0]), None)


def _own_pools(line: ParsedLine) -> list[PoolSpan]:
    pools = [pool for pool in line.layout.pools if pool.head[0] < line.layout.roll[1]]
    if not pools:
        raise InputError(NO_DICE)
    return pools


def _keep(line: ParsedLine, keep: Keep) -> list[Splice]:
    """It replaces any other keep. Tapped again it covers one more die, but never all of them."""
    pool = _own_pools(line)[-1]
    node = largest(pool.node)
    old = (
        node.keeps
        if isinstance(node, Braces)
        else [step for step in node.steps if isinstance(step, Keep)]
    )
    again = len(old) == 1 and old[0][:2] == keep[:2]
    if len(old) == 1 and old[0].drop == keep.drop:
        keep = keep._replace(number=max(old[0].number + again, 1))
    bare = _with_keeps(node, ())
    dice = members_left(bare)[0] if isinstance(bare, Braces) else dice_left(bare)[0]
    splices: list[Splice] = []
    if (
        dice == 1
        and not again
        and isinstance(pool.node, DiceTerm)
        and (count := _count_span(line, pool))
    ):
        splices, dice = [(count, "2")], 2
    if keep.number >= dice:
        if again or dice < 2:
            raise InputError(f"That would {'drop' if keep.drop else 'keep'} every die. {NO_DICE}")
        keep = keep._replace(number=1)
    return [*splices, _rewritten(line, pool, _with_keeps(node, (keep,)))]


def _with_keeps(node: DiceTerm | Braces, keeps: tuple[Keep, ...]) -> DiceTerm | Braces:
    """The new keeps go where the old ones were, before or after an explosion."""
    if isinstance(node, Braces):
        return node._replace(keeps=keeps)
    before, explosion, _ = node.around_explosion()
    if explosion is None:
        return node._replace(steps=keeps)
    return node._replace(steps=(*keeps, explosion) if before else (explosion, *keeps))


def _toggle(line: ParsedLine, change: Callable[[DiceTerm], DiceTerm]) -> list[Splice]:
    for pool in reversed(_own_pools(line)):
        if not isinstance(pool.node, Braces):
            return [_rewritten(line, pool, change(largest(pool.node)))]
    raise InputError(NO_DICE)


def _explosion(dice: DiceTerm) -> DiceTerm:
    before, explosion, after = dice.around_explosion()
    if explosion:
        return dice._replace(steps=(*before, *after))
    if extent(runs_of(dice))[1] != dice.faces[-1]:
        raise InputError("These dice never end on their top face, so none would explode.")
    return dice._replace(steps=(*before, Explode(Condition("=", dice.faces[-1]), compound=False)))


def _reroll(dice: DiceTerm) -> DiceTerm:
    if 1 not in dice.faces:
        raise InputError("These dice have no 1 to reroll.")
    return dice._replace(reroll=None if dice.reroll == REROLL_ONES else REROLL_ONES)


def _rewritten(line: ParsedLine, pool: PoolSpan, node: DiceTerm | Braces) -> Splice:
    """The pool's modifiers, written anew from the changed node, and then its tags."""
    kinds = {modifier.kind for modifier in pool.modifiers}
    tags = "".join(
        line.text[start:end] for kind, (start, end), _ in pool.modifiers if kind == "tag"
    )
    if isinstance(pool.node, SizedTerm) and pool.node.counted:
        node, tags = node._replace(tally=None), tags + line.text[slice(*pool.modifiers[-1].span)]
    return (pool.head[1], pool.span[1]), write_modifiers(
        node, "cs" if "hits" in kinds else ""
    ) + tags
