"""The tray with its dice in motion, and what can be done to them."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import box, enter, entries, number, settle, shows, tap, tap_faces, throw, write
from tests.games.test_house_checks import ENDLESSLY_SLOW

CHECK = "defiant.check?trained=1&talent=2&dc=2"
SIZES = [(1180, 820), (820, 1180), (390, 844), (844, 390)]
INKED = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
  .data.some((part) => part)"""
# Separate dark patches on the picture: pips are full ink only on the face that is up.
PIPS = """(canvas) => {
  const { width } = canvas;
  const { data } = canvas.getContext("2d").getImageData(0, 0, width, width);
  const dark = new Set([...Array(width * width).keys()].filter(
    (at) => data[4 * at + 3] === 255 && data[4 * at] < 45));
  let patches = 0;
  for (const first of dark) {
    patches += 1;
    for (const next = [first]; next.length; ) {
      const at = next.pop();
      if (dark.delete(at)) next.push(at - 1, at + 1, at - width, at + width);
    }
  }
  return patches;
}"""
COVERED = """() => {
  const notice = document.querySelector(".notice").getBoundingClientRect();
  const { top, bottom } = document.querySelector("main").getBoundingClientRect();
  return [...document.querySelectorAll("main :is(a, button, input, select)")].filter((control) => {
    const box = control.getBoundingClientRect();
    return Math.min(box.bottom, bottom, notice.bottom) > Math.max(box.top, top, notice.top)
      && Math.min(box.right, notice.right) > Math.max(box.left, notice.left);
  }).map((control) => control.outerHTML.slice(0, 80));
}"""


@pytest.fixture
def lively(new_app):
    return new_app(reduced_motion="no-preference")


def dice(app):
    return app.page.get_by_role("region", name="Tray").get_by_role("img")


def read_dice(app):
    return [die.get_attribute("aria-label") for die in dice(app).all()]


def at_rest(app):
    settle(app)
    app.page.wait_for_function(
        "!document.querySelector('[data-flying]') && !document.getAnimations().length"
    )


def test_the_pool_stands_in_the_tray_and_lands_on_the_faces_drawn(lively):
    app = lively.open(CHECK)
    pool = app.page.locator(".spot canvas")
    tap(app, "Raise Talent", "Raise Talent", "Raise Advantages")
    expect(pool).to_have_count(6)
    expect(app.page.locator(".cluster .caption")).to_have_text(["Trained", "Talent", "Advantage"])
    at_rest(app)
    assert all(die.evaluate(INKED) for die in pool.all())

    app.load_dice(2, 6, 1, 4, 3, 5)
    app.page.locator(".felt").tap()
    expect(app.status).to_contain_text("3 hits against DC 2")
    at_rest(app)
    assert read_dice(app) == ["6, best", "5, hit", "4, hit", "3, miss", "2, miss", "1, worst"]
    assert [die.evaluate(PIPS) for die in pool.all()[:5]] == [6, 5, 4, 3, 2]

    app.load_dice(*[1] * 6)
    felt = app.page.locator(".felt")
    felt.drag_to(felt, source_position={"x": 50, "y": 150}, target_position={"x": 400, "y": 20})
    expect(app.status).to_contain_text("Failure")
    expect(app.page.get_by_role("list", name="Earlier rolls")).to_have_text("Success")

    app.open("dice?text=31d6")
    expect(app.page.locator(".spot svg.die")).to_have_count(31)
    app.page.emulate_media(reduced_motion="reduce")
    app.open(CHECK)
    expect(app.page.locator(".spot svg.die")).to_have_count(3)
    expect(pool).to_have_count(0)


def test_dice_fall_before_the_engine_is_up_and_the_verdict_is_theirs(lively):
    app, held = lively, []
    app.page.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    app.open(CHECK, wait=False)
    expect(app.page.locator(".spot canvas")).to_have_count(3)
    app.load_dice(6, 2, 5, 1, 1, 1)
    app.roll()
    expect(dice(app)).to_have_count(3)
    assert read_dice(app) == ["6", "2", "5"]
    app.page.unroute_all()
    app.reload()
    expect(app.status).to_contain_text("2 hits against DC 2 · one 6")
    app.open("log")
    expect(entries(app)).to_have_count(1)


def test_real_dice_are_entered_as_counts_and_corrected_one_by_one(app):
    app.open("defiant.check?trained=10&talent=10&dc=12")
    tap(app, "My own dice", "Face 4", "By count", *["Raise Dice showing 6"] * 3)
    write(number(app, "Dice showing 5"), "7")
    write(number(app, "Dice showing 2"), "9")
    shows(app, "19 of 19 dice")
    expect(app.button("Raise Dice showing 6")).to_be_disabled()
    tap(app, "Enter these dice")
    expect(app.status).to_contain_text("11 hits against DC 12")
    tap(app, "Correct die 20: 2, miss")
    tap_faces(app, 4)
    expect(app.status).to_contain_text("12 hits against DC 12 · three 6s")


def test_chosen_dice_are_rerolled_and_a_late_bonus_waits_behind_one_button(app):
    app.open("vampire5.test?pool=3&hunger=0&difficulty=2")
    throw(app, 7, 2, 3, says="Failure")
    offer = app.page.locator(".offer")
    # One success stands, and each die that is thrown again has an even chance of another.
    expect(offer).to_contain_text("1 Willpower: 75.0% to pass")
    tap(app, "Choose die 2: 2, miss")
    expect(offer).to_contain_text("50.0% to pass")
    app.load_dice(9)
    tap(app, "Reroll")
    expect(app.status).to_contain_text("2 successes")
    assert "3, dropped, rerolled" in read_dice(app)

    app.open("nechronica.action?modifier=0")
    throw(app, 5, says="Failure")
    tap(app, "After the roll", "Support +1 Success")
    expect(app.status).to_contain_text("5 + 1 = 6")


def test_symbol_dice_have_a_key_for_each_kind_of_face(app):
    app.open("genesys.check?ability=1&proficiency=0&boost=0&difficulty=1&setback=0&challenge=0")
    tap(app, "My own dice")
    expect(app.page.locator(".keypad button")).to_have_count(6)
    tap_faces(app, "success advantage", "blank")
    expect(app.status).to_contain_text("Success")


def test_slow_odds_can_be_cancelled_and_no_roll_waits_for_them(app):
    app.open(f"rule?source={quote(ENDLESSLY_SLOW)}")
    expect(app.page.get_by_role("progressbar", name="Working out the odds")).to_be_visible()
    tap(app, "Cancel", "Work it out")
    app.roll()
    expect(dice(app).first).to_be_visible()
    expect(app.chance).to_have_text("–")


def test_every_size_opens_on_the_dice_and_a_notice_covers_no_control(app):
    app.context.grant_permissions(["clipboard-write"])
    app.open("nechronica.action?modifier=-2")
    tap(app, "Try a sample party", "Jaw")
    throw(app, 1, 2, says="Jaw damaged")
    for offered in app.page.locator(".offers button:visible").all():
        expect(offered).to_be_in_viewport(ratio=1)
    for width, height in SIZES:
        app.page.set_viewport_size({"width": width, "height": height})
        tap(app, "Copy a link")
        shows(app, "copied.")
        app.page.locator("main").evaluate("(main) => main.scrollTo(0, 0)")
        assert app.page.evaluate(COVERED) == [], (width, height)
        tap(app, "Dismiss")
        for part in (*dice(app).all(), app.status, app.chance, app.button("Roll")):
            expect(part).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_a_doubt_stands_by_the_line_and_enter_shows_the_tray(new_app):
    app = new_app(viewport={"width": 390, "height": 844}).open("dice")
    write(box(app, "Dice notation"), "4d6d4")
    expect(app.page.locator(".doubt .fix").first).to_be_visible()
    doubt = app.page.locator(".doubt p").first.inner_text()
    app.page.locator("main").evaluate("(main) => main.scrollTo(0, 500)")
    box(app, "Dice notation").press("Enter")
    expect(app.status.locator(".verdict")).to_be_in_viewport(ratio=1)
    expect(app.page.locator(".tray .notes")).to_have_text(doubt)
    enter(app, "Dice notation", "40x 1d100")
    expect(app.status).to_contain_text("40x")
    assert app.status.evaluate("(status) => status.scrollWidth <= status.clientWidth")

    app.open("dice?text=3d6!")
    # The last line's chart stays until the new odds come. 3d6! has a mean of 3 × 4.2.
    expect(app.page.locator(".figures dd").first).to_have_text("12.6")
    ticks = app.page.locator("svg.chart .tick").filter(has_not_text="%")
    expect(ticks.first).to_be_attached()
    assert 25 <= max(map(int, ticks.all_text_contents())) <= 45
