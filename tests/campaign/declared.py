"""What any game's declarations give a test: its checks, their owners, and values to try."""

from oddsbones.games import CHECKS, game_of
from oddsbones.settings import LineSetting, Number
from tests.campaign.table import Table, texts
from tests.core.generated import LINES

WITH_SHEETS = [check for check in CHECKS.values() if game_of(check).sheet]


def values_of(setting):
    """A few that are usual for it."""
    if isinstance(setting, Number):
        return range(setting.usual[0], setting.usual[1] + 1)
    return LINES if isinstance(setting, LineSetting) else list(setting.options)


def another(setting, value):
    return next(each for each in values_of(setting) if each != value)


def owned(check, owner):
    return [name for name in check.declared if check.owners[name] == owner]


def party_at(check):
    """A table with the game's sample party, and the names of its first two."""
    table = Table().do("add samples", game=game_of(check).id)
    table.check = check.id
    return table, *texts(table.view["party"], "name")[:2]


def finish(table, face=2):
    """Throws, with every die on one face, until the check in hand has its verdict."""
    while table.view["tray"]["need"]:
        table.roll(*[face] * 60)
    return table


def roll_out(table, face=2):
    return finish(table.roll(*[face] * 60), face)
