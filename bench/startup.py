"""A cold start beside an empty stock PyScript page, the site's size, and a restart."""

import gzip
import shutil
from collections.abc import Iterator
from statistics import median

from bench.rig import CHECK, MEGABYTE, Rig, Row, ms
from tools.environment import DIST, MODULES

ROUNDS = 11
SETTLE_MS = 500  # For the last round's processes to go.
STOCK_PAGE = """<!doctype html>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>pass</script>
"""
STOCK_TIMES = """window.times = new Promise((resolve) =>
  addEventListener("py:done", () => resolve([performance.now()]), true));"""
OUR_TIMES = """window.times = (async () => {
  await bench.until(() => bench.button("Roll"));
  await bench.painted();
  const dc = () => document.querySelector("[role=spinbutton][aria-label=DC]");
  const before = dc().ariaValueNow;
  bench.button("Raise DC").click();
  const responding = await bench.until(() => dc().ariaValueNow !== before);
  return [await bench.until(bench.ready), responding];
})();"""


def publish_stock(rig: Rig) -> str:
    folder = rig.host.folder / "stock"
    shutil.copytree(MODULES / "pyodide", folder / "pyodide", dirs_exist_ok=True)
    shutil.copytree(MODULES / "@pyscript/core/dist", folder / "pyscript", dirs_exist_ok=True)
    (folder / "index.html").write_text(STOCK_PAGE, "utf-8")
    return rig.host.address("stock")


def cold_start(rig: Rig, address: str, script: str) -> list[float]:
    with rig.blank_page() as page:
        page.add_init_script(script)
        page.wait_for_timeout(SETTLE_MS)
        page.goto(address, wait_until="commit")
        return list(page.evaluate("times"))


def restarts(rig: Rig) -> Iterator[float]:
    with rig.blank_page() as page:
        rig.start(page)
        for _ in range(5):
            page.workers[-1].evaluate("setTimeout(() => { throw new Error('crash'); })")
            page.evaluate("bench.until(() => bench.button('Restart'))")
            page.wait_for_timeout(SETTLE_MS)
            yield page.evaluate("bench.time(() => bench.button('Restart').click(), bench.ready)")


def row(figure: str, measured: str, target: str = "", met: bool = True) -> Row:
    return Row({"Figure": figure, "Measured": measured, "Target": target}, met)


def measure(rig: Rig) -> Iterator[Row]:
    stock_address, our_address = publish_stock(rig), f"{rig.host.address()}#/{CHECK}"
    rounds = [
        cold_start(rig, stock_address, STOCK_TIMES) + cold_start(rig, our_address, OUR_TIMES)
        for _ in range(ROUNDS)
    ]
    stock, ready, responding = map(median, zip(*rounds, strict=True))
    yield row("Empty stock PyScript page", ms(stock))
    for figure, time, most in (
        ("Engine ready", ready, 0.55),
        ("Controls painted and responding", responding, 0.1),
    ):
        share = time / stock
        yield row(figure, f"{ms(time)} ({share:.3f} of stock)", f"at most {most}", share <= most)
    yield row("Worker restart", ms(median(restarts(rig))))
    files = (path.read_bytes() for path in DIST.rglob("*") if path.is_file())
    size = sum(len(gzip.compress(data, 6)) for data in files) / MEGABYTE
    yield row("Whole site, gzipped", f"{size:.2f} MB", "at most 5.5 MB", size <= 5.5)
