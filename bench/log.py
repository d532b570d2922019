"""A roll and opening the log, with a short history and with a very long one."""

from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from bench.rig import Rig, Row, ms

ROUNDS = 31
MOST_RATIO = 1.5
PAUSE_MS = 350  # Any sooner, a second Roll is taken for a double tap.
# Copies of one real entry, and characters with a sheet of a usual size.
FILL = """async ([entries, characters]) => {
  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await result(indexedDB.open(`oddsbones ${location.pathname}`));
  const transaction = database.transaction(["entries", "records"], "readwrite");
  const [log, records] = ["entries", "records"].map((name) => transaction.objectStore(name));
  const [[campaign]] = await result(log.getAllKeys());
  const [entry] = await result(log.getAll());
  const person = (n) => ({ id: `person-${n}`, name: `Character ${n}` });
  const item = (_, n) => ({
    ...{ id: `item-${n}`, kind: n % 2 ? "trained" : "talent", name: `Skill ${n}`, value: 2 },
    ...{ group: "", marks: [], removed: false },
  });
  for (let n = 0; n < characters; n++) {
    const items = Array.from({ length: 10 }, item);
    const record = { ...person(n), game: "defiant", items, removed: false };
    records.put({ campaign, collection: "characters", id: record.id, record });
  }
  for (let place = 2; place <= entries; place++) {
    const copy = { id: `copy-${place}`, place, time: entry.time - (entries - place) * 60_000 };
    log.put({ ...entry, ...copy, character: person(place % characters) }, [campaign, place]);
  }
  await result(transaction);
  return result(database.transaction("entries").objectStore("entries").count());
}"""


def fill(rig: Rig, page: Page, entries: int, characters: int) -> None:
    rig.start(page)
    page.evaluate("bench.roll()")
    assert page.evaluate(FILL, [entries, characters]) == entries
    page.goto("about:blank")
    rig.start(page)
    page.evaluate("bench.until(() => !app.hasAttribute('data-due'))")


def one_round(page: Page, number: int) -> tuple[float, float, float]:
    page.wait_for_timeout(PAUSE_MS)
    tap = page.evaluate(
        "(name) => bench.tap(name, bench.chance)", ("Raise DC", "Lower DC")[number % 2]
    )
    page.wait_for_timeout(PAUSE_MS)
    roll = page.evaluate("bench.roll()")
    page.wait_for_timeout(PAUSE_MS)
    opening = page.evaluate("bench.follow('log', '[data-testid=log-entry]')")
    page.evaluate("bench.follow('defiant.check', '[data-testid=chance]')")
    return tap, roll, opening


def measure(rig: Rig) -> Iterator[Row]:
    with rig.blank_page_on_disk() as short, rig.blank_page_on_disk() as long:
        fill(rig, short, 50, 2)
        fill(rig, long, 50_000, 200)
        rounds = [(*one_round(short, n), *one_round(long, n)) for n in range(ROUNDS)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    actions = (
        ("The odds after a tap", 16),
        ("A roll, until stored and shown", 50),
        ("Opening the log", None),
    )
    for (action, most), few, many in zip(actions, times[:3], times[3:], strict=True):
        cells = {
            "Action": action,
            "50 entries, 2 characters": ms(few),
            "50,000 entries, 200 characters": ms(many),
            "Ratio": f"{many / few:.2f}",
            "Target": f"under {most} ms" if most else f"a ratio of at most {MOST_RATIO}",
        }
        yield Row(cells, max(few, many) < most if most else many <= MOST_RATIO * few)
