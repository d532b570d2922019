"""A roll that changes a sheet: in a fresh campaign, after many such, and beside many rules."""

import json
from collections.abc import Iterator
from statistics import median
from time import perf_counter
from typing import Any

from playwright.sync_api import Page

from bench.rig import Rig, Row, ms
from oddsbones.campaign import new_campaign
from oddsbones.campaign.service import CampaignService
from oddsbones.campaign.storage.rows import changed_rows

CHECK = "blades.resistance"
ROLLS, RULES, ROUNDS = 20_000, 500, 31
MOST_RATIO = 1.5
PAUSE_MS = 350  # Any sooner, a second Roll is taken for a double tap.
STORE = """async (rows) => {
  const result = (request) => new Promise((done) => {
    request.onsuccess = request.oncomplete = () => done(request.result);
  });
  const database = await result(indexedDB.open(`oddsbones ${location.pathname}`));
  const transaction = database.transaction("records", "readwrite");
  const campaign = JSON.parse(localStorage[`oddsbones ${location.pathname} campaign`]);
  for (const row of rows) transaction.objectStore("records").put({ ...row, campaign });
  await result(transaction);
}"""
ROLL = """() => {
  const shown = () => document.querySelector("[role=status] > *");
  const before = shown();
  return bench.time(() => bench.button("Roll").click(), () => ![before, null].includes(shown()));
}"""


class Played:
    """A campaign that real commands have made. Each resistance roll marks or clears Stress."""

    def __init__(self, rolls: int = 0, rules: int = 0) -> None:
        self.service, self.commands = CampaignService(), 0
        self.give(type="add samples", game="blades")
        for count in range(rules):
            text = f"def rule_{count}(dice=2):\n    return roll(dice, 6).total() + {count}"
            self.give(type="add rule", text=text, copy=True)
        for _ in range(rolls):
            self.roll()

    def give(self, **action: object) -> float:
        """The milliseconds until the reply is JSON."""
        self.commands += 1
        command: Any = {"id": f"{self.commands:08}", "time": 0, "device": "", "action": action}
        command["revision"] = self.service.state["head"]["revision"]
        command["dice"] = {"1:6": [1 + self.commands % 5] * 2}
        start = perf_counter()
        json.dumps(self.service.run({"command": command, "seat": {"check": CHECK}}))
        return 1000 * (perf_counter() - start)

    def roll(self) -> float:
        return self.give(type="roll", check=CHECK, own=False)

    def open_in(self, rig: Rig, page: Page) -> None:
        rig.start(page, CHECK)
        page.evaluate(STORE, changed_rows(new_campaign(""), self.service.state))
        page.goto("about:blank")
        rig.start(page, CHECK)
        page.evaluate("bench.until(() => bench.button('The Burglar'))")


def roll_in(page: Page) -> float:
    page.wait_for_timeout(PAUSE_MS)
    return float(page.evaluate(ROLL))


def measure(rig: Rig) -> Iterator[Row]:
    for title, sizes in (
        (f"After {ROLLS:,} rolls", (ROLLS, 0)),
        (f"With {RULES} rules", (0, RULES)),
    ):
        fresh, grown = Played(), Played(*sizes)
        with rig.blank_page_on_disk() as first, rig.blank_page_on_disk() as second:
            fresh.open_in(rig, first)
            grown.open_in(rig, second)
            in_page = [(roll_in(first), roll_in(second)) for _ in range(ROUNDS)]
        in_python = [(fresh.roll(), grown.roll()) for _ in range(ROUNDS)]
        for where, rounds in (("the page", in_page), ("CPython", in_python)):
            few, many = (median(column) for column in zip(*rounds, strict=True))
            cells = {
                "A roll": f"{title}, in {where}",
                "Fresh": ms(few),
                "Grown": ms(many),
                "Ratio": f"{many / few:.2f}",
                "Target": f"at most {MOST_RATIO}",
            }
            yield Row(cells, many <= MOST_RATIO * few)
