"""Check one case of tests/cases/rules. It needs no pytest, so it runs in Pyodide too."""

from fractions import Fraction

from oddsbones.errors import InputError
from oddsbones.rules import rule


def source_of(body):
    return "def f():\n" + "".join(f"    {line}\n" for line in body.splitlines())


def ones(wanted):
    return [1] * wanted.count


def check_case(case):
    source = case["source"] if "source" in case else source_of(case["body"])
    if "goal" in case:
        checked = rule(source)
        mean = sum(checked.payoff(o) * p for o, p in checked.odds(**case["settings"]).items())
        assert (-mean if checked.aim == "low" else mean) == Fraction(case["goal"]), source
        return
    if "odds" in case:
        pairs = ((*text.split(" "), chance) for text, chance in case["odds"].items())
        expected = {(name, int(degree)): Fraction(chance) for name, degree, chance in pairs}
        assert rule(source).odds(**case["settings"]) == expected, source
        return
    for attempt in (lambda: rule(source).odds(), lambda: rule(source).follow({}, supply=ones)):
        error = refusal(attempt)
        assert str(error).startswith(f"Line {case['line']}: "), (source, error)
        assert case["says"] in str(error), (source, error)
        assert source[: error.place[0]].count("\n") + 1 == case["line"], source
        assert "at" not in case or source[slice(*error.place)] == case["at"], source


def refusal(attempt):
    try:
        attempt()
    except InputError as error:
        return error
    return None
