"""Whose values and debts the page shows, between one step and the next."""

import json

from playwright.sync_api import expect

from tests.e2e.steps import (
    add_character,
    alert,
    backup,
    box,
    campaign_in,
    choose,
    copied,
    entries,
    follow,
    is_pressed,
    number,
    offer_backup,
    settle,
    shows,
    tap,
    throw,
    write,
)
from tests.e2e.test_backups import device_with
from tests.e2e.test_storage import IN_DATABASE
from tools.environment import ROOT

EXPORT_2 = (ROOT / "tests/fixtures/export-v2.json").read_bytes()
DATABASE_2 = (ROOT / "tests/fixtures/database-v2.json").read_bytes()
LOSE_HEAD = (
    IN_DATABASE
    % """
  records.delete(await result(records.index("collection").getKey("head")));
  const [{ record, ...bare }] = await result(records.index("collection").getAll("games"));
  records.put(bare);
  await result(transaction);"""
)


def debts(app):
    return app.page.get_by_test_id("debt")


def tray(app):
    return app.page.get_by_role("region", name="Tray")


def test_a_links_ruling_is_shown_and_goes_with_the_first_change(app):
    app.open("defiant.opposed")
    tap(app, "Rulings", "Defender wins")
    app.open("defiant.opposed?trained=1&talent=2&defender_dice=3&ties=offender")
    app.reload()
    expect(app.chance).to_have_text("65.6%")
    shows(app, "Not this table’s ruling")
    tap(app, "Raise Trained", "Lower Trained")
    expect(app.chance).to_have_text("34.4%")
    expect(app.page.get_by_text("Not this table’s ruling")).to_have_count(0)


def test_a_move_keeps_its_weapon_and_meets_the_scene(app):
    app.open("nechronica.attack")
    tap(app, "Try a sample party", "Raise Modifier", "Raise Damage", "Save this check")
    write(box(app, "Name"), "Katana")
    tap(app, "Save", "The Youngest")
    expect(number(app, "Damage")).to_have_value("1")
    expect(app.button("Katana")).to_have_count(0)
    tap(app, "The Eldest", "Lower Damage")
    choose(app, "Target", "The Youngest")
    app.load_dice(8)
    tap(app, "Katana")
    expect(tray(app)).to_contain_text("The Youngest loses 2 Parts at the Arms")
    app.open("party?game=nechronica")
    link = copied(app, "Share as a link")
    app.page.goto(link)
    shows(app, "One of that name is in your party already")
    tap(app, "Add another")
    expect(app.button("Roll Katana")).to_be_visible()


def test_debts_are_settled_from_a_refusal_from_party_and_from_the_log(app):
    app.open("nechronica.madness?modifier=-5")
    tap(app, "Try a sample party")
    app.open("party")
    app.load_dice(*[9] * 9)
    tap(app, "Roll for everyone")
    app.reload()
    expect(debts(app)).to_contain_text(["The Eldest", "The Youngest"])
    debts(app).last.get_by_role("link", name="Open the roll").tap()
    is_pressed(app, "The Youngest")
    expect(tray(app)).to_contain_text("The Youngest ·")
    follow(app, "Action")
    app.roll()
    expect(alert(app)).to_contain_text("The Youngest has something to settle first")
    tap(app, "Settle it")
    debts(app).last.get_by_role("button", name="Accept: The Eldest").tap()
    expect(debts(app)).to_have_count(1)
    tap(app, "Close")
    throw(app, 9, says="Success")
    app.open("log")
    entries(app).last.get_by_role("button", name="Accept: Treasure").tap()
    expect(entries(app)).to_contain_text(["Success", "Point on The Eldest", "Point on Treasure"])
    expect(debts(app)).to_have_count(0)


def test_table_view_rolls_what_is_set_up(app):
    app.open("defiant.check?trained=1&talent=1&dc=1")
    throw(app, 6, 6, says="Success")
    app.open("defiant.check?trained=3&talent=4&dc=5")
    follow(app, "Table view")
    expect(app.page.get_by_test_id("next")).to_contain_text("7 dice, against DC 5")
    throw(app, *[4] * 7, says="7 hits against DC 5")
    app.open("nechronica.attack?damage=2")
    tap(app, "Try a sample party")
    choose(app, "Target", "The Youngest")
    follow(app, "Table view")
    throw(app, 3, says="Reroll for 1 Madness Point")
    throw(app, 9, says="2 Parts of damage")
    expect(app.status).to_contain_text("Attack on The Youngest")


def test_naming_the_obstacle_after_a_failure_stops_the_retry(app):
    app.open("defiant.check?trained=1&talent=1&dc=1")
    throw(app, 1, 1, says="Failure")
    tap(app, "More options")
    box(app, "Obstacle").press_sequentially("Door")
    expect(app.button("Roll")).to_be_disabled()
    box(app, "Obstacle").blur()
    write(box(app, "Obstacle"), "Window")
    expect(app.button("Roll")).to_be_enabled()
    assert "obstacle=Window" in copied(app, "Copy a link")
    app.open("log")
    expect(entries(app)).to_contain_text(["Door"])


def test_a_link_carries_its_label(app, new_app):
    app.open("blades.action?dice=2")
    tap(app, "More options")
    write(box(app, "Label"), "Pick the lock & run")
    other = new_app()
    other.page.goto(copied(app, "Copy a link"))
    other.wait_for_engine()
    expect(tray(other)).to_contain_text("Pick the lock & run")


def test_a_hidden_dc_can_be_corrected_and_back_does_not_show_it(app):
    app.open("defiant.check?trained=1&talent=2&dc=17")
    follow(app, "Opposed")
    follow(app, "Check")
    tap(app, "Hide")
    app.page.evaluate(
        "window.passed = []; addEventListener('popstate', () => passed.push(location.hash))"
    )
    for move in (app.page.go_back, app.page.go_back):
        move()
        settle(app)
    assert app.page.evaluate("passed")[1:] == ["#/defiant.check"]
    throw(app, 4, 4, 4, says="3 hits")
    tap(app, "Change the hidden DC", "Raise New DC", "Hide this DC", "Reveal the DC")
    expect(app.status).to_contain_text("3 hits against DC 3")


def test_party_opens_on_a_game_that_has_characters(app):
    add_character(app, "nechronica", "Only")
    app.open("defiant.check").open("party")
    expect(box(app, "Character’s name")).to_have_value("Only")


def test_a_rule_that_is_not_in_the_menu_opens_from_its_address(app):
    app.open("rule?source=def%20it(n=2):%0A%20%20return%20roll(n,%206).count(6)%20>%200")
    expect(app.chance).to_have_text("30.6%")
    address = app.page.url.split("#/")[1].split("?")[0]
    app.open("defiant.check").reload()
    app.open(f"{address}?n=1")
    expect(app.chance).to_have_text("16.7%")
    app.open("defiant.check").open("lab/sweep")
    choose(app, "Check", "It")
    expect(number(app, "N")).to_have_value("2")


def assert_version_2_is_whole(app):
    old, new = campaign_in(json.loads(EXPORT_2)), campaign_in(backup(app))
    assert (new["log"], new["saved"], new["head"]["format"]) == (old["log"], old["saved"], 3)
    app.open("party?game=nechronica")
    expect(debts(app)).to_contain_text(["Madness", "2 Parts"])
    app.open("simple.obstacle")
    throw(app, 2, says="6, then 2 against Obstacle 8")
    app.open("games")
    shows(app, "Grit check")


def test_a_version_2_database_opens_whole(new_app, site_url):
    app = device_with(json.loads(DATABASE_2), new_app, site_url).open("settings")
    assert_version_2_is_whole(app)


def test_a_version_2_backup_opens_whole(app):
    offer_backup(app, EXPORT_2)
    tap(app, "Import")
    shows(app, "Imported")
    assert_version_2_is_whole(app)


def test_a_backup_that_shares_a_name_is_known_the_second_time_and_opens_what_was_in_play(app):
    def start(name):
        app.open("settings")
        write(box(app, "New campaign’s name"), name)
        tap(app, "Start")
        is_pressed(app, f"Playing : {name}")

    other = json.loads(EXPORT_2)
    (first,) = other["campaigns"]
    second = first | {"head": first["head"] | {"name": "Other", "origin": "other"}}
    content = json.dumps(other | {"campaigns": [first, second], "playing": 0}).encode()
    start("Thursdays")
    app.open("dice?text=1d6")
    throw(app, 3, says="3")
    offer_backup(app, content)
    tap(app, "Import")
    shows(app, "Imported")
    is_pressed(app, "Playing : Thursdays (imported)")
    offer_backup(app, content)
    shows(app, "Everything in that backup is here already")
    exported = backup(app)
    assert exported["campaigns"][exported["playing"]]["head"]["name"] == "Thursdays (imported)"


def test_a_campaign_that_has_lost_its_head_is_still_exported(app):
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    app.page.evaluate(LOSE_HEAD)
    assert len(campaign_in(backup(app))["log"]) == 1
    app.reload()
    expect(alert(app)).to_contain_text("1 stored record could not be read")
    assert len(campaign_in(backup(app))["log"]) == 1


def test_an_erased_campaign_offers_no_undo(app):
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    app.open("settings")
    tap(app, "Delete My campaign", "Deleted", "Erase My campaign for good", "Erase")
    shows(app, "My campaign erased.")
    expect(app.button("Undo")).to_have_count(0)


def test_every_verdict_has_its_whole_chance_in_the_chart(app):
    """No 10 on three Hunger dice, 0.729, and two or more on the other five, 0.08146."""
    app.open("vampire5.test?pool=8&hunger=3&difficulty=4")
    chart = app.page.get_by_role("table", name="Chance of each outcome")
    expect(chart.get_by_role("row", name="Critical win")).to_contain_text("5.9%")
    expect(chart.get_by_role("row", name="Messy critical")).to_contain_text("12.8%")


def test_the_undo_beside_a_party_roll_says_what_it_takes_back(app):
    app.open("party?game=nechronica&check=nechronica.madness")
    tap(app, "Load a sample party")
    app.load_dice(3, 3)
    tap(app, "Roll for everyone")
    expect(app.button("Undo: the party’s roll")).to_be_visible()
    debts(app).first.get_by_role("button", name="Accept: Treasure").tap()
    tap(app, "Undo: the last change to the roll")
    expect(debts(app)).to_have_count(2)
