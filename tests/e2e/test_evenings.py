"""An evening of each game, with characters and the game master's tools."""

from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    box,
    choose,
    downloaded_rows,
    enter,
    entries,
    follow,
    is_pressed,
    number,
    shows,
    tap,
    tap_faces,
    throw,
    write,
)


def test_defiant(app):
    app.open("defiant.check")
    tap(app, "Try a sample party", "Martial 3", "Dexterity 3", "DC 4")
    shows(app, "Martial 3 + Dexterity 3 = 6 dice")
    tap(app, "All tiers")
    choose(app, "Party tier", "Party tier: Simple")
    shows(app, "Standard much harder")
    shows(app, "Heroic not advised")

    tap(app, "Who should try?")
    candidates = app.page.get_by_test_id("candidate")
    expect(candidates).to_contain_text(["The Duellist", "The Locksmith", "The Scout"])
    expect(candidates).to_contain_text(["34.4%", "18.8%", "0%"])
    candidates.nth(1).tap()
    tap(app, "More options")
    write(box(app, "Obstacle"), "Vault door")
    throw(app, 1, 1, 2, 4, 6, says="2 hits against DC 4 · two 1s")
    expect(app.button("Roll")).to_be_disabled()

    # Another character may try, and the same obstacle is known however it is typed.
    tap(app, "The Duellist")
    expect(app.button("Roll")).to_be_enabled()
    tap(app, "The Locksmith")
    write(box(app, "Obstacle"), " vault  DOOR")
    expect(app.button("Roll")).to_be_disabled()
    tap(app, "New approach or new knowledge", "Extended Check", "More")
    app.page.get_by_role("group", name="Time taken").get_by_role("button", name="Days").tap()
    expect(app.chance).to_have_text("50.0%")
    throw(app, 4, 5, 6, 2, 2, says="3 hits against DC 3")
    app.open("log")
    expect(entries(app).first).to_contain_text(
        "1 timescale longer. · The Fate gives more information"
    )


def test_a_hidden_dc_leaks_nowhere_until_it_is_revealed(app):
    def all_that_shows(dc):
        app.open(f"defiant.check?trained=2&talent=2&dc={dc}")
        tap(app, "Hide")
        expect(app.chance).to_have_text("?")
        throw(app, 6, 5, 1, 2, says="2 hits one 6 · one 1")
        expect(app.page.get_by_role("row", name="DC 3")).to_contain_text("31.3%")
        seen = [
            app.page.url,
            app.page.locator(
                ".check-screen > :not(.tray), .tray > :not(.recent)"
            ).all_inner_texts(),
        ]
        app.open("log")
        expect(entries(app).first).to_contain_text("against a hidden DC")
        seen.append(downloaded_rows(app, "Export CSV")[-1][1:])
        app.page.go_back()
        app.reload()
        tap(app, "Reveal the DC")
        return seen

    easy = all_that_shows(2)
    expect(app.status).to_contain_text("Success")
    assert all_that_shows(3) == easy
    expect(app.status).to_contain_text("2 hits against DC 3")


def test_a_dc_can_be_named_after_the_roll(app):
    app.open("defiant.check?trained=1&talent=2&dc=2")
    tap(app, "More options", "Name later")
    throw(app, 4, 4, 1, says="2 hits")
    tap(app, "Raise DC", "Use this DC")
    expect(app.status).to_contain_text("Failure Defiance −1")


def test_simple_checks(app):
    app.open("simple.opposed")
    tap(app, "Try a sample party", "Melee 5")
    choose(app, "Target", "The Ogre")
    tap(app, "Strength 7", "Raise Favour")
    shows(app, "Melee 5 against Strength 7: Obstacle 4, Favoured")
    tap(app, "Save this check")
    enter(app, "Name", "Shove the ogre")

    app.open("simple.unopposed?table=gradual&rv=-2")
    tap(app, "My own dice")
    tap_faces(app, 6, 5, 6, 5)
    expect(app.status).to_contain_text("Boon confirmed")
    tap(app, "My own dice")

    # A saved check follows the sheet.
    app.open("party?game=simple")
    write(number(app, "Melee"), "10")
    app.open("simple.obstacle")
    app.load_dice(2, 3)
    tap(app, "Shove the ogre")
    expect(app.status).to_contain_text("3 against Obstacle 3")
    app.open("log")
    expect(entries(app).first).to_contain_text("The Knight · Shove the ogre")


def test_nechronica(app):
    app.open("nechronica.action?modifier=-2")
    tap(app, "Try a sample party", "Jaw", "Music box")
    odds = app.page.get_by_role("region", name="Odds")
    expect(odds).to_contain_text(f"Risk of losing Jaw{0.7**3 - 0.4**3:.1%}")
    expect(odds).to_contain_text("one more die76.0%")
    tap(app, "Fist", "Brain")
    expect(alert(app)).to_contain_text("3 at most")
    tap(app, "Fist")

    throw(app, 3, 5, 7, says="Jaw damaged")
    expect(app.button("Jaw , Damaged")).to_be_disabled()
    shows(app, "Reroll for 1 Madness Point: 65.7% to pass")
    app.load_dice(8, 1, 1)
    tap(app, "The Youngest · 3/4")
    expect(app.status).to_contain_text("Madness Point on The Youngest: in Madness")
    expect(app.button("Jaw")).to_be_enabled()
    is_pressed(app, "The Youngest 4")
    tap(app, "Undo")
    is_pressed(app, "The Youngest 4", False)
    expect(app.status).to_contain_text("Jaw damaged")
    tap(app, "Undo")
    expect(app.status).to_contain_text("Undone")

    tap(app, "Jaw")
    throw(app, 1, 1, says="Best result 1")
    tap(app, "Waive the damage")
    expect(app.button("Jaw")).to_be_enabled()

    tap(app, "Treasure 4", "The Youngest 4", "Jaw")
    throw(app, 2, 2, says="Jaw damaged")
    shows(app, "No Fetter has room")
    follow(app, "Sheet")
    tap(app, "Jaw: Damaged")
    expect(app.button("Jaw: Whole")).to_be_visible()
    app.open("log")
    expect(entries(app)).to_contain_text(["Jaw damaged", "Waived", "Undone"])
