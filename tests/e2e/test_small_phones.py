"""What a player must be able to read and reach on the smallest phones."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import add_character, choose, copied, double_tap, entries, follow, tap, throw

COIN = "def coin():\n    return roll(1, 2).total() == 2\n"


def phone(new_app, width, height):
    return new_app(viewport={"width": width, "height": height})


def expect_whole(app, name):
    """Both ends of the button take a tap, so nothing covers or clips them."""
    app.page.wait_for_function(
        """(button) => {
          const { left, right, top, height } = button.getBoundingClientRect();
          return [left + 3, right - 3].every((x) =>
            button.contains(document.elementFromPoint(x, top + height / 2)));
        }""",
        arg=app.button(name).element_handle(),
    )


@pytest.mark.parametrize(
    ("width", "moves"), [(320, ("Shortbow", "Sneak attack")), (390, ("Shortbow",))]
)
def test_a_chosen_characters_moves_are_in_sight(new_app, width, moves):
    app = phone(new_app, width, 844).open("dnd5.attack")
    tap(app, "Try a sample party", "The Rogue")
    for name in ("The Rogue", *moves):
        expect_whole(app, name)
    first_row = app.page.locator(".roster").bounding_box()["y"]
    assert app.button("Shortbow").bounding_box()["y"] == first_row


def test_a_double_tap_on_a_name_does_not_roll_the_move_that_takes_its_place(new_app):
    app = phone(new_app, 640, 360).open("dnd5.attack")
    tap(app, "Try a sample party")
    double_tap(app, "The Rogue")
    throw(app, 12, says="Hit")
    follow(app, "Log")
    expect(entries(app)).to_have_count(1)


def test_roll_stands_at_the_foot_of_a_short_screen(new_app):
    app = phone(new_app, 360, 740).open(f"rule?source={quote(COIN)}")
    expect(app.chance).to_have_text("50.0%")
    app.page.wait_for_function(
        "Math.round(document.querySelector('.thumb').getBoundingClientRect().bottom) === 740"
    )


@pytest.mark.parametrize(("width", "height"), [(320, 568), (592, 360), (640, 360)])
def test_undo_stays_beside_redo(new_app, width, height):
    app = phone(new_app, width, height).open("dnd5.attack")
    throw(app, 2, says="Miss")
    throw(app, 19, says="Hit")
    tap(app, "Undo")
    for name in ("Roll", "Redo", "Undo"):
        expect_whole(app, name)
    assert app.button("Undo").bounding_box()["y"] == app.button("Redo").bounding_box()["y"]


def test_inspiration_is_in_sight_after_a_third_failed_death_save(new_app):
    app = phone(new_app, 568, 320).open("dnd5.death_save")
    tap(app, "Try a sample party")
    throw(app, 1, says="Failures: 2 of 3")
    throw(app, 5, says="Failures: 3 of 3")
    expect_whole(app, "Reroll (1 left)")


def test_the_dice_to_add_keep_to_their_buttons(new_app):
    app = phone(new_app, 640, 360).open("dice")
    button = app.button("Add a d6")
    assert 30 < button.locator(".die").bounding_box()["width"] <= button.bounding_box()["width"]


def test_a_sheet_shows_its_names_whole(new_app):
    app = phone(new_app, 320, 568)
    add_character(app, "dnd5", "Wren")
    tap(app, "Temporary hit points")
    names = app.page.get_by_role("textbox", name="Name of")
    expect(names).to_have_count(9)
    cut = "(all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.value)"
    assert names.evaluate_all(cut) == []


def test_the_best_chance_to_pass_is_not_put_under_the_chance_to_live(new_app):
    app = phone(new_app, 320, 568).open("dnd5.death_save")
    tap(app, "Try a sample party")
    # 1 − (9/20)², for one reroll.
    expect(app.page.get_by_role("definition")).to_have_text(["79.8%", "59.5%"])


@pytest.mark.parametrize(("width", "height", "notice"), [(568, 320, False), (640, 360, True)])
def test_the_keypad_of_a_d20_leaves_the_prompt_in_sight(new_app, width, height, notice):
    app = phone(new_app, width, height).open("dnd5.check?dc=15&lucky=true")
    tap(app, "My own dice", "Face 1")
    if notice:
        copied(app, "Copy a link")
    prompt = app.page.get_by_text("Lucky: throw 1 die.")
    expect(prompt).to_be_in_viewport(ratio=1)
    app.page.wait_for_function(
        """(prompt) => prompt.getBoundingClientRect().bottom
          <= document.querySelector(".thumb").getBoundingClientRect().top""",
        arg=prompt.element_handle(),
    )


@pytest.mark.parametrize("width", [390, 1024])
def test_the_roller_stays_in_sight_beside_a_debt(new_app, width):
    app = phone(new_app, width, 768).open("nechronica.attack?damage=1")
    tap(app, "Try a sample party", "The Youngest")
    choose(app, "Target", "The Eldest")
    throw(app, 9, says="Arms")
    follow(app, "Action")
    for name in ("1 to settle", "The Youngest"):
        expect_whole(app, name)
