"""A spelling is a pattern and what to write in its place. This is how one is applied."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from oddsbones.errors import Fix
from oddsbones.notation.line import Place
from oddsbones.notation.syntax.source import Source, source_of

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
GROUP = re.compile(r"\\(\d)")
MOST_REWRITES = 20


class Found(NamedTuple):
    """A match, in a source whose labels are blotted out."""

    source: Source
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


# Gives the whole line anew, or None if the match is not what it seemed.
Writer: TypeAlias = Callable[[Found], str | None]


class Spelling(NamedTuple):
    r"""`write` is a writer, or a template for the match in which \1 is a group as typed."""

    pattern: str
    write: str | Writer
    meaning: str = ""


def blotted(text: str) -> Source:
    """The source without the words in [tags] and after #, which no spelling may touch."""
    source = source_of(text)
    plain = LABELS.sub(
        lambda label: label[0][0] + "\0" * (len(label[0]) - 2) + "]"[: len(label[0]) - 1],
        source.plain,
    )
    return source._replace(plain=plain)


def rewritten(source: Source, spelling: Spelling, start: int = 0) -> tuple[str, Place] | None:
    """The line with each match that ends after `start` rewritten, and the place of the first."""
    first, text = None, source.typed
    for _ in range(MOST_REWRITES):
        step = next(_rewrites(source, spelling, start), None)
        if step is None:
            break
        text, place = step
        first = first or place
        start = place[1] + len(text) - len(source.typed)
        source = blotted(text)
    return (text.strip(), first) if first else None


def _rewrites(source: Source, spelling: Spelling, start: int) -> Iterator[tuple[str, Place]]:
    for match in re.finditer(spelling.pattern, source.plain):
        if match.end() > start:
            found, write = Found(source, match), spelling.write
            text = found.put(found.expand(write)) if isinstance(write, str) else write(found)
            if text is not None and text != source.typed:
                yield text, match.span()


def guesses(text: str, spellings: Iterable[Spelling], start: int = 0) -> Iterator[Fix]:
    source = blotted(text)
    for spelling in spellings:
        if result := rewritten(source, spelling, start):
            yield Fix(result[0], spelling.meaning)


def without(found: Found) -> tuple[Source, int]:
    """The line without the match, and where that was. Neighbours stay apart."""
    start, end = found.match.span()
    before, after = found.source.typed[:start].rstrip(), found.source.typed[end:]
    gap = " " if after[:1].isalnum() and before else ""
    return blotted(before + gap + after), len(before)


def onto_dice(modifier: str | Callable[[Found], str]) -> Writer:
    """Take the match out, and put a modifier on the dice that it speaks of."""

    def write(found: Found) -> str | None:
        text = found.expand(modifier) if isinstance(modifier, str) else modifier(found)
        source, at = without(found)
        terms = list(re.finditer(TERM, source.plain))
        terms = [term for term in terms if term.start() < at][::-1] or terms
        if text[0] in "kd":
            terms.sort(key=lambda term: term[1] in ("", "1"))
        if not terms:
            return None
        before, after = source.typed[: terms[0].end()], source.typed[terms[0].end() :]
        counts = text.endswith(("!", "o", "p")) and re.match(rf" *{RELATION}", after)
        return before + text + ("cs" + after.lstrip() if counts else after)

    return write


def with_extra_dice(extra: int, keep: str) -> Writer:
    """Take the match out. Add dice to the d20, or else the first term, and keep no more."""

    def write(found: Found) -> str | None:
        source, _ = without(found)
        terms = sorted(re.finditer(TERM, source.plain), key=lambda term: term[2] != "20")
        if not terms or len(terms[0][1]) > 4 or "k" in terms[0][3]:
            return None
        term = Found(source, terms[0])
        kept = 1 if term.match[2] == "20" else int(term.match[1] or 1)
        return term.put(f"{kept + extra}d{term.typed(2)}{term.typed(3)}{keep}{kept}")

    return write


def as_test(template: str) -> Writer:
    """Take the match out, and test the total. Words that are left become the label."""

    def write(found: Found) -> str:
        source, at = without(found)
        words = re.search(r" +[^\W\d_]{3}[^\d]*$", source.plain[:at])
        at = words.start() if words else at
        return f"{source.typed[:at]} vs {found.expand(template)}{source.typed[at:]}"

    return write


def around_roll(template: str) -> Writer:
    """Take the match out, and put all that stood before it in place of the template's @."""

    def write(found: Found) -> str:
        source, at = without(found)
        return found.expand(template).replace("@", source.typed[:at].strip()) + source.typed[at:]

    return write
