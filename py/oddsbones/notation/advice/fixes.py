"""From guesses to fixes. Every line that is offered has been parsed."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from oddsbones.errors import Fix, InputError
from oddsbones.notation.advice.doubts import strictness, tree_doubts
from oddsbones.notation.advice.guesses import GUESSES
from oddsbones.notation.advice.mechanics import RULE_LIKE
from oddsbones.notation.advice.misspelt import mechanics_in
from oddsbones.notation.advice.rewriting import TERM, guesses, masked, rewritten
from oddsbones.notation.advice.spellings import SURE, UNREADABLE
from oddsbones.notation.advice.suspects import SUSPECT
from oddsbones.notation.limits import MAX_CHARACTERS
from oddsbones.notation.parsed import Doubt, ParsedLine, Span
from oddsbones.notation.syntax.reader import read_line
from oddsbones.notation.syntax.source import AS_LABEL, LEAVE_OUT, LineText, source_of

MOST_DOUBTS = 3
MOST_FIXES = 5
MOST_STEPS = 5
# A search parses this many characters, and each line counts as 100 more than it has.
SEARCH_BUDGET = 8_000
WHERE = re.compile(r" \(at (?:character \d+|the end)\)\.$")
TAG = re.compile(r"(?: +|(?<=[-+]\d)|(?<=[-+]\d\d))\[([^\[\]]*)\]")
OFFERED = (*(row[1] for row in SUSPECT), *GUESSES)


def reread(text: str, refusal: InputError) -> ParsedLine:
    """A refused line, read in other tools' spellings. Else the best refusal, with working fixes."""
    if len(text) > MAX_CHARACTERS:
        raise refusal
    ours = text
    for ours in _respellings(text):  # Stops at the first that parses, to leave a label alone.
        try:
            return read_line(ours)
        except InputError as error:
            refusal = error
    source = masked(ours)
    refusal = _unreadable(source, refusal) or refusal
    fixes = _FixSearch().working(chain(mechanics_in(ours), guesses(ours, OFFERED), refusal.fixes))
    if all(fix.meaning == AS_LABEL for fix in fixes) and refusal.place:
        fixes = _FixSearch().working(_shortened(source, refusal.place))[:1] + fixes
    refusal.fixes = fixes
    raise _as_typed(refusal, ours, text) from None


def doubts_of(line: ParsedLine) -> tuple[Doubt, ...]:
    doubts = [*islice(_likely_mistakes(line), MOST_DOUBTS)]
    doubts += [
        soft for soft in strictness(line, source_of(line.text)) if not _overlaps(soft, doubts)
    ]
    return tuple(doubt._replace(fixes=_FixSearch().working(doubt.fixes)) for doubt in doubts)


def _respellings(text: str) -> Iterator[str]:
    """The line after each sure spelling that changes it."""
    source = masked(text)
    for _ in range(MOST_STEPS):  # One wrapper may hide another.
        before = source
        for spelling in SURE:
            if result := rewritten(source, spelling):
                source = masked(result[0])
                yield result[0]
        if source is before:
            return


def _unreadable(source: LineText, refusal: InputError) -> InputError | None:
    """A better refusal, if the line went wrong at something that we know but cannot roll."""
    for pattern, cause in UNREADABLE:
        found = re.search(pattern, source.plain)
        if found and refusal.place and found.start() <= refusal.place[1] + 1:
            operator = re.search(r" *[-+*/]? *$", source.plain[: found.start()])
            whole = (operator.start() if operator else found.start(), found.end())
            span = (found.end() - len(found[0].lstrip()), found.end())
            fix = source.fix(whole, "", f"Leave out {source.quote(span)}")
            return source.refusal(cause.replace("{}", source.quote(span)), span, fix)
    return None


def _shortened(source: LineText, span: Span) -> Iterator[Fix]:
    """The line without the unread part, then with ever more cut from its end, then its dice."""
    if span[0] < span[1] and not source.plain[: span[0]][-1:].isalpha():
        yield source.leave_out(span)
    tokens = list(re.finditer(r"[a-z]+|[^a-z\d ]|(?<= )\d+", source.plain[: span[0] + 1]))
    for token in tokens[::-1][:MOST_STEPS]:
        if re.search(r"[\d%f]", source.plain[: token.start()]):
            yield source.leave_out((token.start(), len(source.plain)))
    if dice := re.search(rf"{TERM}(?: *[-+] *\d+(?:d\d+)?)*", source.plain):
        yield Fix(source.typed[dice.start() : dice.end()], "Roll only the first dice")


def _as_typed(refusal: InputError, ours: str, typed: str) -> InputError:
    """The refusal of a respelled line, pointing into the line as it was typed."""
    if ours == typed or refusal.place is None:
        return refusal
    start, end = refusal.place
    piece = ours[start:end]
    starts = [found.start() for found in re.finditer(re.escape(piece), typed)]
    span = (0, len(typed))
    if starts:
        at = starts[max(len(starts) - 1 - ours.count(piece, end), 0)] if piece else len(typed)
        span = (at, at + len(piece))
    return source_of(typed).refusal(WHERE.sub("", str(refusal)).rstrip("."), span, *refusal.fixes)


def _likely_mistakes(line: ParsedLine) -> Iterator[Doubt]:
    """Their fixes are unchecked. Of two doubts about the same text, only the first is given."""
    source, said = masked(line.text), list[Doubt]()
    in_tree = tree_doubts(line, source_of(line.text))
    for doubt in chain(_suspect(line, source), in_tree, _label(line, source), _tags(line)):
        if not _overlaps(doubt, said):
            said.append(doubt)
            yield doubt


def _overlaps(doubt: Doubt, others: list[Doubt]) -> bool:
    start, end = doubt.span
    return any(other.span[0] < end and start < other.span[1] for other in others)


def _suspect(line: ParsedLine, source: LineText) -> Iterator[Doubt]:
    for text, likely, *others in SUSPECT:
        result = rewritten(source, likely)
        if result and result[1][0] < line.end and _meaning(result[0]) not in (None, line.meaning):
            span = result[1]
            fixes = (Fix(result[0], likely.meaning), *guesses(line.text, others))
            yield Doubt(text.replace("{}", source.quote(span)), fixes, span)


def _meaning(text: str) -> object:
    try:
        return read_line(text).meaning
    except InputError:
        return None


def _label(line: ParsedLine, source: LineText) -> Iterator[Doubt]:
    """Trailing words that could be taken for a rule. After a #, they are plainly a label."""
    words = re.compile(r" *([^ #【][^#【]*)").match(source.plain, line.end)
    if not words or line.command:
        return
    span = words.span(1)
    found = [*mechanics_in(line.text, span[0])]
    for text, _ in found:
        if len(text) < len(line.text) and _meaning(text) == line.meaning:
            # These words say what the line does already, so only the others can be in doubt.
            others = _label(read_line(text), masked(text))
            yield from (doubt._replace(span=span) for doubt in others)
            return
    fixes = [
        fix._replace(meaning=fix.meaning or "Read it as notation")
        for fix in chain(found, guesses(line.text, (*SURE, *GUESSES), span[0]))
        if _meaning(fix.text) not in (None, line.meaning)
    ]
    unreadable = (re.search(pattern, source.plain[line.end - 1 :]) for pattern, _ in UNREADABLE[1:])
    if not fixes and (re.search(RULE_LIKE, words[1].strip()) or any(unreadable)):
        fixes.append(source.leave_out(span))
    if fixes:
        text = f"{source.quote(span)} is a label: it changes nothing."
        yield Doubt(text, (*fixes, source.label_from(span[0])), span)


def _tags(line: ParsedLine) -> Iterator[Doubt]:
    """Doubts about each [tag] that touches no dice and holds only the name of a mechanic."""
    source = source_of(line.text)
    for tag in islice(TAG.finditer(source.plain, 0, line.end), MOST_STEPS):
        before, after = line.text[: tag.start()], line.text[tag.end() :]
        found = mechanics_in(f"{before} {tag[1]}{after}", tag.start())
        if fixes := [fix for fix in found if _meaning(fix.text) not in (None, line.meaning)]:
            label = Fix(f"{before}{after} # {line.text[slice(*tag.span(1))]}", AS_LABEL)
            text = f"{source.quote(tag.span())} is a label: it changes nothing."
            yield Doubt(text, (*fixes, label), tag.span())


class _ParsedFix(NamedTuple):
    fix: Fix
    line: ParsedLine
    steps: int


class _FixSearch:
    """Applies each guess and then fixes the line's other mistakes, within `SEARCH_BUDGET`."""

    def __init__(self) -> None:
        self.budget = SEARCH_BUDGET
        self.tried: set[str] = set()

    def working(self, candidates: Iterable[Fix]) -> tuple[Fix, ...]:
        """Those that lead to a valid line, one for each meaning, and the most direct first.

        Leaving text out and making it a label come last: they give up on what was typed.
        """
        found: list[_ParsedFix] = []
        labels: list[_ParsedFix] = []
        for candidate in candidates:
            if candidate.meaning == AS_LABEL:
                labels += _FixSearch().completions(candidate, MOST_STEPS)
            else:
                found += islice(self.completions(candidate, 0), 2)
        rest = [one for one in found if one.fix.meaning.startswith(LEAVE_OUT)]
        found = sorted((one for one in found if one not in rest), key=lambda one: one.steps)
        found = [one for one in found if one.steps <= found[0].steps + 1]
        fixes: dict[object, Fix] = {}
        for fix, line, _ in chain(found[:1], self.as_in_roll20(found[:2]), found[1:], rest):
            fixes.setdefault(line.meaning, fix)
        return (*islice(fixes.values(), MOST_FIXES), *(one.fix for one in labels[:1]))

    def as_in_roll20(self, found: list[_ParsedFix]) -> Iterator[_ParsedFix]:
        """For each fix that leaves a bare > or <, the same fix with >= or <=."""
        for fix, line, _ in found:
            for doubt in strictness(line, source_of(line.text)):
                yield from self.onward(fix, doubt.fixes[:1], MOST_STEPS - 1)

    def completions(self, fix: Fix, steps: int) -> Iterator[_ParsedFix]:
        if fix.text in self.tried or self.budget <= 0:
            return
        self.tried.add(fix.text)
        self.budget -= len(fix.text) + 100
        try:
            line = read_line(fix.text)
        except InputError as error:
            yield from self.onward(fix, _next_steps(fix, error), steps)
            return
        doubt = next(_likely_mistakes(line), None) if steps < MOST_STEPS else None
        further = self.onward(fix, doubt.fixes[:1] if doubt else (), steps)
        yield next(further, _ParsedFix(fix, line, steps))

    def onward(self, fix: Fix, further: Iterable[Fix], steps: int) -> Iterator[_ParsedFix]:
        for text, meaning in further if steps < MOST_STEPS else ():
            said = meaning.lower() in fix.meaning.lower()
            both = fix.meaning if said else f"{fix.meaning}; {meaning[0].lower()}{meaning[1:]}"
            yield from self.completions(Fix(text, both), steps + 1)


def _next_steps(fix: Fix, error: InputError) -> Iterator[Fix]:
    """The same fix for the same mistake, or else a likely fix for another one."""
    if same := [step for step in error.fixes if step.meaning.lower() in fix.meaning.lower()]:
        yield same[0]
    elif len(fix.text) <= MAX_CHARACTERS and not fix.meaning.startswith(LEAVE_OUT):
        if ours := list(_respellings(fix.text)):
            yield Fix(ours[-1], "")
            return
        yield from chain(mechanics_in(fix.text), guesses(fix.text, OFFERED))
        unlikely = (LEAVE_OUT, AS_LABEL, "Multiply")
        yield from (step for step in error.fixes[:2] if not step.meaning.startswith(unlikely))
