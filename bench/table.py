"""A shared table of 8 devices, and one that joins late, with a very long log."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count as counting
from statistics import median, quantiles

from playwright.sync_api import Page

from bench.log import FILL
from bench.rig import CHECK, Rig, Row, ms
from tools.brokers import Served

PLAYERS = 7
# Rolls, and the time between them. At the quick pace the last dice are still in the air, on all 8
# devices, which here share one processor.
PACES = ((60, 350), (40, 1500))
MOST_ROLL_MS = 150
MOST_JOIN_MS = 1000
LINK = "JSON.parse(localStorage[`oddsbones ${location.pathname} table`]).link"
# The game master admits at once.
ADMIT = """() => new MutationObserver(() => {
  const button = bench.button("Admit");
  if (button && !window.admitting) button.click();
  window.admitting = Boolean(button);
}).observe(document, { subtree: true, childList: true })"""
JOIN = """async (name) => {
  await bench.until(() => bench.ready() && bench.button("Join"));
  document.querySelector("main input").value = name;
  const seated = await bench.time(
    () => bench.button("Join").click(),
    () => document.querySelector("main").textContent.includes("Who do you play?"),
  );
  return seated + await bench.follow("log", "[data-testid=log-entry]");
}"""
# All the pages are on one machine, so they share its clock.
WATCH = """([selector, text]) => {
  const shows = () => document.querySelector(selector)?.textContent.includes(text);
  window.shown = bench.until(shows).then(() => {
    document.body.getBoundingClientRect();
    return Date.now();
  });
}"""
LOAD = """(word) => {
  const draw = Crypto.prototype.getRandomValues.bind(crypto);
  crypto.getRandomValues = (array) => array instanceof Uint32Array ? array.fill(word) : draw(array);
}"""
TAP = "() => { const now = Date.now(); bench.button('Roll').click(); return now; }"


def join(page: Page, link: str, name: str) -> float:
    page.goto(link)
    return float(page.evaluate(JOIN, name))


def one_roll(master: Page, phones: list[Page], count: int, pause: int) -> float:
    """From a player's tap until the last of all the devices shows the verdict."""
    roller, (word, verdict) = phones[count % PLAYERS], [(5, "Success"), (0, "Failure")][count % 2]
    master.evaluate(LOAD, word)
    master.evaluate(WATCH, [f"[data-testid=seat]:nth-child({count % PLAYERS + 1})", verdict])
    for phone in phones:
        phone.evaluate(WATCH, ["[data-testid=table-news]", verdict])
    master.wait_for_timeout(pause)
    start = roller.evaluate(TAP)
    return float(max(page.evaluate("shown") for page in (roller, master, *phones)) - start)


def measure(rig: Rig) -> Iterator[Row]:
    with Served(rig.folder) as broker, rig.blank_page_on_disk() as master, ExitStack() as stack:
        master.goto(f"{broker.site}#/{CHECK}")
        master.evaluate("bench.until(bench.ready).then(() => bench.roll())")
        assert master.evaluate(FILL, [50_000, 8]) == 50_000
        master.goto("about:blank")
        master.goto(f"{broker.site}#/together?start")
        master.get_by_role("img", name="QR code").wait_for()
        link = master.evaluate(LINK)
        master.evaluate(ADMIT)
        master.goto(f"{broker.site}#/{CHECK}")
        phones = [stack.enter_context(rig.blank_page()) for _ in range(PLAYERS)]
        joins = [join(phone, link, f"Player {count}") for count, phone in enumerate(phones)]
        for phone in phones:
            phone.goto(f"{broker.site}#/{CHECK}")
        master.wait_for_timeout(4500)
        counts = counting()
        paced = {
            pause: [one_roll(master, phones, next(counts), pause) for _ in range(rolls)]
            for rolls, pause in PACES
        }
    for action, times, figure, most in (
        *(
            (
                f"A roll shows on all 8 devices, {ms(pause)} after the last (95th percentile)",
                rolls,
                quantiles(rolls, n=20)[-1],
                MOST_ROLL_MS,
            )
            for pause, rolls in paced.items()
        ),
        ("A late joiner is seated, and has the log (worst)", joins, max(joins), MOST_JOIN_MS),
    ):
        cells = {
            "With 50,000 entries": action,
            "Time": ms(figure),
            "Median": ms(median(times)),
            "Target": f"at most {ms(most)}",
        }
        yield Row(cells, figure <= most)
