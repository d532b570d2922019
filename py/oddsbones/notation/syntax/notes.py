"""What the parser notes about a line beside its tree: numbers, hints and dice terms."""

from typing import Any

from lark import Token, Tree

from oddsbones.notation.line import Numeral, Place, Term
from oddsbones.notation.syntax.source import Source
from oddsbones.notation.tree import Comparison

Syntax = Tree[Any]


class Notes:
    def __init__(self, source: Source, end: int) -> None:
        self.source = source
        self.end = end
        self.numbers: list[Numeral] = []
        self.hints: list[str] = []
        self.terms: list[Term] = []
        self.test: Comparison | None = None
        self.counts = 0

    def number(self, digits: Token | Syntax, role: str) -> int:
        """The value of a NUMBER or of a signed `integer`."""
        text = "".join(tokens_of(digits))
        self.numbers.append(Numeral(place_of(digits), int(text), role))
        return int(text)

    def comparison(self, parts: list[Any], default: str, role: str) -> Comparison:
        """The comparison that a rule's parts end with."""
        signs = [part for part in parts if isinstance(part, Token) and part.type == "RELATION"]
        relation = {"≥": ">=", "≤": "<="}.get(signs[0], str(signs[0])) if signs else default
        comparison = Comparison(relation, self.number(parts[-1], role))
        if relation in ("<", ">"):
            target = comparison.target
            self.hints.append(
                f"{relation}{target} means {comparison.words}. Roll20 would include {target}: "
                f"for that, write {relation}={target}."
            )
        return comparison

    def label_terms(self, first: int, tags: list[Token]) -> None:
        """Give the tags to every term from `first` on that has no label yet."""
        spans = map(place_of, tags)
        label = " ".join(self.source.typed[start + 1 : end - 1].strip() for start, end in spans)
        self.terms[first:] = [
            term if term.label else term._replace(label=label) for term in self.terms[first:]
        ]


def tokens_of(part: Token | Syntax | None) -> list[Token]:
    """The tokens of a modifier, a test or a number, none of which nests deeply."""
    if isinstance(part, Tree):
        return [token for child in part.children for token in tokens_of(child)]
    return [] if part is None else [part]


def place_of(part: Token | Syntax) -> Place:
    tokens = tokens_of(part)
    return tokens[0].start_pos or 0, tokens[-1].end_pos or 0
