"""Times the best play beside functions written by hand, and the advice in the page."""

import tomllib
from collections.abc import Iterator
from statistics import median
from urllib.parse import quote

from bench.notation import run_timing
from bench.rig import Rig, Row, ms
from tools.driving import load_dice
from tools.environment import ROOT

MOST_TIMES_SLOWER = 2
TRIES = 5
PAUSE_MS = 1000
VAMPIRE = "vampire5.test?pool=12&hunger=2&difficulty=7"
FACES = (2, 7, 10, 8, 6, 5, 4, 3, 2, 1, 9, 5)
FROM_VERDICT_TO_ADVICE = """async () => {
  bench.button("Roll").click();
  const verdict = await bench.until(() => /Failure/.test(bench.status()));
  return (await bench.until(() => document.querySelector(".offer .figure"))) - verdict;
}"""


def row(title: str, ours: float, by_hand: float = 0, target: str = "", met: bool = True) -> Row:
    beside = f"{ms(by_hand)}; ours takes {ours / by_hand:.1f}×" if by_hand else ""
    return Row({"Rule": title, "Oddsbones": ms(ours), "By hand": beside, "Target": target}, met)


def timed(rig: Rig, spelling: str) -> tuple[float, str]:
    code = f"import peers, choice_peers; print(peers.timing('oddsbones', choice_peers.{spelling}))"
    result = run_timing(rig, "oddsbones", code)
    if result is None:
        raise RuntimeError(f"{spelling} had to be stopped.")
    return 1000 * result.seconds, result.digest


def five_alike(rig: Rig, source: str) -> float:
    with rig.blank_page() as page:
        rig.start(page, f"rule?source={quote(source.replace('dice=5', 'dice=4'))}")
        page.evaluate("bench.until(() => /%/.test(bench.chance()))")
        raising = (
            "bench.time(() => bench.button('Raise Dice').click(), () => bench.chance() === '4.6%')"
        )
        return float(page.evaluate(raising))


def advice(rig: Rig) -> tuple[float, float]:
    """The first of a visit also loads the rule language. The second is on other dice."""
    with rig.blank_page() as page:
        rig.start(page, VAMPIRE)
        page.evaluate("bench.until(() => /%/.test(bench.chance()))")
        load_dice(page, FACES, 1)
        first = page.evaluate(FROM_VERDICT_TO_ADVICE)
        page.evaluate("bench.button('Undo').click()")
        page.evaluate("bench.until(() => /Undone/.test(bench.status()))")
        page.wait_for_timeout(PAUSE_MS)
        load_dice(page, (*FACES[:-2], 1, 1), 1)
        return first, page.evaluate(FROM_VERDICT_TO_ADVICE)


def measure(rig: Rig) -> Iterator[Row]:
    cases = tomllib.loads((ROOT / "tests/cases/rules/choices.toml").read_text("utf-8"))["case"]
    all_ours = all_by_hand = 0.0
    for case in (each for each in cases if each.get("timed")):
        name, settings = case["name"], case["settings"]
        ours, value = timed(rig, f"ours({case['source']!r}, {settings})")
        by_hand, expected = timed(rig, f"by_hand({name!r}, {settings})")
        if value != expected:
            raise RuntimeError(f"The results for {name} differ.")
        all_ours, all_by_hand = all_ours + ours, all_by_hand + by_hand
        yield row(name, ours, by_hand)
    met = all_ours <= MOST_TIMES_SLOWER * all_by_hand
    yield row("All six", all_ours, all_by_hand, f"at most {MOST_TIMES_SLOWER}×", met)
    source = next(case["source"] for case in cases if case["name"] == "five alike")
    time = median(five_alike(rig, source) for _ in range(TRIES))
    yield row("In the page: five alike", time, target="under 1 s", met=time < 1000)
    times = zip(*(advice(rig) for _ in range(TRIES)), strict=True)
    for which, time in zip(("first", "later"), map(median, times), strict=True):
        title = f"In the page: {which} advice on 12 dice"
        yield row(title, time, target="under 100 ms", met=time < 100)
