"""A rule's text: its syntax tree, and errors that point into it."""

import ast
import re
import warnings
from typing import TypeAlias

from oddsbones.errors import InputError
from oddsbones.rules.limits import MAX_CHARACTERS, MAX_NESTING

Node: TypeAlias = ast.expr | ast.stmt | ast.arg | ast.keyword

# What a tablet's keyboard or a word processor puts in. Each is one character, so offsets hold.
TYPOGRAPHY = str.maketrans("“”„‘’−–×\u00a0\u202f\u3000\ufeff", '"""\'\'--*   \f')
# One level of nesting is worth this many links of a flat chain, such as a + b + c.
LINKS_PER_LEVEL = 3
TOO_DEEP = (
    f"This is nested more than {MAX_NESTING} levels deep, or is too long a chain. "
    "Work out a part of it first, and give that a name."
)
_PIECES = r"""(?sx) \#[^\r\n]* | \\\r?\n | (?P<text> [A-Za-z]{0,2} (?:
    '''(?:\\.|[^\\])*?''' | \"\"\"(?:\\.|[^\\])*?\"\"\"
    | '(?:\\.|[^\\'\r\n])*' | "(?:\\.|[^\\"\r\n])*" ) )
    | \w+ | \*\* | // | [^\s\w] | [\r\n]"""
_RUN_ON = re.compile(r"[0-9]\.?[A-Za-z]")
_MARGIN = re.compile(r"(?:[ \t]*(?:#[^\r\n]*)?[\r\n])*[ \t]+[^\s#]")
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_LINKS = {*"+-*/%@&|^~.<>", "**", "//", "not", "if", "lambda", "await", "yield", "for"}
_ANYDICE = r"""(?mx) ^[ \t]* (?:
    output[ \t]+(?!(?:if|in|and|or)\b)[\w\[{] | output[ \t]*\(.*\dd\d
    | function[ \t]*: | loop[ \t]+[A-Z_]+[ \t]+over\b | set[ \t]+" )"""
FROM_ANYDICE = (
    "This is an AnyDice program, and a rule is a Python function. The table “Coming from AnyDice” "
    "has its forms beside ours, in the editor and at docs/house-rules.md#coming-from-anydice."
)
SYNTAX_HINTS = {
    "expected ':'": "End the line with a colon, as in: if hits > 2:",
    "expected an indented block": "Start the lines that belong to the line above with four spaces.",
    "indent": "Line it up with the lines around it, using spaces.",
    "never closed": "Add the closing bracket.",
    "unmatched": "Remove this bracket, or add its opening one.",
    "unterminated": "Add the closing quotation mark.",
    "default": "Give every setting a default, as in dice=3.",
    "decimal literal": 'Write dice as roll(2, 6).total() or roll("2d6").',
    "'=='": "Write == to compare, and = only to give a name its value.",
    "": "Look for a missing bracket, comma, colon or quotation mark.",
}


def _tree(text: str) -> ast.Module:
    if "\\" not in text and not _RUN_ON.search(text):
        return ast.parse(text)
    # Python warns of odd escapes, and of a word run on to a number.
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


class Source:
    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise InputError("source must be the text of a rule.", field="source")
        self.text = text
        if len(text) > MAX_CHARACTERS:
            advice = f"A rule has at most {MAX_CHARACTERS:,} characters. Shorten it."
            raise self.error_at((MAX_CHARACTERS, len(text)), advice)

    def parse(self) -> list[ast.stmt]:
        plain = self.text.isascii() and "\0" not in self.text
        if not plain and (found := _UNREADABLE.search(self.text)):
            raise self.error_at(found.span(), "This character cannot be read. Delete it.")
        try:
            return self._parsed()
        except InputError:
            typed, self.text = self.text, self.text.translate(TYPOGRAPHY)
            if typed == self.text:
                raise
            return self._parsed()

    def _parsed(self) -> list[ast.stmt]:
        if len(self.text) > 400 or sum(map(self.text.count, "([{")) > MAX_NESTING:
            self._check_depth()
        # A rule that was pasted with a margin is read as the body of a block.
        margin = _MARGIN.match(self.text) is not None
        try:
            tree = _tree("if 1:\n" * margin + self.text)
        except SyntaxError as error:
            raise self._syntax_error(error, margin) from None
        except (RecursionError, MemoryError):
            raise self.error_at((0, len(self.text)), TOO_DEEP) from None
        if margin and isinstance(block := ast.increment_lineno(tree, -1).body[0], ast.If):
            return [*block.body, *block.orelse, *tree.body[1:]]
        return tree.body

    def _check_depth(self) -> None:
        """Refuse deep nesting first: Python's parser recurses, and a worker's stack is small."""
        links, branches = [0], 0
        for piece in re.finditer(_PIECES, self.text):
            word = piece[0]
            if word in _LINKS:
                links[-1] += 1
            elif word in ("(", "[", "{"):
                links[-1] += 1
                links.append(0)
            elif word in (")", "]", "}") and len(links) > 1:
                links.pop()
            elif (word == "," and len(links) > 1) or (word in "\r\n" and len(links) == 1):
                links[-1] = 0
            elif word in ("elif", "lambda"):
                branches += 1
            elif piece["text"] and re.match("(?i)r?[ft]", word):
                raise self.error_at(
                    piece.span(), 'A rule has no f-strings. Write ("name", number).'
                )
            else:
                continue
            if len(links) > MAX_NESTING + 1 or max(sum(links), branches) > 5 * MAX_NESTING:
                raise self.error_at(piece.span(), TOO_DEEP)

    def _syntax_error(self, error: SyntaxError, margin: bool) -> InputError:
        lines = self._lines()
        start, text = lines[min(max((error.lineno or 1) - margin, 1), len(lines)) - 1]
        first = max(min((error.offset or 1), len(text)) - 1, 0)
        last = (error.end_offset or 0) - 1 if error.end_lineno == error.lineno else len(text)
        if re.search(_ANYDICE, self.text):
            return self.error_at((start, start + len(text)), FROM_ANYDICE)
        if slip := re.match(r"(\s*)(else +if|elseif|elsif)\b", text):
            span = start + slip.end(1), start + slip.end()
            return self.error_at(span, f"Python has no “{slip[2]}”. Write elif.")
        hint = next(hint for cause, hint in SYNTAX_HINTS.items() if cause in error.msg)
        cause = re.split(r"[.;] | \(detected| on line", error.msg)[0].rstrip(".?")
        span = start + first, start + min(max(last, first + 1), len(text))
        return self.error_at(span, f"This cannot be read: {cause}. {hint}")

    def _lines(self) -> list[tuple[int, str]]:
        """Each line's start and text."""
        starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.text))]
        stops = [*starts[1:], len(self.text)]
        return [(a, self.text[a:b].rstrip("\r\n")) for a, b in zip(starts, stops, strict=True)]

    def span(self, node: Node) -> tuple[int, int]:
        """Its span of characters. Of a statement with a block, that is the first line."""
        lines = self._lines()

        def offset(line: int, column: int | None) -> int:
            start, text = lines[min(line, len(lines)) - 1]
            return start + len(text.encode()[:column].decode(errors="ignore"))

        start = offset(node.lineno, node.col_offset)
        if isinstance(node, ast.stmt) and hasattr(node, "body"):
            return start, offset(node.lineno, None)
        return start, offset(node.end_lineno or node.lineno, node.end_col_offset)

    def quote(self, node: Node) -> str:
        """Its text, for use in advice."""
        text = " ".join(self.text[slice(*self.span(node))].split())
        return text if len(text) <= 40 else "…"

    def error(self, node: Node, advice: str) -> InputError:
        return self.error_at(self.span(node), advice)

    def error_at(self, span: tuple[int, int], advice: str) -> InputError:
        line = 1 + len(re.findall(r"\r\n?|\n", self.text[: span[0]]))
        return InputError(f"Line {line}: {advice}", field="source", place=span)
