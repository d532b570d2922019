from itertools import count

import pytest

# The engine looks at the clock after each batch of work, which takes about this long.
SECONDS_PER_LOOK = 0.0001


@pytest.fixture(autouse=True)
def counted_clock(monkeypatch):
    """Time passes by the work done, so the limits fall at the same point on every machine."""
    clock = count(0.0, SECONDS_PER_LOOK).__next__
    monkeypatch.setattr("oddsbones.dice.budget.monotonic", clock)
    monkeypatch.setattr("oddsbones.rules.values.monotonic", clock)
    monkeypatch.setattr("oddsbones.referee.check_odds.monotonic", clock)
