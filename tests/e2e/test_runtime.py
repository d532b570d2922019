from playwright.sync_api import expect

CHECK = "defiant.check?trained=1&talent=2&dc=2"


def test_it_starts_and_rolls(app):
    app.open(CHECK)
    expect(app.chance).to_contain_text("50")
    app.load_dice(1, 2, 3)
    app.roll()
    expect(app.status).to_contain_text("Failure")
    app.load_dice(6, 4, 1)
    app.roll()
    expect(app.status).to_contain_text("Success")
