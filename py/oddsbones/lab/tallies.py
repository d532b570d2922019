"""Counts a log's faces and passes, for each character and each source of dice."""

from oddsbones.pace import Pace
from oddsbones.protocol.lab import TalliedRoll, Tallies, Tally, TallyQuestion, ThrownDice
from oddsbones.protocol.rolls import DieData, Trial

MOST_SIDES_TESTED = 100
NEVER_STOOD = ("undone", "replaced")
"""These rolls may have been mistyped. An abandoned roll's dice were thrown, so they count."""


def blank(roll: TalliedRoll) -> Tally:
    return {"name": roll["name"] or "No character", "source": roll["source"]}


def count_faces(tallies: dict[str, Tally], roll: TalliedRoll, group: ThrownDice) -> None:
    sides, low, labels = group["sides"], group["low"], group.get("labels")
    if not 2 <= sides <= MOST_SIDES_TESTED or (labels and len(set(labels)) < 2):
        return
    key = f"{roll['who']} {roll['source']} d{sides:03} {low} {labels}"
    if key not in tallies:
        die: DieData = {"sides": sides, "low": low}
        if labels:
            die["labels"], die["look"] = labels, group.get("look", "")
        tallies[key] = {**blank(roll), "die": die, "counts": [0] * sides}
    counts = tallies[key]["counts"]
    for face in group["faces"]:
        if 0 <= face - low < sides:
            counts[face - low] += 1


def count_trial(tallies: dict[str, Tally], roll: TalliedRoll, trial: Trial) -> None:
    key = f"{roll['who']} {roll['source']} passes"
    if key not in tallies:
        tallies[key] = {**blank(roll), "trials": {}, "passes": 0}
    trials, chance = tallies[key]["trials"], str(trial["p"])
    trials[chance] = trials.get(chance, 0) + 1
    tallies[key]["passes"] += trial["passed"]


def tally(request: TallyQuestion, pace: Pace) -> Tallies:
    tallies = request["tallies"]
    for roll in request["rolls"]:
        if roll["struck"] in NEVER_STOOD:
            continue
        for group in roll["groups"]:
            count_faces(tallies, roll, group)
        if roll["trial"]:
            count_trial(tallies, roll, roll["trial"])
    return {"tallies": tallies}
