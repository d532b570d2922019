"""The syntax tree. It holds meaning only, so two spellings of a roll give equal trees."""

import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Any, NamedTuple, TypeAlias, TypeVar

Rational: TypeAlias = int | Fraction
# Ascending. A tuple holds the faces of a custom die, and may repeat them.
Faces: TypeAlias = range | tuple[int, ...]
Branch = TypeVar("Branch")
Result = TypeVar("Result")

OPERATORS: dict[str, Callable[[Any, Any], Rational]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[[Any], Rational]] = {
    "-": operator.neg,
    "floor": floor,
    "ceil": ceil,
    "round": lambda value: (2 * value + 1) // 2,
    "abs": abs,
}
RELATIONS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    ">=": (operator.ge, "at least"),
    "<=": (operator.le, "at most"),
    ">": (operator.gt, "more than"),
    "<": (operator.lt, "less than"),
    "=": (operator.eq, "exactly"),
    "<>": (operator.ne, "anything but"),
}


class Condition(NamedTuple):
    relation: str
    target: int

    def passes(self, total: Rational) -> bool:
        return RELATIONS[self.relation][0](total, self.target)

    @property
    def words(self) -> str:
        return f"{RELATIONS[self.relation][1]} {self.target}".replace("-", "−")

    def divide(self, values: range) -> tuple[list[range], list[range]]:
        """The stretches of values that pass, and those that fail."""
        if self.relation == "<>":
            return Condition("=", self.target).divide(values)[::-1]
        below, inside, above = self.split(values)
        return [inside], [below, above]

    def split(self, values: range) -> tuple[range, range, range]:
        """The values below those that pass, those that pass, and those above. Not for `<>`."""
        start = values.start if "<" in self.relation else self.target + (self.relation == ">")
        stop = values.stop if ">" in self.relation else self.target + (self.relation != "<")
        start = min(max(start, values.start), values.stop)
        stop = min(max(stop, start), values.stop)
        return range(values.start, start), range(start, stop), range(stop, values.stop)


class Reroll(NamedTuple):
    when: Condition
    once: bool


class Explode(NamedTuple):
    """`penalty` comes off each extra roll, after the roll has had its chance to explode."""

    when: Condition
    compound: bool
    once: bool = False
    penalty: int = 0


class Keep(NamedTuple):
    """Keep, or with `drop` discard, the `number` highest or lowest."""

    drop: bool
    highest: bool
    number: int


class SuccessCount(NamedTuple):
    """Count the values that match `hit`, less those that match `miss`."""

    hit: Condition
    miss: Condition | None = None

    def score(self, value: Rational) -> int:
        return self.hit.passes(value) - (self.miss is not None and self.miss.passes(value))


class DiceTerm(NamedTuple):
    """A dice term. Its fields apply in order; `steps` holds at most one explosion."""

    number: int
    faces: Faces
    reroll: Reroll | None = None
    least: int | None = None
    most: int | None = None
    steps: tuple[Explode | Keep, ...] = ()
    tally: SuccessCount | None = None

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

    def extra_rolls(self, depth: int) -> int:
        """The most extra rolls that one die can get, when the limit is `depth`."""
        once = any(isinstance(step, Explode) and step.once for step in self.steps)
        return min(depth, 1) if once else depth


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
    tally: SuccessCount | None


class SizedTerm(NamedTuple):
    """A dice term whose number, and perhaps whose sides, are rolled first and rounded down.

    `dice` is the term at its largest. With `on_top`, it explodes on whichever face is its top.
    If it is `counted`, its second size is the target of its count instead of its sides.
    """

    sizes: tuple["Node", ...]
    dice: DiceTerm
    on_top: bool
    counted: bool = False


Node: TypeAlias = int | DiceTerm | SizedTerm | Chain | Apply | Braces
Unsized = TypeVar("Unsized", bound=Node)


def largest(node: SizedTerm | Unsized) -> DiceTerm | Unsized:
    """A term of rolled size at its largest, and anything else as it is."""
    return node.dice if isinstance(node, SizedTerm) else node


def thrown_as(faces: Faces) -> range:
    """A die with custom faces is thrown as an ordinary one, whose number picks the face."""
    return faces if isinstance(faces, range) else range(1, len(faces) + 1)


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
    if isinstance(node, SizedTerm):
        return node.sizes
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


def explodes(tree: Node, endlessly: bool = False) -> bool:
    """Whether any die explodes or, with `endlessly`, can do so more than once."""

    def combine(node: Node, parts: list[bool]) -> bool:
        dice = largest(node)
        explosion = dice.around_explosion()[1] if isinstance(dice, DiceTerm) else None
        return any(parts) or (explosion is not None and not (endlessly and explosion.once))

    return fold(tree, branches, combine)
