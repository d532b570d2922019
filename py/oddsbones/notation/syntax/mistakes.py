"""Explain text that the grammar rejects, and guess at what was meant."""

import re
from fractions import Fraction

from oddsbones.errors import Fix, InputError
from oddsbones.notation.limits import MAX_BRACKETS
from oddsbones.notation.syntax.source import LineText

BRACKET = re.compile(r"\[[^\]]*\]|[(){}]")
CLOSERS = {"(": ")", "{": "}"}
DANGLING = re.compile(r"([-+*/<>=≥≤≠,({ ]|vs|ro|rr|r|min|max|cs|floor|ceil|t|f)+$")
DECIMAL = re.compile(r"[0-9]*\.[0-9]+")
WORD = re.compile(r"[a-z]+|[0-9]+|.")
OPERAND = re.compile(r"[0-9({]|d *[0-9%f]|floor|ceil|(round|abs|min|max) *\(")
FIRST_DICE = re.compile(r"[({]*\b[0-9]*d([0-9%]|f\b)")
RELATION_TYPOS = {"=>": ">=", "=<": "<=", "==": "=", "> =": ">=", "< =": "<=", "><": "<>"}


def open_brackets(source: LineText, end: int) -> list[str]:
    """The brackets still open at `end`, outermost first. Refuses too many levels."""
    opened: list[str] = []
    for found in BRACKET.finditer(source.plain, 0, end):
        if found.group() in CLOSERS:
            opened.append(found.group())
            if len(opened) > MAX_BRACKETS:
                cause = f"A line has at most {MAX_BRACKETS} levels of brackets"
                raise source.refusal(cause, found.span())
        elif opened and found.group() == CLOSERS[opened[-1]]:
            opened.pop()
    return opened


def unfinished(source: LineText, end: int) -> InputError:
    """The notation stops at `end`, where more was needed."""
    plain = source.plain[:end]
    if not plain:
        return InputError("There is nothing to roll. Try 2d6+3.", place=(0, 0))
    dangling = DANGLING.search(plain)
    stop = dangling.start() if dangling else end
    closers = "".join(CLOSERS[bracket] for bracket in reversed(open_brackets(source, stop)))
    if not dangling:
        fix = source.fix((end, end), closers, "Close the bracket")
        return source.refusal("Unfinished: a bracket is still open", (end, end), fix)
    span = (end - len(dangling.group().lstrip()), end)
    fixes = [source.fix((stop, end), closers, f"Leave out {source.quote(span)}")]
    if source.plain[end:].strip():
        fixes.insert(0, source.label_from_word(span[0]))
    elif plain.endswith(("ro", "rr")):
        fixes.insert(0, source.fix((end, end), "1", "Reroll 1s"))
    elif plain.endswith("r"):
        fixes.insert(0, source.fix((end, end), "r1", "Reroll 1s until none is left"))
        fixes.insert(0, source.fix((end, end), "o1", "Reroll 1s once"))
    return source.refusal(f"Unfinished: something must follow {source.quote(span)}", span, *fixes)


def unexpected(source: LineText, start: int, end: int) -> InputError:
    """The grammar could not go on at `start`."""
    plain = source.plain[:end]
    for decimal in DECIMAL.finditer(plain):
        if decimal.start() <= start < decimal.end():
            fix = source.fix(decimal.span(), f"({Fraction(decimal.group())})", "Use a fraction")
            return source.refusal("Numbers must be whole", decimal.span(), fix)
    for typo, relation in RELATION_TYPOS.items():
        if (at := plain.find(typo, max(start - 2, 0), start + 1)) >= 0:
            span = (at, at + len(typo))
            fix = source.fix(span, relation, f"Write {relation}")
            return source.refusal(f"{source.quote(span)} is not a comparison", span, fix)
    if plain[start] == "[" and "]" not in plain[start:]:
        fix = source.fix((end, end), "]", "Close the label")
        return source.refusal("Unfinished: a label is still open", (start, end), fix)
    word = WORD.match(plain, start)
    span = word.span() if word else (start, end)
    before = plain[:start].rstrip()
    if before and OPERAND.match(plain, start) and before[-1] in "0123456789%f)}]":
        return source.missing_operator(len(before), span)
    if plain[start] == "d" and not plain[start + 1 : span[1]]:
        fix = source.fix((start + 1, start + 1), "6", "Roll 6-sided dice")
        return source.refusal("Unfinished: d needs a number of sides, % or F", span, fix)
    if plain[start] in ")}" and not open_brackets(source, start):
        fix = source.fix(span, "", "Leave out the bracket")
        return source.refusal("This bracket closes nothing", span, fix)
    cause = f"{source.quote(span)} cannot be read as notation here"
    return source.refusal(cause, span, *_guesses(source, span))


def _guesses(source: LineText, span: tuple[int, int]) -> list[Fix]:
    start = span[0]
    if not source.plain[:start].strip() and (dice := FIRST_DICE.search(source.plain)):
        words, roll = source.typed[: dice.start()].strip(), source.typed[dice.start() :].strip()
        return [Fix(f"{roll} # {words.rstrip(':')}", "Move the words to a label")]
    if source.plain[start].isalpha():
        return [source.label_from_word(start)]
    return [source.leave_out(span), source.label_from(start)]
