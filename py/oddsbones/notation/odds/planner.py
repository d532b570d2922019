"""Plan the odds of a whole tree, then refuse the plan or carry it out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from oddsbones.dice.distribution import Distribution
from oddsbones.dice.work import Tick, silent, throttled
from oddsbones.notation.limits import DEFAULT_DEPTH, TooCostly, check_depth
from oddsbones.notation.odds.arithmetic import (
    absolute,
    added,
    divided,
    fair,
    multiplied,
    nearest,
    negated,
    rounded,
)
from oddsbones.notation.odds.braces import plan_choice, plan_pool
from oddsbones.notation.odds.plans import Plan, execute, require_affordable
from oddsbones.notation.odds.sizes import plan_sized
from oddsbones.notation.odds.terms import plan_term
from oddsbones.notation.parsed import ParsedLine
from oddsbones.notation.tree import (
    Apply,
    Braces,
    Chain,
    DiceTerm,
    Node,
    Rational,
    SizedTerm,
    branches,
    fold,
)

FUNCTION_PLANS: dict[str, Callable[[Plan], Plan]] = {
    "-": negated,
    "floor": lambda plan: rounded(plan, upward=False),
    "ceil": lambda plan: rounded(plan, upward=True),
    "round": nearest,
    "abs": absolute,
}


def line_odds(
    line: ParsedLine, depth: int = DEFAULT_DEPTH, progress: Tick | None = None
) -> Distribution:
    """The exact odds of the total. `progress` gets the fraction done, and may raise to cancel."""
    histogram = execute(_plan_line(line, depth), throttled(progress) if progress else silent)
    totals = (
        histogram.totals
        if isinstance(histogram.totals, range)
        else list(map(int, histogram.totals))
    )
    return Distribution(cast("Sequence[int]", totals), histogram.weights)


def estimate(line: ParsedLine, depth: int = DEFAULT_DEPTH) -> float:
    """Roughly the seconds that `line_odds` takes in Pyodide. It raises the same errors."""
    return _plan_line(line, depth).cost.seconds


def possible_values(tree: Node, seconds: float) -> tuple[Sequence[Rational] | None, float]:
    """Every value of a tree with no explosions, if `seconds` are enough, and the time spent."""
    try:
        plan = plan_tree(tree, 0)
    except TooCostly:
        return None, 0
    if plan.cost.seconds > seconds:
        return None, 0
    return execute(plan, silent).totals, plan.cost.seconds


def _plan_line(line: ParsedLine, depth: int) -> Plan:
    line.require_total()
    check_depth(depth)
    return plan_tree(
        line.tree if isinstance(line.tree, DiceTerm) else Apply("floor", line.tree), depth
    )


class _Task(NamedTuple):
    """A node, and whether its result is rounded down next."""

    node: Node
    floored: bool = False


def plan_tree(tree: Node, depth: int) -> Plan:
    def combine(task: _Task, parts: list[Plan]) -> Plan:
        plan = _plan_node(task, parts, depth)
        require_affordable(plan.cost)
        return plan

    root = _Task(tree)
    return combine(root, []) if isinstance(tree, DiceTerm) else fold(root, _subtasks, combine)


def _subtasks(task: _Task) -> list[_Task]:
    node = task.node
    if isinstance(node, Braces) and node.pooled:
        return []
    floored = isinstance(node, Apply) and node.function == "floor"
    return [_Task(branch, floored) for branch in branches(node)]


def _plan_node(task: _Task, parts: list[Plan], depth: int) -> Plan:
    match task.node:
        case DiceTerm() as dice:
            return plan_term(dice, depth)
        case int() as number:
            return fair(number, {})
        case Apply(function):
            return FUNCTION_PLANS[function](parts[0])
        case SizedTerm() as sized:
            return plan_sized(sized, parts, depth)
        case Chain(operators) if operators[0] in "+-":
            signed = zip("+" + operators, parts, strict=True)
            return added([plan if sign == "+" else negated(plan) for sign, plan in signed])
        case Chain(operators):
            plan = parts[0]
            for done, (operator, factor) in enumerate(zip(operators, parts[1:], strict=True), 1):
                floored = task.floored and done == len(operators)
                plan = (
                    multiplied(plan, factor) if operator == "*" else divided(plan, factor, floored)
                )
            return plan
        case Braces() as braces:
            return plan_pool(braces, depth) if braces.pooled else plan_choice(braces, parts)
