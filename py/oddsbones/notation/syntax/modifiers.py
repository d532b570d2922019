"""Read the modifiers of a dice term or of braces, and refuse those that make no sense."""

import re
from typing import Any

from lark import Token, Tree

from oddsbones.errors import InputError
from oddsbones.notation.intervals import Interval, dice_left, die_interval
from oddsbones.notation.parsed import Modifier, Numeral, Span
from oddsbones.notation.single_die import failing, passing, runs_of
from oddsbones.notation.syntax.state import ParseState, Syntax, span_of, tokens_of
from oddsbones.notation.tree import Condition, DiceTerm, Explode, Keep, Reroll, SuccessCount
from oddsbones.notation.writing import versus

COUNTING = ("compare", "hits", "misses")
ONLY_TAGS = re.compile(r"( *\[[^\]]*\])* *")


class ModifierReader:
    """The modifiers of one term. `typed` grows as they are read."""

    def __init__(
        self, state: ParseState, modifiers: list[Syntax], can_explode: bool = True
    ) -> None:
        self.state, self.source = state, state.source
        self.modifiers: list[Syntax] = []
        for modifier in modifiers:
            self.modifiers.append(modifier if can_explode else self.as_not_equal(modifier))
            can_explode = can_explode and modifier.data != "explode"
        self.seen: dict[str, Span] = {}
        self.typed: list[Modifier] = []
        self.on_top = False

    def as_not_equal(self, modifier: Syntax) -> Syntax:
        """Where nothing can explode, or something already does, `!=` is a comparison."""
        start = span_of(modifier)[0]
        if modifier.data != "explode" or not self.source.plain.startswith("!=", start):
            return modifier
        sign = Token("RELATION", "!=", start_pos=start, end_pos=start + 2)
        return Tree("compare", [sign, modifier.children[-1]])

    def of_kind(self, *kinds: str) -> list[Syntax]:
        return [modifier for modifier in self.modifiers if modifier.data in kinds]

    def note(self, modifier: Syntax, value: Any) -> Any:
        self.typed.append(Modifier(str(modifier.data), span_of(modifier), value))
        return value

    def finished(self, first_term: int) -> tuple[Modifier, ...]:
        """All that stands before the line's test, from left to right. Tags label the terms."""
        tags = self.of_kind("tag")
        if not tags and len(self.typed) < 2:
            return tuple(self.typed)
        self.state.label_terms(first_term, [tokens_of(tag)[0] for tag in tags])
        test = self.state.test_span
        for tag in tags:
            if not test or span_of(tag) < test:
                self.note(tag, None)
        return tuple(sorted(self.typed, key=lambda modifier: modifier.span))

    def apply(self, dice: DiceTerm) -> DiceTerm:
        for modifier in self.modifiers:
            if modifier.data == "keep":
                self.refuse_stray_die(dice, modifier)
                dice = dice._replace(steps=(*dice.steps, self.keep(modifier)))
            elif modifier.data == "reroll":
                dice = dice._replace(reroll=self.reroll(modifier))
            elif modifier.data == "explode":
                dice = dice._replace(steps=(*dice.steps, self.explosion(dice, modifier)))
            elif modifier.data == "bound" and modifier.children[0] == "min":
                dice = dice._replace(least=self.bound(modifier, "Minimum"))
            elif modifier.data == "bound":
                dice = dice._replace(most=self.bound(modifier, "Maximum"))
        if self.seen:
            dice = self.checked(dice)
        if self.of_kind(*COUNTING):
            return dice._replace(tally=self.tally(dice_left(dice)[1], die_interval(dice)))
        return dice

    def keep(self, modifier: Syntax) -> Keep:
        parts: list[Any] = modifier.children
        word, digits = parts
        drop = word[0] == "d"
        role = "Dice dropped" if drop else "Dice kept"
        if digits is None:
            self.state.numbers.append(Numeral((word.end_pos, word.end_pos), 1, role))
        keep = Keep(
            drop, word in ("k", "kh", "dh"), self.state.number(digits, role) if digits else 1
        )
        self.note(modifier, keep)
        return keep

    def reroll(self, modifier: Syntax) -> Reroll:
        self.once("reroll", modifier)
        parts: list[Any] = modifier.children
        when = self.state.comparison(parts, "=", "Reroll on")
        if parts[0] == "r":
            source, letter = self.source, span_of(parts[0])
            fixes = [
                source.fix(letter, "ro", "Reroll once"),
                source.fix(letter, "rr", "Reroll until it no longer matches"),
            ]
            if parts[1] is None and when.target > 1:
                fixes.append(
                    source.fix(letter, "ro<=", "Reroll that or less once, as Dice Maiden does")
                )
            cause = (
                "A bare r is ambiguous: Foundry rerolls once, and Roll20 rerolls again and again"
            )
            raise source.refusal(cause, span_of(modifier), *fixes)
        reroll = Reroll(when, parts[0] == "ro")
        self.note(modifier, reroll)
        return reroll

    def explosion(self, dice: DiceTerm, modifier: Syntax) -> Explode:
        self.once("explosion", modifier)
        parts: list[Any] = modifier.children
        self.on_top = parts[-1] is None
        when = Condition("=", dice.faces[-1])
        if not self.on_top:
            when = self.state.comparison(parts, "=", "Explode on")
        explosion = Explode(when, "!!" in parts[0], "o" in parts[0], int("p" in parts[0]))
        self.note(modifier, explosion)
        return explosion

    def bound(self, modifier: Syntax, role: str) -> int:
        parts: list[Any] = modifier.children
        self.once(str(parts[0]), modifier)
        return int(self.note(modifier, self.state.number(parts[1], role)))

    def tally(self, most: int, each: Interval) -> SuccessCount | None:
        """The count among at most `most` values. A last bare comparison may be the line's test."""
        state, hits, misses = self.state, self.of_kind("compare", "hits"), self.of_kind("misses")
        lone = most == 1 and not state.counts and not misses
        if hits and (lone or len(hits) > 1) and self.could_be_test(hits[-1]):
            state.test_span = span_of(hits[-1])
            state.test = state.comparison(hits.pop().children, "", "Target")
        for modifier in hits + misses:
            self.once("f" if modifier.data == "misses" else "count", modifier)
        if not hits:
            if misses:
                span = span_of(misses[0])
                cause = "f subtracts from a count, so it needs one, as in 6d10>=7f1"
                raise self.source.refusal(cause, span, self.source.fix(span, "", "Add the dice"))
            return None
        default = ">=" if hits[0].children[0] == "t" else "="
        hit = self.note(hits[0], state.comparison(hits[0].children, default, "Count on"))
        self.check_count(hits[0], hit, each)
        state.counts += 1
        if not misses:
            return SuccessCount(hit)
        miss = state.comparison(misses[0].children, "=", "Subtract on")
        return SuccessCount(hit, self.note(misses[0], miss))

    def could_be_test(self, modifier: Syntax) -> bool:
        last = ONLY_TAGS.fullmatch(self.source.plain, span_of(modifier)[1], self.state.end)
        return modifier.data == "compare" and last is not None and not self.state.tested

    def check_count(self, modifier: Syntax, hit: Condition, each: Interval) -> None:
        low, high = each
        between = hit.relation == "=" and low < hit.target < high
        never = not (hit.passes(low) or hit.passes(high) or between)
        # 3d6<=10 would count every die every time. It is a roll-under test in most games.
        always = (
            modifier.data == "compare" and "<" in hit.relation and not low <= hit.target <= high
        )
        always = always and not never
        if not never and not always:
            return
        source, span, end = self.source, span_of(modifier), self.state.end
        test = source.typed[span[1] : end] + versus(hit)
        fixes = [source.fix((span[0], end), test, f"Test for a total of {hit.words}")]
        if always:
            count = f"Count the dice that show {hit.words}"
            fixes.append(source.fix((span[0], span[0]), "cs", count))
        cause = f"{source.quote(span)} counts single dice, and {'every' if always else 'no'} die"
        raise source.refusal(
            f"{cause} {'shows' if always else 'can show'} {hit.words}", span, *fixes
        )

    def once(self, kind: str, modifier: Syntax) -> None:
        source, second = self.source, span_of(modifier)
        if first := self.seen.get(kind):
            raise source.refusal(
                f"A term takes only one {kind}",
                second,
                source.fix(second, "", f"Keep {source.quote(first)}"),
                source.fix(first, "", f"Keep {source.quote(second)}"),
            )
        self.seen[kind] = second

    def refuse_stray_die(self, dice: DiceTerm, modifier: Syntax) -> None:
        """In "1d20 d6" the d6 would drop every die. A plus sign is more likely to be missing."""
        parts: list[Any] = modifier.children
        if parts[0] != "d" or not int(parts[1] or 0) >= dice.number > 0:
            return
        source, (start, end) = self.source, span_of(modifier)
        if source.plain[start - 1] == " ":
            raise source.refusal(
                f"{source.quote((start, end))} could be another die, or could drop dice",
                (start, end),
                source.fix((start, start), "+ ", "Add the die"),
                source.fix((start, start + 1), "dl", "Drop the lowest"),
            )

    def checked(self, dice: DiceTerm) -> DiceTerm:
        """Refuse what never ends, and leave out an explosion that never happens."""
        if dice.least is not None and dice.most is not None and dice.least > dice.most:
            raise self.without("max", "The maximum is below the minimum")
        runs = runs_of(dice)
        if not runs:
            raise self.without("reroll", "Every face matches, so the die rerolls for ever")
        before, explosion, after = dice.around_explosion()
        if explosion and not failing(runs, explosion.when) and not explosion.once:
            raise self.without("explosion", "Every roll matches, so the die explodes for ever")
        if explosion and not passing(runs, explosion.when):
            return dice._replace(steps=(*before, *after))
        return dice

    def without(self, kind: str, cause: str) -> InputError:
        source, span = self.source, self.seen[kind]
        return source.refusal(cause, span, source.leave_out(span))
