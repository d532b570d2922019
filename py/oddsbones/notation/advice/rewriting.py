"""A spelling is a pattern and what to write in its place. This is how one is applied."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from oddsbones.errors import Fix
from oddsbones.notation.parsed import Span
from oddsbones.notation.syntax.source import LineText, source_of
from oddsbones.notation.tree import Keep, kept_ranks

# Pieces of patterns. They match the plain form of a line, which is in lower case.
START = r"(?:^|(?<=[-+*/({,#])|(?<=\dx )|(?<=vs )) *"
AFTER = r"(?<=[\d%f!}])"
RELATION = r"(?:[<>]=?|[=≥≤])"
STOP = r"(?![^\W_])"
USUAL_SIDES = r"(?:100|20|12|10|8|6|4)"
DICE = r"(?<![a-z\d])(\d*)d(\d+|%|f)"
STEP = rf"(?:[kd][hl]?\d*|r[or]?{RELATION}?\d+|!!?[op]?(?:{RELATION}?\d+)?|m(?:in|ax)\d+)"
TERM = rf"{DICE}((?: ?{STEP}(?![a-z]{{3}})|{STEP}(?={STEP}))*+)"

LABELS = re.compile(
    r"(?<![\[d])\[(?!\[|/?roll\]|\d*d\d[^\]]*\] *$)[^\[\]]*\]|(?<!^\d)(?<!^\d\d)#.*|【.*"
)
KEEP = re.compile(r"([kd])([hl]?) ?(\d*)")
WORDS = re.compile(r" +(?!(?:vs|[kd][hl]|df|r[or]|cs)\b)[^\W\d_]{2}[^\d]*$|$")
GROUP = re.compile(r"\\(\d)")
MOST_REWRITES = 20


class SpellingMatch(NamedTuple):
    """A match, in a source whose labels are masked."""

    source: LineText
    match: re.Match[str]

    def typed(self, group: int | str) -> str:
        start, end = self.match.span(group)
        return self.source.typed[start:end]

    def put(self, text: str) -> str:
        """The line with this text in place of the match."""
        start, end = self.match.span()
        return self.source.typed[:start] + text + self.source.typed[end:]

    def expand(self, template: str) -> str:
        return GROUP.sub(lambda group: self.typed(int(group[1])), template)


# Returns the whole rewritten line, or None if the spelling does not apply to this match.
Writer: TypeAlias = Callable[[SpellingMatch], str | None]


class Spelling(NamedTuple):
    r"""`write` is a writer, or a template for the match in which \1 is a group as typed."""

    pattern: str
    write: str | Writer
    meaning: str = ""


def masked(text: str) -> LineText:
    """The source without the words in [tags] and after #, which no spelling may touch."""
    source = source_of(text)
    plain = LABELS.sub(
        lambda label: label[0][0] + "\0" * (len(label[0]) - 2) + "]"[: len(label[0]) - 1],
        source.plain,
    )
    return source._replace(plain=plain)


def rewritten(source: LineText, spelling: Spelling, start: int = 0) -> tuple[str, Span] | None:
    """The line with each match that ends after `start` rewritten, and the span of the first."""
    first, text = None, source.typed
    for _ in range(MOST_REWRITES):
        step = next(_rewrites(source, spelling, start), None)
        if step is None:
            break
        text, span = step
        first = first or span
        start = span[1] + len(text) - len(source.typed)
        source = masked(text)
    return (text.strip(), first) if first else None


def _rewrites(source: LineText, spelling: Spelling, start: int) -> Iterator[tuple[str, Span]]:
    for match in re.finditer(spelling.pattern, source.plain):
        if match.end() > start:
            found, write = SpellingMatch(source, match), spelling.write
            text = found.put(found.expand(write)) if isinstance(write, str) else write(found)
            if text is not None and text != source.typed:
                yield text, match.span()


def guesses(text: str, spellings: Iterable[Spelling], start: int = 0) -> Iterator[Fix]:
    source = masked(text)
    for spelling in spellings:
        if result := rewritten(source, spelling, start):
            yield Fix(result[0], spelling.meaning)


def without(found: SpellingMatch) -> tuple[LineText, int]:
    """The line without the match, and where that was. A space keeps two words from joining."""
    start, end = found.match.span()
    before, after = found.source.typed[:start].rstrip(), found.source.typed[end:]
    gap = " " if after[:1].isalnum() and before else ""
    return masked(before + gap + after), len(before)


def _has(term: re.Match[str], modifier: str) -> bool:
    """Whether the term does already what the modifier would, as 4d6kh3 does for dl1."""

    def kept(steps: str) -> range:
        keeps = [
            Keep(verb == "d", end == "h" or verb + end == "k", int(number or 1))
            for verb, end, number in KEEP.findall(steps)
        ]
        return kept_ranks(int(term[1] or 1), keeps)

    return modifier in term[3] or (bool(KEEP.search(term[3])) and kept(term[3]) == kept(modifier))


def onto_dice(modifier: str | Callable[[SpellingMatch], str]) -> Writer:
    """Take the match out, and add a modifier to the nearest dice term that can take it."""

    def write(found: SpellingMatch) -> str | None:
        text = found.expand(modifier) if isinstance(modifier, str) else modifier(found)
        source, at = without(found)
        terms = list(re.finditer(TERM, source.plain))
        terms = [term for term in terms if term.start() < at][::-1] or terms
        if text[0] in "kd":
            terms.sort(key=lambda term: term[1] in ("", "1"))
        if not terms:
            return None
        if _has(terms[0], text):
            return source.typed
        before, after = source.typed[: terms[0].end()], source.typed[terms[0].end() :]
        counts = text.endswith(("!", "o", "p")) and re.match(rf" *{RELATION}", after)
        return before + text + ("cs" + after.lstrip() if counts else after)

    return write


def with_extra_dice(extra: int, keep: str) -> Writer:
    """Take the match out. Add dice to the d20, or else the first term, and keep as many."""

    def write(found: SpellingMatch) -> str | None:
        source, _ = without(found)
        terms = sorted(re.finditer(TERM, source.plain), key=lambda term: term[2] != "20")
        if not terms or len(terms[0][1]) > 4:
            return None
        term, old = SpellingMatch(source, terms[0]), KEEP.search(terms[0][3])
        if old and (old[0].startswith(keep) and int(terms[0][1] or 1) > extra):
            return source.typed
        kept = 1 if term.match[2] == "20" else int((old[3] if old else term.match[1]) or 1)
        return term.put(f"{kept + extra}d{term.typed(2)}{KEEP.sub('', term.match[3])}{keep}{kept}")

    return write


def around_roll(template: str) -> Writer:
    """Take the match out, and put the roll before it in place of the @. Words stay as its label."""

    def write(found: SpellingMatch) -> str:
        source, at = without(found)
        at = next(WORDS.finditer(source.plain, 0, at)).start()
        text = found.expand(template)
        if text.startswith("(@)") and re.fullmatch(TERM, source.plain[:at].strip()):
            text = text.replace("(@)", "@")
        return text.replace("@", source.typed[:at].strip()) + source.typed[at:]

    return write
