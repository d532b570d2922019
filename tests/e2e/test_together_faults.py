"""A table on a bad network, whose broker cannot be trusted."""

import random
import re

import pytest
from playwright.sync_api import expect

from oddsbones.host import cli
from tests.e2e.steps import enter, entries, follow, settle, shows, tap
from tests.e2e.together import (
    LONG_MS,
    PHONE,
    VERSION,
    Meddler,
    all_answered,
    connection,
    knock,
    link_of,
    sealed,
    seat,
)
from tools.brokers import Mosquitto, Served
from tools.environment import DIST
from tools.hosting import Host

LABEL = "Portcullis"
WORDS = ("Annika", "Bonifacio", "Duellist", "Locksmith", "Dexterity", LABEL, "defiant", "Success")


@pytest.fixture(params=[Served, pytest.param(Mosquitto, marks=pytest.mark.mosquitto)])
def table(request, tmp_path, new_app):
    """A static export that names its broker, with a game master and two players."""
    host = Host(tmp_path / "host")
    with request.param(tmp_path) as broker, Meddler(broker, seed=15) as meddler:
        cli.export(DIST, tmp_path / "export", meddler.address)
        site = host.publish(tmp_path / "export")
        master, ann, bo = new_app(site), new_app(site, **PHONE), new_app(site, **PHONE)
        master.allow_error("WebSocket")
        master.allow_error("table.json")
        master.open("party?game=defiant")
        tap(master, "Load a sample party")
        follow(master, "Start a table")
        link = link_of(master)
        for phone, name, part in ((ann, "Annika", "The Duellist"), (bo, "Bonifacio", "Locksmith")):
            phone.allow_error("WebSocket")
            phone.allow_error("table.json")
            seat(master, phone, link, name, part)
        yield broker, meddler, link, master, ann, bo
    host.stop()


def log_of(app, count):
    app.open("log")
    expect(entries(app)).to_have_count(count, timeout=LONG_MS)
    return [re.sub(r"\s+", " ", text) for text in entries(app).all_text_contents()]


def test_nothing_is_lost_doubled_or_readable(table):
    broker, meddler, link, master, ann, bo = table
    master.open(f"dice?text=1d6 [{LABEL}]")
    tap(master, "Ask", "Everyone")
    for phone in (ann, bo):
        expect(phone.page.get_by_test_id("table-news")).to_contain_text("asked for this check")

    def restart_broker():
        broker.stop()
        broker.start()

    def reload_phone():
        ann.page.reload()
        expect(connection(ann)).to_be_visible(timeout=LONG_MS)

    def wake_phone():
        bo.page.evaluate("dispatchEvent(new Event('visibilitychange'))")

    mishaps = [restart_broker, master.reload, reload_phone, wake_phone]
    random.Random(15).shuffle(mishaps)
    meddler.share = 0.3
    for turn, mishap in enumerate(mishaps, 1):
        for phone, bonus in ((ann, 100), (bo, 200)):
            phone.open("party?game=defiant", wait=False)
            phone.page.get_by_role("region", name="Characters").get_by_role(
                "button", name="Duellist" if phone is ann else "Locksmith"
            ).tap()
            enter(
                phone, "Character’s name", f"{'Duellist' if phone is ann else 'Locksmith'} {turn}"
            )
            phone.open(f"dice?text=1d1%2B{bonus + turn - 1}", wait=False)
            phone.roll()
        mishap()
        for phone in (ann, bo):
            all_answered(phone)
    assert meddler.faults >= {"drop", "repeat", "delay", "alter"}
    meddler.share = 0
    log = log_of(master, 8)
    assert log_of(ann, 8) == log_of(bo, 8) == log
    totals = sorted(
        int(text) for text in master.page.locator(".entry .verdict").all_text_contents()
    )
    assert totals == [101, 102, 103, 104, 201, 202, 203, 204]

    for device in (master, ann, bo):
        party = device.open("party?game=defiant").page.get_by_role("region", name="Characters")
        expect(party).to_contain_text(re.compile("Duellist 4.*The Scout.*Locksmith 4"))

    # Cut off, a player rolls alone, which takes back the tap that they made before.
    ann.open("dice")
    expect(connection(ann)).to_contain_text("Connected")
    broker.stop()
    expect(connection(ann)).to_contain_text("cut off")
    expect(connection(master)).to_contain_text("No connection")
    ann.roll()
    expect(connection(ann)).to_contain_text("1 tap waits")
    tap(ann, "Roll alone")
    ann.roll()
    expect(ann.status).to_contain_text("104")
    broker.start()
    tap(ann, "Back to the table")
    expect(connection(ann)).to_contain_text("Connected")
    ann.roll()
    all_answered(ann)
    assert log_of(ann, 9) == log_of(master, 9) == log_of(bo, 9)

    # A seat is removed while it sleeps, and wakes with a command to send.
    bo.page.goto(f"{bo.url}icon.svg")
    bo.allow_error("favicon")
    master.open("together")
    tap(master, "Remove Bonifacio", "Remove")
    settle(master)
    bo.page.evaluate(
        """() => {
          const start = `oddsbones ${new URL(".", location.href).pathname} `;
          const action = { type: "roll", check: "dice", own: false };
          const campaign = JSON.parse(localStorage[`${start}campaign`]);
          const command = { id: "late", revision: 999, action };
          localStorage[`${start}command late`] = JSON.stringify({ campaign, command });
        }""",
    )
    bo.open("dice")
    shows(bo, "has not kept your seat")

    # A wrong key; all that was ever sent, again; and one message under every seat's name.
    key = re.search("key=(.{75})", link)[1]
    wrong = key[:5] + ("A" if key[5] != "A" else "B") + key[6:]
    knock(bo, link.replace(key, wrong), "Mallory")
    shows(bo, "does not answer")
    seats = {topic for topic, _ in list(meddler.messages)}
    for topic, payload in list(meddler.messages):
        meddler.inject(topic, payload)
    master.reload()  # It has heard nobody yet, so its own old replies must not pass for calls.
    expect(connection(master)).to_contain_text("The table is open")
    for topic, payload in list(meddler.messages):
        if b"/reply/" in topic:
            meddler.inject(topic, payload)
    for topic in seats:
        meddler.inject(topic, meddler.messages[0][1])
    # Of two requests that are sound but for their size, only the small one is heard.
    for name, size in (("Goliath", 64_000), ("David", 60_000)):
        call = {"count": 1, "got": 2**52, "version": VERSION, "name": name, "ballast": "x" * size}
        meddler.inject(*sealed(key, call))
    shows(master, "David asks to join")
    tap(master, "Turn away")
    ann.open("dice")
    ann.roll()
    all_answered(ann)
    assert log_of(ann, 10) == log_of(master, 10)
    expect(connection(master)).to_contain_text("1 of 1 here")
    expect(master.button("Admit")).to_have_count(0)
    expect(master.page.get_by_text("version of Oddsbones")).to_have_count(0)

    assert b"oddsbones/" in meddler.traffic
    assert [w for w in (*WORDS, "Mallory", "1d1+1", key) if w.encode() in meddler.traffic] == []
