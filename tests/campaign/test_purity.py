"""`decide`, `apply` and `view` answer from their arguments alone, and leave them as they were."""

import json
import os
import subprocess
import sys
from random import Random

import pytest

from oddsbones import InputError
from oddsbones.campaign import apply, decide, view
from oddsbones.campaign.commands import COMMANDS
from oddsbones.campaign.transaction import ShortOfDiceError
from tests.campaign.any_action import action_of
from tests.campaign.rounds import TABLES, take_one
from tests.campaign.table import Table, stored
from tests.core.asking import reply
from tools.environment import ROOT

# The clock jumps an hour at each reading. The hash seed and `random` are the new process's own.
ELSEWHERE = """
import itertools, json, sys, time
time.monotonic = time.time = time.perf_counter = itertools.count(0.0, 3600.0).__next__
from tests.campaign.test_purity import answer
json.dump([answer(*call) for call in json.load(sys.stdin)], sys.stdout)
"""


def untouched(function, *arguments):
    before = json.dumps(arguments)
    try:
        return function(*arguments)
    finally:
        assert json.dumps(arguments) == before, f"{function.__name__} changed an argument"


def answer(state, command, seat):
    try:
        events = untouched(decide, state, command)
    except (InputError, ShortOfDiceError) as refusal:
        return str(refusal)
    for event in events:
        state = untouched(apply, state, event)
    return stored([events, state, untouched(view, state, seat)])


@pytest.fixture
def calls(monkeypatch):
    """Each command that a table runs, as arguments for `answer` and what it gave at the time."""
    made, run = [], Table.run

    def noting(table, command):
        seat = {"check": table.check, "sheets": "nechronica", "latest": True}
        if ticket := command.get("ticket"):
            seat["player"] = ticket["seat"]
        made.append((stored([table.state, command, seat]), answer(table.state, command, seat)))
        return run(table, command)

    monkeypatch.setattr(Table, "run", noting)
    return made


def test_the_answers_are_the_same_with_other_caches_and_another_clock(calls):
    for make in TABLES.values():
        take_one(make().roll(*[1, 1, 2] * 40), [2] * 120)
    for text in ("3d6 vs 10", "600d100 vs 30000"):  # The second is too slow to weigh at a roll.
        reply("spread", [].append, check="dice", settings={"text": text}, patient=True)
        Table().set("dice", text=text).roll(*[2] * 600)
    table, random = TABLES["nechronica.action"](), Random(1)
    for kind in COMMANDS:
        if action := action_of(kind, table, "nechronica", random):
            try:
                table.do(kind, dice=[1] * 40, **action)
            except InputError:
                continue
    arguments, answers = zip(*reversed(calls), strict=True)
    elsewhere = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=json.dumps(arguments),
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(ROOT / "py"), "PYTHONHASHSEED": "random"},
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    for call, here, there in zip(arguments, answers, json.loads(elsewhere.stdout), strict=True):
        assert here == there, call[1]["action"]
