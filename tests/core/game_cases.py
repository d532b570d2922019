"""Check one case of tests/cases/<game>.toml. It needs no pytest, so it runs in Pyodide too.

A case has a `check`, its `settings`, and one or more of these claims. An outcome is written as its
name, and then its degree unless that is 0.

- `throws`, with the `outcome` that they end in, or the [count, sides] that the rule will `need`.
- `odds`: the chance of every outcome.
- `chances` to pass, `across` one setting as it counts up from `start`.
- `refused`: a part of the error's message.
"""

from fractions import Fraction

import oddsbones
from oddsbones.games import find_check

CLAIMS = {"outcome", "need", "odds", "chances", "refused"}
OTHER_KEYS = {"check", "settings", "throws", "across", "start"}


def read_outcome(text: str) -> tuple[str, int]:
    name, _, degree = text.partition(" ")
    return name, int(degree or 0)


def check_case(case: dict) -> None:
    check, settings = case["check"], case["settings"]
    assert case.keys() <= CLAIMS | OTHER_KEYS, f"unknown key in {case}"
    assert case.keys() & CLAIMS, f"nothing is claimed in {case}"
    if case.keys() & {"outcome", "need"}:
        play = oddsbones.play(check, case["throws"], **settings)
        outcome = read_outcome(case["outcome"]) if "outcome" in case else None
        need = tuple(case["need"]) if "need" in case else None
        assert (play.outcome, play.need) == (outcome, need), f"{case}: {play[:2]}"
    if "odds" in case:
        odds = oddsbones.odds(check, **settings)
        expected = {read_outcome(name): Fraction(chance) for name, chance in case["odds"].items()}
        assert odds == expected, f"{case}: {odds}"
    for value, expected in enumerate(case.get("chances", ()), case.get("start", 0)):
        chance = find_check(check)({**settings, case["across"]: value}).chance()
        assert chance == Fraction(expected), f"{case}: {chance} at {value}"
    if "refused" in case:
        message = refusal(check, settings)
        assert case["refused"] in message, f"{case}: {message}"


def refusal(check: str, settings: dict) -> str:
    try:
        oddsbones.odds(check, **settings)
    except oddsbones.InputError as error:
        return str(error)
    raise AssertionError(f"{check} accepted {settings}")
