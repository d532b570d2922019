from playwright.sync_api import expect

from tests.e2e.steps import (
    add_character,
    alert,
    box,
    copied,
    enter,
    entries,
    is_pressed,
    shows,
    tap,
    throw,
)

ODD_NAME = "<b>Ёж</b> 人形 🎲 & “O'Neil”"


def test_a_character_is_made_renamed_copied_deleted_and_brought_back(app):
    add_character(app, "defiant", "Scout")
    tap(app, "Martial", "Raise Martial")
    enter(app, "New Trained attribute", " MARTIAL ")
    assert "already has Martial" in box(app, "New Trained attribute").evaluate(
        "e => e.validationMessage"
    )
    enter(app, "Character’s name", "Ranger")
    expect(app.button("Ranger")).to_be_visible()
    tap(app, "Copy this character")
    expect(box(app, "Character’s name")).to_have_value("Ranger (copy)")
    tap(app, "Delete this character")
    expect(app.button("Ranger (copy)")).to_have_count(0)
    tap(app, "Undo", "Ranger (copy)", "Play", "Martial 2")
    is_pressed(app, "Ranger (copy)")
    shows(app, "Martial 2 + Talent 2 = 4 dice")


def test_a_character_travels_as_a_link_and_the_name_stays_text(app, new_app):
    add_character(app, "nechronica", ODD_NAME)
    enter(app, "New Fetter", "<i>Treasure</i>")
    is_pressed(app, "<i>Treasure</i> 3")
    link = copied(app, "Share as a link")
    other = new_app()
    other.page.goto(link[:-9])
    expect(alert(other)).to_contain_text("cut off")
    other.page.goto(link)
    tap(other, "Add to my party", "Play")
    is_pressed(other, ODD_NAME)
    is_pressed(other, "<i>Treasure</i> 3")
    throw(other, 7, says="Success")
    other.open("log")
    expect(entries(other)).to_contain_text([ODD_NAME])
