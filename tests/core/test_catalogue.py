"""What the page is told of each game."""

import json

from oddsbones.catalogue import catalogue
from tests.core.generated import every_check

GAMES = json.loads(json.dumps(catalogue()))
CHECKS = {check["id"]: check for game in GAMES for check in game["checks"]}


def test_the_first_three_games_stay_first():
    assert [game["id"] for game in GAMES[:3]] == ["defiant", "simple", "nechronica"]


@every_check
def test_every_setting_has_a_widget_or_is_a_ruling(kind):
    settings = CHECKS[kind.id]["settings"]
    widgets = [widget for panel in CHECKS[kind.id]["panels"] for widget in panel["widgets"]]
    shown = {widget.get(key) for widget in widgets for key in ("setting", "row", "column")}
    own = {name for name in settings if not settings[name]["ruling"]}
    assert shown - {None} == own.difference(kind.screen.retired)


def test_a_number_of_the_rollers_own_is_no_difficulty_to_find():
    assert {name for name, check in CHECKS.items() if not check["difficulty"]} == {
        "blades.action",
        "blades.resistance",
        "cthulhu7.check",
        "cthulhu7.sanity",
        "dnd5.death_save",
        "gurps.success",
        "ironsworn.action",
        "ironsworn.oracle",
        "ironsworn.progress",
        "nechronica.attack",
        "pbta.move",
        "vampire5.rouse",
        "yearzero.roll",
    }
    assert CHECKS["cthulhu7.opposed"]["difficulty"] == "other"
