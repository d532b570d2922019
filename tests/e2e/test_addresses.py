import re

from playwright.sync_api import expect

from tests.e2e.steps import alert, copied, follow, is_pressed, number, tap


def test_reload_and_back_keep_the_check(app):
    app.open("defiant.check?trained=1&talent=2&dc=2")
    tap(app, "DC 3")
    expect(app.page).to_have_url(re.compile(r"#/defiant\.check\?trained=1&talent=2&dc=3$"))
    app.reload()
    expect(app.chance).to_have_text("12.5%")
    follow(app, "Nechronica")
    expect(app.chance).to_have_text("50.0%")
    app.page.go_back()
    expect(app.chance).to_have_text("12.5%")


def test_a_shared_link_carries_its_rulings_to_another_table(app, new_app):
    app.open("nechronica.action?bonus_dice=1&rerolls=1")
    tap(app, "Rulings", "The lowest die")
    expect(app.chance).to_have_text("87.5%")
    other = new_app()
    other.page.goto(copied(app, "Copy a link"))
    other.wait_for_engine()
    expect(other.chance).to_have_text("87.5%")


def test_case_and_spaces_in_a_link_do_not_matter(app):
    app.open("Simple.Unopposed?RV=%20−2&Table=GRADUAL")
    expect(app.chance).to_have_text("5.6%")
    is_pressed(app, "Gradual")
    expect(alert(app)).to_have_count(0)


def test_a_bad_link_opens_the_nearest_screen_with_a_message(app):
    for address, message, heading in [
        ("nechronika.atack", "no screen “nechronika.atack”", "Nechronica"),
        ("defiant.check?dc=two", "DC must be a whole number", "Defiant"),
        ("simple.unopposed?table=<b>x</b>", "no option “<b>x</b>”", "Simple Checks"),
        ("blades.action?constructor=1", "no setting “constructor”", "Blades in the Dark"),
        ("lab/nothing", "no screen", "Odds lab"),
        ("%E0%A4%A", "no screen", "Defiant"),
        ("simple.obstacle?ob=12", "runs from 2 to 9", "Simple Checks"),
    ]:
        app.open(address)
        expect(alert(app)).to_contain_text(message)
        expect(app.page.get_by_role("heading", level=1)).to_have_text(heading)
    expect(number(app, "Obstacle")).to_have_value("9")
