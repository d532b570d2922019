"""Things that a player does in many tests."""

import csv
import io
import json
from pathlib import Path

from playwright.sync_api import expect


def tap(app, *names):
    for name in names:
        app.settle()
        app.button(name).tap()


def settle(app):
    """As `App.settle`, for just after a change of address, which the page hears of late."""
    app.page.evaluate("new Promise(requestAnimationFrame)")
    app.settle()


def double_tap(app, name):
    """Two taps on one spot, 180 ms apart by the page's own clock."""
    app.button(name).tap(trial=True)
    app.button(name).evaluate(
        """async (button) => {
          const { x, y, width, height } = button.getBoundingClientRect();
          const tap = () => document.elementFromPoint(x + width / 2, y + height / 2)
            .dispatchEvent(new MouseEvent("click", { bubbles: true }));
          const second = new Promise((done) => setTimeout(() => done(tap()), 180));
          tap();
          await second;
        }"""
    )
    settle(app)


def follow(app, name):
    app.page.get_by_role("link", name=name, exact=True).tap()


def box(app, name):
    return app.page.get_by_role("textbox", name=name, exact=True)


def number(app, name):
    return app.page.get_by_role("spinbutton", name=name, exact=True)


def choose(app, name, option):
    app.page.get_by_role("combobox", name=name, exact=True).select_option(label=option)


def write(field, text):
    # Unlike `fill`, a tap waits for a dialog to close. Until then the field is inert.
    field.tap()
    field.fill(text)


def enter(app, name, text):
    write(box(app, name), text)
    box(app, name).press("Enter")


def throw(app, *faces, says):
    app.load_dice(*faces)
    app.roll()
    expect(app.status).to_contain_text(says)


def tap_faces(app, *faces):
    tap(app, *(f"Face {face}" for face in faces))


def entries(app):
    return app.page.get_by_test_id("log-entry")


def alert(app):
    return app.page.get_by_role("alert")


def shows(app, text):
    expect(app.page.get_by_text(text).first).to_be_visible()


def is_pressed(app, name, pressed=True):
    expect(app.button(name)).to_have_attribute("aria-pressed", str(pressed).lower())


def downloaded(app, button):
    with app.page.expect_download() as download:
        tap(app, button)
    return Path(download.value.path()).read_bytes()


def downloaded_rows(app, button):
    return list(csv.reader(io.StringIO(downloaded(app, button).decode("utf-8-sig"), newline="")))


def copied(app, button):
    app.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.button(button).first.tap()
    shows(app, "copied.")
    return app.page.evaluate("navigator.clipboard.readText()")


def backup(app):
    app.open("settings")
    return json.loads(downloaded(app, "Export everything"))


def campaign_in(data):
    (campaign,) = data["campaigns"]
    return campaign


def offer_backup(app, content):
    app.open("settings")
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    app.page.get_by_label("Import a backup").set_input_files(file)


def add_character(app, game, name):
    app.open(f"party?game={game}")
    field = app.page.get_by_role("region", name="Characters").get_by_role("textbox")
    write(field, name)
    field.press("Enter")
    expect(box(app, "Character’s name")).to_have_value(name)


def crash_engine(app, cause):
    app.allow_error(cause)
    # PyScript's own handler for a worker's errors throws too, if the page is slow to stop it.
    app.allow_error("reading 'onerror'")
    app.page.workers[0].evaluate("(cause) => setTimeout(() => { throw new Error(cause); })", cause)
