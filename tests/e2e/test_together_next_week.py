"""A table between its evenings: restarts, updates, a new address, and its end."""

import re
import shutil

from playwright.sync_api import expect

from tests.builds import build_in, copy_source
from tests.e2e.harness import INSECURE_HOST, START_PATIENCE_MS
from tests.e2e.steps import choose, entries, follow, shows, tap
from tests.e2e.together import (
    PHONE,
    VERSION,
    all_answered,
    all_that_it_holds,
    connection,
    knock,
    link_of,
    seat,
)
from tools.brokers import Served
from tools.environment import DIST


def devices(new_app, site, *options):
    """Each may try to reach the server while it is stopped."""
    apps = [new_app(site, **each) for each in options]
    for app in apps:
        app.allow_error("WebSocket")
        app.allow_error("table.json")
    return apps


def start(master, *games):
    for game in games:
        master.open(f"party?game={game}")
        tap(master, "Load a sample party")
    follow(master, "Start a table")
    return link_of(master)


def characters_in_seats(master):
    return master.page.get_by_test_id("seat").locator("option:checked")


def test_a_table_outlasts_its_server_and_its_address_but_not_its_campaign(tmp_path, new_app):
    with Served(tmp_path) as server:
        master, ann = devices(new_app, server.site, {}, PHONE)
        seat(master, ann, start(master, "nechronica", "defiant"), "Ann", "The Duellist")
        choose(master, "Ann plays", "The Eldest")
        expect(characters_in_seats(master)).to_have_text(["The Duellist", "The Eldest"])
        ann.open("dice?text=1d1%2B40").roll()
        expect(ann.status).to_contain_text("41")

        master.page.goto("about:blank")
        server.stop()
        expect(connection(ann)).to_contain_text("cut off")
        expect(ann.button("Leave")).to_be_visible()
        ann.page.goto("about:blank")

        # The laptop has two networks this week, and neither is last week's.
        server.start()
        new_site = server.site.replace("127.0.0.1", INSECURE_HOST)
        notice = {"relay": "/relay", "site": "http://unused.test/", "others": [new_site]}
        master.page.route("**/table.json", lambda route: route.fulfill(json=notice))
        master.open("together")
        assert link_of(master).startswith("http://unused.test/#/together?")
        ann.open("dice?text=1d1%2B50").roll()
        expect(ann.status).to_contain_text("51")
        ann.page.close()

        # At a new address a phone has none of its keys, so it asks again.
        tap(master, "If phones cannot open it")
        choose(master, "This computer’s address", f"{INSECURE_HOST}:{server.port}")
        [moved] = devices(new_app, new_site, PHONE)
        knock(moved, link_of(master), "ann")
        tap(master, "Same seat")
        shows(moved, "playing The Duellist and The Eldest")
        expect(master.page.get_by_test_id("seat")).to_have_count(1)
        expect(entries(moved.open("log"))).to_have_count(2)

        master.open("settings")
        master.page.get_by_role("button", name=re.compile("^Delete ")).tap()
        shows(master, "Deleting it closes the table")
        tap(master, "Close")
        expect(connection(master)).to_contain_text("1 of 1 here")
        master.page.get_by_role("button", name=re.compile("^Delete ")).tap()
        tap(master, "Close and delete")
        shows(moved, "has closed the table")
        shows(master, "deleted.")
        expect(master.page.get_by_role("complementary", name="At the table")).to_have_count(0)
        assert "Duellist" not in all_that_it_holds(moved)


def test_a_phone_that_is_scrolled_down_sees_its_prompt_and_then_all_of_its_tray(tmp_path, new_app):
    with Served(tmp_path) as server:
        master, ann = devices(new_app, server.site, {}, PHONE)
        seat(master, ann, start(master, "nechronica"), "Ann", "The Eldest")
        scroll = "(main) => (main.scrollTop = main.scrollHeight, main.scrollTop)"
        assert ann.page.locator("main").evaluate(scroll) > 100
        master.open("nechronica.attack?damage=1")
        tap(master, "No character")
        choose(master, "Target", "The Eldest")
        master.load_dice(9)
        master.roll()
        top = ann.page.get_by_role("complementary", name="At the table")
        expect(top.get_by_role("button", name="Fist")).to_be_in_viewport(ratio=1)
        top.get_by_role("button", name="Fist").tap()
        expect(top.get_by_role("button", name="Fist")).to_have_count(0)
        master.load_dice(7)
        ann.roll()
        expect(ann.status).to_contain_text("Success")
        tray = ann.page.locator(".tray")
        expect(tray).to_be_in_viewport(ratio=0.99)
        bar = top.bounding_box()
        assert tray.bounding_box()["y"] >= bar["y"] + bar["height"]


def test_whichever_device_is_behind_offers_its_update(tmp_path, new_app):
    source = copy_source(tmp_path / "source")
    messages = source / "static/sync/messages.js"
    text = messages.read_text("utf-8").replace(f"VERSION = {VERSION}", f"VERSION = {VERSION + 1}")
    messages.write_text(text, "utf-8")
    later, site = build_in(source), shutil.copytree(DIST, tmp_path / "site")
    with Served(tmp_path, site) as server:
        # One gets its update through a service worker, and the other straight from the host.
        master, ann = devices(new_app, server.site, {}, PHONE | {"service_workers": "allow"})
        link = start(master, "defiant")
        seat(master, ann, link, "Ann", "The Duellist")
        ann.page.wait_for_function("navigator.serviceWorker.controller", timeout=START_PATIENCE_MS)
        master.open("dice")

        # Another build of the same protocol plays on.
        page = site / "index.html"
        page.write_bytes(page.read_bytes().replace(b'data-version="', b'data-version="another '))
        master.reload()
        expect(connection(master)).to_contain_text("1 of 1 here")

        shutil.copytree(later, site, dirs_exist_ok=True, copy_function=shutil.copyfile)
        [bo] = devices(new_app, server.site, PHONE)
        knock(bo, link, "Bo")
        shows(bo, "game master’s device has an older version")
        shows(master, "Bo has a newer version")
        expect(master.button("Admit")).to_have_count(0)
        with master.page.expect_event("load"):
            tap(master, "Update now")
        master.wait_for_engine()
        shows(master, "Bo asks to join")
        bo.page.close()

        shows(master, "Ann has an older version")
        expect(connection(master)).to_contain_text("0 of 1 here")
        expect(connection(ann)).to_contain_text("This device has an older version")
        with ann.page.expect_event("load", timeout=START_PATIENCE_MS):
            ann.button("Update now").tap(timeout=START_PATIENCE_MS)
        expect(connection(master)).to_contain_text("1 of 1 here")
        expect(connection(ann)).to_contain_text("Connected")
        ann.roll()
        all_answered(ann)
        expect(entries(master.open("log"))).to_have_count(1)

        # A player can leave a table that has gone, and its game master hears of it later.
        master.page.goto("about:blank")
        tap(ann, "Roll alone")
        shows(ann, "You are rolling alone")
        tap(ann, "Leave", "Leave the table")
        expect(connection(ann)).to_have_count(0)
        ann.reload()
        expect(connection(ann)).to_have_count(0)
        master.open("dice")
        expect(connection(master)).to_contain_text("Nobody yet")


def test_a_phone_that_is_offline_does_not_blame_the_game_master(tmp_path, new_app):
    with Served(tmp_path) as server:
        master, ann = devices(new_app, server.site, {}, PHONE)
        seat(master, ann, start(master, "nechronica"), "Ann", "The Eldest")
        ann.allow_error("ERR_INTERNET_DISCONNECTED")
        ann.context.set_offline(True)
        first = ann.page.wait_for_function("document.querySelector('.alarm p')?.textContent")
        assert first.json_value() == "This device is cut off."
