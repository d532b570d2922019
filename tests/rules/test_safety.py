"""A stranger's rule: whatever its text, it runs within the limits or is refused with its line."""

import re
from random import Random

import pytest

from oddsbones.errors import InputError, TooCostly
from oddsbones.playing.choices import first_option
from oddsbones.rules import rule
from tests.rules.generated import random_rule
from tests.rules.generated_python import random_python
from tests.rules.rule_cases import ones, source_of
from tests.rules.test_cases import CASES

WORDS = """( ) [ ] { } , : . * ** = == + - // % if else for in while not and or return break def
    roll lambda None True 'hit' '' 0 -1 99999 1.5 a b first _ __class__ sorted count zip range sum
    max () [] {} [0] .total() .sorted() roll(2,6) roll('d6') {1:2} range(3) key= *a yield é " #
    .pop() .append(a) .sort() [0]= / | := del set() Counter(a) deal(2,3) map next is lambda:"""
TOKEN = r"\w+|\n *|\S"


def mutated(seed):
    random = Random(seed)
    case = random.choice(CASES)
    written = random_python(seed) if seed % 6 == 1 else random_rule(seed)
    source = written if seed % 2 else case.get("source") or source_of(case.get("body", ""))
    for _ in range(random.randint(1, 2)):
        start, stop = random.choice([m.span() for m in re.finditer(TOKEN, source)] or [(0, 0)])
        old, word = source[start:stop], random.choice(WORDS.split())
        source = source[:start] + random.choice([word, word, f"{old} {word}", ""]) + source[stop:]
    return source


def survives(source):
    """Whether the checker let it through. Anything but an `InputError` with a place fails."""
    checked = None
    for use in ("odds", "play"):
        try:
            checked = rule(source)
            assert checked.title
            assert checked.outcomes
            if use == "odds":
                assert sum(checked.odds().values()) == 1
            else:
                assert checked.run({}, lambda wanted: [1] * wanted.dice, first_option).outcome
        except InputError as error:
            found = re.search(r"(?i)line \d+", str(error)), error.place
            assert found[0], source
            assert 0 <= found[1][0] <= found[1][1] <= len(source), source
    return checked is not None


@pytest.fixture
def short_budget(monkeypatch):
    monkeypatch.setattr("oddsbones.dice.budget.MOST_WORK", 100_000)


def test_mutated_rules_run_or_are_refused(short_budget):
    assert 20 < sum(survives(mutated(seed)) for seed in range(900)) < 400


@pytest.mark.parametrize(
    "body",
    [
        "return " + "-" * 9000 + "1",
        "return " + "-" * 60 + "1",
        "return " + "1+" * 4000 + "1",
        "return " + "(" * 60 + "1" + ")" * 60,
        "return " + "1 if 0 else " * 800 + "1",
        "if 0: pass\n" + "elif 0: pass\n" * 500 + "return 1",
        "".join(" " * depth + "if 1:\n" for depth in range(60)) + " " * 60 + "return 1",
    ],
    ids=len,
)
def test_deep_nesting_is_refused(body):
    with pytest.raises(InputError, match="50 levels"):
        rule(source_of(body))


def test_helpers_count_as_nesting():
    helpers = "".join(f"def f{n}():\n return f{n + 1}()\n" for n in range(300))
    with pytest.raises(InputError, match="50 levels"):
        rule(helpers + "def f300():\n return 1\ndef g():\n return f0()")


def test_a_long_table_of_results_is_not_deep():
    rows = "".join(f"elif x == {n}:\n return roll(1, 2).total()\n" for n in range(2, 101))
    table = rule(source_of(f"x = roll(1, 100).total()\nif x == 1:\n return 0\n{rows}"))
    assert table.odds()["total", 0] * 100 == 1


def test_a_tangle_of_shared_lists_is_refused_before_it_takes_long():
    moves = "".join(f" a{n} = a{n + 1}\n" for n in range(400))
    with pytest.raises(InputError, match="Too many names share"):
        rule(source_of(f"a400 = [1]\nfor _ in range(2):\n{moves}a0.pop()\nreturn 1"))


def test_a_long_source_is_refused():
    with pytest.raises(InputError, match="10,000 characters"):
        rule(source_of("return 1") + "#" * 10_000)


@pytest.mark.parametrize(
    "body",
    [
        "n = 0\nwhile n >= 0:\n n += 1\nreturn n",
        "n = 0\nwhile n >= 0:\n n += roll(1, 6).total()\nreturn n",
        "a = [1000 + i for i in range(9999)]\nb = a[:]\nwhile a == b:\n pass\nreturn 1",
        "x = 0.5\nwhile x > 0:\n x += 1\nreturn 1",
        "def g(n, k):\n return g(n - 1, 2 * k) + g(n - 1, 2 * k + 1) if n else 1\nreturn g(90, 1)",
        "return sum(1 for a in range(9999) for b in range(9999) if a < 0)",
    ],
)
def test_work_without_end_is_stopped(body, short_budget):
    endless = rule(source_of(body))
    with pytest.raises(InputError, match=r"(?i)line \d"):
        endless.odds()
    with pytest.raises(InputError, match="too many steps"):
        endless.follow({}, supply=ones)


def test_costly_odds_name_the_line_and_leave_the_rule_playable():
    costly = rule(source_of("n = 1\nreturn roll(100, 100).sorted()[50]"))
    with pytest.raises(TooCostly, match=r"at line 3 .* The rule can still be rolled") as raised:
        costly.odds()
    assert costly.source[slice(*raised.value.place)].startswith("return roll")
    assert costly.play([[*range(1, 101)]]).outcome == ("total", 51)
