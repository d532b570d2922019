"""Asks the core as the page does, through JSON text, and a referee as a campaign does."""

import json

from oddsbones import api
from oddsbones.referee import referee_of
from oddsbones.referee.supply import Supply


def reply(op, report=None, **request):
    return json.loads(api.answer(json.dumps({"op": op, **request}), report))


def ask(op, **request):
    answer = reply(op, **request)
    assert "ok" in answer, answer
    return answer["ok"]


def refusal(op, **request):
    answer = reply(op, **request)
    assert "refused" in answer, answer
    return answer["refused"]["message"]


def check(check_id, **settings):
    return {"check": check_id, "settings": settings}


def line(text):
    return check("dice", text=text)


def column(rows, key):
    return [row and row[key] for row in rows]


def situation(setup):
    picks = {
        name: [{"id": "", "value": 0, "group": ""} | item for item in items]
        for name, items in setup.get("picks", {}).items()
    }
    return {"items": None, "rival": None, "hidden": False} | setup | {"picks": picks}


def preview(setup):
    return referee_of(setup["check"]).preview(situation(setup))


def judge(setup, throws, stock=None):
    """The story of these throws, with its `need`, its `offers` and the `odds` from there."""
    referee, given = referee_of(setup["check"]), situation(setup)
    story, need = referee.judge(given, Supply(throws, stock), [])
    odds = need and referee.odds_from(given, story)
    return story | {"need": need, "offers": referee.offers(given, story), "odds": odds}
