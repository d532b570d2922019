"""Ordinary Python means what it means in Python, or is refused with what to write."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

import pytest

from oddsbones.errors import InputError, TooCostly
from oddsbones.rules import UNFINISHED, rule
from tests.campaign.table import Table
from tests.rules import twin
from tests.rules.generated_python import random_python, random_sharing
from tests.rules.rule_cases import source_of
from tests.rules.test_properties import fits


def compared(source, random, most=100_000):
    checked = rule(source)
    paths = twin.paths(source, {}, most, twin.ListingThrow)
    assert checked.odds() == twin.odds_of(paths), source
    for throws, _, outcome in random.sample(paths, min(len(paths), 20)):
        assert checked.play(throws).outcome == outcome, source
    known = random.choice(paths)[0][: random.randint(1, 3)]
    fitting = [path for path in paths if fits(path[0], known)]
    assert twin.chances(checked.weigh({}, known)) == twin.odds_of(fitting), (source, known)


def verdict_on(seed, writer=random_python):
    source = writer(seed)
    try:
        compared(source, Random(seed), most=100)
    except InputError as error:
        return "shared" if any(word in str(error) for word in SHARED) else f"{source}\n{error}"
    except twin.TooManyPathsError:
        return "large"
    return "same"


SHARED = ("can share", "still going through", "held in two places", "also read", "as it is read")


def test_generated_rules_give_pythons_odds_unless_they_change_a_shared_value():
    verdicts = [verdict_on(seed) for seed in range(150)]
    assert set(verdicts) == {"same", "shared", "large"}
    assert verdicts.count("same") > 100


def test_lists_that_move_between_names_never_differ_from_python_in_silence():
    verdicts = Counter(verdict_on(seed, random_sharing) for seed in range(300))
    assert verdicts.keys() == {"same", "shared"}
    assert verdicts["same"] > 150


@pytest.mark.parametrize(
    "body",
    [
        # Changes that nothing else can see.
        "runs, run = [], []\nfor f in roll(3, 3).sorted():\n if f in run:\n  runs.append(run)\n"
        "  run = []\n run.append(f)\nreturn len(runs) * 9 + sum(run)",
        "by = {}\nfor f in roll(3, 4).sorted():\n by.setdefault(f % 2, []).append(f)\n"
        "for k in sorted(by):\n by[k].append(k)\nreturn sum(k + max(v) for k, v in by.items())",
        "grid = [[0] * 2 for _ in range(2)]\nfor _ in range(3):\n"
        " grid[roll(1, 2).total() - 1][roll(1, 2).count(1)] += 1\n"
        "return grid[0][1] * 4 + grid[1][0]",
        "dice = roll(3, 3).sorted()\nfor at, face in enumerate(dice):\n if face == 1:\n"
        "  dice[at] = roll(1, 3).total()\nreturn dice[0] * 9 + sum(dice)",
        "t = Counter(roll(3, 3).sorted())\nfor k, v in t.items():\n t[k] = v * k\nreturn t.total()",
        "for hand in [roll(2, 3).sorted(), [3, 1]]:\n hand.reverse()\n n = hand.pop()\nreturn n",
        "a = roll(2, 3).sorted()\nold = a\nn = len(old)\na.clear()\nreturn n + len(a)",
        "def split(x):\n return x[:1], x[1:]\na, b = split(roll(3, 2).sorted())\na.append(1)\n"
        "return sum(a) * 9 + sum(b)",
        "a = roll(3, 3).sorted()\nwhile a and a.pop() > 1:\n pass\nreturn len(a)",
        "a = roll(3, 3).sorted()\nb = [*a, a.pop(), len(a), *a]\nreturn sum(b) * 9 + len(b)",
        "n = 0\nwhile n < 9 and (face := roll(1, 3).total()) > 1:\n n += face\nreturn n",
        "return roll(3, 4).sorted().pop(1)",
        "s = [roll(1, 3).total() for _ in range(4)]\ns.sort()\nreturn sum(s[-3:])",
        "s = [roll(1, 3).total() for _ in range(3)]\ns.sort()\nn = sum(s[1:])\nreturn n * s[0]",
        "s = []\nfor _ in range(3):\n s.append(roll(1, 3).total())\nfor x in s:\n pass\nreturn x",
        # Sets and counters, whose sums cannot be regrouped.
        "s = {1, 2, 3}\ns = s - {roll(1, 3).total()} - {1}\nreturn len(s | {3})",
        "c = Counter(a=1)\nc = c - Counter(roll(2, ['a', 'b']).sorted()) + Counter('a')\n"
        "return c['a']",
        "return Counter(roll(2, 3).sorted()) == Counter([1, 2]), dict(x=2)['x']",
        "return roll(3, 4).count(*{1, 2}) + ({1, 2} <= set(roll(2, 2).sorted()))",
        # Functions.
        "a = 1\nold = lambda: a\na, b = roll(1, 3).total(), old()\nreturn a * 9 + b",
        "t = roll(4, 3)\nreturn max(range(1, 4), key=t.count)",
        "t = roll(3, 3)\nreturn sorted([1, 2, 3], key=lambda f: (t.count(f), f), reverse=True)[1]",
        "x = 2\ndef g():\n return x + sum(y for y in [1])\ndef h(x):\n return g() * x\n"
        "x = roll(1, 3).total()\ny = [h(x) for x in (1, 5)]\nreturn sum(y)",
        "t = roll(3, 4)\ndef over(n):\n def one(k):\n  return t.at_least(n + k)\n"
        " return one(0) + one(1)\nreturn over(2)",
        "def even(n):\n return n == 0 or odd(n - 1)\ndef odd(n):\n"
        " return n > 0 and roll(1, 2).total() > 1 and even(n - 1)\nreturn even(6)",
        "def fight(a, b):\n if not a or not b:\n  return a - b\n if roll(1, 3).total() > 1:\n"
        "  return fight(a, b - 1) + 1\n return fight(b, a - 1)\nreturn fight(3, 3)",
        "return next((x for x in range(3) if roll(1, 2).total() > 1), 7)",
        "return sum(map(lambda a, b: a * b, roll(2, 3).sorted(), [1, 5]))",
        "best = None\nfor f in roll(2, 3).sorted():\n if best is None or f > best:\n  best = f\n"
        "return best",
        # Numbers.
        "hits: int = 1\nhits += roll(2, 3).count(1)\nreturn hits",
        "return 0.1 + 0.2 == 0.3, round(roll(2, 4).total() / 2) + int(-1.5)",
        "x = 0\nfor _ in range(3):\n x += roll(1, 3).total() / 2\nreturn floor(x // 0.25 + x % 1)",
        "return ceil(sum(sorted(roll(1, 3).total() / 2 for _ in range(3))[1:]))",
        "import math\nfrom collections import Counter\nreturn math.floor(roll(1, 6).total() * 1.5)",
        "return sum(i % 2 for i in range(20000)) + sum(range(20000)) + roll(1, 2).total()",
        "n = 0\nfor i in range(20000):\n n += i % 3\nreturn n",
        # Throws and decks.
        "t = roll(2, 3) + roll(2, 4)\nreturn t.highest(3) * 99 + t.lowest() * 9 + t.count(1)",
        "a = roll(2, 3)\nt = a + roll(1, 4)\n"
        "return t.largest_set() * 99 + t.longest_run() * 9 + a.total()",
        "t = roll(2, 2)\nfor _ in range(2):\n t += roll(t.count(2) % 2, 3)\n"
        "return t.total() * t.at_least(2)",
        "t = deal(3, {'ace': 2, 'king ace': 1, '': 2})\nreturn t.count('ace') * 9 + t.count('')",
        "t = deal(3, [1, 1, 2, 4, 5])\n"
        "return t.highest(2) * 99 + t.longest_run() * 9 + t.largest_set()",
        "t = deal(2, 4)\nreturn sum(t.count(f) * f for f in range(1, 5)) + t.sorted()[0] * 9",
        "return (deal(2, [1, 2, 2]) + roll(1, 3) + deal(0, 2)).highest(2)",
        "t = roll(4, 4)\nn = max(f * t.count(f) for f in range(1, 5))\n"
        "return n * 9 + sum(t.count(f) > 0 for f in range(1, 5))",
    ],
)
def test_corner(body):
    for seed in range(2):
        compared(source_of(body), Random(seed))


def odds(body):
    return rule(source_of(body)).odds()


def test_a_set_is_gone_through_in_ascending_order():
    assert odds("return [*{64, 8, -1}] == [-1, 8, 64] and {'b', 2, 'a'}.pop() == 2") == {
        ("success", 0): 1
    }


def test_the_built_in_sorted_takes_a_throw():
    expected = {("total", n): Fraction(2 * n - 1, 9) for n in (1, 2, 3)}
    assert odds("t = roll(2, 3)\nreturn sorted(t)[1]") == expected
    assert odds("return sorted(roll(2, 3), reverse=True)[0]") == expected


def test_aces_in_a_hand_of_five_are_hypergeometric():
    found = odds('return deal(5, {"ace": 4, "other": 48}).count("ace")')
    ways = {("total", n): comb(4, n) * comb(48, 5 - n) for n in range(5)}
    assert found == {outcome: Fraction(n, comb(52, 5)) for outcome, n in ways.items()}


def test_a_rule_that_calls_itself_without_end_is_cut_as_a_loop_is():
    source = "def ace(sides=number(6, 2, 20)):\n f = roll(1, sides).total()\n"
    found = rule(source + " return f + ace() if f == sides else f").odds()
    assert 0 < found.pop(UNFINISHED) < 1e-12
    assert all(p == Fraction(1, 6 ** (n // 6 + 1)) for (_, n), p in found.items())


def test_a_function_that_ends_by_calling_itself_is_solved_as_a_loop():
    body = "def point(p):\n t = roll(2, 6).total()\n return t == p if t in (7, p) else point(p)\n"
    assert odds(body + "return point(4)")["success", 0] == Fraction(1, 3)


@pytest.mark.parametrize("throw", ["0", "roll(1, 1).count(0)"])
def test_recursion_goes_to_its_stated_depth(throw):
    deep = rule(
        source_of(f"def down(n):\n return n and 1 + {throw} + down(n - 1)\nreturn down(99)")
    )
    assert deep.odds() == {("total", 99): 1}
    assert deep.follow({}, supply=lambda need: [1]).outcome == ("total", 99)


def test_adding_to_a_shared_list_keeps_its_released_meaning_and_says_so():
    source = source_of("a = [1]\nb = a\na += [2]\nreturn len(b)")
    assert rule(source).odds() == {("total", 1): 1}
    [note] = Table().do("add rule", text=source, copy=False).view["preview"]["notes"]
    assert note.startswith("Line 4: += makes a new list here")
    assert rule(source.replace("len(b)", "len(a)")).doubts == []


def test_a_deal_is_played_card_by_card_and_told_as_one_throw():
    text = source_of('hand = deal(3, {"ace": 2, "other": 3})\nreturn hand.count("ace") == 2')
    assert rule(text).play([[1]]).need.die.faces == ("ace", "other", "other", "other")
    entry = Table().do("add rule", text=text, copy=False).faces(1).faces(4).faces(1).entry
    assert (entry["verdict"]["passed"], entry["reason"]) == (True, "Hand: ace × 2")


def test_joined_throws_keep_their_best_dice_between_them():
    text = source_of("a, b = roll(2, 6), roll(1, 8)\nreturn (a + b).highest(2)")
    entry = Table().do("add rule", text=text, copy=False).faces(5, 2).faces(7).entry
    assert entry["reason"] == "Together: the highest 2 dice total 12"
    assert [group["marks"] for group in entry["groups"]] == [["plain", "dropped"], ["plain"]]


@pytest.mark.parametrize(
    ("body", "says"),
    [
        (
            "t = roll(20, 12)\nreturn t.sorted()[9]",
            r"The 20d12 on line 2 has 84,672,315 hands.*highest\(3\)",
        ),
        (
            "return sum(roll(50, 100).sorted()[:3])",
            r"The 50d100 on line 2 has over 10 \*\* 40 hands",
        ),
        (
            "n = 0\nfor i in range(10**9):\n n = n * roll(1, 2).total() % 7\nreturn n",
            "fewer dice or rounds",
        ),
    ],
)
def test_costly_odds_name_the_throw_its_hands_and_a_cheaper_question(body, says):
    with pytest.raises(TooCostly, match=says):
        odds(body)
