"""The syntax tree. It holds meaning only, so two spellings of a roll give equal trees."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias, TypeVar

Rational: TypeAlias = int | Fraction
Branch = TypeVar("Branch")
Result = TypeVar("Result")

OPERATORS: dict[str, Callable[[Any, Any], Rational]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[[Any], Rational]] = {"-": operator.neg, "floor": floor, "ceil": ceil}
RELATIONS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    ">=": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    ">": (operator.gt, "more than"),
    "<": (operator.lt, "less than"),
    "=": (operator.eq, "exactly"),
}


class Comparison(NamedTuple):
    relation: str
    target: int

    def passes(self, total: Rational) -> bool:
        return RELATIONS[self.relation][0](total, self.target)

    @property
    def words(self) -> str:
        return f"{RELATIONS[self.relation][1]} {self.target}".replace("-", "−")

    def split(self, values: range) -> tuple[range, range, range]:
        """The values below those that pass, those that pass, and those above."""
        start = values.start if "<" in self.relation else self.target + (self.relation == ">")
        stop = values.stop if ">" in self.relation else self.target + (self.relation != "<")
        start = min(max(start, values.start), values.stop)
        stop = min(max(stop, start), values.stop)
        return range(values.start, start), range(start, stop), range(stop, values.stop)


class Reroll(NamedTuple):
    when: Comparison
    once: bool


class Explode(NamedTuple):
    when: Comparison
    compound: bool


class Keep(NamedTuple):
    """Keep, or with `drop` discard, the `number` highest or lowest."""

    drop: bool
    highest: bool
    number: int


class Tally(NamedTuple):
    """Count the values that match `hit`, less those that match `miss`."""

    hit: Comparison
    miss: Comparison | None = None

    def score(self, value: Rational) -> int:
        return self.hit.passes(value) - (self.miss is not None and self.miss.passes(value))


class Dice(NamedTuple):
    """A dice term. Its fields apply in order; `steps` holds at most one explosion."""

    number: int
    faces: range
    reroll: Reroll | None = None
    least: int | None = None
    most: int | None = None
    steps: tuple[Explode | Keep, ...] = ()
    tally: Tally | None = None

    def bound(self, face: int) -> int:
        raised = face if self.least is None else max(face, self.least)
        return raised if self.most is None else min(raised, self.most)

    def around_explosion(self) -> tuple[list[Keep], Explode | None, list[Keep]]:
        """The keeps before the explosion, the explosion, and the keeps after it."""
        before: list[Keep] = []
        after: list[Keep] = []
        explosion = None
        for step in self.steps:
            if isinstance(step, Explode):
                explosion = step
            else:
                (after if explosion else before).append(step)
        return before, explosion, after


class Chain(NamedTuple):
    """Operators of one precedence, left to right. It is flat so that long sums stay shallow."""

    operators: str
    operands: tuple["Node", ...]


class Apply(NamedTuple):
    function: str
    operand: "Node"


class Braces(NamedTuple):
    """Keep or count among the members' totals or, if `pooled`, among their single dice."""

    members: tuple["Node", ...]
    pooled: bool
    keeps: tuple[Keep, ...]
    tally: Tally | None


Node: TypeAlias = int | Dice | Chain | Apply | Braces


def kept_ranks(size: int, keeps: Iterable[Keep]) -> range:
    """Which of `size` values, in ascending order, survive the keeps."""
    ranks = range(size)
    for drop, highest, number in keeps:
        kept = max(len(ranks) - number, 0) if drop else min(number, len(ranks))
        ranks = ranks[len(ranks) - kept :] if highest != drop else ranks[:kept]
    return ranks


def branches(node: Node) -> Sequence[Node]:
    if isinstance(node, Chain):
        return node.operands
    if isinstance(node, Braces):
        return node.members
    return (node.operand,) if isinstance(node, Apply) else ()


def fold(
    root: Branch,
    children: Callable[[Branch], Sequence[Branch]],
    combine: Callable[[Branch, list[Result]], Result],
) -> Result:
    """Combine a tree from its leaves up, left to right, without recursion."""
    pending, order = [root], []
    while pending:
        node = pending.pop()
        below = children(node)
        order.append((node, len(below)))
        pending += below
    results: list[Result] = []
    for node, arity in reversed(order):
        start = len(results) - arity
        results[start:] = [combine(node, results[start:])]
    return results[0]
