"""Asks the core as the page does, through JSON text."""

import json

from oddsbones import api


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
