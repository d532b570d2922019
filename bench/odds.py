"""From a changed setting to its odds on the page."""

from collections.abc import Iterator
from statistics import median

from bench.rig import Rig, Row, ms

# Each tap makes a set-up that the page has not seen, so no cache can answer.
CASES = (
    ("Defiant, 2 to 10 dice", "defiant.check?trained=0&talent=1&dc=2", "Raise Trained", 9, 16),
    ("Defiant, 40 dice", "defiant.check?trained=20&talent=20&dc=13", "Raise DC", 13, 16),
    (
        "Defiant opposed, 40 dice against 28 to 40",
        "defiant.opposed?trained=20&talent=20&defender_dice=27",
        "Raise Defender’s dice",
        13,
        16,
    ),
    ("Simple Checks, Favoured", "simple.obstacle?ob=2&favour=1", "Raise Obstacle", 7, 16),
    (
        "Nechronica, four dice and three rerolls",
        "nechronica.action?modifier=-5&bonus_dice=3&rerolls=3",
        "Raise Modifier",
        3,
        16,
    ),
    (
        "Nechronica attack, three rerolls",
        "nechronica.attack?modifier=-5&rerolls=3",
        "Raise Modifier",
        7,
        16,
    ),
    ("Blades in the Dark, 1 to 9 dice", "blades.action?dice=0", "Raise Dice", 9, 16),
    ("Shadowrun, 40 dice", "shadowrun.test?dice=40&threshold=7", "Raise Threshold", 13, 16),
    (
        "Defiant, 300 dice",
        "defiant.check?trained=99&talent=99&technical=99&extra_dice=3&dc=143",
        "Raise DC",
        13,
        100,
    ),
    (
        "Defiant opposed, 300 dice against 288 to 300",
        "defiant.opposed?trained=99&talent=99&technical=99&extra_dice=3&defender_dice=287",
        "Raise Defender’s dice",
        13,
        100,
    ),
)
PAUSE_MS = 300  # As between two quick taps.


def measure(rig: Rig) -> Iterator[Row]:
    for title, address, button, taps, target in CASES:
        times = []
        with rig.blank_page() as page:
            rig.start(page, address)
            page.evaluate("bench.until(() => /%/.test(bench.chance()))")
            for _ in range(taps):
                page.wait_for_timeout(PAUSE_MS)
                times.append(page.evaluate("(name) => bench.tap(name, bench.chance)", button))
        cells = {"Check": title, "Median": ms(median(times)), "Slowest": ms(max(times))}
        yield Row(cells | {"Target": f"under {target} ms"}, median(times) < target)
