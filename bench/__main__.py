import argparse
import sys

from bench import campaign, choices, lab, log, memory, notation, odds, rules, startup, table, tray
from bench.rig import Rig
from tools.driving import open_site

PARTS = {
    "startup": startup.measure,
    "odds": odds.measure,
    "tray": tray.measure,
    "log": log.measure,
    "campaign": campaign.measure,
    "memory": memory.measure,
    "lab": lab.measure,
    "notation": notation.measure,
    "rules": rules.measure,
    "choices": choices.measure,
    "table": table.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="build.py bench")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"no part is named {unknown[0]}. Choose from {', '.join(PARTS)}.")
    missed = 0
    with open_site() as site:
        rig = Rig(*site)
        print(f"Chromium {rig.browser.version}")
        for name in names:
            print(f"\n## {name}\n")
            for index, row in enumerate(PARTS[name](rig)):
                if index == 0:
                    print(f"| {' | '.join(row.cells)} |\n{'|---' * len(row.cells)}|")
                mark = "" if row.met else " MISSED"
                print(f"| {' | '.join(row.cells.values())} |{mark}", flush=True)
                missed += not row.met
    if missed:
        sys.exit(f"\nTargets missed: {missed}")


main()
