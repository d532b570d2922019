"""The text as typed beside its plain form, and refusals that point into it."""

import unicodedata
from typing import NamedTuple

from oddsbones.errors import Fix, InputError
from oddsbones.notation.parsed import Span

AS_LABEL = "Treat the rest as a label"
# The start of the caption of every fix that deletes some of the text.
LEAVE_OUT = "Leave out “"
LOOKALIKES = {
    **dict.fromkeys("−–—‐‑‒―ーｰ➖", "-"),
    **dict.fromkeys("×✕✖⋅∗·", "*"),
    **dict.fromkeys("÷∕⁄➗", "/"),
    **dict.fromkeys("≧⩾", "≥"),
    **dict.fromkeys("≦⩽", "≤"),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", " "),
    "➕": "+",
}


class LineText(NamedTuple):
    """`plain` has one character for each of `typed`, so a span holds in both."""

    typed: str
    plain: str

    def refusal(self, cause: str, span: Span, *fixes: Fix) -> InputError:
        start = span[0]
        where = f"character {start + 1}" if self.typed[start:].strip() else "the end"
        return InputError(f"{cause} (at {where}).", place=span, fixes=fixes)

    def missing_operator(self, gap: int, span: Span) -> InputError:
        """Nothing joins what ends at `gap` to what is at `span`."""
        start = span[0]
        return self.refusal(
            f"An operator is missing before {self.quote(span)}",
            span,
            self.fix((gap, start), "+", "Add it"),
            self.fix((gap, start), "*", "Multiply by it"),
            self.fix((gap, start), " vs ", "Test the total against it"),
            self.label_from(start),
        )

    def fix(self, span: Span, replacement: str, meaning: str) -> Fix:
        """The whole line with one span replaced."""
        start, end = span
        before = self.typed[:start].rstrip() if replacement.startswith(" ") else self.typed[:start]
        return Fix((before + replacement + self.typed[end:]).strip(), meaning)

    def leave_out(self, span: Span) -> Fix:
        """The line without this span. A space stays where two numbers would join."""
        start, end = span
        joins = self.plain[start - 1 : start].isdigit() and self.plain[end : end + 1].isdigit()
        opens = self.plain[start - 1 : start] == " " and self.plain[end : end + 1] in " "
        return self.fix((start - opens, end), " " if joins else "", f"Leave out {self.quote(span)}")

    def label_from(self, start: int) -> Fix:
        return self.fix((start, start), " # ", AS_LABEL)

    def label_from_word(self, start: int) -> Fix:
        """The first letters of a word may have passed for modifiers, as in "1d20kill"."""
        return self.label_from(len(self.plain[:start].rstrip("abcdefghijklmnopqrstuvwxyz-'")))

    def quote(self, span: Span) -> str:
        text = self.typed[span[0] : span[1]].strip()
        shown = "".join(char if char.isprintable() else f"U+{ord(char):04X}" for char in text[:30])
        return f"“{shown}{'…' if len(text) > 30 else ''}”"


def source_of(text: str) -> LineText:
    if text.isascii() and text.isprintable():
        return LineText(text, text.lower())
    return LineText(text, "".join(map(_plain, text)))


def _plain(char: str) -> str:
    if char.isspace():
        return " "
    folded = unicodedata.normalize("NFKC", char)
    # A superscript must not become a digit: d6² is not d62.
    if len(folded) != 1 or unicodedata.category(char) == "No":
        return char
    return LOOKALIKES.get(folded) or (folded.lower() if folded.isascii() else folded)
