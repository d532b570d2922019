"""Every screen, with data on it, for every kind of user and device."""

import pytest
from playwright.sync_api import expect

from oddsbones.catalogue import catalogue
from tests.e2e.steps import add_character, copied, number, settle, shows, tap, throw
from tools.environment import MODULES

CHECKS = [check["id"] for game in catalogue() for check in game["checks"]]
LONG_NAME = "Keeper of the Ninth Gate and " + "W" * 51
# Each address, with something that is there only once the screen is whole.
SCREENS = {
    "defiant.check": ".diverging",
    "defiant.opposed": ".diverging",
    "simple.unopposed?table=gradual&rv=3": ".outcomes",
    "simple.opposed": ".outcomes",
    "simple.obstacle": ".outcomes",
    "nechronica.action": ".offer",
    "nechronica.attack": ".outcomes",
    "blades.action": ".outcomes",
    "shadowrun.test": ".outcomes",
    "dice?text=3d6! vs 12": "svg.chart",
    "dice?text=4d6r1": ".fault",
    "lab/sweep?of=defiant.check": "svg.chart",
    "lab/compare?pin=dice%3Ftext%3D2d6&pin=dice%3Ftext%3Dd12&pin=defiant.check": "svg.chart",
    "lab/solve?of=simple.opposed": "svg.chart",
    "lab/fair": "svg.chart",
    "party?game=defiant": ".sheet",
    "party?game=nechronica": ".track",
    "log": ".entry",
    "rules/defiant": "caption:has-text('Opposed: chance')",
    "settings": ".switch",
    "table": ".result",
}
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(({ id, nodes }) =>
  nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`))"""
TOO_WIDE = """[document.documentElement, document.querySelector("main")]
  .some((part) => part.scrollWidth > part.clientWidth)"""
SMALL_TARGETS = """[...document.querySelectorAll("a, button, select, input:not(.unseen)")]
  .filter((e) => {
    const { width, height } = e.getBoundingClientRect();
    return width && Math.min(width, height) < 43.9;
  })
  .map((e) => e.outerHTML.slice(0, 120))"""


def tour(app):
    add_character(app, "defiant", LONG_NAME)
    tap(app, "Martial", "Play", "Martial 1")
    throw(app, 1, 4, 6, says="Success")
    app.open("nechronica.action")
    tap(app, "Try a sample party", "Jaw")
    throw(app, 1, 2, says="Jaw damaged")
    for address, landmark in SCREENS.items():
        app.open(address)
        app.page.locator(landmark).first.wait_for()
        yield address
    app.open("defiant.check")
    tap(app, "More options", "Extended Check", "Rulings", "Hide", "My own dice", "Face 1")
    shows(app, "more faces")
    yield "folds, a hidden DC and the keypad"
    app.open("dnd5.check")
    tap(app, "Find a difficulty")
    app.page.get_by_test_id("solution").first.wait_for()
    yield "a dialog"


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(new_app, theme):
    app = new_app(color_scheme=theme)
    app.page.add_init_script(path=MODULES / "axe-core/axe.min.js")
    found = {screen: app.page.evaluate(VIOLATIONS) for screen in tour(app)}
    assert {screen: faults for screen, faults in found.items() if faults} == {}


@pytest.mark.parametrize("text_size", [16, 32])
@pytest.mark.parametrize(("width", "height"), [(1180, 820), (820, 1180), (390, 844)])
def test_nothing_is_too_wide_for_the_screen_or_too_small_to_tap(new_app, width, height, text_size):
    app = new_app(viewport={"width": width, "height": height})
    devtools = app.context.new_cdp_session(app.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
    faults = {}
    for screen in tour(app):
        if app.page.evaluate(TOO_WIDE):
            faults[screen] = "too wide"
        elif small := app.page.evaluate(SMALL_TARGETS):
            faults[screen] = small
        if app.button("Roll").count() and screen != "a dialog":
            expect(app.button("Roll")).to_be_in_viewport(ratio=1)
    assert faults == {}
    assert app.page.evaluate("getComputedStyle(document.body).fontSize") == f"{text_size}px"


@pytest.mark.parametrize("face", [1, 5, 8])
def test_a_landscape_tablet_needs_no_scrolling(app, face):
    scrolling = """[...document.querySelectorAll("html, main, .check-screen > section")]
      .filter((part) => part.scrollHeight > part.clientHeight).map((part) => part.className)"""
    for game in ("defiant", "simple", "nechronica"):
        app.open(f"party?game={game}")
        tap(app, "Load a sample party")
        expect(app.button("Play")).to_be_visible()
    faults = {}
    for address in [*CHECKS, *list(SCREENS)[:10], "defiant.check?trained=20&talent=20&dc=20"]:
        app.open(address)
        before = app.button("Roll").bounding_box()
        app.load_dice(*[face] * 100)
        app.roll()
        expect(app.status).not_to_have_text("")
        settle(app)
        assert app.button("Roll").bounding_box()["y"] == pytest.approx(before["y"], abs=3), address
        if parts := app.page.evaluate(scrolling):
            faults[address] = parts
        if app.button("Undo").count():  # A debt would hold up the character's next check.
            tap(app, "Undo")
    assert faults == {}


def test_a_short_notice_takes_one_row(app):
    app.open("defiant.check")
    copied(app, "Copy a link")
    text = app.page.get_by_text("copied.").bounding_box()
    assert app.button("Dismiss").bounding_box()["x"] >= text["x"] + text["width"]


def test_a_check_is_played_by_keyboard_and_a_repeat_is_announced(app):
    app.open("blades.action?dice=1")
    number(app, "Dice").press("ArrowUp")
    expect(app.chance).to_have_text("75.0%")
    app.page.keyboard.press("Tab")
    app.load_dice(5, 5, 5, 5)
    app.page.keyboard.press("r")
    expect(app.status).to_contain_text("Partial success")
    announced = app.status.locator(".result").element_handle()
    app.page.keyboard.press("r")
    app.page.wait_for_function("(old) => !old.isConnected", arg=announced)
    expect(app.status).to_contain_text("Partial success")
    app.page.keyboard.press("u")
    expect(app.status).to_contain_text("Undone")


def test_sound_and_vibration_wait_to_be_turned_on(app):
    app.page.add_init_script("""window.felt = [];
      navigator.vibrate = () => felt.push("vibration");
      AudioBufferSourceNode.prototype.start = () => felt.push("sound");""")
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    assert app.page.evaluate("felt") == []
    app.open("settings")
    for name in ("Sound", "Vibration"):
        app.page.get_by_role("switch", name=name).tap()
    app.open("blades.action")
    throw(app, 1, says="Failure")
    assert set(app.page.evaluate("felt")) == {"sound", "vibration"}
