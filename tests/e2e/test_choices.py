"""A rule's choices in the page, and the advice on them."""

from playwright.sync_api import expect

from tests.e2e.steps import entries, follow, shows, tap, tap_faces, throw
from tests.e2e.test_house_games import retype
from tests.games.test_choices import PUSH, STAKE, TWICE


def write_rule(app, text):
    app.open("games")
    app.page.get_by_role("button", name="Total against bands").tap()
    retype(app, text)
    title = text.split()[1].partition("(")[0].capitalize()
    expect(app.page.get_by_role("heading", level=1)).to_have_text(title)
    follow(app, "Roll it")


def way(app, name):
    return app.page.locator(".offer").get_by_role("button", name=name)


def test_a_push_is_offered_under_the_verdict_with_its_chance(app):
    write_rule(app, PUSH)
    expect(app.chance).to_have_text("53.7%")
    shows(app, "Best-play chance")
    throw(app, 1, 2, says="Failure")
    app.reload()
    expect(app.page.locator(".offer")).to_contain_text("33.3% to pass")
    app.load_dice(5)
    way(app, "Push").tap()
    expect(app.status).to_contain_text("Success")
    tap(app, "Undo")
    expect(app.status).to_contain_text("Failure")
    app.open("log")
    expect(entries(app)).to_have_count(1)


def test_the_roll_waits_for_a_stake_and_then_for_real_dice(app):
    write_rule(app, STAKE)
    tap(app, "My own dice", "Roll")
    expect(app.button("Roll")).to_be_disabled()
    expect(way(app, "Three chips")).to_contain_text("1.00 on average")
    way(app, "Three chips").tap()
    tap_faces(app, 2)
    expect(app.status).to_contain_text("−3")


def test_the_best_dice_to_reroll_are_picked_to_begin_with(app):
    write_rule(app, TWICE)
    throw(app, 6, 2, says="waits for a choice")
    offer = app.page.locator(".offer")
    expect(offer).to_contain_text("30.6% to pass")
    expect(offer).to_contain_text("1 of 2")
    expect(way(app, "Keep them")).to_contain_text("16.7%")
    app.load_dice(6)
    way(app, "Reroll").tap()
    expect(app.status).to_contain_text("Now throw 1 die")
    throw(app, 1, says="Success")


def test_a_game_gives_the_chance_with_the_best_use_of_the_sheet(app):
    app.open("party?game=pathfinder2")
    tap(app, "Load a sample party")
    app.open("pathfinder2.check?modifier=4&dc=15")
    expect(app.chance).to_have_text("50.0%")
    expect(app.page.locator(".insights")).to_contain_text("With the best use of Hero Points75.0%")
