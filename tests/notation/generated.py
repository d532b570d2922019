"""Generated lines. Each comes with its odds by Icepool, worked out without our syntax tree."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from icepool import Die, Pool

RELATIONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": Fraction}
FACES = {
    "3": [1, 2, 3],
    "4": [1, 2, 3, 4],
    "2": [1, 2],
    "F": [-1, 0, 1],
    "{2,0,-3,0}": [-3, 0, 0, 2],
    "{1,900}": [1, 900],
    "(1+2)": [1, 2, 3],
}
FUNCTIONS = {
    "": Fraction,
    "-": operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: math.floor(value + Fraction(1, 2)),
    "abs": abs,
}
KEEPS = {
    "kh": lambda hand, number: hand[::-1][:number][::-1],
    "kl": lambda hand, number: hand[:number],
    "dh": lambda hand, number: hand[::-1][number:][::-1],
    "dl": lambda hand, number: hand[number:],
}


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


class Sample(NamedTuple):
    """Notation, and a function from the depth to an Icepool die."""

    text: str
    die: Callable


def merged(one, other):
    return Die([one]).map(
        lambda a: Die([other]).map(lambda b: tuple(sorted(a + b)), star=False), star=False
    )


@st.composite
def comparisons(draw, values):
    """A comparison that some of the values pass, and some fail."""
    options = [
        (f"{sign}{target}", lambda value, test=test, target=target: test(value, target))
        for sign, test in RELATIONS.items()
        for target in values
        if len({test(value, target) for value in values}) == 2
    ]
    return draw(st.sampled_from(options))


@st.composite
def keeps(draw, least=0):
    steps = st.tuples(st.sampled_from(sorted(KEEPS)), st.sampled_from([1, 2, 1, 2, 3, 0]))
    chosen = draw(st.lists(steps, min_size=least, max_size=2))

    def keep(hand):
        return reduce(lambda left, step: KEEPS[step[0]](left, step[1]), chosen, hand)

    return "".join(f"{word}{number}" for word, number in chosen), keep


@st.composite
def tallies(draw, values):
    """How a hand becomes a total."""
    if len(values) < 2 or draw(st.integers(0, 2)) < 2:
        return "", sum
    text, hit = draw(comparisons(values))
    if draw(st.booleans()):
        return f"cs{text}", lambda hand: sum(map(hit, hand))
    other, miss = draw(comparisons(values))
    return f"cs{text}f{other}", lambda hand: sum(map(hit, hand)) - sum(map(miss, hand))


@st.composite
def hands(draw, most, endless):
    """A term without a count, whose die has sorted hands as outcomes, and one roll's values."""
    number, sides = draw(st.sampled_from([*range(most, -1, -1)])), draw(st.sampled_from([*FACES]))
    die = Die(FACES[sides])
    text = f"{number}d{sides}"
    if reroll := draw(st.sampled_from(["", "", "ro", "rr" if endless else ""])):
        when, matches = draw(comparisons(list(die)))
        die = die.reroll(
            [face for face in die if matches(face)], depth=1 if reroll == "ro" else "inf"
        )
        text += reroll + when
    if bound := draw(st.sampled_from(["", "", "", "min", "max"])):
        limit = draw(st.sampled_from(list(die)))
        die = die.clip(limit, None) if bound == "min" else die.clip(None, limit)
        text += f"{bound}{limit}"
    before, keep_before = draw(keeps()) if draw(st.booleans()) else ("", tuple)
    first = Pool([die] * number).expand() if number else Die([()])
    first = first.map(keep_before, star=False)
    mark = (
        draw(st.sampled_from(["", "", "!", "!!", "!o", "!p", "!!o", "!!p"])) if len(die) > 1 else ""
    )
    if not mark:
        return Sample(text + before, lambda _: first), list(die)
    when, explodes = draw(comparisons(list(die)))
    after, keep_after = draw(keeps())

    def grown(face, depth, less=0):
        if not depth or not explodes(face):
            return Die([(face - less,)])
        extras = die.map(lambda extra: grown(extra, depth - 1, int("p" in mark)))
        if "!!" in mark:
            return extras.map(lambda extra: (face - less + extra[0],), star=False)
        return merged((face - less,), extras)

    def exploded(depth):
        depth = min(depth, 1) if "o" in mark else depth

        def explode(hand):
            return reduce(merged, [grown(value, depth) for value in hand], Die([()]))

        return first.map(explode, star=False).map(keep_after, star=False)

    return Sample(text + before + mark + when + after, exploded), list(die)


@st.composite
def terms(draw, most, endless):
    hand, values = draw(hands(most, endless))
    count, total = draw(tallies(values))
    return Sample(hand.text + count, lambda depth: hand.die(depth).map(total, star=False))


@st.composite
def braces(draw, separator, members, values):
    (kept, keep), (count, total) = draw(keeps(least=1)), draw(tallies(values))

    def die(depth):
        pool = reduce(merged, [member.die(depth) for member in members])
        return pool.map(lambda hand: total(keep(hand)), star=False)

    return Sample("{" + separator.join(member.text for member in members) + "}" + kept + count, die)


@st.composite
def pools(draw, most, endless):
    members = draw(st.lists(hands(most, endless), min_size=2, max_size=3))
    return draw(braces("+", [member for member, _ in members], members[0][1]))


@st.composite
def choices(draw, operands):
    members = draw(st.lists(operands, min_size=2, max_size=3))
    members += members[: draw(st.integers(0, 1))]
    singles = [
        Sample(text, lambda depth, die=die: die(depth).map(lambda total: (total,)))
        for text, die in members
    ]
    values = [int(value) for value in members[0].die(0) if value == int(value)]
    return draw(braces(",", singles, values))


@st.composite
def operations(draw, operands):
    left, right = draw(operands), draw(operands)
    sign = draw(st.sampled_from("+-*/"))
    function, apply = draw(st.sampled_from([*FUNCTIONS.items()]))
    if sign == "/":
        divisors = {"2": [2], "-3": [-3], "1d3": [1, 2, 3], "2*1d2-3": [-1, 1]}
        text = draw(st.sampled_from(sorted(divisors)))
        right = Sample(text, lambda _: Die(divisors[text]))

    def die(depth):
        other = right.die(depth)
        return left.die(depth).map(lambda a: other.map(lambda b: apply(OPERATORS[sign](a, b))))

    return Sample(f"{function}(({left.text}){sign}({right.text}))", die)


@st.composite
def extremes(draw, operands):
    left, right, choose = draw(operands), draw(operands), draw(st.sampled_from([min, max]))

    def die(depth):
        other = right.die(depth)
        return left.die(depth).map(lambda a: other.map(lambda b: choose(a, b)))

    return Sample(f"{choose.__name__}({left.text}, {right.text})", die)


@st.composite
def sized(draw):
    """A term whose number or sides are rolled."""
    numbers = {"2": [2], "(1d3-1)": [0, 1, 2], "ceil(1d3/2)": [1, 1, 2], "(1d4/2)": [0, 1, 1, 2]}
    sizes = {"3": [3], "(1d2+1)": [2, 3], "(2*1d2)": [2, 4]}
    endings = {
        "": lambda n, die, depth: n @ die,
        "kh1": lambda n, die, depth: die.highest(n, 1),
        "cs>=2": lambda n, die, depth: n @ die.map(lambda face: int(face >= 2)),
        "!": lambda n, die, depth: n @ die.explode(depth=depth),
        "!3": lambda n, die, depth: n @ die.explode([3], depth=depth),
        "ro1": lambda n, die, depth: n @ die.reroll([1], depth=1),
    }
    number, sides, ending = (draw(st.sampled_from([*table])) for table in (numbers, sizes, endings))

    def die(depth):
        def term(count, top):
            return endings[ending](count, Die(range(1, top + 1)), depth) if count else Die([0])

        return Die([term(count, top) for count in numbers[number] for top in sizes[sides]])

    return Sample(f"{number}d{sides}{ending}", die)


def lines(most, endless):
    """Lines with up to `most` dice in a term. `endless` allows rr, which has no last throw."""
    numbers = st.sampled_from([2, 1, 0, -2, 1000]).map(lambda n: Sample(str(n), lambda _: Die([n])))
    plain = st.sampled_from([2, 3, 4]).map(
        lambda n: Sample(f"d{n}", lambda _: Die(range(1, n + 1)))
    )
    small = st.one_of(terms(min(most, 2), endless), plain, numbers)
    nested = st.one_of(small, operations(st.one_of(plain, numbers)))
    return st.one_of(
        terms(most, endless),
        pools(min(most, 2), endless),
        choices(nested),
        extremes(nested),
        sized(),
        operations(sized()),
        operations(nested),
        operations(st.one_of(choices(st.one_of(plain, numbers)), nested)),
    )


def chances(die):
    floored = die.map(math.floor)
    return {total: Fraction(ways, floored.denominator()) for total, ways in floored.items() if ways}
