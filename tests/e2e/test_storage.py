import json

from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    backup,
    box,
    campaign_in,
    downloaded,
    entries,
    is_pressed,
    offer_backup,
    settle,
    shows,
    tap,
    throw,
    write,
)
from tools.environment import ROOT

# Writes to the log fail while `window.full` is set.
FILL_STORAGE = """{
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...values) {
    const full = window.full && this.name === "entries";
    if (full) throw new DOMException("Full", "QuotaExceededError");
    return put.apply(this, values);
  };
}"""
BLOCK_STORAGE = """indexedDB.open = () => { throw new DOMException("Denied", "SecurityError"); }"""
# Another connection's open transaction makes the app's writes wait.
HOLD_STORAGE = """async () => {
  const [{ name }] = (await indexedDB.databases()).filter((d) => d.name.startsWith("oddsbones"));
  const opening = indexedDB.open(name);
  await new Promise((done) => { opening.onsuccess = done; });
  const log = opening.result.transaction("entries", "readwrite").objectStore("entries");
  window.held = true;
  const spin = () => { if (window.held) log.count().onsuccess = spin; };
  spin();
}"""
KEEP_CONNECTIONS = """{
  window.connections = new Set();
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    connections.add(this);
    return transaction.apply(this, given);
  };
}"""
LOSE_STORAGE = """() => {
  window.lost = true;
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    if (window.lost) throw new DOMException("Lost", "UnknownError");
    return transaction.apply(this, given);
  };
}"""
IN_DATABASE = """async () => {
  const result = (request) => new Promise((done) => {
    request.onsuccess = request.oncomplete = () => done(request.result);
  });
  const database = await result(indexedDB.open(`oddsbones ${location.pathname}`));
  const transaction = database.transaction(["records", "entries"], "readwrite");
  const [records, entries] = ["records", "entries"].map((name) => transaction.objectStore(name));
  const trays = await result(records.index("collection").getAll("trays"));
  %s
}"""
COUNT = "return { entries: await result(entries.count()), trays: trays.length };"
COUNT_STORED = IN_DATABASE % COUNT
DAMAGE = (
    IN_DATABASE
    % """
  records.put({ ...trays[0], record: { ...trays[0].record, typed: "7" } });
  entries.put({ groups: 1 }, (await result(entries.getAllKeys()))[0]);
  await result(transaction);"""
)


def risk_the_jaw(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party", "Jaw")
    expect(app.button("The Youngest")).to_be_visible()


def damaged(data):
    dolls = campaign_in(data)["characters"].values()
    marked = [item for doll in dolls for item in doll["items"] if item["marks"]]
    return [item["name"] for item in marked if item["marks"][-1]["stands"]]


def test_a_result_shows_only_once_it_is_stored(app):
    app.open("pathfinder2.flat?dc=5")
    app.page.evaluate(HOLD_STORAGE)
    app.load_dice(6)
    app.roll()
    app.page.wait_for_function("() => loadedWords.length === 0")
    app.button("Find a difficulty").tap()
    expect(app.page.get_by_test_id("solution").first).to_be_visible()
    app.button("Close").tap()
    expect(app.status).to_have_text("")
    app.page.evaluate("window.held = false")
    expect(app.status).to_contain_text("Success")


def test_a_reload_in_mid_check_resumes_with_the_same_dice(app):
    app.open("defiant.opposed?talent=3&defender_dice=1")
    throw(app, 6, 6, 2, says="2 hits. Now the defender rolls")
    app.reload()
    expect(app.status).to_contain_text("2 hits. Now the defender rolls")
    reopened = app.new_tab().open("defiant.opposed")
    throw(reopened, 4, says="2 hits against the defender’s 1 · two 6s")
    expect(app.status).to_contain_text("Success")
    assert [entry["throws"] for entry in campaign_in(backup(app))["log"]] == [[[6, 6, 2], [4]]]


def test_two_tabs_see_and_keep_each_others_changes(app):
    risk_the_jaw(app)
    other = app.new_tab().open("party?game=nechronica")
    log = app.new_tab().open("log", wait=False)
    write(box(other, "Character’s name"), "Renamed")
    throw(app, 1, 2, says="Jaw damaged")
    box(other, "Character’s name").press("Enter")
    tap(other, "Fist: Whole")
    expect(other.button("Jaw: Damaged")).to_be_visible()
    is_pressed(app, "Renamed")
    expect(app.button("Fist , Damaged")).to_be_disabled()
    tap(log, "Undo")
    expect(app.status).to_contain_text("Undone")
    assert damaged(backup(app)) == ["Fist"]


def test_full_storage_stores_no_half_of_a_roll_and_loses_nothing(app):
    app.page.add_init_script(FILL_STORAGE)
    risk_the_jaw(app)
    app.page.evaluate("window.full = true")
    throw(app, 1, 2, says="Jaw damaged")
    expect(alert(app)).to_contain_text("Storage is full")
    throw(app, 9, says="Success")
    assert app.page.evaluate(COUNT_STORED) == {"entries": 0, "trays": 0}

    rescued = json.loads(downloaded(app, "Export everything"))
    assert (len(campaign_in(rescued)["log"]), damaged(rescued)) == (2, ["Jaw"])
    offer_backup(app, (ROOT / "tests/fixtures/export-v1.json").read_bytes())
    tap(app, "Import")
    shows(app, "Storage is full. Nothing was imported.")
    app.page.evaluate("window.full = false")
    tap(app, "Try again")
    shows(app, "Everything is saved")
    assert campaign_in(backup(app.new_tab()))["log"] == campaign_in(rescued)["log"]


def test_a_dropped_connection_is_opened_again(app):
    app.page.add_init_script(KEEP_CONNECTIONS)
    app.open("blades.action?dice=1")
    for face, verdict in (6, "Success"), (1, "Failure"):
        throw(app, face, says=verdict)
        app.page.evaluate("connections.forEach((each) => each.close())")
    assert len(campaign_in(backup(app))["log"]) == 2
    expect(alert(app)).to_have_count(0)


def test_a_damaged_record_is_set_aside_and_stays_in_the_export(app):
    risk_the_jaw(app)
    throw(app, 1, 2, says="Jaw damaged")
    throw(app, 9, says="Success")
    app.page.evaluate(DAMAGE)
    app.reload()
    expect(alert(app)).to_contain_text("1 stored record could not be read")
    is_pressed(app, "The Eldest")
    app.open("log")
    expect(entries(app)).to_have_count(1)
    aside = campaign_in(backup(app))["aside"].values()
    assert sorted(each["collection"] for each in aside) == ["log", "trays"]


def test_blocked_storage_is_told_at_once_and_rolling_goes_on(app):
    app.page.add_init_script(BLOCK_STORAGE)
    app.open("blades.action?dice=1")
    expect(alert(app)).to_contain_text("Storage is blocked")
    throw(app, 6, says="Success")
    assert len(campaign_in(json.loads(downloaded(app, "Export everything")))["log"]) == 1
    app.open("log")
    expect(entries(app)).to_have_count(1)


def test_persistent_storage_is_asked_for(app):
    app.page.add_init_script("navigator.storage.persist = async () => { window.asked = true; }")
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    assert app.page.evaluate("window.asked")


def test_what_is_done_while_storage_cannot_be_read_is_kept_as_it_was_seen(app):
    risk_the_jaw(app)
    settle(app)
    app.page.evaluate(LOSE_STORAGE)
    throw(app, 1, 2, says="Jaw damaged")
    tap(app, "Try again")
    shows(app, "Still nothing can be saved")
    expect(app.status).to_contain_text("Jaw damaged")
    app.page.evaluate("window.lost = false")
    tap(app, "Try again")
    shows(app, "Everything is saved")
    stored = backup(app.new_tab())
    assert (len(campaign_in(stored)["log"]), damaged(stored)) == (1, ["Jaw"])
