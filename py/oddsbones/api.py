"""The page's only entry point: JSON text in and out. `protocol.messages` lists the requests."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from oddsbones.campaign.house_views import house_check
from oddsbones.campaign.service import CampaignService
from oddsbones.campaign.views import refusal_of
from oddsbones.errors import InputError
from oddsbones.pace import Pace, SlowError
from oddsbones.referee.checks import best_chance

Operation = Callable[[Any, Pace], object]

service = CampaignService()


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
    "load": quick(service.load),
    "run": quick(service.run),
    "view": quick(service.view),
    "seat views": quick(service.seat_views),
    "shared log": quick(service.shared_log),
    "rank": quick(service.rank),
    "chance with": service.chance_with,
    "advise": service.advise,
    "best chance": best_chance,
    "invitation": quick(service.invitation),
    "read rule": quick(lambda rule: house_check(rule["id"], rule["text"])),
    "templates": quick(templates),
    "import start": quick(service.import_start),
    "import log": quick(service.import_log),
    "import end": quick(service.import_end),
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
    """Replies with `ok`, `refused` or `slow`. The page repeats a slow request with `patient` set,
    and its progress then goes to `report`."""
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
