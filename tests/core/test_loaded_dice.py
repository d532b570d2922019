"""A die that leans high is caught by its mean. The logs are simulated from fixed seeds."""

from random import Random

import pytest

from oddsbones.lab.fairness import fairness
from oddsbones.pace import Pace

LOGS = 600


def findings(*logs):
    tallies = {
        str(n): {"name": "A", "source": "physical", "die": {"sides": len(counts), "low": 1}}
        | {"counts": counts}
        for n, counts in enumerate(logs)
    }
    return fairness({"tallies": tallies}, Pace())["results"]


def log(random, high, rolls=100):
    faces = random.choices(range(20), [1 - high] * 10 + [high] * 10, k=rolls)
    return [faces.count(face) for face in range(20)]


def test_a_d20_that_was_high_73_times_in_100_is_flagged():
    [found] = findings([3] * 7 + [2] * 3 + [7] * 7 + [8] * 3)
    assert found["finding"] == "odd"
    assert "The mean is 12.80, against 10.5." in found["words"]


@pytest.mark.parametrize(("high", "others"), [(0.7, 0), (0.3, 0), (0.7, 3)])
def test_a_loaded_d20_is_flagged_in_three_logs_of_four(high, others):
    random, even = Random(1), [[5] * 20] * others
    found = [findings(log(random, high), *even)[0]["finding"] for _ in range(LOGS)]
    assert found.count("odd") >= 0.75 * LOGS


@pytest.mark.parametrize("rolls", [12, 100, 400])
def test_a_fair_d20_is_flagged_at_most_once_in_twenty(rolls):
    random = Random(2)
    found = [findings(log(random, 0.5, rolls))[0]["finding"] for _ in range(3 * LOGS)]
    assert found.count("odd") <= 3 * LOGS / 20


def test_a_short_log_can_convict_but_not_acquit():
    assert findings([2] * 20)[0]["title"] == "Too few rolls to tell"
    assert findings([0] * 14 + [3] * 6)[0]["finding"] == "odd"
    assert "only a heavy bias" in findings([6] * 6)[0]["words"]
