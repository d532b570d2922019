"""Times house rules beside Icepool, inside the Pyodide that ships."""

import tomllib
from collections.abc import Iterator
from statistics import geometric_mean
from typing import NamedTuple

from bench import peers, rule_peers
from bench.notation import Result, compared, run_timing, times_faster
from bench.rig import MEGABYTE, Rig, Row, ms
from tools.environment import ROOT


class Group(NamedTuple):
    """A file of cases, and how many times as fast as Icepool each and their mean should be."""

    file: str
    title: str
    each: float
    mean: float


GROUPS = (
    Group("benchmarks", "Geometric mean of the eight", 1, 8.6),
    Group("many-turns", "", 1, 0),
    Group("first-tries", "Geometric mean of the first tries", 0, 1 / 8),
)


def timed(rig: Rig, who: peers.Who, spelling: str) -> Result | None:
    code = f"import peers, rule_peers; print(peers.timing({who!r}, rule_peers.{spelling}))"
    return run_timing(rig, who, code)


def measure(rig: Rig) -> Iterator[Row]:
    for group in GROUPS:
        yield from measure_group(rig, group)


def measure_group(rig: Rig, group: Group) -> Iterator[Row]:
    ratios, cases = [], ROOT / f"tests/cases/rules/{group.file}.toml"
    for case in tomllib.loads(cases.read_text("utf-8"))["case"]:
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
            "Target": f"{group.each}×" if group.each else "",
            "Our memory": f"{ours.memory / MEGABYTE:.0f} MB",
        }
        yield Row(cells, ratios[-1] >= group.each)
    if group.title:
        mean = geometric_mean(ratios)
        summary = {"Rule": group.title, "Icepool": f"{mean:.3g}×", "Target": f"{group.mean}×"}
        yield Row(dict.fromkeys(cells, "") | summary, mean >= group.mean)
