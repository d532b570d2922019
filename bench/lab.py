"""The lab's first opening, and questions asked of a page that has never heard them."""

import tempfile
from collections.abc import Iterator, Sequence
from statistics import median
from urllib.parse import quote

from playwright.sync_api import Page

from bench.rig import CHECK, Rig, Row, ms
from bench.startup import visit
from tools.worker_python import wait_for_snapshot

ROUNDS = 3
TARGET_MS = 100
PAUSE_MS = 1500
SCREENS = {"Defiant": CHECK, "Blades": "blades.action", "Dice": "dice?text=2d6+3%20vs%2010"}
TAP_LAB = """() => bench.time(
  () => document.querySelector("nav a[href^='#/lab']").click(),
  () => document.querySelector(".report-section svg.chart"),
)"""
# What the view shows until then: four cells, or the difficulty that is sure to pass.
EARLIER_QUESTION = "x=talent:0:1&y=trained:0:1&percent=100"
SOLUTION = "[data-testid=solution]"


def solve(check: str, percent: int, axis: str) -> tuple[str, str]:
    return f"lab/solve?of={quote(check, safe='')}&percent={percent}&axis={axis}", SOLUTION


CASES = {
    "Defiant heat map, 40 pools by 20 DCs": (
        f"lab/sweep?of={quote(CHECK, safe='')}&x=pool:1:40&y=dc:1:20",
        "svg.chart",
    ),
    "Solve: the DC for 65% with 3 dice": solve(CHECK, 65, "dc"),
    "Solve: the dice for 90% against DC 7": solve("defiant.check?dc=7", 90, "pool"),
    "Solve: the DC for 1% with 297 dice": solve(
        "defiant.check?trained=99&talent=99&technical=99&dc=2", 1, "dc"
    ),
    "Solve: the dice for 90% against DC 200, which none reach": solve(
        "defiant.check?dc=200", 90, "pool"
    ),
    "Solve: the defenders for 1% against 198 dice": solve(
        "defiant.opposed?trained=99&talent=99&defender_dice=3", 1, "defender_dice"
    ),
    "Solve: the Nechronica modifier for 99%, three rerolls": solve(
        "nechronica.action?modifier=0&bonus_dice=3&rerolls=3", 99, "modifier"
    ),
    "Solve: the Shadowrun dice for 99% against 20": solve(
        "shadowrun.test?dice=8&threshold=20", 99, "dice"
    ),
}


def tap_lab(page: Page) -> float:
    """From the tap on Lab, on a check's screen, until its chart is drawn and laid out."""
    page.locator("html[data-engine=ready] [data-testid=chance]").wait_for()
    page.wait_for_timeout(PAUSE_MS)
    return float(page.evaluate(TAP_LAB))


def first_openings(rig: Rig, screen: str) -> tuple[float, float]:
    """On a device's first visit, and on its next, in a browser that is started again."""
    address = f"{rig.host.address()}#/{screen}"
    with tempfile.TemporaryDirectory(dir=rig.folder) as profile:
        with visit(rig, profile, address, "") as page:
            first = tap_lab(page)
            wait_for_snapshot(page)
            page.wait_for_timeout(PAUSE_MS)  # For the browser to write its caches.
        with visit(rig, profile, address, "") as page:
            return first, tap_lab(page)


def time_to_answer(rig: Rig, address: str, selector: str) -> float:
    with rig.blank_page() as page:
        rig.start(page, f"{address.partition('&')[0]}&{EARLIER_QUESTION}")
        page.locator(selector).first.wait_for()
        page.wait_for_timeout(PAUSE_MS)
        return float(page.evaluate("(link) => bench.follow(...link)", [address, selector]))


def row(title: str, times: Sequence[float]) -> Row:
    cells = {"Question": title, "Time": ms(median(times)), "Target": f"within {TARGET_MS} ms"}
    return Row(cells, median(times) <= TARGET_MS)


def measure(rig: Rig) -> Iterator[Row]:
    for name, screen in SCREENS.items():
        first, later = zip(*(first_openings(rig, screen) for _ in range(ROUNDS)), strict=True)
        yield row(f"First opening from {name}, on a first visit", first)
        yield row(f"First opening from {name}, on a later visit", later)
    for title, case in CASES.items():
        yield row(title, [time_to_answer(rig, *case) for _ in range(ROUNDS)])
