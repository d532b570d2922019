"""The page's one way in: JSON text in, JSON text out, and nothing remembered."""

import json
from collections.abc import Callable

from oddsbones.errors import InputError
from oddsbones.lab.compare import compare
from oddsbones.lab.fairness import fairness
from oddsbones.lab.solve import solve
from oddsbones.lab.subject import describe, locate
from oddsbones.lab.sweep import sweep
from oddsbones.pace import Pace, SlowError
from oddsbones.table import LINE, Json
from oddsbones.table.preview import preview, rank
from oddsbones.table.step import step

Operation = Callable[[Json, Pace], Json]

OPERATIONS: dict[str, Operation] = {
    "ping": lambda *_: {},
    "preview": lambda request, _: preview(request),
    "step": lambda request, _: step(request),
    "rank": lambda request, _: rank(request),
    "describe": describe,
    "locate": locate,
    "sweep": sweep,
    "solve": solve,
    "compare": compare,
    "fairness": lambda request, _: fairness(request),
}


def find_operation(request: Json) -> Operation:
    if request.get("check") == LINE:
        # This brings in the parser, so it waits until it is wanted.
        from oddsbones.table.lines import OPERATIONS as LINE_OPERATIONS

        return LINE_OPERATIONS[request["op"]]
    return OPERATIONS[request["op"]]


def answer(text: str, report: Callable[[float], object] | None = None) -> str:
    """Replies with `ok`, `refused` or `slow`. Slow work is asked again with `patient` set, and
    then tells its progress to `report`."""
    request = json.loads(text)
    pace = Pace(report if request.get("patient") else None)
    reply: Json
    try:
        reply = {"ok": find_operation(request)(request, pace)}
    except InputError as error:
        fixes = [fix._asdict() for fix in error.fixes]
        reply = {"refused": {"message": str(error), "place": error.place, "fixes": fixes}}
    except SlowError:
        reply = {"slow": True}
    return json.dumps(reply, separators=(",", ":"))
