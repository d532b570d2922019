"""Every check of the catalogue, in each state of a roll, on each size of screen."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from oddsbones.catalogue import catalogue
from oddsbones.errors import InputError
from oddsbones.lab.subjects import preview
from oddsbones.pace import Pace
from tests.e2e.harness import TABLET, watched
from tests.e2e.steps import settle

SIZES = [(320, 568), (390, 844), (844, 390), (820, 1180), (1024, 690), (1180, 820)]
CHECKS = {check["id"]: check for game in catalogue() for check in game["checks"]}
LARGEST_USUAL_POOL = 16
SECOND_THROW = re.compile(r"reroll|push|second chance", re.IGNORECASE)
# The page draws a word for each die. These show the lowest and the highest face of any of them.
LOWEST, HIGHEST = 0, 599


def pool(check, settings):
    try:
        return preview({"check": check["id"], "settings": settings}, Pace(None))["dice"]
    except InputError:
        return []


def start_of(check):
    return {
        name: setting["default"] if setting["start"] is None else setting["start"]
        for name, setting in check["settings"].items()
    }


def largest_usual(check):
    """Raises in turn each number in view that adds a die."""

    def count(settings):
        return sum(need["count"] for need in pool(check, settings))

    settings = start_of(check)
    widgets = [w for panel in check["panels"] if not panel["fold"] for w in panel["widgets"]]
    names = [w["setting"] for w in widgets if "high" in check["settings"].get(w.get("setting"), {})]
    while names and count(settings) < LARGEST_USUAL_POOL:
        name = names.pop(0)
        raised = settings | {name: settings[name] + 1}
        if count(raised) > count(settings):
            settings = raised
            names.append(name)
    return settings


def press(app, control):
    """With no scrolling to it, which would hide what the page fails to bring into view."""
    app.page.wait_for_function("!document.querySelector('body > div:not(#app)')")
    control.dispatch_event("click")
    settle(app)


def has(app, selector):
    return app.page.locator(selector).count() > 0


def roll(app, word):
    app.load_dice(*[word] * LARGEST_USUAL_POOL, *[LOWEST] * 200, low=0)
    press(app, app.button("Roll"))


def enter_face(app, key):
    if has(app, ".keypad"):
        app.page.locator(".keypad button").nth(key).dispatch_event("click")
        settle(app)
    else:
        app.page.locator(".thumb input").fill("90")
        press(app, app.button("Enter"))


def finish(app, throw):
    while has(app, ".tray .prompt"):
        throw()
    expect(app.status.locator(".verdict")).to_be_attached()


def throw_again(app):
    """Takes a reroll, or else the first offer behind the button. Returns whether there was one."""
    rerolls = app.page.locator(".offer, .offer-slot > .button").filter(has_text=SECOND_THROW)
    if not rerolls.count() and has(app, ".after:visible"):
        press(app, app.page.locator(".after"))
    offers = rerolls if rerolls.count() else app.page.locator("dialog .offer")
    ways = offers.locator("button:not(.stand-in)").or_(offers.and_(app.page.locator("button")))
    if not ways.count():
        app.page.keyboard.press("Escape")
        return False
    if ways.first.text_content().strip() == "Choose dice":
        press(app, ways.first)
        ways = app.page.locator(".offer", has_text="Tap dice to choose").locator("button")
    if ways.first.is_disabled():
        press(app, app.page.get_by_role("button", name=re.compile("^Choose die")).first)
    press(app, ways.first)
    return True


def take_back(app):
    """So that the next roll meets a whole sheet, and no debt."""
    while (undo := app.page.locator(".roll-tools > :last-child")).is_enabled():
        press(app, undo)


def choose_someone(app):
    if app.button("Try a sample party").count():
        press(app, app.button("Try a sample party"))
    rivals = app.page.locator(".rival select")
    if rivals.count() and rivals.locator("option").count() > 1:
        rivals.select_option(index=1)
        settle(app)


def risk_parts(app):
    for _ in range(3 if has(app, ".aids") else 0):
        if not has(app, ".aids [aria-pressed=true] >> nth=2"):
            press(app, app.page.locator(".aids [aria-pressed=false]:enabled").first)


def states(app, check):
    """Leads a check through its states, and names each when the screen shows it."""
    own = app.button("My own dice")
    app.open(check["id"])
    if own.get_attribute("aria-pressed") == "true":
        press(app, own)
    choose_someone(app)
    yield "before"
    risk_parts(app)
    roll(app, LOWEST)
    finish(app, lambda: roll(app, LOWEST))
    yield "the lowest faces"
    # A face that fails, and that no rule keeps from a reroll: the second, or the last but one.
    key = -2 if has(app, ".result:is(.good, .best)") else 1
    if has(app, ".offer") and throw_again(app):
        finish(app, lambda: roll(app, LOWEST))
        yield "after a reroll"
    take_back(app)

    roll(app, HIGHEST)
    if has(app, ".tray .prompt"):
        yield "between throws"
    finish(app, lambda: roll(app, LOWEST))
    yield "the highest faces"
    if has(app, ".offer .way:not(.stand-in):enabled"):
        press(app, app.page.locator(".offer .way:not(.stand-in):enabled").first)
        yield "after an offer"
    take_back(app)

    app.open(f"{check['id']}?{urlencode(largest_usual(check))}")
    settle(app)
    risk_parts(app)
    press(app, own)
    enter_face(app, key)
    if has(app, ".tray .prompt"):
        yield "real dice, the largest pool, mid-throw"
    finish(app, lambda: enter_face(app, key))
    yield "real dice, the largest pool"
    if throw_again(app):
        finish(app, lambda: enter_face(app, key))
        yield "real dice, the largest pool, after a reroll"
    take_back(app)


@pytest.fixture(scope="module")
def table(browser, site_url):
    """One page and one engine for all the checks."""
    context = browser.new_context(**TABLET, service_workers="block")
    context.add_init_script(path=Path(__file__).with_name("tray_faults.js"))
    with watched(context, site_url) as app:
        # Painting takes most of the time of a change of size, and moves nothing.
        app.open("dice").page.add_style_tag(content="#app { opacity: 0 }")
        yield app


@pytest.mark.parametrize("check", CHECKS.values(), ids=CHECKS)
def test_nothing_overlaps_or_is_clipped_and_the_verdict_and_offers_are_in_view(table, check):
    # Solid dice take the room of flat ones, but for a d%, which is a pair.
    paired = any(need["sides"] == 100 for need in pool(check, start_of(check)))
    table.page.emulate_media(reduced_motion="no-preference" if paired else "reduce")
    sizes, faults, seen = list(SIZES), {}, []
    table.page.set_viewport_size(dict(zip(("width", "height"), sizes[0], strict=True)))
    for state in states(table, check):
        seen.append(state)
        for width, height in sizes:
            table.page.set_viewport_size({"width": width, "height": height})
            if state == "before":
                table.page.locator("main").evaluate("(main) => main.scrollTo(0, 0)")
            if found := table.page.evaluate("trayFaults()"):
                faults[f"{state}, {width}x{height}"] = found[:4]
        # The next state is reached at the last size, so each size has its turn at the taps.
        sizes = [sizes[-1], *sizes[:-1]]
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())
    assert len(seen) >= 4
