"""The page's one way in: JSON text in and out. `protocol.messages` lists the requests."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from oddsbones.campaign.house_views import house_check
from oddsbones.campaign.keeper import Keeper
from oddsbones.campaign.views import refusal_of
from oddsbones.errors import InputError
from oddsbones.pace import Pace, SlowError
from oddsbones.referee.checks import best_chance

Operation = Callable[[Any, Pace], object]

keeper = Keeper()


def quick(answer: Callable[[Any], object]) -> Operation:
    return lambda request, _: answer(request)


def in_lab(module: str, name: str) -> Operation:
    """The lab is imported on first use, to keep it out of the page's start-up."""
    return lambda *given: getattr(import_module(f"oddsbones.lab.{module}"), name)(*given)


def templates(_: object) -> list[dict[str, str]]:
    from oddsbones.rules.templates import TEMPLATES

    return [template._asdict() for template in TEMPLATES]


OPERATIONS: dict[str, Operation] = {
    "ping": quick(lambda _: {}),
    "load": quick(keeper.load),
    "run": quick(keeper.run),
    "view": quick(keeper.view),
    "seat views": quick(keeper.seat_views),
    "shared log": quick(keeper.shared_log),
    "rank": quick(keeper.rank),
    "chance with": keeper.chance_with,
    "advise": keeper.advise,
    "best chance": best_chance,
    "invitation": quick(keeper.invitation),
    "read rule": quick(lambda rule: house_check(rule["id"], rule["text"])),
    "templates": quick(templates),
    "import start": quick(keeper.import_start),
    "import log": quick(keeper.import_log),
    "import end": quick(keeper.import_end),
    "preview": in_lab("subjects", "preview"),
    "spread": in_lab("line_subject", "line_spread"),
    "describe": in_lab("subjects", "describe"),
    "locate": in_lab("subjects", "locate"),
    "sweep": in_lab("sweep", "sweep"),
    "solve": in_lab("solve", "solve"),
    "compare": in_lab("compare", "compare"),
    "captions": in_lab("compare", "captions"),
    "tally": in_lab("tallies", "tally"),
    "fairness": in_lab("fairness", "fairness"),
}


def answer(text: str, report: Callable[[float], object] | None = None) -> str:
    """Replies with `ok`, `refused` or `slow`. Slow work is asked again with `patient` set, and
    then tells its progress to `report`."""
    request = json.loads(text)
    pace = Pace(report if request.get("patient") else None)
    reply: dict[str, object]
    try:
        reply = {"ok": OPERATIONS[request["op"]](request, pace)}
    except InputError as error:
        reply = {"refused": refusal_of(error)}
    except SlowError:
        reply = {"slow": True}
    return json.dumps(reply, separators=(",", ":"))
