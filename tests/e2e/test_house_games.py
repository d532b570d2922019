"""A game of house rules, with its party."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.campaign.ember import ACT, CHOSEN, REST
from tests.e2e.steps import box, copied, double_tap, enter, follow, number, shows, tap, throw


def menu(app):
    return app.page.get_by_role("navigation", name="Oddsbones")


def tabs(app):
    return app.page.get_by_role("navigation", name="Kind of check").get_by_role("link")


def retype(app, text):
    box(app, "The rule").click()
    app.page.keyboard.press("Control+A")
    app.page.keyboard.insert_text(text)


def test_a_game_of_two_rules_is_written_played_and_shared(app, new_app):
    title = app.page.get_by_role("heading", level=1)
    app.open("games")
    app.page.get_by_role("button", name="Total against bands").tap()
    retype(app, ACT)
    expect(title).to_have_text("Ember")
    tap(app, "Copy this rule")
    follow(app, "Act (2)")
    retype(app, REST)
    expect(app.page.get_by_role("link", name="Rest", exact=True)).to_be_visible()
    follow(app, "Roll it")
    expect(tabs(app)).to_have_text(["Act", "Rest"])
    expect(menu(app).get_by_role("link", name="Ember")).to_have_count(1)

    follow(app, "Add characters")
    app.reload()
    enter(app, "New character’s name", "Wren")
    enter(app, "New rating", "Sneak")
    tap(app, "Lower Sneak")
    tap(app, "Play")
    follow(app, "Act")
    tap(app, "Sneak 2")
    expect(app.chance).to_have_text("55.6%")
    throw(app, 5, 1, says="Success")
    expect(number(app, "Grit")).to_have_value("1")
    tap(app, "Raise Grit", "Raise Grit")
    app.reload()
    follow(app, "Rest")
    expect(number(app, "Grit")).to_have_value("3")

    other = new_app()
    other.page.goto(copied(app, "Copy a link"))
    other.wait_for_engine()
    expect(tabs(other)).to_have_text(["Act", "Rest"])
    expect(tabs(other).last).to_have_attribute("aria-current", "page")
    follow(app, "Sheet")
    other.page.goto(copied(app, "Share as a link"))
    tap(other, "Add to my party")
    expect(number(other, "Sneak")).to_have_value("2")
    expect(number(other, "Grit")).to_have_value("3")


def test_grit_is_spent_from_the_sheet_and_undo_gives_it_back(app):
    spend = app.page.get_by_role("button", name="Spend Grit")
    app.open(f"rule?source={quote(CHOSEN)}")
    follow(app, "Add characters")
    enter(app, "New character’s name", "Wren")
    tap(app, "Play")
    throw(app, 5, 1, 2, says="Miss")
    follow(app, "Table view")
    shows(app, "On offer: Spend Grit")
    app.page.go_back()
    spend.tap()
    expect(app.status).to_contain_text("1 Grit spent")
    app.reload()
    expect(number(app, "Grit")).to_have_value("1")
    app.load_dice(6, 1)
    expect(app.page.get_by_text("2 of 3")).to_be_visible()
    app.page.get_by_role("button", name="Reroll").tap()
    expect(app.status).to_contain_text("Now throw 1 die")
    throw(app, 4, says="Hit")
    expect(number(app, "Grit")).to_have_value("1")
    tap(app, "Undo")
    expect(app.status).to_contain_text("Miss")
    tap(app, "Undo")
    expect(number(app, "Grit")).to_have_value("2")
    expect(spend).to_be_visible()


def test_a_link_to_a_revised_game_replaces_its_rule_when_the_player_says_so(app):
    app.open(f"rule?source={quote(ACT)}&tab-after={quote(REST)}")
    follow(app, "Add characters")
    expect(menu(app).get_by_role("link", name="Ember")).to_be_visible()
    enter(app, "New character’s name", "Wren")
    tap(app, "Raise Grit")
    revised = ACT.replace("at_least(5)", "at_least(4)")
    app.open(f"rule?source={quote(revised)}&tab-after={quote(REST)}")
    shows(app, "This link has another version of “Act”.")
    app.reload()
    double_tap(app, "Replace mine")
    expect(tabs(app)).to_have_text(["Act", "Rest"])
    # With Grit, only three misses fail.
    expect(app.chance).to_have_text("87.5%")
    expect(number(app, "Grit")).to_have_value("3")
    app.open(f"rule?source={quote(ACT)}")
    tap(app, "Keep both")
    expect(tabs(app)).to_have_text(["Act", "Rest", "Act (2)"])
