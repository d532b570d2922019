import re
import time
from urllib.parse import quote

import pytest

from tests.smoke import engines
from tools.environment import DIST
from tools.hosting import Host

CHECK = "defiant.check?trained=1&talent=2&dc=2"
RULE = """OUTCOMES = {"miss": "bad", "hit": "good"}

def strike(dice=2):
    return "hit" if roll(dice, 6).count(6) else "miss"
"""
PATIENCE_SECONDS = 90
ROLL = "//button[normalize-space()='Roll' or @aria-label='Roll']"
ENGINE = "document.documentElement.dataset.engine"
ENTRIES = "document.querySelectorAll('[data-testid=log-entry]').length"
# This asks again, and gives the answer from the time before.
SNAPSHOT = """(
  caches.match(new URL("snapshot", document.querySelector("script[src$='/app.js']").src))
    .then((found) => { window.seal = found?.headers.get("Seal"); }),
  window.seal ?? "")"""


def text_of(selector):
    return f"document.querySelector('{selector}')?.textContent"


def wait_for(tab, expression, pattern):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not re.search(pattern, found := str(tab.evaluate(expression))):
        page = tab.evaluate("document.body.innerText") if time.monotonic() > deadline else None
        assert page is None, f"{expression} is {found!r}, not {pattern!r}. The page reads:\n{page}"
        time.sleep(0.1)
    return found


def go(tab, address):
    tab.evaluate(f"void (location.hash = '#/{address}')")


@pytest.mark.parametrize("engine", [engines.chromium, engines.firefox, engines.webkit])
def test_load_odds_roll_store_and_start_again_offline_from_the_snapshot(engine, tmp_path):
    host = Host(tmp_path / "host")
    with engine(tmp_path) as tab:
        try:
            tab.visit(f"{host.publish(DIST)}#/{CHECK}")
            wait_for(tab, ENGINE, "ready")
            wait_for(tab, text_of("[data-testid=chance]"), r"50(\.0)?%")
            tab.click(ROLL)
            wait_for(tab, text_of("[role=status]"), "Success|Failure")
            go(tab, "settings")
            wait_for(tab, text_of("main"), "Ready for offline use")
            wait_for(tab, "navigator.serviceWorker.controller?.state", "activated")
            seal = wait_for(tab, SNAPSHOT, ".")
        finally:
            host.stop()

        # Firefox's driver reloads past the service worker, so this leaves and comes back.
        tab.visit("about:blank")
        tab.visit(f"{host.address()}#/log")
        wait_for(tab, ENGINE, "ready")
        wait_for(tab, ENTRIES, "^1$")
        go(tab, "dice?text=2d6%20vs%207")
        wait_for(tab, text_of("[data-testid=chance]"), r"58\.3%")
        tab.click(ROLL)
        wait_for(tab, text_of("[role=status]"), "Needs at least 7")
        go(tab, f"rule?source={quote(RULE)}")
        wait_for(tab, text_of("[data-testid=chance]"), r"30\.6%")  # 1 - 25/36
        tab.click(ROLL)
        wait_for(tab, text_of("[role=status]"), "Hit|Miss")
        go(tab, "log")
        wait_for(tab, ENTRIES, "^3$")
        # A snapshot that had failed would be gone, or made anew with another seal.
        assert wait_for(tab, SNAPSHOT, ".") == seal
