"""What tablets do and a desktop browser does not, each shown with a fake."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.steps import downloaded

EXPORT = "Export everything"
# A lock goes when the page is hidden, and none is given while `refusing` is set.
WAKE_LOCK = """
window.held = new Set();
navigator.wakeLock.request = async () => {
  if (window.refusing || document.hidden) throw new DOMException("No", "NotAllowedError");
  const lock = { release: async () => held.delete(lock) && lock.onrelease?.() };
  held.add(lock);
  return lock;
};
window.dropLocks = () => held.forEach((lock) => lock.release());
window.setHidden = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  if (hidden) dropLocks();
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
};
"""
# The sheet fails in each way that is queued in `failures`, and then works.
SHARE_SHEET = """
window.failures = [];
window.shared = [];
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (failures.length) throw new DOMException("No", failures.shift());
  shared.push({ name: file.name, type: file.type, text: await file.text() });
};
"""
HOME_SCREEN = "navigator.standalone = true;"


def locks_are(app, count):
    app.page.wait_for_function(f"held.size === {count}")


def test_the_screen_stays_awake_after_each_return_unless_that_is_turned_off(app):
    app.page.add_init_script(WAKE_LOCK)
    app.open("settings")
    locks_are(app, 1)
    app.page.evaluate("setHidden(true)")
    locks_are(app, 0)
    app.page.evaluate("setHidden(false)")
    locks_are(app, 1)
    app.page.get_by_role("switch", name=re.compile("awake")).click()
    locks_are(app, 0)
    app.page.evaluate("setHidden(true), setHidden(false)")
    app.reload()
    assert app.page.evaluate("held.size") == 0


def test_a_lock_that_the_device_takes_away_is_reported_until_a_tap_regains_it(app):
    app.page.add_init_script(WAKE_LOCK)
    warning = app.open("settings").page.get_by_text("not keeping the screen awake")
    locks_are(app, 1)
    expect(warning).to_be_hidden()
    app.page.evaluate("window.refusing = true, dropLocks()")
    app.page.get_by_role("heading", name="Settings").click()
    expect(warning).to_be_visible()
    app.page.evaluate("window.refusing = false")
    app.page.get_by_role("heading", name="Settings").click()
    expect(warning).to_be_hidden()
    locks_are(app, 1)


def test_a_browser_with_no_wake_lock_says_so(app):
    app.page.add_init_script("delete Navigator.prototype.wakeLock")
    expect(app.open("settings").page.get_by_text("cannot keep the screen awake")).to_be_visible()


def test_a_home_screen_app_saves_through_the_share_sheet(app):
    app.page.add_init_script(SHARE_SHEET + HOME_SCREEN)
    downloads = []
    app.page.on("download", lambda download: downloads.append(download))
    app.open("settings")
    app.page.evaluate("failures.push('AbortError', 'NotAllowedError')")
    app.button(EXPORT).click()  # The sheet is closed, which is the end of it.
    app.page.wait_for_function("failures.length === 1")
    app.button(EXPORT).click()  # The tap has gone stale, so another is asked for.
    app.button("Save or share").click()
    [file] = app.page.wait_for_function("shared.length && shared").json_value()
    assert re.fullmatch(r"oddsbones-.+-\d{4}-\d\d-\d\d\.json", file["name"])
    assert file["type"] == "application/json"
    assert json.loads(file["text"])["format"] == "oddsbones"
    assert downloads == []

    app.page.evaluate("failures.push('DataError')")  # A sheet that is broken leaves the link.
    assert json.loads(downloaded(app, EXPORT))["format"] == "oddsbones"


def test_a_browser_that_could_share_still_downloads(app):
    app.page.add_init_script(SHARE_SHEET)
    assert json.loads(downloaded(app.open("settings"), EXPORT))["format"] == "oddsbones"
    assert app.page.evaluate("shared") == []
