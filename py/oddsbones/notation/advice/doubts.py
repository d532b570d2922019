"""Signs in a valid line's tree that something else was meant. The fixes are still unchecked."""

import re
from collections.abc import Iterator

from oddsbones.errors import Fix
from oddsbones.notation.advice.keeps import keep_doubts
from oddsbones.notation.advice.rewriting import USUAL_SIDES
from oddsbones.notation.intervals import dice_left, die_interval
from oddsbones.notation.parsed import Doubt, Modifier, ParsedLine, PoolSpan, Span
from oddsbones.notation.single_die import face_runs, passing
from oddsbones.notation.syntax.source import LineText
from oddsbones.notation.tree import Braces, Condition, DiceTerm, Explode, Reroll, SizedTerm, largest
from oddsbones.notation.writing import versus

JOINED_SIDES = re.compile(rf"\d* *d *(?!{USUAL_SIDES}0*$|\d*0$){USUAL_SIDES}(?=[1-9]\d?$)")


def tree_doubts(line: ParsedLine, source: LineText) -> Iterator[Doubt]:
    for pool in line.layout.pools:
        if isinstance(pool.node, DiceTerm):
            yield from _rare_die(source, pool, pool.node)
        yield from keep_doubts(line, source, pool)
        if not isinstance(pool.node, Braces):
            for modifier in pool.modifiers:
                yield from _modifier_doubts(line, source, pool, largest(pool.node), modifier)
    if line.test and line.layout.test and source.plain[line.layout.test[0]] == "=":
        top = isinstance(line.tree, DiceTerm) and line.tree.faces[-1] == line.test.target
        if not top:
            yield _equals_for_plus(source, line.layout.test, "tests the total")


def strictness(line: ParsedLine, source: LineText) -> Iterator[Doubt]:
    """One doubt for all the bare > and <, which Roll20 reads as >= and <=."""
    typed = [
        (modifier.span, modifier.value) for pool in line.layout.pools for modifier in pool.modifiers
    ]
    if line.layout.test and not line.opposed:
        typed.append((line.layout.test, line.test))
    strict = []
    for (start, end), value in sorted(typed, key=lambda item: item[0]):
        when = value.when if isinstance(value, Reroll | Explode) else value
        ours = source.plain.startswith(("cs", "vs"), start)
        if isinstance(when, Condition) and when.relation in ("<", ">") and not ours:
            strict.append(((source.plain.index(when.relation, start), end), when))
    if not strict:
        return
    included = left_out = source.typed
    for (start, end), (relation, target) in reversed(strict):
        included = f"{included[:start]}{relation}={target}{included[end:]}"
        nearest = target + (1 if relation == ">" else -1)
        left_out = f"{left_out[:start]}{relation}={nearest}{left_out[end:]}"
    span, when = strict[0]
    text = f"{source.quote(span)} means {when.words}. Roll20 would include {when.target}."
    fixes = (Fix(included, f"Include {when.target}"), Fix(left_out, f"Leave {when.target} out"))
    yield Doubt(text, fixes, span)


def _rare_die(source: LineText, pool: PoolSpan, dice: DiceTerm) -> Iterator[Doubt]:
    start, end = pool.head
    head = source.plain[start:end]
    if joined := JOINED_SIDES.match(head):
        gap, sides = start + joined.end(), start + len(head.rstrip("0123456789"))
        fixes = (
            source.fix((gap, gap), "+", "Add the last digits"),
            source.fix((gap, gap), "-", "Subtract the last digits"),
            source.fix((sides, end), f"({len(dice.faces)})", "Roll that many sides"),
        )
        text = f"{source.quote(pool.head)} has {len(dice.faces):,} sides. Is a sign missing?"
        yield Doubt(text, fixes, pool.span)
    elif swapped := re.fullmatch(rf"({USUAL_SIDES})d1|(\d*)d0([12])", head):
        meant = f"1d{swapped[1]}" if swapped[1] else f"{swapped[2]}d{swapped[3]}0"
        sides_words = "1 side" if len(dice.faces) == 1 else "2 sides"
        fix = source.fix(pool.head, meant, "Swap the digits")
        yield Doubt(f"{source.quote(pool.head)} rolls dice with {sides_words}.", (fix,), pool.head)


def _modifier_doubts(
    line: ParsedLine, source: LineText, pool: PoolSpan, dice: DiceTerm, modifier: Modifier
) -> Iterator[Doubt]:
    kind, span, value = modifier
    if isinstance(value, Explode):
        yield from _explosion(line, source, dice, span, value)
    elif isinstance(value, Reroll) and not passing(face_runs(dice.faces), value.when):
        (relation, target), trigger = value.when, (span[0] + 2, span[1])
        fixes = _including(source, trigger, value.when)
        if relation == "=" and target > 10:
            first, rest = str(target)[0], str(target)[1:]
            digit = first if first == rest else f"{first}+{rest}"
            fixes.append(source.fix(trigger, digit, "Reroll the first digit"))
            fixes.append(source.fix(trigger, f"<={rest}", f"Reroll {rest} or less"))
        text = f"No die can show {value.when.words}, so none is rerolled."
        yield Doubt(text, (*fixes, source.leave_out(span)), span)
    elif isinstance(value, int):
        yield from _bound(line, source, dice, span, value)
    elif isinstance(value, Condition) and kind == "misses":
        bare = source.plain[span[0] : span[1]].strip("df ").isdigit()
        if bare and value.target > dice.faces[0]:
            misses = (Condition(sign, value.target) for sign in ("<=", "="))
            fixes = [source.fix(span, "f{}{}".format(*m), f"Subtract {m.words}") for m in misses]
            text = f"{source.quote(span)} subtracts only the {value.target}s."
            text += " Dice Maiden also subtracts lower dice."
            yield Doubt(text, tuple(fixes), span)
    elif isinstance(value, Condition):
        yield from _count(line, source, pool, dice, span, value)


def _including(source: LineText, span: Span, when: Condition) -> list[Fix]:
    fix = source.fix(span, "{}={}".format(*when), f"Include {when.target}, as Roll20 does")
    return [fix] if when.relation in ("<", ">") else []


def _explosion(
    line: ParsedLine, source: LineText, dice: DiceTerm, span: Span, explosion: Explode
) -> Iterator[Doubt]:
    (start, end), (relation, target) = span, explosion.when
    fixes, text = [], ""
    if source.plain.startswith("!=", start):
        text = f"{source.quote(span)} explodes on {target}. It does not mean “not equal”."
        fixes += [
            source.fix((start, start + 2), "<>", f"Look for anything but {target}"),
            source.fix((start, start + 2), "!", f"Explode on {target}"),
        ]
    if explosion not in dice.steps:
        text = text or f"No single roll can show {explosion.when.words}, so no die explodes."
        mark = re.compile(r"!!?[op]?").match(source.plain, start)
        trigger = (mark.end() if mark else start, end)
        if relation == "=" and not fixes:
            added = (f"+{target}", f"Explode, then add {target}")
            fixes.append(source.fix(trigger, *(added if target else ("o", "Explode once"))))
        fixes += _including(source, trigger, explosion.when)
        fixes += [_as_test(line, source, trigger, explosion.when), source.leave_out(span)]
    if text:
        yield Doubt(text, tuple(fixes), span)


def _bound(
    line: ParsedLine, source: LineText, dice: DiceTerm, span: Span, limit: int
) -> Iterator[Doubt]:
    least = source.plain.startswith("min", span[0])
    low, high = dice.faces[0], dice.faces[-1]
    if low < limit < high:
        return
    start, end = line.layout.roll
    roll = source.typed[start : span[0]].rstrip() + source.typed[span[1] : end]
    total = source.fix(
        (start, end), f"{'max' if least else 'min'}({roll}, {limit})", "Bound the total"
    )
    effect = "changes no die" if (limit <= low) == least else f"makes every die {limit}"
    yield Doubt(f"{source.quote(span)} {effect}.", (total, source.leave_out(span)), span)


def _count(
    line: ParsedLine, source: LineText, pool: PoolSpan, dice: DiceTerm, span: Span, hit: Condition
) -> Iterator[Doubt]:
    quoted, most = source.quote(span), dice_left(dice)[1]
    bare = Modifier("compare", span, hit) in pool.modifiers
    if source.plain.startswith("cs", span[0]):
        if most == 1 and _marks_criticals(line, dice, hit):
            text = f"{quoted} turns the roll into 1 or 0. In Roll20, it only marks criticals."
            unmarked = source.fix(span, "", "Roll without the marks")
            yield Doubt(text, (unmarked, _as_test(line, source, span, hit)), span)
        return
    if dice.tally and dice.tally.miss:
        return
    aimed = hit.target == dice.faces[-1] and most != 2
    if bare and hit.relation == "=" and most <= 8 and not aimed and (hit.target != 1 or most <= 4):
        yield _equals_for_plus(source, span, "counts dice")
    elif not line.test and _reads_as_test(line, source, pool, dice, hit, bare):
        start = span[0] + (not bare)
        fixes = (
            _as_test(line, source, span, hit),
            source.fix(span, versus(hit), "Test the total against all the rest"),
            source.fix((span[0], start), "cs" if bare else "cs>=", "Count the dice"),
        )
        text = f"{quoted} counts only the dice just before it. It does not test the total."
        yield Doubt(text, fixes, span)


def _marks_criticals(line: ParsedLine, dice: DiceTerm, hit: Condition) -> bool:
    alone = not any(term.dice.tally for term in line.terms if term.dice is not dice)
    # Foundry's count of one die is spelt with >= or <=, and is seldom so hard to reach.
    rare = len(hit.relation) == 1 or (hit.relation == ">=" and hit.target > 0.8 * len(dice.faces))
    return alone and rare and len(dice.faces) >= 20


def _reads_as_test(
    line: ParsedLine, source: LineText, pool: PoolSpan, dice: DiceTerm, hit: Condition, bare: bool
) -> bool:
    """Whether a count stands where other tools, or most people, would test the total."""
    summands = line.layout.summands
    others = [term.dice for term in line.terms if term.dice is not dice]
    if any(other.tally for other in others) or all(each.span != pool.span for each in summands):
        return False
    most = dice_left(dice)[1]
    if others and summands[-1].span == pool.span:
        return True
    if most == 1:
        return len(summands) > 1 or len(dice.faces) >= 20
    if not bare or hit.relation in ("=", "<>") or isinstance(pool.node, SizedTerm):
        return False
    low, high = die_interval(dice)
    # BCDice writes a capital D, and sums. Few pools have only two small dice.
    capital = source.typed[pool.head[0] : pool.head[1]].isupper() and dice.faces[0] > 0
    few = (most == 2 and len(dice.faces) <= 12) or (capital and most <= 4)
    return (few and hit.target >= most * low) or (hit.passes(low) and hit.passes(high))


def _as_test(line: ParsedLine, source: LineText, span: Span, test: Condition) -> Fix:
    end = line.layout.roll[1]
    text = source.typed[span[1] : end] + versus(test)
    return source.fix((span[0], end), text, f"Test for a total of {test.words}")


def _equals_for_plus(source: LineText, span: Span, effect: str) -> Doubt:
    sign = (span[0], span[0] + 1)
    fixes = [
        source.fix(sign, "+", "Add it"),
        source.fix(sign, "-", "Subtract it"),
        source.fix(sign, " vs =", "Test for exactly that total"),
    ]
    if effect == "counts dice":
        fixes.append(source.fix(sign, "cs=", "Count the dice that show it"))
    return Doubt(f"{source.quote(span)} {effect}. Did you mean +?", tuple(fixes), span)
