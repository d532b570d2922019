"""A table on a slow line, and with brokers that want a path, a password or a gentle pace."""

import re
import socket
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from oddsbones.host import cli
from tests.e2e.steps import alert, entries, follow, settle, shows, tap
from tests.e2e.together import (
    PHONE,
    VERSION,
    Meddler,
    all_answered,
    change_stored,
    connection,
    link_of,
    sealed,
    seat,
    start_over_the_internet,
)
from tools.brokers import Mosquitto, Served
from tools.environment import DIST
from tools.hosting import SUB_PATH, Host

PASSWORD = "100%#a/%41@?"
TIME_PUBLISHES = """window.publishes = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  if (data[0] >> 4 === 3) publishes.push(performance.now());
  send.call(this, data);
};"""
WATCH_FOR_TROUBLE = """() => new MutationObserver(() => {
  window.troubled ||= Boolean(document.querySelector(".table-bar.alarm"));
}).observe(document, { subtree: true, childList: true })"""
IPAD_APP = """navigator.standalone = true;
Object.defineProperty(navigator, "platform", { value: "iPad" });
Object.defineProperty(navigator, "userAgent", { get: () => window.agent ?? "iPad" });"""


@pytest.fixture
def table(tmp_path, new_app):
    """The site names its broker with no path, and that listens on /mqtt as hosted ones do."""
    host = Host(tmp_path / "host")
    with Served(tmp_path) as broker, Meddler(broker, path="/mqtt") as meddler:
        cli.export(DIST, tmp_path / "export", meddler.address.rstrip("/"))
        site = host.publish(tmp_path / "export")
        master, ann = new_app(site), new_app(site, **PHONE)
        for device in (master, ann):
            device.allow_error("WebSocket")
            device.allow_error("table.json")
        master.page.add_init_script(TIME_PUBLISHES)
        master.open("party?game=defiant")
        tap(master, "Load a sample party")
        follow(master, "Start a table")
        seat(master, ann, link_of(master), "Ann", "The Duellist")
        yield broker, meddler, master, ann
    host.stop()


def test_a_slow_line_gets_each_thing_once_and_a_stalled_one_no_second_throw(table):
    _, meddler, master, ann = table
    ann.open("dice?text=1000d6")
    all_answered(ann)
    meddler.bytes_per_second = 32_000
    ann.page.evaluate(WATCH_FOR_TROUBLE)
    before = len(meddler.messages)
    ann.roll()
    expect(ann.status).to_contain_text(re.compile(r"3,?\d\d\d"))
    expect(entries(ann.open("log"))).to_have_count(1)
    # The view for each of two screens, and a page of the log for each.
    large = [len(payload) for _, payload in meddler.messages[before:] if len(payload) > 1024]
    assert len(large) <= 4
    assert sum(large) < 32_000
    assert not ann.page.evaluate("window.troubled")

    # The tap is on its way, and arrives long after the player gave it up.
    ann.open("dice?text=1d6")
    all_answered(ann)
    meddler.flowing.clear()
    ann.roll()
    expect(connection(ann)).to_contain_text("1 tap waits")
    tap(ann, "Roll alone")
    ann.roll()
    expect(connection(ann)).not_to_contain_text("waits")
    meddler.flowing.set()
    shows(ann, "The table is connected")
    tap(ann, "Back to the table")
    ann.open("dice?text=1d1%2B70").roll()
    expect(ann.status).to_contain_text("71")
    expect(entries(master.open("log"))).to_have_count(2)

    # Her calls are played again, to a page that has heard none of them.
    ann.page.close()
    master.open("dice").reload()
    expect(connection(master)).to_contain_text("0 of 1 here")
    for topic, payload in list(meddler.messages):
        meddler.inject(topic, payload)
    # A phone of the first version names its build. Once it shows, all before it has been read.
    master.open("together")
    key = re.search("key=(.{75})", link_of(master))[1]
    meddler.inject(*sealed(key, {"count": 1, "version": "0123456789ab", "name": "Bo"}))
    shows(master, "Bo has an older version")
    assert "Cut off" in master.page.get_by_test_id("seat").text_content()


def test_messages_are_paced_and_a_closed_table_leaves_none_behind(table):
    broker, meddler, master, ann = table
    key = re.search("key=(.{75})", link_of(master))[1]
    for name in "BCDEF":
        look = {"check": "dice"}
        call = {"count": 1, "got": 2**52, "version": VERSION, "name": name, "look": look}
        meddler.inject(*sealed(key, call))
        tap(master, "Admit")
        expect(master.button("Admit")).to_have_count(0)
    for bonus in range(10, 15):
        master.open(f"dice?text=1d1%2B{bonus}").roll()
    expect(ann.page.get_by_test_id("table-news")).to_contain_text("15")
    times = master.page.evaluate("publishes")
    assert len(times) > 20
    assert min(later - first for first, later in zip(times, times[10:], strict=False)) > 1000
    assert len(meddler.retained()) == 6

    # It is closed while the line is down, and the page is reloaded before that is mended.
    broker.stop()
    follow(master, "No connection")
    tap(master, "Close the table", "Close it")
    shows(master, "told once this device connects again")
    master.open("dice").reload()
    broker.start()
    shows(ann, "has closed the table")
    only_the_sweep = "JSON.parse(localStorage[`oddsbones ${location.pathname} farewells`]).length"
    master.page.wait_for_function(f"{only_the_sweep} === 1")
    assert len(meddler.retained()) == 5  # The news, for the five that have not read it.
    change_stored(master, "farewells", "([sweep]) => [{ ...sweep, due: Date.now() }]")
    master.reload()
    master.page.wait_for_function("!Object.keys(localStorage).join().includes('farewells')")
    assert meddler.retained() == set()


def test_a_table_moves_with_its_site_to_another_broker(table, tmp_path):
    broker, _, master, ann = table
    for device in (master, ann):
        device.page.goto("about:blank")
    with Meddler(broker) as second:
        cli.export(DIST, tmp_path / "host" / SUB_PATH, second.address)
        master.open("dice")
        ann.open("dice?text=1d1%2B80").roll()
        expect(ann.status).to_contain_text("81")
        assert quote(second.address, safe="") in link_of(master.open("together"))
        assert second.messages


@pytest.mark.mosquitto
def test_passwords_and_stored_addresses(tmp_path, new_app):
    with Mosquitto(tmp_path, ("ann@home", PASSWORD)) as broker:
        master, ann = new_app(ignore_https_errors=True), new_app(ignore_https_errors=True, **PHONE)
        master.allow_error("WebSocket")
        master.page.add_init_script(IPAD_APP)
        master.open("party?game=defiant")
        tap(master, "Load a sample party")
        follow(master, "Start a table")
        tap(master, "In one room, with a laptop")
        shows(master, "serve --table")
        assert "MQTT" not in master.page.locator("main").inner_text()
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            start_over_the_internet(master, f"127.0.0.1:{deaf.getsockname()[1]}")
            expect(alert(master)).to_contain_text("does not answer. Check its port, and its path")
        start_over_the_internet(master, broker.address, "ann@home", "wrong")
        expect(alert(master)).to_contain_text("refuses the connection: not authorised")
        start_over_the_internet(master, broker.address, "ann@home", PASSWORD)
        link_of(master)
        shows(master, "Auto-Lock to Never")
        master.page.evaluate("window.agent = 'iPad Version/18.4'")
        tap(master, "Close the table")
        expect(master.page.get_by_text("Auto-Lock to Never")).to_have_count(0)
        tap(master, "Close it")

        address = broker.address.replace("//", f"//ann@home:{PASSWORD}@")
        start_over_the_internet(master, address)
        seat(master, ann, link_of(master), "Ann", "The Duellist")
        ann.page.close()

        for change, said in (
            ({"relay": address.replace("100", "%E0%")}, "not authorised"),
            ({"relay": "wss://%"}, "That is no address"),
            ({"invitation": "%"}, "could not be read"),
        ):
            change_stored(master, "table", f"(place) => ({{ ...place, ...{change} }})")
            master.open("dice?text=1d1%2B6").reload()
            settle(master)
            shows(master, said)
            master.roll()
            expect(master.status).to_contain_text("7")
