"""How often the limit on explosions makes the odds differ from a real roll."""

from fractions import Fraction
from math import log2

from oddsbones.dice.work import silent
from oddsbones.notation.limits import DEFAULT_DEPTH, TooCostly, check_depth
from oddsbones.notation.line import Line
from oddsbones.notation.odds.planner import plan_tree
from oddsbones.notation.odds.plans import carry_out
from oddsbones.notation.single_die import passing, runs_of, weight_of
from oddsbones.notation.tree import Dice, Explode, Keep, Tally

# Reducing a fraction takes time that grows with the square of its length.
MAX_BITS = 500_000


def cut_chance(line: Line, depth: int = DEFAULT_DEPTH) -> Fraction:
    """The chance that some die has had `depth` extra rolls, and would explode again."""
    line.require_total()
    check_depth(depth)
    uncut, bits = Fraction(1), 0.0
    for term in line.terms:
        before, explosion, _ = term.dice.around_explosion()
        if explosion:
            bits += term.dice.number * (depth + 1) * log2(weight_of(runs_of(term.dice)))
            if bits > MAX_BITS:
                raise TooCostly("the chance of reaching the explosion limit has too many digits")
            uncut *= _uncut(term.dice, before, explosion, depth)
    return 1 - uncut


def _uncut(dice: Dice, keeps: list[Keep], explosion: Explode, depth: int) -> Fraction:
    runs = runs_of(dice)
    explodes = Fraction(weight_of(passing(runs, explosion.when)), weight_of(runs))
    if not keeps:
        return (1 - explodes ** (depth + 1)) ** dice.number
    # Only the dice that were kept can start a chain, so weigh each number of those.
    starters = dice._replace(steps=tuple(keeps), tally=Tally(explosion.when))
    counts, weights = carry_out(plan_tree(starters, depth), silent)
    by_count, most = dict(zip(counts, weights, strict=True)), int(counts[-1])
    top, bottom = (1 - explodes**depth).as_integer_ratio()
    total, scale = by_count[most], 1
    for count in reversed(range(most)):
        scale *= bottom
        total = total * top + by_count.get(count, 0) * scale
    return Fraction(total, scale * sum(weights))
