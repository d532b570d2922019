"""How often the limit on explosions makes the odds differ from a real roll."""

from fractions import Fraction
from math import log2

from oddsbones.dice.work import silent
from oddsbones.notation.limits import DEFAULT_DEPTH, TooCostly, check_depth
from oddsbones.notation.odds.planner import plan_tree
from oddsbones.notation.odds.plans import execute
from oddsbones.notation.odds.sizes import weighted_terms
from oddsbones.notation.parsed import ParsedLine
from oddsbones.notation.single_die import passing, runs_of, weight_of
from oddsbones.notation.tree import Braces, DiceTerm, SizedTerm, SuccessCount, explodes, largest

# Reducing a fraction takes time that grows with the square of its length.
MAX_BITS = 500_000


def cut_chance(line: ParsedLine, depth: int = DEFAULT_DEPTH) -> Fraction:
    """The chance that some die has had `depth` extra rolls, and would explode again."""
    line.require_total()
    check_depth(depth)
    uncut, bits = Fraction(1), 0.0
    for node, *_ in line.layout.pools:
        if isinstance(node, Braces):
            continue
        if isinstance(node, SizedTerm) and not depth and any(map(explodes, node.sizes)):
            raise TooCostly("at depth 0, the limit on explosions changes the size of a term")
        cases = _cases(node, depth)
        for dice, _weight in cases:
            bits += dice.number * (depth + 1) * log2(weight_of(runs_of(dice))) / len(cases)
        if bits > MAX_BITS:
            raise TooCostly("the chance of reaching the explosion limit has too many digits")
        if cases:
            weighed = sum(weight * _uncut(dice, depth) for dice, weight in cases)
            uncut *= Fraction(weighed, sum(weight for _, weight in cases))
    return 1 - uncut


def _cases(term: DiceTerm | SizedTerm, depth: int) -> list[tuple[DiceTerm, int]]:
    """The weight of each size of the term. There are none if it cannot reach the depth limit."""
    explosion = largest(term).around_explosion()[1]
    if explosion is None or (explosion.once and depth):
        return []
    if isinstance(term, DiceTerm):
        return [(term, 1)]
    return weighted_terms(term, [plan_tree(size, depth) for size in term.sizes])


def _uncut(dice: DiceTerm, depth: int) -> Fraction:
    keeps, explosion, _ = dice.around_explosion()
    if explosion is None:
        return Fraction(1)
    runs = runs_of(dice)
    again = Fraction(weight_of(passing(runs, explosion.when)), weight_of(runs))
    if not keeps:
        return (1 - again ** (depth + 1)) ** dice.number
    # Only the dice that were kept can start a chain, so weigh each number of those.
    starters = dice._replace(steps=tuple(keeps), tally=SuccessCount(explosion.when))
    counts, weights = execute(plan_tree(starters, depth), silent)
    by_count, most = dict(zip(counts, weights, strict=True)), int(counts[-1])
    top, bottom = (1 - again**depth).as_integer_ratio()
    total, scale = by_count[most], 1
    for count in reversed(range(most)):
        scale *= bottom
        total = total * top + by_count.get(count, 0) * scale
    return Fraction(total, scale * sum(weights))
