"""Check one case of tests/cases/notation.toml. It needs no pytest, so it runs in Pyodide too."""

from fractions import Fraction

from oddsbones import notation
from oddsbones.errors import InputError

READERS = {
    "min": lambda text, depth: min(notation.distribution(text, depth)),
    "max": lambda text, depth: max(notation.distribution(text, depth)),
    "mean": lambda text, depth: str(notation.distribution(text, depth).mean),
    "variance": lambda text, depth: str(notation.distribution(text, depth).variance),
    "chance": lambda text, depth: str(notation.chance(text, depth)),
    "cut": lambda text, depth: str(notation.cut_chance(notation.parse(text), depth)),
    "label": lambda text, _: notation.parse(text).label,
    "reading": lambda text, _: notation.parse(text).reading,
    "command": lambda text, _: list(notation.parse(text).command),
}
OTHER_KEYS = {"text", "depth", "same_as", "hint", "faces", "total", "marks", "passed", "costly"}


def check_case(case: dict) -> None:
    text, depth = case["text"], case.get("depth", 9)
    if "refused" in case:
        check_refusal(case)
        return
    assert case.keys() <= READERS.keys() | OTHER_KEYS, f"unknown key in {case}"
    for key in READERS.keys() & case.keys():
        found = READERS[key](text, depth)
        assert found == case[key], f"{text}: {key} is {found}"
    line = notation.parse(text)
    if "mean" in case:
        assert sum(notation.distribution(text, depth).values()) == Fraction(1), text
    if "same_as" in case:
        other = notation.parse(case["same_as"])
        assert line.meaning == other.meaning, text
    if "hint" in case:
        assert any(case["hint"] in hint for hint in line.hints), f"{text}: {line.hints}"
    if "faces" in case:
        rolled = notation.roll(text, case["faces"])
        assert (rolled.total, rolled.passed) == (case["total"], case.get("passed")), text
        marks = [" ".join(die.marks) for group in rolled.groups for die in group.dice]
        assert marks == case.get("marks", marks), f"{text}: {marks}"
    if "costly" in case:
        error = refusal(notation.distribution, text)
        assert isinstance(error, notation.TooCostly), f"{text}: {error}"
        assert case["costly"] in str(error), f"{text}: {error}"
        assert notation.roll(text).groups


def check_refusal(case: dict) -> None:
    text = case["text"]
    assert case.keys() <= {"text", "refused", "at", "fixes"}, f"unknown key in {case}"
    error = refusal(notation.parse, text)
    assert case["refused"] in str(error), f"{text}: {error}"
    start, end = error.place
    assert text[start:end] == case.get("at", text[start:end]), f"{text}: {error.place}"
    fixes = [fix.text for fix in error.fixes]
    assert fixes == case.get("fixes", fixes), f"{text}: {fixes}"


def refusal(function, text: str) -> InputError:
    try:
        function(text)
    except InputError as error:
        return error
    raise AssertionError(f"{text} was accepted")
