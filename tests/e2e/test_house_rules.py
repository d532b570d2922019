"""House rules, the shelf of games, and the party at a glance."""

from urllib.parse import quote, quote_plus

from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    backup,
    box,
    campaign_in,
    copied,
    entries,
    follow,
    settle,
    shows,
    tap,
    tap_faces,
    throw,
    write,
)

STRIKE = '''OUTCOMES = {"miss": "bad", "<b>hit</b>": "good"}

def strike(dice=4, armour=0):
    """Strike & <i>run</i>"""
    hits = roll(dice, 6).count(6) + 0
    return ("<b>hit</b>", hits - armour) if hits > armour else "miss"
'''


def menu(app):
    return app.page.get_by_role("navigation", name="Oddsbones")


def test_a_rules_link_opens_ready_to_roll_and_its_words_stay_text(app, new_app):
    app.open(f"rule?source={quote(STRIKE)}&dice=2")
    expect(app.chance).to_have_text("30.6%")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Strike & <i>run</i>")
    throw(app, 6, 6, says="<b>hit</b>")
    tap(app, "Raise Dice", "My own dice")
    expect(app.chance).to_have_text("42.1%")
    tap_faces(app, 1, 2, 3)
    expect(app.status).to_contain_text("Miss")
    app.reload()
    expect(app.chance).to_have_text("42.1%")

    other = new_app()
    other.page.goto(copied(app, "Copy a link"))
    other.wait_for_engine()
    expect(other.chance).to_have_text("42.1%")
    other.open(f"rule?source={quote_plus(STRIKE)}&dice=1")
    expect(other.chance).to_have_text("16.7%")
    assert len(campaign_in(backup(other))["rules"]) == 1
    other.open("rule?source=" + quote("import js\ndef a():\n    return 1"))
    expect(alert(other)).to_contain_text("Line 1")


def test_a_rule_is_written_from_a_template_and_a_draft_is_never_lost(app):
    app.open("games")
    app.page.get_by_role("button", name="Total against bands").tap()
    expect(app.chance).to_have_text("72.2%")
    follow(app, "Roll it")
    throw(app, 3, 3, says="Partial")
    app.page.go_back()

    box(app, "The rule").get_by_text("7", exact=True).dblclick()
    app.page.keyboard.type("8")
    expect(app.chance).to_have_text("58.3%")
    app.page.keyboard.press("Control+End")
    app.page.keyboard.type("print")
    tap(app, "Type (")
    app.reload()
    expect(box(app, "The rule")).to_contain_text("print(")
    expect(alert(app)).to_contain_text("Line 13")
    expect(app.chance).to_have_text("58.3%")

    follow(app, "Roll it")
    shows(app, "its last working text is used")
    throw(app, 3, 3, says="Miss")
    app.open("log")
    expect(entries(app)).to_contain_text(["Miss", "Partial"])


def test_a_games_rule_is_copied_as_a_house_rule_and_deleted(app):
    app.open("rules/shadowrun")
    tap(app, "Test: the rule as code", "Copy as a house rule")
    expect(box(app, "The rule")).to_contain_text("roll(")
    expect(app.chance).to_contain_text("%")
    tap(app, "Delete this rule")
    expect(app.page.get_by_role("heading", name="House rules")).to_have_count(0)
    tap(app, "Undo")
    expect(app.page.get_by_role("heading", name="House rules")).to_be_visible()


def test_the_menu_has_the_campaigns_games_and_the_rest_are_one_search_away(app):
    app.open("defiant.check")
    expect(menu(app).get_by_role("link")).to_contain_text(
        ["Defiant", "Simple", "Nechronica", "Dice"]
    )
    expect(menu(app)).not_to_contain_text("Blades")
    follow(app, "More")
    tap(app, "Play Simple Checks in this campaign")
    write(box(app, "Search the games"), " BLADES dark")
    app.page.locator("main").get_by_role("link").tap()
    throw(app, 6, 1, says="Success")
    follow(app, "Defiant")
    settle(app)
    app.reload()
    expect(menu(app)).to_contain_text("Blades")
    expect(menu(app)).not_to_contain_text("Simple")


def test_the_party_rolls_at_once_and_each_result_keeps_its_offers(app):
    app.open("nechronica.action")
    tap(app, "Try a sample party", "Jaw")
    follow(app, "Party")
    app.load_dice(1, 2, 9)
    tap(app, "Roll for everyone")
    members = app.page.get_by_test_id("member")
    expect(members).to_contain_text(["Damaged: Jaw", "Success"])
    members.get_by_role("button", name="Critical Failure").tap()
    tap(app, "Waive the damage")
    expect(app.button("Jaw")).to_be_enabled()
