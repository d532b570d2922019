"""What a small tray folds away, and what it brings into view."""

from playwright.sync_api import expect

from tests.e2e.steps import add_character, alert, box, enter, settle, tap, tap_faces, throw, write
from tools.environment import ROOT

SPILLING = """(cells) => cells.filter((cell) => {
  const words = document.createRange();
  words.selectNodeContents(cell);
  return cell.scrollWidth > cell.clientWidth
    || words.getBoundingClientRect().width > cell.getBoundingClientRect().width;
}).map((cell) => cell.textContent)"""


def phone(new_app, width, height):
    return new_app(viewport={"width": width, "height": height})


def test_whatever_is_folded_away_is_one_tap_off(new_app):
    app = phone(new_app, 320, 520).open("nechronica.action")
    tap(app, "Try a sample party", "Jaw", "Brain", "Eyeballs", "My own dice")
    tap_faces(app, 1, 2, 3, 4)
    app.page.get_by_role("button", name="Treasure ·").tap()
    tap_faces(app, 5, 4, 3, 1)
    expect(app.status).to_contain_text("Critical Failure")
    dialog = app.page.get_by_role("dialog")

    tap(app, "After the roll")
    expect(dialog).to_contain_text("The result before that was Critical Failure")
    tap(app, "Close", "4 rerolled")
    expect(dialog.locator(".spot")).to_have_count(8)
    dialog.get_by_role("button", name="Correct die 5: 5").tap()
    tap_faces(app, 2)
    expect(app.status).to_contain_text("Best result 4")

    tap(app, "Next roll", "Face 7")
    expect(dialog).to_be_hidden()
    expect(app.page.get_by_role("button", name="die 1: 7")).to_be_visible()


def test_a_lines_mistake_comes_out_from_under_the_roll_bar_and_its_notice_goes(new_app):
    app = phone(new_app, 360, 640).open("dice?text=1d20+5")
    tap(app, "Save this check")
    enter(app, "Name", "Sword")
    expect(app.page.locator(".roster .saved")).to_be_visible()
    write(box(app, "Dice notation"), "1d2o+5")
    settle(app)
    expect(app.page.locator(".fault .fix").first).to_be_visible()
    for part in app.page.locator(".fault p, .fault .fix").all():
        expect(part).to_be_in_viewport(ratio=1)
        app.page.wait_for_function(
            """(part) => part.getBoundingClientRect().bottom
              <= document.querySelector(".thumb").getBoundingClientRect().top""",
            arg=part.element_handle(),
        )
    expect(box(app, "Dice notation")).to_be_in_viewport(ratio=1)
    app.roll()
    expect(app.page.locator(".notice")).to_be_visible()
    write(box(app, "Dice notation"), "1d20+5")
    expect(alert(app)).to_have_count(0)


def test_a_die_still_to_be_thrown_shows_no_face_and_the_tray_says_to_roll(new_app):
    app = new_app(reduced_motion="no-preference").open("simple.obstacle?ob=8")
    throw(app, 6, says="Tap Roll.")
    expect(app.page.locator(".spot canvas")).to_have_count(1)
    expect(app.page.locator(".empty-spot")).to_have_text("d6")


def test_earlier_rolls_are_this_games_and_say_who_rolled_what(app):
    app.open("blades.action?dice=1")
    throw(app, 4, says="Partial success")
    add_character(app, "nechronica", "Zombie horde")
    tap(app, "Play")
    app.open("nechronica.attack?modifier=0")
    throw(app, 9, says="Arms")
    app.open("nechronica.action")
    earlier = app.page.get_by_role("list", name="Earlier rolls").get_by_role("listitem")
    expect(earlier).to_have_text(["Zombie horde · Attack: Arms"])
    app.open("blades.fortune")
    expect(earlier).to_have_text(["Partial success"])


def test_a_keypads_keys_stay_put_and_in_reach_on_a_phone_on_its_side(new_app):
    app = phone(new_app, 667, 375).open("dice?text=5d20")
    tap(app, "My own dice")
    expect(app.button("Face 20")).to_be_visible()
    before = app.button("Face 20").bounding_box()
    tap_faces(app, 1, 2)
    expect(app.button("Erase")).to_be_visible()
    assert app.button("Face 20").bounding_box() == before
    for key in app.page.locator(".keypad button").all():
        expect(key).to_be_in_viewport(ratio=1)


def test_no_word_spills_from_a_lookup_tables_cell(app):
    app.open("simple.unopposed?table=gradual&rv=3")
    expect(app.page.locator(".strip")).to_contain_text("Impossible")
    for width in (320, 390, 820, 1180):
        app.page.set_viewport_size({"width": width, "height": 820})
        assert app.page.locator(".strip button").evaluate_all(SPILLING) == []


def test_no_style_needs_safe_alignment_which_safari_lacks_before_17_6():
    styles = {path.name: path.read_text("utf-8") for path in (ROOT / "static").rglob("*.css")}
    assert "thumb.css" in styles
    assert [name for name, text in styles.items() if ": safe " in text] == []


def test_a_refused_name_gives_way_once_its_field_is_left(app):
    add_character(app, "defiant", "Scout")
    enter(app, "Character’s name", " ")
    name = box(app, "Character’s name")
    app.page.wait_for_function("(name) => name.validationMessage", arg=name.element_handle())
    name.blur()
    expect(name).to_have_value("Scout")


def test_the_roller_and_her_new_move_come_out_from_under_the_end_of_the_row(new_app):
    clear_of_the_pencil = """(chip) => chip.getBoundingClientRect().right
      <= chip.parentNode.querySelector(":scope > .square").getBoundingClientRect().left + 1"""
    app = phone(new_app, 390, 844)
    add_character(app, "dnd5", "Wren Ashdown")
    app.open("dnd5.attack")
    tap(app, "Save this check")
    expect(app.page.get_by_role("dialog")).to_contain_text("(Modifier, Critical from, Damage), and")
    enter(app, "Name", "Longsword")
    app.page.wait_for_function(clear_of_the_pencil, arg=app.button("Longsword").element_handle())
    assert app.button("Wren Ashdown").bounding_box()["x"] >= 0

    add_character(app, "dnd5", "Bartholomew")
    tap(app, "Play")
    settle(app)
    app.reload()
    app.page.wait_for_function(clear_of_the_pencil, arg=app.button("Bartholomew").element_handle())


def test_a_low_tablet_shows_an_attacks_second_figure_and_keeps_fetters_in_line(new_app):
    app = new_app(viewport={"width": 1024, "height": 690}).open("nechronica.attack")
    tap(app, "Try a sample party", "The Youngest 4")
    expect(app.page.locator(".track.full")).to_be_visible()
    assert len({pips.bounding_box()["x"] for pips in app.page.locator(".track .pips").all()}) == 1
    second = app.page.locator(".insights div", has_text="With the best use of Madness")
    for _ in range(4):
        expect(second).to_be_in_viewport(ratio=1)
        tap(app, "Raise Modifier")
