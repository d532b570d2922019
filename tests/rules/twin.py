"""The brute-force twin: Python itself runs the rule, once for every way that the dice can fall.

It shares no code with the engine.
"""

import ast
import math
from collections import Counter
from fractions import Fraction
from itertools import product


class Throw:
    def __init__(self, faces):
        self.faces = faces

    def __add__(self, other):
        return type(self)(self.faces + other.faces)

    def total(self):
        return sum(self.faces)

    def count(self, *wanted):
        words = [w for f in self.faces for w in ((f.split() or [""]) if type(f) is str else [f])]
        return len([word for word in words if word in wanted])

    def at_least(self, face):
        return len([shown for shown in self.faces if shown >= face])

    def at_most(self, face):
        return len([shown for shown in self.faces if shown <= face])

    def highest(self, n=1):
        return sum(self.sorted()[::-1][:n])

    def lowest(self, n=1):
        return sum(self.sorted()[:n])

    def largest_set(self):
        return max(map(self.faces.count, self.faces), default=0)

    def longest_run(self):
        runs = [range(f, f + n) for f in self.faces for n in range(1, len(self.faces) + 1)]
        return max([len(run) for run in runs if set(run) <= set(self.faces)], default=0)

    def sorted(self):
        return tuple(sorted(self.faces))


class ListingThrow(Throw):
    def sorted(self):
        return sorted(self.faces)


class Exact(ast.NodeTransformer):
    """Fractions in place of floats."""

    def visit_Constant(self, node):
        exact = (
            ast.parse(f"Fraction('{node.value}')").body[0].value
            if type(node.value) is float
            else None
        )
        return exact or node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            node.left = ast.Call(ast.Name("Fraction", ast.Load()), [node.left], [])
        return node


class NeedError(Exception):
    pass


class TooManyPathsError(Exception):
    pass


def outcome(value):
    if type(value) is bool:
        return "success" if value else "failure", 0
    if type(value) is int or (type(value) is Fraction and value.denominator == 1):
        return "total", value
    return (value, 0) if type(value) is str else (outcome(value[0])[0], value[1])


def paths(source, settings, most=100_000, throw=Throw):
    """Each list of throws with its chance and its outcome, which is None if the rule fails.

    To Python a list is no tuple, so the kind of `throw` says which of them `sorted()` gives.
    """

    def roll(count, sides, name=""):
        faces = range(1, sides + 1) if type(sides) is int else sides
        if count and not left:
            raise NeedError(count, len(faces))
        return throw([faces[place - 1] for place in left.pop(0)] if count else [])

    def deal(count, cards, name=""):
        deck = [*range(1, cards + 1)] if type(cards) is int else [*cards]
        deck = [*Counter(cards).elements()] if type(cards) is dict else deck
        return throw([deck.pop(roll(1, len(deck)).total() - 1) for _ in range(count)])

    names = {"roll": roll, "deal": deal, "Counter": Counter, "Fraction": Fraction}
    names |= {"floor": math.floor, "ceil": math.ceil}
    exec(
        compile(ast.fix_missing_locations(Exact().visit(ast.parse(source))), "rule", "exec"), names
    )
    rule = [*names.values()][-1]
    found, waiting = [], [([], Fraction(1))]
    while waiting:
        throws, chance = waiting.pop()
        left = list(throws)
        try:
            found.append((throws, chance, outcome(rule(**settings))))
        except NeedError as need:
            count, sides = need.args
            if len(found) + len(waiting) + sides**count > most:
                raise TooManyPathsError from None
            falls = product(range(1, sides + 1), repeat=count)
            waiting += [([*throws, fall], chance / sides**count) for fall in falls]
        except (ArithmeticError, LookupError, NameError, ValueError, RuntimeError):
            found.append((throws, chance, None))
    return found


def odds_of(found):
    odds, whole = Counter(), sum(chance for _, chance, _ in found)
    for _, chance, result in found:
        odds[result] += chance / whole
    return dict(odds)


def chances(odds):
    return {result: Fraction(weight, odds.total) for result, weight in odds.weights.items()}
