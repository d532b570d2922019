"""A keeper's evening with real dice."""

from playwright.sync_api import expect

from tests.e2e.steps import add_character, enter, entries, number, tap, tap_faces


def test_a_full_sheet_leaves_the_difficulty_and_the_penalty_in_sight(app):
    add_character(app, "cthulhu7", "Agnes")
    for language in range(12):
        enter(app, "New skill", f"Other Language ({language})")
        expect(number(app, f"Other Language ({language})")).to_be_visible()
    tap(app, "Play")
    expect(app.button("Other Language (11) 50")).to_be_attached()
    expect(app.button("Extreme")).to_be_in_viewport(ratio=0.9)
    expect(app.button("Lower Bonus or penalty")).to_be_in_viewport(ratio=0.9)


def test_a_mistyped_loss_is_struck_through_in_the_log(app):
    app.open("cthulhu7.sanity")
    tap(app, "Try a sample party", "My own dice")
    expect(app.button("Who should try?")).to_be_visible()
    expect(app.button("Find a difficulty")).to_have_count(0)
    tap_faces(app, 70, 7, 4)
    tap(app, "Correct die 3: 4", "Face 2")
    expect(number(app, "Sanity")).to_have_value("63")
    app.open("log")
    for loss, line in [("4 Sanity lost", "line-through"), ("2 Sanity lost", "none")]:
        expect(entries(app).get_by_text(loss)).to_have_css("text-decoration-line", line)
