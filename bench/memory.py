"""Memory after a long evening."""

import json
from collections.abc import Iterator

from playwright.sync_api import Page

from bench.rig import MEGABYTE, Rig, Row
from tools.worker_python import WorkerPython

MOST_WEBASSEMBLY = 64 * MEGABYTE
MOST_GROWTH = 1.2
# The DC wanders from 1 to 12 and back, over a pool that can always meet it. It rolls by the key,
# since taps on Roll at this pace would be taken for double taps.
PLAY = """async (rolls) => {
  for (let roll = 0; roll < rolls; roll++) {
    window.turn = (window.turn ?? -1) + 1;
    await bench.tap(turn % 22 < 11 ? "Raise DC" : "Lower DC", bench.chance);
    await bench.roll(() => dispatchEvent(new KeyboardEvent("keydown", { key: "r" })));
  }
}"""


def heap(page: Page, kind: str) -> int:
    """The live JavaScript objects of the page or of its worker, in bytes."""
    session = page.context.new_cdp_session(page)
    targets = session.send("Target.getTargets")["targetInfos"]
    ours = (t for t in targets if "http" in t["url"] and not t["url"].endswith("make-snapshot.js"))
    [target] = (t["targetId"] for t in ours if t["type"] == kind)
    attached = session.send("Target.attachToTarget", {"targetId": target})
    replies: dict[int, dict[str, int]] = {}

    def receive(event: dict[str, str]) -> None:
        reply = json.loads(event["message"])
        replies[reply.get("id")] = reply.get("result")

    session.on("Target.receivedMessageFromTarget", receive)
    for number, method in enumerate(("HeapProfiler.collectGarbage", "Runtime.getHeapUsage")):
        message = json.dumps({"id": number, "method": method})
        session.send("Target.sendMessageToTarget", {**attached, "message": message})
        while number not in replies:
            page.wait_for_timeout(20)
    session.detach()
    return replies[1]["usedSize"]


def measure(rig: Rig) -> Iterator[Row]:
    readings = []
    with rig.blank_page() as page:
        python = WorkerPython(page)
        rig.start(page, "defiant.check?trained=6&talent=6&dc=1")
        page.evaluate("bench.until(() => /%/.test(bench.chance()))")
        for rolls in (200, 1800):
            page.evaluate(PLAY, rolls)
            readings.append((python.memory(), heap(page, "page") + heap(page, "worker")))
    (early, early_heap), (late, late_heap) = readings

    def row(figure: str, first: int, last: int, target: str = "", met: bool = True) -> Row:
        sizes = {"After 200": first, "After 2,000": last}
        cells = {when: f"{size / MEGABYTE:.1f} MB" for when, size in sizes.items()}
        return Row({"Memory": figure, **cells, "Target": target}, met)

    yield row("WebAssembly", early, late, "at most 64 MB", late <= MOST_WEBASSEMBLY)
    yield row("JavaScript heaps", early_heap, late_heap)
    first, last = early + early_heap, late + late_heap
    yield row("Both", first, last, f"at most {MOST_GROWTH} times", last <= MOST_GROWTH * first)
