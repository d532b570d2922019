"""What people do between the steps: Back, a reload, a double tap, a change of mind."""

import json
from urllib.parse import unquote

from playwright.sync_api import expect

from tests.e2e.steps import (
    box,
    copied,
    double_tap,
    enter,
    entries,
    follow,
    is_pressed,
    settle,
    shows,
    tap,
    tap_faces,
    throw,
    write,
)


def test_a_set_up_and_its_links_ruling_come_back_from_any_screen(app):
    app.open("shadowrun.test?dice=10&threshold=4")
    expect(app.chance).to_have_text("44.1%")
    follow(app, "Table view")
    app.reload()
    follow(app, "Back")
    expect(app.chance).to_have_text("44.1%")
    app.open(
        "defiant.check?trained=1&talent=1&advantages=3&disadvantages=1&dc=2&cap_order=cap_first"
    )
    for there, back in ("Table view", "Back"), ("Rules", "Back to the dice"), ("Log", "Defiant"):
        expect(app.chance).to_have_text("25.0%")
        follow(app, there)
        follow(app, back)
    settle(app)
    expect(app.chance).to_have_text("25.0%")


def test_a_tap_before_the_engine_is_up_outlasts_a_reload(app):
    app.page.route("**/pyodide.asm.wasm", lambda route: None)
    app.open("blades.action?dice=1", wait=False)
    tap(app, "Raise Dice")
    app.page.unroute_all(behavior="ignoreErrors")
    app.allow_error("")
    app.reload()
    expect(app.chance).to_have_text("75.0%")


def test_picks_and_offers_outlast_a_restart_and_travel_in_a_link(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party", "Brain", "Eyeballs")
    shows(app, "3 dice")
    link = copied(app, "Copy a link")
    tap(app, "Brain", "Eyeballs", "My own dice")
    settle(app)
    again = app.new_tab()
    app.page.close()
    again.page.goto(link)
    tap_faces(again, 1, 2, 3)
    expect(again.status).to_contain_text("Brain damaged · Eyeballs damaged")
    tap(again, "The Eldest", "Raise Modifier")
    settle(again)
    again.reload()
    tap(again, "Waive the damage")
    expect(again.button("Brain")).to_be_enabled()


def test_a_check_in_progress_shows_after_back_and_in_the_table_view(app):
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    app.open("simple.obstacle?ob=3")
    app.open("simple.obstacle?ob=8")
    throw(app, 6, says="needs 5+")
    app.page.go_back()
    settle(app)
    expect(app.status).to_contain_text("needs 5+")
    follow(app, "Table view")
    expect(app.status).to_contain_text("needs 5+")
    throw(app, 2, says="Failure")


def test_a_double_tap_has_one_effect(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party")
    app.load_dice(2, 2, 2, 2)
    double_tap(app, "Roll")
    double_tap(app, "Treasure · 2/4")
    expect(app.button("Treasure · 3/4")).to_be_visible()
    app.open("log")
    expect(entries(app)).to_have_count(1)

    app.open("party?game=nechronica")
    double_tap(app, "Remove Brain")
    expect(app.button("Remove Eyeballs")).to_be_visible()
    double_tap(app, "Delete this character")
    expect(box(app, "Character’s name")).to_have_value("The Youngest")

    app.open("defiant.check?trained=3&talent=3&dc=20")
    tap(app, "Hide")
    double_tap(app, "Reveal the DC")
    shows(app, "against DC 20")


def test_a_double_tap_in_a_dialog_is_one_tap_and_a_quick_second_try_is_taken(app):
    app.open("games")
    app.page.get_by_role("button", name="Random table").tap()
    write(box(app, "Entries"), "Fog")
    app.button("Make the table").tap(trial=True)
    # All in one turn of the page, so that each step comes within the time of a double tap.
    shielded = app.button("Make the table").evaluate(
        """(button) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const tap = () => button.dispatchEvent(new MouseEvent("click", { detail: 1 }));
          tap();
          const topmost = document.elementFromPoint(x + width / 2, y + height / 2);
          const entries = document.querySelector("dialog textarea");
          entries.value = "Fog\\nRain";
          entries.dispatchEvent(new Event("input"));
          tap();
          return !button.contains(topmost);
        }"""
    )
    assert shielded
    expect(app.page.get_by_role("row", name="Rain")).to_contain_text("50.0%")


def test_undo_by_keyboard_stays_on_its_screen_and_can_be_redone(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party")
    throw(app, 7, says="Success")
    app.open("party?game=nechronica")
    tap(app, "Jaw: Whole")
    expect(app.button("Jaw: Damaged")).to_be_visible()
    app.page.keyboard.press("Control+z")
    expect(app.button("Jaw: Whole")).to_be_visible()
    app.page.keyboard.press("Control+Shift+z")
    expect(app.button("Jaw: Damaged")).to_be_visible()
    app.open("log")
    expect(entries(app)).not_to_contain_text("Undone")


def test_a_hidden_dc_is_not_behind_back_and_the_party_can_still_be_ranked(app):
    app.open("defiant.check?trained=1&talent=2&dc=17")
    tap(app, "Try a sample party", "Martial 3")
    follow(app, "Lab")
    follow(app, "Defiant")
    tap(app, "Hide")
    for _ in range(2):
        settle(app)
        app.page.go_back()
        settle(app)
        expect(app.page.locator("main")).not_to_contain_text("DC 17")
    app.page.wait_for_url(lambda url: "17" not in url.partition("#")[2])
    tap(app, "Who should try?")
    expect(app.page.get_by_test_id("candidate")).to_contain_text(["The Duellist"])


def test_a_result_of_solve_keeps_the_character_the_picks_and_the_label(app):
    app.open("defiant.check")
    tap(app, "Try a sample party", "Martial 3", "Dexterity 3")
    tap(app, "More options")
    write(box(app, "Label"), "Leap")
    follow(app, "Lab")
    follow(app, "Solve")
    app.page.get_by_test_id("solution").first.tap()
    shows(app, "Martial 3 + Dexterity 3 = 6 dice, against DC 3")
    expect(app.page.locator(".tray .summary")).to_contain_text("Leap")

    app.open("party?game=defiant")
    write(box(app, "Character’s name"), "Renamed")
    link = copied(app, "Share as a link")
    assert json.loads(unquote(link.partition("character=")[2]))[2] == "Renamed"


def test_saving_under_a_name_in_use_asks_first(app):
    for line in ("1d4", "1d6"):
        app.open(f"dice?text={line}")
        tap(app, "Save this check")
        enter(app, "Name", "Axe")
    shows(app, "named Axe already")
    tap(app, "Replace it")
    app.open("dice?text=1d20")
    app.load_dice(6)
    tap(app, "Axe")
    expect(app.status).to_contain_text("1d6")
    is_pressed(app, "My own dice", False)
