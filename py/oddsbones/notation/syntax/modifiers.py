"""Read the modifiers of a dice term or of braces, and refuse those that make no sense."""

import re
from typing import Any

from oddsbones.errors import InputError
from oddsbones.notation.reach import Reach, dice_left, die_reach
from oddsbones.notation.single_die import passing, runs_of, weight_of
from oddsbones.notation.syntax.notes import Notes, Syntax, place_of
from oddsbones.notation.tree import Comparison, Dice, Explode, Keep, Reroll, Tally

COUNTING = ("compare", "hits", "misses")
ONLY_TAGS = re.compile(r"( *\[[^\]]*\])* *")


def modified(notes: Notes, dice: Dice, modifiers: list[Syntax]) -> Dice:
    """The term with its modifiers applied."""
    seen: dict[str, Syntax] = {}
    for modifier in modifiers:
        parts: list[Any] = modifier.children
        if modifier.data == "keep":
            _refuse_stray_die(notes, dice, modifier)
            dice = dice._replace(steps=(*dice.steps, read_keep(notes, modifier)))
        elif modifier.data == "reroll":
            _once(notes, seen, "reroll", modifier)
            dice = dice._replace(reroll=_read_reroll(notes, modifier))
        elif modifier.data == "explode":
            _once(notes, seen, "explosion", modifier)
            when = Comparison("=", dice.faces[-1])
            if parts[-1] is not None:
                when = notes.comparison(parts, "=", "Explode on")
            dice = dice._replace(steps=(*dice.steps, Explode(when, parts[0] == "!!")))
        elif modifier.data == "bound":
            _once(notes, seen, str(parts[0]), modifier)
            if parts[0] == "min":
                dice = dice._replace(least=notes.number(parts[1], "Minimum"))
            else:
                dice = dice._replace(most=notes.number(parts[1], "Maximum"))
    if seen:
        dice = _checked(notes, dice, seen)
    if any(modifier.data in COUNTING for modifier in modifiers):
        tally = read_tally(notes, modifiers, dice_left(dice)[1], die_reach(dice))
        return dice._replace(tally=tally)
    return dice


def read_keep(notes: Notes, modifier: Syntax) -> Keep:
    parts: list[Any] = modifier.children
    word, digits = parts
    drop = word[0] == "d"
    number = 1 if digits is None else notes.number(digits, "Dice dropped" if drop else "Dice kept")
    return Keep(drop, word in ("k", "kh", "dh"), number)


def read_tally(notes: Notes, modifiers: list[Syntax], most: int, each: Reach) -> Tally | None:
    """The count among at most `most` values. A last bare comparison may be the line's test."""
    hits = [modifier for modifier in modifiers if modifier.data in ("compare", "hits")]
    misses = [modifier for modifier in modifiers if modifier.data == "misses"]
    lone = most == 1 and not notes.counts and not misses
    if hits and (lone or len(hits) > 1) and _could_be_test(notes, hits[-1]):
        notes.test = notes.comparison(hits.pop().children, "", "Target")
    seen: dict[str, Syntax] = {}
    for modifier in hits + misses:
        _once(notes, seen, "f" if modifier.data == "misses" else "count", modifier)
    if not hits:
        if misses:
            place = place_of(misses[0])
            cause = "f subtracts from a count, so it needs one, as in 6d10>=7f1"
            raise notes.source.refusal(cause, place, notes.source.fix(place, "", "Add the dice"))
        return None
    hit = notes.comparison(hits[0].children, ">=" if hits[0].children[0] == "t" else "=", "Target")
    _check_count(notes, hits[0], hit, each)
    if hits[0].data == "compare" and (lone or (notes.terms and _could_be_test(notes, hits[0]))):
        notes.hints.append(
            f"{notes.source.quote(place_of(hits[0]))} counts only the dice just before it. "
            "To test the whole total, end the line with vs and a number."
        )
    notes.counts += 1
    return Tally(hit, notes.comparison(misses[0].children, "=", "Subtract on") if misses else None)


def _could_be_test(notes: Notes, modifier: Syntax) -> bool:
    last = ONLY_TAGS.fullmatch(notes.source.plain, place_of(modifier)[1], notes.end)
    return modifier.data == "compare" and last is not None


def _check_count(notes: Notes, modifier: Syntax, hit: Comparison, each: Reach) -> None:
    low, high = each
    never = not (
        hit.passes(low) or hit.passes(high) or (hit.relation == "=" and low < hit.target < high)
    )
    # 3d6<=10 would count every die every time. It is a roll-under test in most games.
    always = modifier.data == "compare" and "<" in hit.relation and hit.target > high
    if not never and not always:
        return
    source, place = notes.source, place_of(modifier)
    test = f" vs {'' if hit.relation == '>=' else hit.relation}{hit.target}"
    rest = source.typed[place[1] : notes.end]
    fixes = [source.fix((place[0], notes.end), rest + test, f"Test for a total of {hit.words}")]
    if always:
        fixes.append(
            source.fix((place[0], place[0]), "cs", f"Count the dice that show {hit.words}")
        )
    cause = f"{source.quote(place)} counts single dice, and {'every' if always else 'no'} die"
    raise source.refusal(f"{cause} {'shows' if always else 'can show'} {hit.words}", place, *fixes)


def _read_reroll(notes: Notes, modifier: Syntax) -> Reroll:
    parts: list[Any] = modifier.children
    if parts[0] == "r":
        source, letter = notes.source, place_of(parts[0])
        raise source.refusal(
            "A bare r is ambiguous: Foundry rerolls once, and Roll20 rerolls again and again",
            place_of(modifier),
            source.fix(letter, "ro", "Reroll once"),
            source.fix(letter, "rr", "Reroll until it no longer matches"),
        )
    return Reroll(notes.comparison(parts, "=", "Reroll on"), parts[0] == "ro")


def _once(notes: Notes, seen: dict[str, Syntax], kind: str, modifier: Syntax) -> None:
    if kind in seen:
        source, first, second = notes.source, place_of(seen[kind]), place_of(modifier)
        raise source.refusal(
            f"A term takes only one {kind}",
            second,
            source.fix(second, "", f"Keep {source.quote(first)}"),
            source.fix(first, "", f"Keep {source.quote(second)}"),
        )
    seen[kind] = modifier


def _refuse_stray_die(notes: Notes, dice: Dice, modifier: Syntax) -> None:
    """In "1d20 d6" the d6 would drop every die. A plus sign is more likely to be missing."""
    parts: list[Any] = modifier.children
    source, (start, end) = notes.source, place_of(modifier)
    if parts[0] == "d" and source.plain[start - 1] == " " and int(parts[1] or 0) >= dice.number > 0:
        raise source.refusal(
            f"{source.quote((start, end))} could be another die, or could drop dice",
            (start, end),
            source.fix((start, start), "+ ", "Add the die"),
            source.fix((start, start + 1), "dl", "Drop the lowest"),
        )


def _checked(notes: Notes, dice: Dice, seen: dict[str, Syntax]) -> Dice:
    """Refuse what never ends, and point out what never happens."""
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise _without(notes, seen["max"], "The maximum is below the minimum")
    runs = runs_of(dice)
    if not runs:
        raise _without(notes, seen["reroll"], "Every face matches, so the die rerolls for ever")
    if dice.reroll and not dice.reroll.when.split(dice.faces)[1]:
        notes.hints.append(f"No die can show {dice.reroll.when.words}, so none is rerolled.")
    before, explosion, after = dice.around_explosion()
    if explosion:
        exploding = weight_of(passing(runs, explosion.when))
        if exploding == weight_of(runs):
            cause = "Every roll matches, so the die explodes for ever"
            raise _without(notes, seen["explosion"], cause)
        if not exploding:
            notes.hints.append(_never_explodes(explosion))
            return dice._replace(steps=(*before, *after))
    return dice


def _never_explodes(explosion: Explode) -> str:
    hint = f"No single roll can show {explosion.when.words}, so no die explodes."
    if explosion.when.relation != ">=":
        return hint
    spelling = "!!" if explosion.compound else "!"
    return f"{hint} To explode and test the total, write {spelling} vs {explosion.when.target}."


def _without(notes: Notes, modifier: Syntax, cause: str) -> InputError:
    source, place = notes.source, place_of(modifier)
    return source.refusal(cause, place, source.fix(place, "", f"Leave out {source.quote(place)}"))
