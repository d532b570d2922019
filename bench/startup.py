"""Two visits beside an empty stock PyScript page, the site's size, and a restart."""

import gzip
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page

from bench.rig import CHECK, DEVICE, MEGABYTE, STOPWATCH, Rig, Row, ms
from tools.browsers import find_chromium
from tools.environment import DIST, MODULES
from tools.worker_python import wait_for_snapshot

ROUNDS = 11
SETTLE_MS = 1000  # For the browser's own start to end, and the last round's processes to go.
STOCK_PAGE = """<!doctype html>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>pass</script>
"""
STOCK_TIMES = """window.times = new Promise((resolve) =>
  addEventListener("py:done", () => resolve([performance.now()]), true));"""
OUR_TIMES = """window.times = Promise.all([bench.until(bench.ready), (async () => {
  await bench.until(() => bench.button("Roll"));
  await bench.painted();
  const dc = () => document.querySelector("[role=spinbutton][aria-label=DC]");
  const before = dc().ariaValueNow;
  bench.button("Raise DC").click();
  return bench.until(() => dc().ariaValueNow !== before);
})()]);"""


def publish_stock(rig: Rig) -> str:
    folder = rig.host.folder / "stock"
    shutil.copytree(MODULES / "pyodide", folder / "pyodide", dirs_exist_ok=True)
    shutil.copytree(MODULES / "@pyscript/core/dist", folder / "pyscript", dirs_exist_ok=True)
    (folder / "index.html").write_text(STOCK_PAGE, "utf-8")
    return rig.host.address("stock")


@contextmanager
def visit(rig: Rig, profile: str, address: str, script: str) -> Iterator[Page]:
    """In a browser that is started for the purpose, as a player's would be a week later."""
    launch = rig.browser.browser_type.launch_persistent_context
    device: dict[str, Any] = DEVICE | {"service_workers": "allow"}
    with launch(profile, executable_path=find_chromium(), **device) as context:
        context.add_init_script(STOPWATCH.read_text("utf-8") + script)
        page = context.pages[0]
        page.wait_for_timeout(SETTLE_MS)
        page.goto(address, wait_until="commit")
        yield page


def two_visits(rig: Rig, address: str, script: str) -> list[float]:
    """The times of a visit in a new profile on disk, and then those of the next."""
    with tempfile.TemporaryDirectory(dir=rig.folder) as profile:
        with visit(rig, profile, address, script) as page:
            first = page.evaluate("times")
            if script is OUR_TIMES:
                wait_for_snapshot(page)
            page.wait_for_timeout(SETTLE_MS)  # For the browser to write its caches.
        with visit(rig, profile, address, script) as page:
            return [*first, *page.evaluate("times")]


def hits_compiled_code(rig: Rig, address: str) -> bool:
    """Whether a second visit finds Pyodide's WebAssembly compiled in the browser's cache."""
    with tempfile.TemporaryDirectory(dir=rig.folder) as profile:
        with visit(rig, profile, address, OUR_TIMES) as page:
            wait_for_snapshot(page)
            page.wait_for_timeout(SETTLE_MS)
        with visit(rig, profile, "about:blank", "") as page:
            tracing = page.context.new_cdp_session(page)
            events: list[dict[str, Any]] = []
            ended: list[object] = []
            tracing.on("Tracing.dataCollected", lambda part: events.extend(part["value"]))
            tracing.on("Tracing.tracingComplete", lambda news: ended.append(news))
            tracing.send("Tracing.start", {"categories": "disabled-by-default-devtools.timeline"})
            page.goto(address)
            page.evaluate("bench.until(bench.ready)")
            tracing.send("Tracing.end")
            while not ended:
                page.wait_for_timeout(50)
    return any(event["name"] == "v8.wasm.moduleCacheHit" for event in events)


def restarts(rig: Rig) -> Iterator[float]:
    with rig.blank_page_on_disk() as page:
        rig.start(page)
        wait_for_snapshot(page)
        for _ in range(5):
            page.wait_for_timeout(SETTLE_MS)
            page.workers[-1].evaluate("setTimeout(() => { throw new Error('crash'); })")
            page.evaluate("bench.until(() => bench.button('Restart'))")
            page.wait_for_timeout(SETTLE_MS)
            yield page.evaluate("bench.time(() => bench.button('Restart').click(), bench.ready)")


def files_before_a_roll(rig: Rig) -> set[Path]:
    """All that the page and its worker ask for until the first verdict, and the entry files."""
    addresses: list[str] = []
    with rig.blank_page() as page:
        page.context.on("request", lambda request: addresses.append(request.url))
        rig.start(page)
        page.evaluate("bench.roll()")
    site = rig.host.address()
    names = (address.removeprefix(site) for address in addresses if address.startswith(site))
    return {DIST / (name or "index.html") for name in (*names, "icon.svg", "manifest.webmanifest")}


def row(figure: str, measured: str, target: str = "", met: bool = True) -> Row:
    return Row({"Figure": figure, "Measured": measured, "Target": target}, met)


def time_row(figure: str, time: float, stock: float, most: float) -> Row:
    share = time / stock
    return row(figure, f"{ms(time)} ({share:.3f} of stock)", f"at most {most}", share <= most)


def size_row(figure: str, files: Iterable[Path], most: float) -> Row:
    size = sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / MEGABYTE
    return row(figure, f"{size:.2f} MB", f"at most {most} MB", size <= most)


def measure(rig: Rig) -> Iterator[Row]:
    stock_address, our_address = publish_stock(rig), f"{rig.host.address()}#/{CHECK}"
    rounds = [
        two_visits(rig, stock_address, STOCK_TIMES) + two_visits(rig, our_address, OUR_TIMES)
        for _ in range(ROUNDS)
    ]
    stock, stock_again, ready, responding, ready_again, _ = map(median, zip(*rounds, strict=True))
    yield row("First visit: empty stock PyScript page", ms(stock))
    yield time_row("First visit: engine ready", ready, stock, 0.55)
    yield time_row("First visit: controls painted and responding", responding, stock, 0.1)
    yield row("Second visit: empty stock PyScript page", ms(stock_again))
    yield time_row("Second visit: engine ready", ready_again, stock_again, 0.45)
    hit = hits_compiled_code(rig, our_address)
    yield row("Second visit: cache of compiled WebAssembly", "hit" if hit else "missed", "hit", hit)
    yield row("Worker restart", ms(median(restarts(rig))))
    yield size_row("Before the first roll, gzipped", files_before_a_roll(rig), 4.5)
    yield size_row("Whole site, gzipped", filter(Path.is_file, DIST.rglob("*")), 5)
