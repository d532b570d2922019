"""A roll and opening the log, with a short history and with a very long one."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from bench.rig import CHECK, Rig, Row, ms

ROUNDS = 31
MOST_RATIO = 1.5
# Copies of one real entry, and characters with a sheet of a usual size.
FILL = """async ([entries, characters]) => {
  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await result(indexedDB.open(`oddsbones ${location.pathname}`));
  const [entry] = await result(database.transaction("log").objectStore("log").getAll());
  const transaction = database.transaction(["log", "characters"], "readwrite");
  const person = (n) => ({ id: `person-${n}`, name: `Character ${n}` });
  const item = (_, n) => (
    { id: `item-${n}`, kind: n % 2 ? "trained" : "talent", name: `Skill ${n}`, value: 2, group: "" }
  );
  for (let n = 0; n < characters; n++) {
    const items = Array.from({ length: 10 }, item);
    transaction.objectStore("characters").put({ ...person(n), game: "defiant", items });
  }
  for (let n = 1; n < entries; n++) {
    const time = entry.time - n * 60_000;
    const id = `${time.toString(36).padStart(9, "0")}-copy`;
    transaction.objectStore("log").put({ ...entry, id, time, character: person(n % characters) });
  }
  await result(transaction);
  return result(database.transaction("log").objectStore("log").count());
}"""


def fill(rig: Rig, page: Page, entries: int, characters: int) -> None:
    rig.start(page)
    page.evaluate("bench.roll()")
    assert page.evaluate(FILL, [entries, characters]) == entries
    page.goto("about:blank")
    rig.start(page)


def one_round(page: Page) -> tuple[float, float]:
    page.wait_for_timeout(100)
    roll = page.evaluate("bench.roll()")
    page.wait_for_timeout(100)
    opening = page.evaluate("bench.follow('log', '[data-testid=log-entry]')")
    page.evaluate("(check) => bench.follow(check, '[data-testid=chance]')", CHECK)
    return roll, opening


def measure(rig: Rig) -> Iterator[Row]:
    with rig.blank_page_on_disk() as short, rig.blank_page_on_disk() as long:
        fill(rig, short, 50, 2)
        fill(rig, long, 50_000, 200)
        rounds = [(*one_round(short), *one_round(long)) for _ in range(ROUNDS)]
    roll, opening, long_roll, long_opening = map(median, zip(*rounds, strict=True))
    for action, few, many in (
        ("A roll", roll, long_roll),
        ("Opening the log", opening, long_opening),
    ):
        cells = {
            "Action": action,
            "50 entries, 2 characters": ms(few),
            "50,000 entries, 200 characters": ms(many),
            "Ratio": f"{many / few:.2f}",
            "Target": f"at most {MOST_RATIO}",
        }
        yield Row(cells, many <= MOST_RATIO * few)
