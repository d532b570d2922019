"""One scene of each game that once needed paper, on a phone and on a tablet."""

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    box,
    choose,
    enter,
    entries,
    follow,
    number,
    settle,
    shows,
    tap,
    tap_faces,
    throw,
    write,
)

SIZES = {"phone": {"width": 390, "height": 844}, "tablet": {"width": 1180, "height": 820}}


@pytest.fixture(params=SIZES)
def app(new_app, request):
    return new_app(viewport=SIZES[request.param])


def add_foe(app, game, name):
    app.open(f"party?game={game}")
    tap(app, "Load a sample party")
    settle(app)
    app.page.get_by_role("switch", name="As a foe").tap()
    enter(app, "New foe’s name", name)
    expect(box(app, "Character’s name")).to_have_value(name)


def take(app, label, *faces):
    app.settle()
    app.load_dice(*faces)
    app.page.get_by_role("button", name=label).tap()


def counters(app):
    return app.page.get_by_test_id("counters")


def test_a_fight_in_dnd(app):
    add_foe(app, "dnd5", "Troll")
    app.open("dnd5.check?dc=15&pick=modifier:Dexterity").open("party?game=dnd5")
    app.load_dice(5, 12, 3, 14, *[1] * 9)
    tap(app, "Roll for order")
    order = app.page.get_by_role("list", name="Order of play").get_by_role("listitem")
    expect(order).to_have_count(4)
    app.open("dnd5.attack?modifier=7&ac=16")
    write(box(app, "Damage"), "2d6+4")
    expect(app.page.get_by_test_id("expected")).to_have_text("6.95")
    choose(app, "Target", "Troll")
    app.load_dice(20)
    tap(app, "Longsword")
    take(app, "Roll damage: 2d8+3", 2, 3)
    take(app, "Take 8 off Hit points")
    expect(counters(app)).to_contain_text("Troll’s Hit points 2 · The Fighter’s Hit points 10")
    counters(app).get_by_role("button").first.tap()
    tap(app, "Lower Hit points")
    app.reload()
    expect(counters(app)).to_contain_text("Hit points 9")
    tap(app, "Undo")
    expect(counters(app)).to_contain_text("Troll’s Hit points 2 · The Fighter’s Hit points 10")
    follow(app, "Death save")
    throw(app, 1, says="Failures: 2 of 3")
    expect(number(app, "Failures")).to_have_value("2")
    shows(app, "Chance to live from here")
    reroll = app.page.get_by_role("button", name="Reroll")
    expect(reroll).to_be_visible()
    counters(app).get_by_role("button").first.tap()
    tap(app, "Raise Hit points")
    app.reload()
    expect(number(app, "Failures")).to_have_value("0")
    expect(reroll).to_have_count(0)


def test_a_shock_and_a_struggle_in_cthulhu(app):
    add_foe(app, "cthulhu7", "Ghoul")
    app.open("cthulhu7.sanity")
    expect(app.page.get_by_test_id("expected")).to_have_text("1.90")
    tap(app, "My own dice")
    tap_faces(app, 70, 7, 5)
    expect(app.status).to_contain_text("5 Sanity lost")
    expect(number(app, "Sanity")).to_have_value("60")
    tap(app, "My own dice")
    follow(app, "Opposed")
    choose(app, "Opponent", "Ghoul")
    tap(app, "Listen 30", "Fighting 50")
    throw(app, *[2] * 20, says="You lose")
    app.open("party?game=cthulhu7")
    tap(app, "Lower The Professor’s Hit points")
    expect(number(app, "The Professor’s Hit points")).to_have_value("10")


def test_a_vow_in_ironsworn(app):
    app.open("ironsworn.action")
    tap(app, "Try a sample party", "Iron 3")
    write(number(app, "Momentum"), "-4")
    throw(app, *[4] * 9, says="momentum cancels the 4")
    counters(app).get_by_role("button").first.tap()
    write(number(app, "Vow"), "7")
    follow(app, "Progress")
    throw(app, 6, 2, says="Strong hit")
    follow(app, "Oracle")
    tap(app, "Likely")
    throw(app, 33, says="With a twist")


def test_a_horde_in_nechronica(app):
    add_foe(app, "nechronica", "Horde")
    app.open("nechronica.attack?damage=2")
    choose(app, "Target", "Horde")
    throw(app, 9, says="Arms")
    throw(app, 8, says="Torso")
    take(app, "Take 2 off Parts")
    expect(counters(app)).to_contain_text("Horde’s Parts 8")
    tap(app, "1 to settle", "Take 2 off Parts")
    expect(counters(app)).to_contain_text("Horde’s Parts 6")
    tap(app, "Horde")
    choose(app, "Target", "The Eldest")
    throw(app, 3, says="Failure")
    expect(app.page.get_by_text("for 1 Madness Point")).to_have_count(0)
    throw(app, 7, says="Legs")
    take(app, "Foot")
    expect(app.status).to_contain_text("The Eldest loses Foot")


@pytest.mark.parametrize(("typed", "left"), [(False, 11), (True, 9)])
def test_undo_gives_a_hit_back_after_a_step_but_not_after_a_typed_number(app, typed, left):
    add_foe(app, "nechronica", "Horde")
    app.open("nechronica.attack?damage=2")
    choose(app, "Target", "Horde")
    throw(app, 9, says="Arms")
    take(app, "Take 2 off Parts")
    app.open("party?game=nechronica")
    if typed:
        write(number(app, "Horde’s Parts"), "9")
    else:
        tap(app, "Raise Horde’s Parts")
    app.settle()
    app.open("nechronica.attack")
    tap(app, "Undo")
    shows(app, "Not yet taken: 2 damage")
    expect(counters(app)).to_contain_text(f"Horde’s Parts {left}")


def test_a_pasted_list_is_rolled_on(app):
    app.open("games")
    app.page.get_by_role("button", name="Random table").tap()
    write(box(app, "Name of the table"), "On the road")
    write(box(app, "Entries"), "01–15\tNothing\n20–00\t<b>Wolves</b>")
    tap(app, "Make the table")
    expect(alert(app)).to_contain_text("Line 2: there is a gap")
    write(box(app, "Entries"), 'Roll;Met\n01–15;Nothing\n16–00;"<b>Wolves</b>"')
    tap(app, "Make the table")
    expect(app.page.get_by_role("row", name="Wolves")).to_contain_text("85.0%")
    throw(app, 16, says="<b>Wolves</b>")
    tap(app, "My own dice")
    enter(app, "Face of the d%", "07")
    expect(app.status).to_contain_text("Nothing")
    app.open("log")
    expect(entries(app)).to_contain_text(["Nothing", "Wolves"])
