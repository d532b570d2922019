"""Loops against their closed forms, and corners of the language against the twin."""

from fractions import Fraction
from math import comb

import pytest

from oddsbones.errors import InputError
from oddsbones.rules import UNFINISHED, rule
from tests.rules import twin
from tests.rules.rule_cases import source_of

RUIN = """
def ruin(start=1, goal=2):
    while 0 < start < goal:
        start += 1 if roll(1, 38).total() <= 18 else -1
    return start > 0
"""


def odds(body):
    return rule(source_of(body)).odds()


@pytest.mark.parametrize(("start", "goal"), [(1, 2), (3, 10), (100, 200)])
def test_the_gamblers_ruin_is_exact(start, goal):
    ratio = Fraction(20, 18)
    wins = (1 - ratio**start) / (1 - ratio**goal)
    expected = {("success", 0): wins, ("failure", 0): 1 - wins}
    assert rule(RUIN).odds(start=start, goal=goal) == expected


def test_a_loop_that_counts_is_exact_while_its_counts_are_few():
    body = "left, loot = 3, 0\nwhile left:\n if roll(1, 6).total() > 4:\n  left -= 1\n"
    found = odds(body + "  loot += roll(1, 2).count(1)\nreturn loot")
    assert found == {("total", n): Fraction(comb(3, n), 8) for n in range(4)}


def test_a_count_that_is_never_read_does_not_make_a_loop_endless():
    body = "n = 0\nwhile (True):\n n += 1\n face = roll(1, 3).total()\n if face < 3:\n  return face"
    assert odds(body) == {("total", 1): Fraction(1, 2), ("total", 2): Fraction(1, 2)}


def test_a_loop_that_must_end_is_followed_past_the_cut():
    found = odds("n = 0\nwhile n < 60 and roll(1, 6).total() == 6:\n n += 1\nreturn n")
    assert found["total", 60] == Fraction(1, 6**60)
    assert UNFINISHED not in found


@pytest.mark.parametrize(
    ("body", "value"),
    [
        ("n = 0\nwhile roll(1, 6).total() == 6:\n n += 1\nreturn n", lambda k: k),
        ("n = 1\nwhile roll(1, 6).total() == 6:\n n *= 10\nreturn n", lambda k: 10**k),
    ],
)
def test_a_loop_that_grows_without_end_is_cut(body, value):
    found = odds(body)
    assert sum(found.values()) == 1
    assert 0 < found.pop(UNFINISHED) < 1e-12
    assert found == {("total", value(k)): Fraction(5, 6 ** (k + 1)) for k in range(len(found))}


def test_many_endless_loops_together_still_leave_less_than_the_limit():
    helper = "def sixes():\n n = 0\n while roll(1, 2).total() == 2:\n  n += 1\n return n > 0\n"
    found = rule(helper + source_of("return sum(sixes() for _ in range(200)) > 100")).odds()
    assert 0 < found[UNFINISHED] < 1e-12


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n x = roll(1, 6).total()\n if x > 2:\n  break\nreturn x",
        "a = roll(1, 4).total() + 2\nb = roll(1, 2).total()\n"
        "while roll(1, 6).total() > a:\n continue\nreturn a + b * 0",
        "n = 0\nwhile n < 3:\n while True:\n  x = roll(1, 6).total()\n  if x > n:\n   break\n"
        " n = x\nreturn n",
    ],
)
def test_trying_again_until_a_throw_stands_is_exact(body):
    assert odds(body) == {("total", face): Fraction(1, 4) for face in (3, 4, 5, 6)}


@pytest.mark.parametrize(
    "turn",
    [
        "if s > 1 and roll(1, s).total() == 1:\n  s -= 1",
        "s = (s + roll(1, 3).total() * k) % 4\n if s == 0:\n  break",
        "s = (s + roll(1, 2).total()) % 5\n if s + k == 3:\n  return 'early', s + far",
        "s = s + roll(1, 2).total() if s < 40 else 6 // (s < 43)",
        "s += 1\n if roll(1, 2).total() == 1 or s > 12:\n  break",
    ],
)
def test_many_turns_at_once_agree_with_the_same_turns_one_by_one(turn, monkeypatch):
    start = "s, k, far = 4, roll(1, 2).total(), roll(1, 3).total()\ns += k\n"
    body = f"{start}for _ in range(18):\n {turn}\nreturn s * 9 + far * 3 + k"
    found = odds(body)
    monkeypatch.setattr("oddsbones.rules.odds.steps.FEWEST_TURNS", 99)
    assert found == odds(body)


def test_a_part_that_is_worked_out_ahead_does_not_fail_where_the_rule_would_not():
    lists = "".join(f"{n} = [f for f in roll(3, 8).sorted() if f > 2]\n" for n in "ab")
    guarded = odds(lists + "return sum(f > max(b) if b else 1 for f in a)")
    assert guarded == odds(lists + "return sum(f > max(b, default=0) for f in a)")
    assert guarded["total", 3] == sum(
        Fraction(top**3 - (top - 1) ** 3 * (top > 2), 512) * Fraction(8 - top, 8) ** 3
        for top in range(2, 9)
    )


def test_a_list_whose_order_is_never_read_costs_only_its_sorted_forms():
    found = odds("dice = [roll(1, 6).total() for _ in range(10)]\nreturn sum(dice) + max(dice)")
    assert found["total", 66] == Fraction(1, 6**10)


def test_several_totals_over_many_throws_are_added_throw_by_throw():
    throws = "".join(f"{name} = roll(6, ['', 'x', 'y y', 'x y'])\n" for name in "abcdeg")
    x, y = (" + ".join(f"{name}.count('{symbol}')" for name in "abcdeg") for symbol in "xy")
    assert odds(f"{throws}return {x} > 0, {y}")["failure", 0] == Fraction(1, 4**36)


def test_a_list_of_throws_that_is_only_looped_over_is_weighed_throw_by_throw():
    pool = ", ".join(["roll(4, ['', 'x', 'y y', 'x y'])"] * 6)
    loop = "for t in pool:\n x += t.count('x')\n y += t.count('y')"
    found = odds(f"pool = [{pool}]\nx = y = 0\n{loop}\nreturn x > 0, y")
    assert found["failure", 0] == Fraction(1, 4**24)


@pytest.mark.parametrize(
    "body",
    [
        "while roll(1, 6).total() < 7:\n pass\nreturn 1",
        "a = roll(1, 6).total()\nwhile a < 3:\n a = roll(1, 2).total()\nreturn a",
        "a = roll(1, 6).total()\nn = 0\nwhile a == 1:\n n += roll(1, 6).total()\nreturn n",
    ],
)
def test_a_loop_that_can_trap_the_dice_is_refused(body):
    with pytest.raises(InputError, match=r"^Line \d: This loop can go on for ever"):
        odds(body)


@pytest.mark.parametrize(
    "body",
    [
        # True is not 1, alone or inside a value.
        "x = True if roll(1, 2).total() == 1 else 1\nroll2 = roll(1, 2).total()\nreturn x",
        "x = [(True,), (1,)][roll(1, 2).total() - 1]\ny = roll(1, 2).total()\nreturn x[0]",
        "x = True\nfor _ in range(2):\n if roll(1, 2).total() == 1:\n  x += 0\nreturn x",
        # Copies of a throw are the same dice, and two throws are not.
        "a = roll(3, 4)\nb = a\nreturn a.total() - b.highest(2)",
        "both = [roll(2, 3) for _ in range(2)]\nreturn both[0].total() * 9 - both[1].lowest()",
        "a, b = roll(2, 3), roll(2, 3)\nc = a if a.total() > b.total() else b\nreturn c.count(3)",
        "t = roll(4, 6)\nreturn t.count(t.highest()) * 10 + t.at_least(t.lowest() + 2)",
        "t = {'x': roll(3, 6)}\nreturn max(f * t['x'].count(f) for f in range(1, 7))",
        "t = roll(3, ['', 'a', 'a a', 'a b'])\nreturn 'x', t.count('a', 'b') * 9 + t.count('')",
        "t = roll(3, ['', 'a', 'a', 'b'])\nreturn t.sorted()[1] + '!', t.largest_set()",
        "t = roll(0, 6)\nreturn t.total() + t.highest() + t.largest_set() + len(t.sorted())",
        # A throw that is counted face by face forgets, unless it is asked again.
        "t = roll(4, 5)\nreturn sum(f * t.count(f) ** 2 for f in range(7))",
        "t = roll(4, [0, 0, 1, 2, 5])\nreturn sum(t.count(f, f + 1) ** f for f in (0, 2, 4, 6))",
        "t = roll(4, 5)\nreturn sum(f * t.count(f) for f in range(6) if t.count(f) > 1)",
        "t = roll(4, 5)\nreturn max(t.count(f) for f in range(1, 6)) * 9 + t.count(1)",
        "t = roll(4, 5)\nreturn sum(t.count(f) == 1 for f in range(1, 5)) * 9 + t.highest()",
        "t = roll(5, 4)\nreturn sum(f for f in range(1, 5) if t.largest_set() == t.count(f))",
        "t = roll(4, 4)\nw = t.largest_set()\nreturn sum(w * t.count(f) ** f for f in range(6))",
        "a, b = roll(3, 3), roll(2, 3)\nwon = a.count(1) >= b.at_least(2)\n"
        "return 'x' if won else 'y', a.count(3) - b.count(3) + (a.at_most(2) != b.count(1))",
        # The best of several alike results.
        "return sum(sorted(roll(1, 3).total() ** 2 - 3 for _ in range(4))[1:3])",
        "return sum(sorted([roll(1, [0, 1, 99]).total() for _ in 'abc'], reverse=True)[:2])",
        "k = roll(1, 4).total() - 1\ns = [roll(1, 3).total() > k for _ in range(k)]\n"
        "best = sorted(s)[-k:]\nreturn 'x', 1 + sum(best)",
        "s = sorted(roll(1, 3).total() for _ in range(3))\nn = sum(s[:2])\nreturn n * s[2]",
        "return sum(sorted(roll(1, 3).total() * n for n in range(3))[:-1])",
        "t = roll(2, 3)\nreturn sum(sorted(t.count(roll(1, 3).total()) for _ in range(3))[1:])",
        "return sum(sorted([roll(1, 2).total() for _ in range(3)], reverse=True)[2:1])",
        # What a shortcut works out early must not fail where the rule would not.
        "d = n = 0\nfor _ in range(2):\n if roll(1, 2).total() > 2 - d:\n  n += 6 // d\nreturn n",
        "s = ()\nfor _ in range(3):\n s += (roll(1, 3).total(),)\nreturn s[0] - s[2]",
        "n = 1\nfor _ in range(3):\n n += roll(1, 2).total() * n\nreturn n",
        "n = 9\nfor _ in range(3):\n n = n - roll(1, 3).total() + 1 - roll(1, 2).total()\nreturn n",
        "s = ()\nfor _ in range(4):\n s += (roll(1, 3).total(),)\nreturn sum(s) * (2 in s)",
        "a, b, c = roll(2, 3), roll(1, 4), roll(2, [0, 2])\n"
        "x = a.count(1) - (b.total() - c.total()) + 1 - a.total()\n"
        "return 'up' if x > 0 else 'down', c.count(0) - a.highest() + x + b.at_least(2)",
        "x = y = 0\nfor n in (1, 2, 2):\n t = roll(n, 3)\n x += t.count(1)\n y -= t.total()\n"
        "return x * 20 + y",
        "a, *b = roll(1, 2).total(), roll(1, 3).total(), 0\nreturn a + b[0] * roll(1, 2).total()",
        "for a, *b in [roll(2, 3).sorted()]:\n a += roll(1, 2).total()\nreturn a * b[0]",
        "p = [roll(1, 2), roll(1, 3)]\nn = 0\nfor t in p:\n p = [roll(1, 1), roll(1, 1)]\n"
        " n += t.total()\nreturn n",
        "p = [roll(1, 2).total(), 1]\np = [roll(1, 3).total(), sum(x for x in p)]\n"
        "return max(x for x in p)",
        "top, *rest = roll(3, 4).sorted()[::-1]\nreturn top - sum(rest)",
        "return sum({f: f * f for f in roll(3, 3).sorted()}) + roll(2, 3).count(*[1, 3])",
        "s = [roll(1, 4).total() for _ in range(4)]\nreturn max(s) * 20 + sum(x > 2 for x in s)",
        "s = [roll(1, 3).total() for _ in range(3)]\nreturn [x for x in s if x > 1 or 1][0]",
    ],
)
def test_corner(body):
    paths = twin.paths(source_of(body), {})
    checked = rule(source_of(body))
    assert checked.odds() == twin.odds_of(paths)
    assert all(checked.play(throws).outcome == outcome for throws, _, outcome in paths[::7])
