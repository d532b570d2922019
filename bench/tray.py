"""How smoothly the dice fall, and how soon their verdict can be read."""

from collections.abc import Iterator
from statistics import median

from bench.rig import Rig, Row, ms

CASES = (
    ("Defiant, 6 dice", "defiant.check?trained=3&talent=3&dc=3"),
    ("Defiant, 20 dice", "defiant.check?trained=10&talent=10&dc=10"),
    ("20 d20", "dice?text=20d20"),
)
ROLLS = 7
PAUSE_MS = 1000
LEAST_FRAME_RATE = 57  # A 60 Hz screen that drops at most one frame of a throw.
VERDICT_MS = 600

# The frames are those from the first in which a die is in the air to the last.
ROLL = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const result = () => document.querySelector("[role=status] .result");
  const [before, frames] = [result(), []];
  await frame();
  const start = performance.now();
  bench.button("Roll").click();
  let verdict = 0;
  for (let flying = false; flying || !verdict || !frames.length; ) {
    const time = await frame();
    flying = Boolean(document.querySelector("[data-flying]"));
    if (flying) frames.push(time);
    const shown = frames.length && result() && result() !== before;
    if (!verdict && shown && getComputedStyle(result()).opacity === "1") {
      verdict = performance.now() - start;
    }
  }
  const gaps = frames.slice(1).map((time, at) => time - frames[at]);
  const rate = (1000 * gaps.length) / (frames.at(-1) - frames[0]);
  return { verdict, rate, longest: Math.max(...gaps) };
}"""


def measure(rig: Rig) -> Iterator[Row]:
    for title, address in CASES:
        rolls = []
        with rig.blank_page() as page:
            rig.start(page, address)
            for _ in range(ROLLS):
                page.wait_for_timeout(PAUSE_MS)
                rolls.append(page.evaluate(ROLL))
        rate, longest, verdict = (
            median(roll[figure] for roll in rolls) for figure in ("rate", "longest", "verdict")
        )
        cells = {
            "Throw": title,
            "Frames a second": f"{rate:.0f}",
            "Longest frame": ms(longest),
            "Verdict readable": ms(verdict),
            "Target": f"60 a second, under {VERDICT_MS} ms",
        }
        yield Row(cells, rate >= LEAST_FRAME_RATE and verdict < VERDICT_MS)
