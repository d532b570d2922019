"""A table for each kind of roll, and a round of play that can be repeated at it without end."""

from contextlib import suppress
from functools import partial

from oddsbones import InputError
from oddsbones.games import CHECKS, game_of
from oddsbones.rules.templates import TEMPLATES
from tests.campaign.ember import ember
from tests.campaign.table import Phone, Table, duellist

MOST_STEPS_OF_A_ROLL = 30


def at_check(check):
    table, game = Table(), game_of(check)
    table.check = check.id
    if game.sheet:
        table.do("add samples", game=game.id)
    if check.screen.rival:
        table.here("rival", who=table.view["party"][1]["id"])
    return table


def at_house_game():
    table, act, _ = ember()
    table.check = act
    return table.do("add character", game=table.game, name="Moss")


def at_phone():
    return Phone(duellist(dc=2), "Ann", "The Scout")


def at_template(template):
    return Table().do("add rule", text=template.text, copy=True)


TABLES = {
    **{key: partial(at_check, check) for key, check in CHECKS.items()},
    **{template.title: partial(at_template, template) for template in TEMPLATES[::5]},
    "line": lambda: Table().set("dice", text="4d6kh3 vs 12"),
    "house game": at_house_game,
    "phone": at_phone,
}


def take_one(table, dice):
    """The first way of the first offer, if there is one."""
    for offer in table.view["tray"]["offers"]:
        for way in offer["ways"]:
            places = offer["dice"]["places"][:1] if "dice" in offer else []
            with suppress(InputError):  # A sheet may be unable to pay.
                table.here("take", offer=offer["id"], way=way["id"], places=places, dice=dice)
                return


def play_out(table, dice):
    for _ in range(MOST_STEPS_OF_A_ROLL):
        need = table.view["tray"]["need"]
        if not need:
            return
        if need["count"]:
            table.roll(*dice)
        else:
            take_one(table, dice)
    table.here("abandon")


def play_round(table):
    """A roll of low faces and one of high, each with an offer taken and its debts settled."""
    for dice in ([1, 1, 2] * 40, [2, 1, 2] * 40):
        play_out(table.roll(*dice), dice)
        take_one(table, dice)
        play_out(table, dice)
        while table.debts:
            table.settle()
