"""The fixtures are what released versions wrote. They are never regenerated."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    backup,
    box,
    campaign_in,
    downloaded,
    enter,
    entries,
    is_pressed,
    offer_backup,
    shows,
    tap,
    throw,
)
from tools.environment import ROOT

EXPORT = (ROOT / "tests/fixtures/export-v1.json").read_bytes()
DATABASE = (ROOT / "tests/fixtures/database-v1.json").read_bytes()
# The transaction that would move version 1's records fails at its last step.
INTERRUPT = """if (!sessionStorage.interrupted) IDBObjectStore.prototype.clear = function () {
  sessionStorage.interrupted = true;
  throw new DOMException("Full", "QuotaExceededError");
}"""
HOLD_FILES = """() => {
  const read = Blob.prototype.arrayBuffer;
  const released = new Promise((resolve) => { window.release = resolve; });
  Blob.prototype.arrayBuffer = function () { return released.then(() => read.call(this)); };
}"""


def edited(change):
    data = json.loads(EXPORT)
    change(data)
    return json.dumps(data).encode()


def device_with(database, new_app, site_url):
    origin = {"origin": site_url.split("/games")[0], "localStorage": [], "indexedDB": database}
    return new_app(storage_state={"cookies": [], "origins": [origin]})


def assert_version_1_is_whole(app):
    old, new = json.loads(EXPORT), campaign_in(backup(app))
    for store in ("characters", "saved"):
        assert list(new[store]) == [record["id"] for record in old[store]]
    assert [entry["id"] for entry in new["log"]] == [entry["id"] for entry in old["log"]]
    app.open("log")
    expect(entries(app)).to_contain_text(
        ["hidden DC", "4d6kh3", "Undone", "Jaw damaged", "Vault door"]
    )
    app.open("simple.obstacle")
    throw(app, 2, says="6, then 2 against Obstacle 8")
    app.open("defiant.check")
    tap(app, "Reveal the DC")
    app.load_dice(4, 4, 4, 4, 4, 4)
    tap(app, "Pick the lock")
    expect(app.status).to_contain_text("6 hits against DC 4")


def test_a_version_1_export_opens_whole_and_adds_nothing_twice(app):
    offer_backup(app, EXPORT)
    expect(app.page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(
        ["5 characters", "1 saved check", "5 log entries", "1 unfinished check"]
    )
    tap(app, "Close")
    assert backup(app)["campaigns"] == []
    offer_backup(app, EXPORT)
    tap(app, "Import")
    shows(app, "Imported 5 characters")
    offer_backup(app, b"\xef\xbb\xbf" + EXPORT.replace(b"\n", b"\r\n"))
    shows(app, "here already")
    assert_version_1_is_whole(app)


def test_a_version_1_database_opens_whole_even_after_an_interruption(new_app, site_url):
    app = device_with(json.loads(DATABASE), new_app, site_url)
    app.page.add_init_script(INTERRUPT)
    app.page.on("dialog", lambda leaving: leaving.accept())
    app.open("log")
    expect(alert(app)).to_contain_text("Storage is full")
    expect(entries(app)).to_have_count(5)
    app.reload()
    assert_version_1_is_whole(app)
    app.reload()
    assert len(campaign_in(backup(app))["log"]) == 7


def test_a_version_1_database_is_not_asked_what_it_plays(new_app, site_url):
    app = device_with(json.loads(DATABASE), new_app, site_url).open()
    expect(app.button("Roll")).to_be_visible()
    expect(app.page.get_by_text("What do you play?")).to_have_count(0)


def test_a_version_1_database_with_an_impossible_face_opens(new_app, site_url):
    database = json.loads(DATABASE)
    (store,) = (each for each in database[0]["stores"] if each["name"] == "open")
    store["records"][0]["value"] |= {"typed": [7], "need": {"count": 3, "sides": 6, "low": 1}}
    app = device_with(database, new_app, site_url).open("simple.obstacle")
    expect(alert(app)).to_contain_text("a d6 cannot show 7")
    throw(app, 5, says="Success")
    (aside,) = campaign_in(backup(app))["aside"].values()
    assert aside["record"]["typed"] == [7]


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(app, tmp_path):
    for content, cause in [
        (b"", "empty"),
        (b"Name,Roll\nScout,4\n", "not JSON"),
        (b"[1, 2]", "not an Oddsbones backup"),
        (EXPORT[:-200], "cut off"),
        (EXPORT.replace(b"The Scout", "Zoë".encode("cp1252")), "not in UTF-8"),
        (edited(lambda data: data.update(version=4)), "newer version"),
        (edited(lambda data: data.update(version=2)), "campaigns should be a list"),
        (edited(lambda data: data.pop("saved")), "saved should be a list"),
    ]:
        offer_backup(app, content)
        expect(alert(app)).to_contain_text(cause)
    huge = tmp_path / "huge.json"
    with huge.open("wb") as file:
        file.truncate(500_000_001)
    app.page.get_by_label("Import a backup").set_input_files(huge)
    expect(alert(app)).to_contain_text("limit of 500 MB")
    assert backup(app)["campaigns"] == []


def test_an_import_never_damages_what_is_here(app, new_app):
    app.open("nechronica.action?rerolls=1")
    tap(app, "Try a sample party")
    throw(app, 2, says="Failed so far")
    early = json.dumps(backup(app)).encode()
    app.open("nechronica.action")
    throw(app, 9, says="Madness Point on Treasure")
    here = campaign_in(backup(app))
    offer_backup(app, early)
    shows(app, "more has happened here since")
    tap(app, "Add as a separate campaign")
    is_pressed(app, "Playing : My campaign (imported)")
    assert backup(app)["campaigns"][0] == here

    app.open("nechronica.action")
    throw(app, 3, says="Failure")
    app.open("settings")
    forked = downloaded(app, "Export My campaign (imported)")
    tap(app, "Delete My campaign (imported)")
    offer_backup(app, forked)
    shows(app, "Both it and the copy that is here have changed")
    tap(app, "Replace the copy here")
    shows(app, "The copy that was here is under Deleted.")
    tap(app, "Deleted", "Restore My campaign")
    app.open("log")
    expect(entries(app)).to_contain_text(["Success"])


@pytest.mark.parametrize("size", [(1180, 820), (390, 844)])
def test_the_progress_of_an_import_moves_nothing_and_takes_no_tap(new_app, size):
    app = new_app(viewport=dict(zip(("width", "height"), size, strict=True))).open("settings")
    app.page.evaluate(HOLD_FILES)
    dark, bar = app.button("Dark"), app.page.get_by_role("progressbar", name="Reading the backup…")
    place = dark.bounding_box()
    offer_backup(app, EXPORT)
    expect(bar).to_be_in_viewport()
    assert dark.bounding_box() == place
    over = bar.bounding_box()
    assert app.page.evaluate("({x, y}) => !document.elementFromPoint(x, y).closest('.task')", over)
    app.button("Export everything").scroll_into_view_if_needed()
    expect(bar).to_be_in_viewport()
    app.page.evaluate("release()")
    tap(app, "Import")
    shows(app, "Imported 5 characters")


def test_each_campaign_has_its_own_party_log_and_rulings(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party", "Rulings", "From 11")
    throw(app, 7, says="Success")
    app.open("settings")
    enter(app, "Name of My campaign", "Dolls")
    enter(app, "New campaign’s name", "Second")
    is_pressed(app, "Playing : Second")
    app.reload()
    app.open("nechronica.action")
    expect(app.button("Try a sample party")).to_be_visible()
    app.open("rules/nechronica")
    is_pressed(app, "From 12")
    app.open("log")
    shows(app, "No rolls yet")
    app.open("settings")
    tap(app, "Switch : Dolls", "Delete Dolls")
    expect(box(app, "Name of Dolls")).to_have_count(0)
    tap(app, "Undo")
    is_pressed(app, "Playing : Dolls")
    app.open("log")
    expect(entries(app)).to_contain_text(["The Eldest"])
    app.open("settings")
    tap(app, "Delete Second", "Deleted", "Erase Second for good", "Erase")
    expect(app.button("Deleted")).to_have_count(0)
    assert campaign_in(backup(app))["head"]["name"] == "Dolls"


def test_an_import_leaves_a_lone_house_rule_alone_and_revives_an_erased_campaign(app):
    app.open("rule?source=def%20a():%0A%20return%201")
    expect(app.button("Roll")).to_be_visible()
    offer_backup(app, EXPORT)
    tap(app, "Import", "Delete My campaign (imported)", "Deleted")
    tap(app, "Erase My campaign (imported) for good")
    farewell = downloaded(app, "Export it first")
    tap(app, "Erase")
    offer_backup(app, farewell)
    tap(app, "Import")
    is_pressed(app, "Playing : My campaign (imported)")
    first, second = backup(app)["campaigns"]
    assert (len(first["rules"]), first["head"]["deleted"], second["head"]["deleted"]) == (
        1,
        False,
        False,
    )


def test_version_1_is_exported_as_it_was_while_the_engine_is_down(new_app, site_url):
    app = device_with(json.loads(DATABASE), new_app, site_url)
    app.allow_error("")
    app.page.route("**/pyodide.asm.wasm", lambda route: route.fulfill(status=404))
    app.open("settings", wait=False).wait_for_engine("failed")
    rescued = json.loads(downloaded(app, "Export everything"))
    assert rescued | {"exported": ""} == json.loads(EXPORT) | {"exported": ""}
