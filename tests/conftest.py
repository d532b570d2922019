from itertools import count

import pytest

from tools.browsers import missing_for_mosquitto

# The engine looks at the clock after each batch of work, which takes about this long.
SECONDS_PER_LOOK = 0.0001


def pytest_runtest_setup(item):
    if item.get_closest_marker("mosquitto") and missing_for_mosquitto():
        pytest.skip("needs Mosquitto and OpenSSL")


def pytest_terminal_summary(terminalreporter):
    skipped = [r for r in terminalreporter.stats.get("skipped", []) if "mosquitto" in r.keywords]
    if skipped:
        title = f"NOT RUN: {len(skipped)} of the shared table's tests"
        terminalreporter.section(title, "!", yellow=True, bold=True)
        terminalreporter.line(f"To run them, install: {' '.join(missing_for_mosquitto())}")


@pytest.fixture(autouse=True)
def counted_clock(monkeypatch):
    """Time passes by the work done, so the limits fall at the same point on every machine."""
    clock = count(0.0, SECONDS_PER_LOOK).__next__
    monkeypatch.setattr("oddsbones.dice.budget.monotonic", clock)
    monkeypatch.setattr("oddsbones.rules.values.monotonic", clock)
    monkeypatch.setattr("oddsbones.referee.check_odds.monotonic", clock)
