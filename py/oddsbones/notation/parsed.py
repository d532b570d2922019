"""A line of notation, as the parser understood it."""

from collections import Counter
from typing import NamedTuple, TypeAlias

from oddsbones.errors import Fix, InputError
from oddsbones.notation.describing import describe_command, describe_roll
from oddsbones.notation.tree import (
    Braces,
    Condition,
    DiceTerm,
    Explode,
    Keep,
    Node,
    Reroll,
    SizedTerm,
    branches,
    thrown_as,
)

Span: TypeAlias = tuple[int, int]
Test: TypeAlias = Condition


class Numeral(NamedTuple):
    """A number of the line. Its span is empty where a 1 was left out, as in `d20` or `kh`.

    A modifier's value has the sign of the operator before it. In `ParsedLine.numbers`, a repeated
    role gets a suffix such as "(2)", so that each role identifies one number.
    """

    span: Span
    value: int
    role: str

    @property
    def place(self) -> Span:
        """The name that earlier releases gave `span`."""
        return self.span


class LabelledTerm(NamedTuple):
    """A dice term with its plain spelling and its [label]. If `sized`, `dice` is its largest."""

    dice: DiceTerm
    text: str
    label: str
    sized: bool = False


class Modifier(NamedTuple):
    """A modifier as typed. `kind` is its rule in the grammar."""

    kind: str
    span: Span
    value: Keep | Reroll | Explode | Condition | int | None = None


class PoolSpan(NamedTuple):
    """A dice term or braces, with its modifiers. `head` is the span of the part before them."""

    node: DiceTerm | SizedTerm | Braces
    head: Span
    modifiers: tuple[Modifier, ...]

    @property
    def span(self) -> Span:
        return self.head[0], (self.modifiers[-1].span if self.modifiers else self.head)[1]


class Summand(NamedTuple):
    """An operand of the outermost sum. `start` is at its operator, if it has one."""

    sign: str
    node: Node
    start: int
    span: Span


class Layout(NamedTuple):
    """Where the parts of the tree were typed. `roll` leaves out repeats, test and label."""

    roll: Span
    test: Span | None
    summands: tuple[Summand, ...]
    pools: tuple[PoolSpan, ...]
    numerals: tuple[Numeral, ...]
    # From the span of each modifier to that of the + or − before it.
    signs: tuple[tuple[Span, int], ...]


class Doubt(NamedTuple):
    """Why a valid line may not be what was meant. The likeliest fix comes first."""

    text: str
    fixes: tuple[Fix, ...]
    span: Span

    @property
    def place(self) -> Span:
        """The name that earlier releases gave `span`."""
        return self.span


class ParsedLine(NamedTuple):
    """`terms` are in the order thrown. Spans and `end` index `text`.

    `text` is as typed, unless it was in another tool's spelling. In an `opposed` test, the tree
    is the difference between the two sides and the test compares it with 0.
    """

    text: str
    end: int
    label: str
    tree: Node
    test: Test | None
    command: tuple[str, dict[str, int]] | None
    terms: tuple[LabelledTerm, ...]
    layout: Layout
    repeats: int = 1
    opposed: bool = False

    @property
    def sides(self) -> tuple[Node, ...]:
        """The roll and, in an opposed test, the roll that it is set against."""
        if not self.opposed:
            return (self.tree,)
        return tuple(branches(floored)[0] for floored in branches(self.tree))

    @property
    def meaning(self) -> object:
        """Equal for two spellings of one roll."""
        return self.tree, self.test, self.repeats, self.opposed, str(self.command)

    @property
    def words(self) -> str:
        """The line in plain words."""
        if self.command:
            return describe_command(*self.command)
        return describe_roll(self.sides, self.test, self.repeats)

    @property
    def reading(self) -> str:
        return self.words

    @property
    def numbers(self) -> tuple[Numeral, ...]:
        """From left to right."""
        seen: Counter[str] = Counter()
        named = []
        for numeral in sorted(self.layout.numerals, key=lambda numeral: numeral.span):
            role = numeral.role
            seen[role] += 1
            named.append(
                numeral._replace(role=f"{role} ({seen[role]})") if seen[role] > 1 else numeral
            )
        return tuple(named)

    @property
    def dice(self) -> tuple[tuple[int, range], ...]:
        """The count and faces of each term whose size is known, as first thrown."""
        known = tuple(
            (term.dice.number, thrown_as(term.dice.faces)) for term in self.terms if not term.sized
        )
        return known * self.repeats

    def require_total(self) -> None:
        """Refuse a command, which opens a game's check and has no total of its own."""
        if self.command:
            check, settings = self.command
            listed = ", ".join(f"{name}={value}" for name, value in settings.items())
            raise InputError(
                f"This is a Nechronica command: use the check {check} with {listed}.",
                place=(0, self.end),
            )
