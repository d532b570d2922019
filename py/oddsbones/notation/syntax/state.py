"""What the parser collects besides the tree: numbers, dice terms and their spans."""

from typing import Any, NamedTuple

from lark import Token, Tree

from oddsbones.notation.parsed import LabelledTerm, Numeral, PoolSpan, Span, Summand
from oddsbones.notation.syntax.divisors import DivisorChecker
from oddsbones.notation.syntax.source import LineText
from oddsbones.notation.tree import Condition, Node

Syntax = Tree[Any]
PLAIN_RELATIONS = {"≥": ">=", "≤": "<=", "≠": "<>", "!=": "<>"}


class SpannedNode(NamedTuple):
    """A node with its span. If it is one typed number, `numeral` is that number's index."""

    node: Node
    span: Span
    first_term: int
    numeral: int | None = None
    summands: tuple[Summand, ...] = ()


class ParseState:
    def __init__(self, source: LineText, end: int, repeats: int) -> None:
        self.source = source
        self.end = end
        self.repeats = repeats
        self.divisors = DivisorChecker(source)
        self.numbers: list[Numeral] = []
        self.signs: dict[Span, int] = {}
        self.terms: list[LabelledTerm] = []
        self.pools: list[PoolSpan] = []
        self.test: Condition | None = None
        self.test_span: Span | None = None
        self.tested = False
        self.counts = 0
        self.first_thrown = 0
        self.average_thrown = 0.0

    def number(self, digits: Token | Syntax, role: str) -> int:
        """The value of a NUMBER or of a signed `integer`."""
        value = int(digits if isinstance(digits, Token) else "".join(tokens_of(digits)))
        self.numbers.append(Numeral(span_of(digits), value, role))
        return value

    def comparison(self, parts: list[Any], default: str, role: str) -> Condition:
        """The comparison that a rule's parts end with."""
        return Condition(relation_in(parts, default), self.number(parts[-1], role))

    def label_terms(self, first: int, tags: list[Token]) -> None:
        """Give the tags to every term from `first` on that has no label yet."""
        spans = map(span_of, tags)
        label = " ".join(self.source.typed[start + 1 : end - 1].strip() for start, end in spans)
        self.terms[first:] = [
            term if term.label else term._replace(label=label) for term in self.terms[first:]
        ]


def relation_in(parts: list[Any], default: str) -> str:
    signs = [part for part in parts if isinstance(part, Token) and part.type == "RELATION"]
    return PLAIN_RELATIONS.get(signs[0], str(signs[0])) if signs else default


def tokens_of(part: Token | Syntax | None) -> list[Token]:
    """The tokens of a modifier or a number, neither of which nests deeply."""
    if not isinstance(part, Tree):
        return [] if part is None else [part]
    tokens: list[Token] = []
    for child in part.children:
        if child is not None:
            tokens += tokens_of(child) if isinstance(child, Tree) else (child,)
    return tokens


def span_of(part: Token | Syntax) -> Span:
    if isinstance(part, Token):
        return part.start_pos or 0, part.end_pos or 0
    tokens = tokens_of(part)
    return tokens[0].start_pos or 0, tokens[-1].end_pos or 0
