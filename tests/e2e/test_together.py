"""An evening on several devices, through each broker."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import INSECURE_HOST, START_PATIENCE_MS
from tests.e2e.steps import alert, box, entries, follow, settle, shows, tap, write
from tests.e2e.test_access import LONG_NAME, SMALL_TARGETS, TOO_WIDE, VIOLATIONS
from tests.e2e.together import (
    PHONE,
    all_that_it_holds,
    connection,
    knock,
    link_of,
    seat,
    start_over_the_internet,
)
from tools.brokers import Mosquitto, Served
from tools.environment import MODULES

SECRET = 277


def news(app):
    return app.page.get_by_test_id("table-news")


def chip(master, name):
    return master.page.get_by_test_id("seat").filter(has_text=name)


def start(master, game):
    master.open(f"party?game={game}")
    tap(master, "Load a sample party")
    settle(master)
    follow(master, "Start a table")


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path) as broker:
        yield broker


def test_hidden_checks_and_secret_rolls_on_a_laptops_network(served, new_app):
    site = served.site.replace("127.0.0.1", INSECURE_HOST)
    master, ann, bo, screen = (
        new_app(site),
        *(new_app(site, **PHONE) for _ in range(2)),
        new_app(site),
    )
    start(master, "defiant")
    link = link_of(master)
    seat(master, ann, link, "Ann", "The Duellist")
    seat(master, bo, link, "Bo", "The Locksmith")
    screen.page.goto(link)
    tap(screen, "Use this screen as the Table view")
    tap(master, "Admit")
    expect(screen.page).to_have_url(re.compile("#/table$"))
    assert "key=" not in ann.page.url

    ann.open("log")
    master.open(f"defiant.check?dc={SECRET}&pick=talent:Dexterity")
    master.page.get_by_role("button", name="Hide").tap()
    tap(master, "Ask", "Everyone")
    for phone, dice in ((ann, 4), (bo, 5)):
        expect(news(phone)).to_have_text("You are asked for this check")
        master.load_dice(*[6] * dice)
        phone.roll()
        expect(phone.status).to_contain_text("no 1s")
    expect(news(ann)).to_contain_text("The Locksmith")
    shows(screen, "The Locksmith")
    ann.open("log")
    expect(entries(ann)).to_have_count(2)
    for device in (ann, bo, screen):
        assert not re.search(rf"(?<![\w.-]){SECRET}(?![\w.-])", all_that_it_holds(device))
    tap(master, "Reveal the DC")
    expect(entries(ann).first).to_contain_text(f"DC {SECRET}")
    expect(bo.status).to_contain_text("Failure")
    expect(chip(master, "Ann")).to_contain_text("Failure")

    master.open("dice?text=1d6%2B9000")
    tap(master, "Secret rolls")
    master.load_dice(4)
    master.roll()
    expect(master.status).to_contain_text("9004")
    bo.roll()
    expect(entries(ann)).to_have_count(3)
    for device in (ann, bo, screen):
        assert "+9000" not in all_that_it_holds(device).replace(" ", "")
    tap(master, "Show the players")
    expect(entries(ann).nth(1)).to_contain_text("9004")
    expect(news(bo)).to_contain_text("9004")

    follow(master, "3 of 3 here")
    tap(master, "Remove Bo", "Remove")
    shows(bo, "has not kept your seat")
    assert "Locksmith" not in all_that_it_holds(bo)
    tap(master, "Close the table", "Close it")
    shows(ann, "has closed the table")
    shows(ann, "No rolls yet")


@pytest.mark.mosquitto
def test_offers_go_to_the_right_person_through_mosquitto(tmp_path, new_app):
    with Mosquitto(tmp_path) as broker:
        master, ann = new_app(ignore_https_errors=True), new_app(ignore_https_errors=True, **PHONE)
        start(master, "nechronica")
        start_over_the_internet(master, "ws://127.0.0.1:1")
        expect(alert(master)).to_contain_text("serve --table")
        start_over_the_internet(master, f" {broker.address.upper()} ")
        seat(master, ann, link_of(master), "Ann", "The Eldest")
        master.open("nechronica.action?modifier=-2")
        tap(master, "Ask")
        expect(news(ann)).to_contain_text("asked for this check")
        ann.page.get_by_role("button", name="Jaw").first.tap()
        shows(master, "asks for one more die, from Jaw")
        tap(master, "Allow")
        shows(ann, "Allowed: one more die")

        master.load_dice(4, 5)
        ann.roll()
        expect(ann.status).to_contain_text("Failure")
        master.load_dice(1, 4)
        ann.page.get_by_role("button", name="Treasure · 2/4").tap()
        expect(ann.status).to_contain_text("Jaw damaged")
        expect(ann.button("Waive the damage")).to_have_count(0)
        expect(chip(master, "Ann")).to_contain_text("your call")
        chip(master, "Ann").tap()
        tap(master, "Waive the damage")
        shows(ann, "Waived: Jaw damaged")
        expect(ann.status).to_contain_text("Madness Point on Treasure")
        ann.open("party?game=nechronica")
        ann.page.get_by_role("button", name="The Youngest", exact=True).last.tap()
        expect(ann.page.get_by_role("button", name=re.compile("^Jaw")).first).to_be_disabled()

        # The game master attacks, and the player picks what is lost.
        master.open("nechronica.attack?damage=1")
        tap(master, "No character")
        master.page.get_by_role("combobox", name="Target").select_option(label="The Eldest")
        master.load_dice(9)
        master.roll()
        owing = entries(master.open("log")).first
        expect(owing).to_contain_text("The Eldest loses 1 Part")
        expect(owing).not_to_contain_text("Still to pick")
        master.open("nechronica.attack")
        ann.page.get_by_role("alert").get_by_role("button", name="Fist").tap()
        expect(master.status).to_contain_text("The Eldest loses Fist")

        # The newer tab takes the line, and gives it back as it closes.
        second = master.new_tab().open("log")
        shows(master, "connected in another tab")
        expect(connection(second)).to_contain_text("1 of 1 here")
        second.page.close(run_before_unload=True)
        expect(connection(master)).to_contain_text("1 of 1 here")
        master.page.close()
        ann.page.close()


def test_a_damaged_link_says_so(served, new_app):
    master, ann = new_app(served.site), new_app(served.site, **PHONE)
    master.open("together?start")
    link = link_of(master)
    ann.page.goto(re.sub(r"key=.", "key=", link))
    shows(ann, "cut off or damaged")


def test_the_tables_screens_on_phones_and_rolls_too_large_to_send(served, new_app):
    master, ann = new_app(served.site, **PHONE), new_app(served.site, color_scheme="dark", **PHONE)

    def inspect(app):
        app.page.evaluate((MODULES / "axe-core/axe.min.js").read_text("utf-8"))
        faults = [app.page.evaluate(script) for script in (VIOLATIONS, TOO_WIDE, SMALL_TARGETS)]
        assert faults == [[], False, []]

    start(master, "defiant")
    link = link_of(master)
    ann.page.goto(link)
    write(box(ann, "Your name"), LONG_NAME[:40])
    inspect(ann)
    tap(ann, "Join")
    shows(ann, "has your request")
    inspect(master)
    tap(master, "Admit")
    shows(ann, "Who do you play?")
    inspect(ann)
    ann.page.get_by_role("button", name="The Scout").tap()
    master.open("defiant.check?talent=3")
    tap(master, "Ask")
    expect(news(ann)).to_contain_text("asked for this check")
    inspect(ann)
    ann.roll()
    expect(news(ann)).to_contain_text("The Scout")
    inspect(master)
    inspect(ann)

    ann.open(f"rule?source={'x' * 70_000}")
    expect(alert(ann)).to_contain_text("too large to send")
    master.open("dice?text=9000d10!>1")  # About 90,000 dice.
    master.roll()
    expect(alert(ann)).to_contain_text("latest roll is too large", timeout=START_PATIENCE_MS)
    ann.open("log")
    expect(entries(ann)).to_have_count(1, timeout=START_PATIENCE_MS)
    master.page.close()
    ann.open("defiant.check")
    expect(connection(ann)).to_contain_text("does not answer")
    inspect(ann)


@pytest.mark.parametrize("welcomed", [True, False])
def test_a_new_player_is_offered_only_the_tables_game(served, new_app, welcomed):
    master, ann = new_app(served.site), new_app(served.site, **PHONE)
    if welcomed:
        master.open().page.get_by_role("button", name="Nechronica").tap()
        follow(master, "Party")
        follow(master, "Start a table")
    else:
        start(master, "nechronica")
    games = ann.page.get_by_role("navigation", name="Oddsbones").locator(".game")
    knock(ann, link_of(master), "Ann")
    shows(ann, "The game master has your request.")
    expect(games).to_have_count(0)
    tap(master, "Admit")
    follow(ann, "Make a character")
    expect(box(ann, "New Doll’s name")).to_be_visible()
    expect(games).to_have_text(["Nechronica"])
    ann.page.reload()
    expect(box(ann, "New Doll’s name")).to_be_visible()
    expect(games).to_have_text(["Nechronica"])
