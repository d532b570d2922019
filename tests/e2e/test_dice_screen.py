from playwright.sync_api import expect

from tests.e2e.steps import alert, box, enter, follow, shows, tap, throw, write

SLOW_LINE = "1000d100"


def line(app):
    return box(app, "Dice notation")


def test_a_roll_is_built_by_tapping(app):
    app.open("dice")
    tap(app, "Add a d6", "Add a d6", "+1", "Add a d6", "Add a d6", "Drop low", "+1")
    expect(line(app)).to_have_value("4d6dl1+2")
    shows(app, "14.24")
    throw(app, 6, 4, 1, 2, says="14")
    expect(app.page.get_by_role("img", name="1, dropped")).to_be_visible()
    # Of 1,296 throws, 167 keep a 12 and 799 keep at least that.
    expect(app.page.get_by_test_id("fell")).to_contain_text("exactly 12.9%, at least 61.7%")


def test_an_error_points_to_its_place_and_offers_the_fix(app):
    app.open("dice")
    write(line(app), "1d4[🎲]+4d6r1")
    expect(alert(app).locator("mark")).to_have_text("r1")
    app.page.get_by_role("button", name="Reroll once").tap()
    expect(line(app)).to_have_value("1d4[🎲]+4d6ro1")
    expect(alert(app)).to_have_count(0)


def test_tapping_a_bar_sets_the_target(app):
    app.open("dice?text=2d6")
    chart = app.page.get_by_role("group", name="Chance of exactly each total")
    tick = chart.get_by_text("8", exact=True).bounding_box()
    app.page.touchscreen.tap(tick["x"] + tick["width"] / 2, tick["y"] - 30)
    expect(line(app)).to_have_value("2d6 vs 8")
    expect(app.chance).to_have_text("41.7%")
    tap(app, "The numbers")
    expect(app.page.get_by_role("row", name="7 16.7% 58.3% 58.3%")).to_be_visible()


def test_every_mark_shows_with_rolled_and_physical_dice(app):
    app.open("dice?text=2d6ro1>=5!")
    throw(app, 1, 6, 5, 2, says="2")
    dice = app.page.get_by_role("region", name="Tray").get_by_role("img")
    marks = sorted(die.get_attribute("aria-label") for die in dice.all())
    assert marks == ["1, rerolled", "2", "5, hit", "6, exploded, hit"]
    app.open("dice?text=1d6!+1d100")
    tap(app, "My own dice", "Face 6", "Face 2")
    enter(app, "Face of the d%", "00")
    expect(app.status).to_contain_text("108")


def test_a_very_large_pool_is_summarised(app):
    app.open("dice?text=500d2")
    throw(app, *[1] * 200, *[2] * 400, says="500d2")
    expect(app.page.get_by_role("region", name="Tray").get_by_role("img")).to_have_count(2)


def test_five_thousand_outcomes_are_one_shape(app):
    app.open("dice?text=1d5000")
    expect(app.page.locator("svg.chart .mark")).to_have_count(1)
    app.page.get_by_role("group", name="Chance of exactly").press("End")
    shows(app, "5000: exactly <0.1%")


def test_long_work_can_be_cancelled_and_rolling_goes_on(app):
    app.open(f"dice?text={SLOW_LINE}")
    expect(app.page.get_by_role("progressbar", name="Working out the odds")).to_be_visible()
    tap(app, "Cancel")
    shows(app, "Cancelled")
    tap(app, "Work it out")
    throw(app, says=SLOW_LINE)
    write(line(app), "2d6 vs 7")
    expect(app.chance).to_have_text("58.3%")


def test_a_line_is_saved_and_a_games_command_opens_its_check(app):
    app.open("dice?text=2d6+3")
    tap(app, "Save this check")
    enter(app, "Name", "Axe")
    write(line(app), "3NC-1")
    shows(app, "Roll opens it")
    app.roll()
    expect(app.chance).to_have_text("78.4%")
    follow(app, "Dice")
    app.load_dice(*[5] * 6)
    tap(app, "Axe")
    expect(app.status).to_contain_text("13")
