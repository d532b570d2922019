"""Times house rules beside Icepool, inside the Pyodide that ships."""

import tomllib
from collections.abc import Iterator
from statistics import geometric_mean

from bench import peers, rule_peers
from bench.notation import Result, compared, run_timing, times_faster
from bench.rig import MEGABYTE, Rig, Row, ms
from tools.environment import ROOT

CASES = ROOT / "tests/cases/rules/benchmarks.toml"
EACH_TIMES, MEAN_TIMES = 1, 5


def timed(rig: Rig, who: peers.Who, spelling: str) -> Result | None:
    code = f"import peers, rule_peers; print(peers.timing({who!r}, rule_peers.{spelling}))"
    return run_timing(rig, who, code)


def measure(rig: Rig) -> Iterator[Row]:
    ratios = []
    for case in tomllib.loads(CASES.read_text("utf-8"))["case"]:
        name, settings = case["name"], case["benchmark"]
        ours = timed(rig, "oddsbones", f"ours({case['source']!r}, {settings})")
        spellings = [
            f"theirs({name!r}, {n}, {settings})" for n in range(len(rule_peers.ICEPOOL[name]))
        ]
        icepool = sorted(filter(None, [timed(rig, "icepool", spelling) for spelling in spellings]))
        if ours is None or any(result.digest != ours.digest for result in icepool):
            raise RuntimeError(f"The results for {name} differ.")
        ratios.append(times_faster(ours, icepool))
        cells = {
            "Rule": name,
            "Settings": ", ".join(f"{setting} {value}" for setting, value in settings.items()),
            "Oddsbones": ms(1000 * ours.seconds),
            "Icepool": compared(ours, icepool),
            "Target": f"{EACH_TIMES}×",
            "Our memory": f"{ours.memory / MEGABYTE:.0f} MB",
        }
        yield Row(cells, ratios[-1] >= EACH_TIMES)
    mean = geometric_mean(ratios)
    summary = {"Rule": "Geometric mean", "Icepool": f"{mean:.1f}×", "Target": f"{MEAN_TIMES}×"}
    yield Row(dict.fromkeys(cells, "") | summary, mean >= MEAN_TIMES)
