import pytest

from tools.browsers import missing_for_mosquitto


def pytest_runtest_setup(item):
    if item.get_closest_marker("mosquitto") and missing_for_mosquitto():
        pytest.skip("needs Mosquitto and OpenSSL")


def pytest_terminal_summary(terminalreporter):
    skipped = [r for r in terminalreporter.stats.get("skipped", []) if "mosquitto" in r.keywords]
    if skipped:
        title = f"NOT RUN: {len(skipped)} of the shared table's tests"
        terminalreporter.section(title, "!", yellow=True, bold=True)
        terminalreporter.line(f"To run them, install: {' '.join(missing_for_mosquitto())}")
