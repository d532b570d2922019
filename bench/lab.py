"""The lab's heat map and its solver, each question asked of a page that has never heard it."""

from collections.abc import Iterator
from statistics import median
from urllib.parse import quote

from bench.rig import CHECK, Rig, Row, ms

ROUNDS = 3
TARGET_MS = 100
PAUSE_MS = 1500
AT_THE_TABLE = "blades.action", ".outcomes"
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


def time_to_show(rig: Rig, origin: tuple[str, str], address: str, selector: str) -> float:
    with rig.blank_page() as page:
        rig.start(page, origin[0])
        page.locator(origin[1]).first.wait_for()
        page.wait_for_timeout(PAUSE_MS)
        return float(page.evaluate("(link) => bench.follow(...link)", [address, selector]))


def measure(rig: Rig) -> Iterator[Row]:
    for title, (address, selector) in CASES.items():
        in_the_lab = f"{address.partition('&')[0]}&{EARLIER_QUESTION}", selector
        opening, asking = (
            median(time_to_show(rig, origin, address, selector) for _ in range(ROUNDS))
            for origin in (AT_THE_TABLE, in_the_lab)
        )
        cells = {
            "Question": title,
            "From a game's screen": ms(opening),
            "In the lab": ms(asking),
            "Target in the lab": f"within {TARGET_MS} ms",
        }
        yield Row(cells, asking <= TARGET_MS)
