"""Tests a log's dice against what fair dice would do.

The level is shared between all the tests on the page (Bonferroni), or one in twenty would call fair
dice odd.
"""

from collections import Counter
from itertools import pairwise
from math import ceil, fsum
from typing import NamedTuple

from oddsbones.lab.luck import LEAST_PER_FACE, favourite_test, mean_test, passes_test, spread_test
from oddsbones.pace import Pace
from oddsbones.protocol.lab import Finding, Findings, Observed, Tallies, Tally
from oddsbones.protocol.rolls import DieData
from oddsbones.words import numeral, plural

LEVEL = 0.05
ENOUGH_DICE = 100
TITLES = {
    "few": "Too few rolls to tell",
    "fair": "No sign of bias",
    "odd": "Hard to put down to luck",
}


class Test(NamedTuple):
    """`words` is the start of a sentence, which `how_often` completes."""

    p_value: float
    words: str


class Evidence(NamedTuple):
    """With `too_few`, the tests can show that the dice are unfair, but not that they are fair."""

    tested: str
    across: str
    seen: list[Observed]
    tests: list[Test]
    too_few: str
    caution: str = ""


def labels_of(die: DieData) -> list[str]:
    labels = die.get("labels") or [numeral(die["low"] + face) for face in range(die["sides"])]
    return [label or "blank" for label in labels]


def name_of(die: DieData) -> str:
    sides = die["sides"]
    if look := die.get("look"):
        return f"{look} d{sides}"
    if "labels" in die or (die["low"] != 1 and (sides, die["low"]) != (3, -1)):
        return f"d{sides} showing {', '.join(dict.fromkeys(labels_of(die)))}"
    return "dF" if die["low"] != 1 else "d%" if sides == 100 else f"d{sides}"


def of_mean(labels: list[str], counts: list[int]) -> list[Test]:
    """Only for faces that are evenly spaced numbers."""
    if not all(label.removeprefix("−").isdecimal() for label in labels):
        return []
    values = [int(label.replace("−", "-")) for label in labels]
    steps = {high - low for low, high in pairwise(values)}
    if len(steps) != 1 or 0 in steps or (p_value := mean_test(counts)) is None:
        return []
    seen = sum(value * count for value, count in zip(values, counts, strict=True)) / sum(counts)
    means = f"The mean is {seen:.2f}, against {sum(values) / len(values):g}.".replace("-", "−")
    return [Test(p_value, f"{means} Fair dice run this high or this low")]


def of_faces(die: DieData, by_side: list[int]) -> Evidence:
    """Faces with the same label are counted together, since a real die cannot tell them apart."""
    sides = Counter(labels_of(die))
    counts = dict.fromkeys(sides, 0)
    for label, count in zip(labels_of(die), by_side, strict=True):
        counts[label] += count
    thrown = sum(by_side)
    seen: list[Observed] = [
        {"label": label, "count": count, "expected": thrown * sides[label] / die["sides"]}
        for label, count in counts.items()
    ]
    given = list(counts.values()), [count / die["sides"] for count in sides.values()]
    tests, too_few = [], ""
    if (p_value := spread_test(*given)) is None:
        needed = ceil(LEAST_PER_FACE * die["sides"] / min(sides.values()))
        too_few = f"The test needs {needed} dice, and the log has {thrown}."
    else:
        tests.append(Test(p_value, "Fair dice stray at least this far"))
    if favourite := favourite_test(*given):
        face = seen[favourite[1]]
        often = f"“{face['label']}” came up {face['count']:,} times in {thrown:,}."
        tests.append(Test(favourite[0], f"{often} Fair dice favour some face this much"))
    tests += of_mean(labels_of(die), by_side)
    caution = f" In under {ENOUGH_DICE} dice, only a heavy bias would show." * (
        thrown < ENOUGH_DICE
    )
    return Evidence(name_of(die), "Face", seen, tests, too_few, caution)


def of_passes(spelt: dict[str, int], passes: int) -> Evidence:
    trials: Counter[float] = Counter()
    for chance, count in spelt.items():
        trials[float(chance)] += count
    checks, expected = trials.total(), fsum(chance * count for chance, count in trials.items())
    seen: list[Observed] = [
        {"label": "Passed", "count": passes, "expected": expected},
        {"label": "Failed", "count": checks - passes, "expected": checks - expected},
    ]
    if (p_value := passes_test(trials, passes)) is None:
        too_few = f"With {plural(checks, 'check')}, luck alone could explain almost any record."
        return Evidence("passes", "Result", seen, [], too_few)
    tests = [Test(p_value, "Fair dice stray at least this far")]
    return Evidence("passes", "Result", seen, tests, "")


def how_often(p_value: float) -> str:
    if p_value > 0.5:
        return "more often than not"
    if p_value < 1e-6:
        return "less than 1 time in a million"
    return f"about 1 time in {int(float(f'{1 / p_value:.3g}') + 0.5):,}"


def finding_of(tally: Tally, evidence: Evidence, tests: int) -> Finding:
    found: Finding = {
        "name": tally["name"],
        "source": "own dice" if tally["source"] == "physical" else "the app’s dice",
        "tested": evidence.tested,
        "across": evidence.across,
        "seen": evidence.seen,
        "pValue": None,
        "finding": "few",
        "title": TITLES["few"],
        "words": evidence.too_few,
    }
    p_value, words = min(evidence.tests, default=Test(1, ""), key=lambda test: test.p_value)
    odd = bool(evidence.tests) and p_value < LEVEL / tests
    if evidence.too_few and not odd:
        return found
    found["pValue"], found["words"] = p_value, f"{words} {how_often(p_value)}."
    if p_value < LEVEL and not odd:
        found["words"] += f" Among {tests} tests, one like this is no surprise."
    found["words"] += "" if odd else evidence.caution
    found["finding"] = "odd" if odd else "fair"
    return {**found, "title": TITLES[found["finding"]]}


def fairness(request: Tallies, pace: Pace) -> Findings:
    """By character, and anything odd first."""
    by_key = sorted(request["tallies"].items(), key=lambda item: (item[1]["name"], item[0]))
    tallies = [tally for _, tally in by_key]
    evidence = [
        of_faces(tally["die"], tally["counts"])
        if "die" in tally
        else of_passes(tally["trials"], tally["passes"])
        for tally in tallies
    ]
    tests = sum(len(each.tests) for each in evidence)
    results = [finding_of(*pair, tests) for pair in zip(tallies, evidence, strict=True)]
    return {"results": sorted(results, key=lambda result: result["finding"] != "odd")}
