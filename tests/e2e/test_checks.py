"""Each game, with the app's dice and with physical ones. The chances were worked out by hand."""

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import alert, entries, is_pressed, number, shows, tap, tap_faces, throw

CHECKS = [
    ("defiant.check?trained=1&talent=2&dc=2", "50.0%", [[4, 6, 6]], "3 hits against DC 2 · two 6s"),
    ("defiant.check?trained=1&talent=2&dc=3", "12.5%", [[1, 1, 6]], "Failure Defiance −2"),
    ("defiant.opposed?talent=2&defender_dice=1", "87.5%", [[2, 3], [5]], "Failure"),
    ("simple.unopposed?rv=3&favour=1", "75.0%", [[2, 4]], "Complication"),
    ("simple.unopposed?rv=7&table=gradual", "88.9%", [[1], [5]], "Success"),
    ("simple.opposed?instigator=1&target=4&peril=1", "11.1%", [[6, 1]], "Bane"),
    ("simple.obstacle?ob=8", "5.6%", [[6], [5], [6], [6]], "Boon confirmed"),
    ("nechronica.action?bonus_dice=1&modifier=-2", "51.0%", [[3, 7]], "Critical Failure"),
    ("nechronica.action?modifier=2&rerolls=1", "91.0%", [[2], [10]], "Critical Success"),
    ("nechronica.attack?modifier=2", "70.0%", [[10]], "Attacker chooses Damage +2"),
    ("blades.action?dice=2", "75.0%", [[6, 6]], "Critical"),
    ("blades.action?dice=0", "25.0%", [[6, 4]], "Partial success"),
    ("shadowrun.test?dice=3&threshold=1", "70.4%", [[1, 1, 4]], "Critical glitch"),
]


@pytest.mark.parametrize("physical", [False, True], ids=["rolled", "physical"])
def test_every_game_gives_its_odds_and_verdict(app, physical):
    app.open("dice")
    if physical:
        tap(app, "My own dice")
    for address, chance, throws, verdict in CHECKS:
        app.open(address)
        expect(app.chance).to_have_text(chance)
        thrown = 0
        for faces in throws:
            thrown += len(faces)
            if physical:
                tap_faces(app, *faces)
            else:
                app.load_dice(*faces)
                app.roll()
            expect(app.page.locator(".tray .die:not(.ghost)")).to_have_count(thrown)
        expect(app.status).to_contain_text(verdict)
    app.open("log")
    expect(entries(app).filter(has_text="own dice" if physical else "rolled")).to_have_count(
        len(CHECKS)
    )


def test_odds_follow_the_widgets(app):
    app.open("defiant.check?trained=1&talent=2&dc=2")
    tap(app, "Raise Advantages", "Raise Advantages", "Raise Advantages", "DC 3")
    shows(app, "Trained 1 + Talent 2 + 2 advantages (3, capped) = 5 dice")
    expect(app.chance).to_have_text("50.0%")
    tap(app, "Raise Trained")
    expect(app.chance).to_have_text("65.6%")
    app.chance.tap()
    expect(app.page.get_by_role("dialog")).to_contain_text("21/32")
    app.open("simple.opposed")
    tap(app, "Obstacle when opposed", "Instigator 3, Target 9: 6")
    expect(app.chance).to_have_text("16.7%")


def test_only_a_certainty_reads_as_one(app):
    app.open("defiant.check?trained=20&talent=20&dc=1")
    expect(app.chance).to_have_text(">99.9%")
    tap(app, "DC 0")
    expect(app.chance).to_have_text("100%")
    throw(app, says="no roll")


def test_a_check_of_several_steps_shows_the_odds_from_each(app):
    app.open("simple.obstacle?ob=8")
    throw(app, 6, says="needs 5+")
    expect(app.chance).to_have_text("33.3%")
    throw(app, 5, says="Passed")
    expect(app.chance).to_have_text("100%")
    throw(app, 2, says="Boon not confirmed")


def test_a_physical_die_can_be_erased_or_corrected(app):
    app.open("defiant.check?trained=1&talent=2&dc=2")
    tap(app, "My own dice", "Face 6", "Face 6", "Erase", "Face 2", "Face 3")
    expect(app.status).to_contain_text("1 hit against DC 2")
    tap(app, "Correct die 2: 2, miss", "Face 5")
    expect(app.status).to_contain_text("2 hits against DC 2 · one 6")
    app.open("log")
    expect(entries(app)).to_contain_text(["Success", "Corrected"])


def test_a_ruling_belongs_to_the_table_and_is_offered_on_a_close_call(app):
    app.open("nechronica.action?modifier=1")
    throw(app, 10, says="10 + 1 = 11")
    expect(app.status).not_to_contain_text("Critical")
    tap(app, "Play criticals from 11")
    expect(app.status).to_contain_text("Critical Success")
    app.open("rules/nechronica")
    app.reload()
    is_pressed(app, "From 11")
    shows(app, "unofficial")


def test_a_bad_number_stops_the_roll_and_its_message_lasts(app):
    for address, name, typed, message in [
        ("simple.obstacle?ob=4", "Obstacle", "10", "Obstacle is a whole number from 2 to 9"),
        (
            "defiant.check?trained=1&talent=2&dc=2",
            "DC",
            "400",
            "DC is a whole number from 0 to 300",
        ),
    ]:
        app.open(address)
        number(app, name).click()
        app.page.keyboard.type(typed)
        app.roll()
        shows(app, "Nothing was rolled")
        tap(app, "Dismiss")
        expect(alert(app)).to_contain_text(message)
        expect(number(app, name)).to_have_value(typed)
        expect(app.status).to_have_text("")
    tap(app, "DC 2")
    throw(app, 4, 4, 4, says="3 hits against DC 2")
    app.open("defiant.check?trained=99&talent=99&technical=99&extra_dice=9&dc=2")
    expect(alert(app)).to_contain_text("306 dice, and a pool holds 300 at most")


def test_fair_odds_are_one_tap_away(app):
    app.open("defiant.check?trained=3&talent=3&dc=1")
    tap(app, "Find a difficulty")
    rows = app.page.get_by_test_id("solution")
    expect(rows).to_contain_text(["65.6%", "34.4%"])
    rows.first.tap()
    expect(number(app, "DC")).to_have_value("3")


def test_the_table_view_shows_the_last_result_and_rolls_it_again(app):
    app.open("blades.action?dice=1")
    throw(app, 4, says="Partial success")
    app.open("table")
    expect(app.status).to_contain_text("Partial success")
    app.load_dice(1)
    tap(app, "Roll")
    expect(app.page.locator(".far")).to_contain_text("Failure")
