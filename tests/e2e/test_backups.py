"""The fixtures are what released versions wrote. They are never regenerated."""

import json

from playwright.sync_api import expect

from tests.e2e.steps import alert, backup, entries, offer_backup, shows, tap, throw
from tools.environment import ROOT

EXPORT = (ROOT / "tests/fixtures/export-v1.json").read_bytes()
DATABASE = json.loads((ROOT / "tests/fixtures/database-v1.json").read_bytes())
STORES = ["characters", "saved", "log", "open", "facts"]


def records(data):
    return {store: data[store] for store in STORES}


def edited(change):
    data = json.loads(EXPORT)
    change(data)
    return json.dumps(data).encode()


def assert_version_1_is_whole(app):
    assert records(backup(app)) == records(json.loads(EXPORT))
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
    assert backup(app)["characters"] == []
    offer_backup(app, EXPORT)
    tap(app, "Import")
    shows(app, "Imported 5 characters")
    offer_backup(app, b"\xef\xbb\xbf" + EXPORT.replace(b"\n", b"\r\n"))
    shows(app, "here already")
    assert_version_1_is_whole(app)


def test_a_version_1_database_opens_whole(new_app, site_url):
    origin = {"origin": site_url.split("/games")[0], "localStorage": [], "indexedDB": DATABASE}
    assert_version_1_is_whole(new_app(storage_state={"cookies": [], "origins": [origin]}))


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(app, tmp_path):
    for content, cause in [
        (b"", "empty"),
        (b"Name,Roll\nScout,4\n", "not JSON"),
        (b"[1, 2]", "not an Oddsbones backup"),
        (EXPORT[:-200], "cut off"),
        (edited(lambda data: data.update(version=2)), "newer version"),
        (edited(lambda data: data["log"][-1].update(time="noon")), "log[4].time should be"),
        (edited(lambda data: data.pop("saved")), "saved should be a list"),
    ]:
        offer_backup(app, content)
        expect(alert(app)).to_contain_text(cause)
    huge = tmp_path / "huge.json"
    with huge.open("wb") as file:
        file.truncate(100_000_001)
    app.page.get_by_label("Import a backup").set_input_files(huge)
    expect(alert(app)).to_contain_text("limit of 100 MB")
    assert not any(records(backup(app)).values())
