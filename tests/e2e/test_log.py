import pytest
from playwright.sync_api import expect

from tests.e2e.steps import (
    add_character,
    box,
    choose,
    copied,
    downloaded_rows,
    entries,
    follow,
    shows,
    tap,
    tap_faces,
    throw,
    write,
)


@pytest.fixture
def evening(app):
    add_character(app, "defiant", "=1+1")
    app.open("defiant.check?trained=1&talent=2&dc=2")
    tap(app, "More options")
    write(box(app, "Label"), 'Leap, "blind"')
    throw(app, 4, 6, 6, says="Success")
    app.open("blades.action?dice=1")
    throw(app, 2, says="Failure")
    app.open("log")
    expect(entries(app)).to_have_count(2)
    return app


def test_filters(evening):
    choose(evening, "Result", "Failed")
    expect(entries(evening)).to_contain_text(["Blades"])
    choose(evening, "Character", "=1+1")
    shows(evening, "Nothing matches")
    follow(evening, "Show everything")
    write(box(evening, "Search the log"), "LEAP")
    expect(entries(evening)).to_have_count(1)
    choose(evening, "Game", "Nechronica")
    expect(entries(evening)).to_have_count(0)


def test_the_search_finds_every_word_that_an_entry_shows(evening):
    for entry in entries(evening).all_inner_texts():
        write(box(evening, "Search the log"), " ".join(entry.replace("·", " ").split()))
        expect(entries(evening)).to_have_count(1)
        expect(entries(evening)).to_contain_text(entry.split()[0])


def test_rolls_are_grouped_and_filtered_by_their_evening(new_app):
    app = new_app(timezone_id="UTC", locale="en-GB").open("blades.action?dice=1")
    for time, face, verdict in [
        ("2030-03-01T22:00Z", 1, "Failure"),
        ("2030-03-02T01:30Z", 4, "Partial"),
        ("2030-03-02T19:00Z", 6, "Success"),
    ]:
        app.page.evaluate("(time) => { Date.now = () => Date.parse(time); }", time)
        throw(app, face, says=verdict)
    app.open("log")
    expect(app.page.get_by_role("heading", level=2)).to_contain_text(
        ["2 March 2030", "1 March 2030"]
    )
    app.page.get_by_label("Date", exact=True).fill("2030-03-01")
    expect(entries(app)).to_have_count(2)


def test_an_entry_is_copied_undone_and_rolled_again(evening):
    assert copied(evening, "Copy as text").splitlines() == [
        "Blades in the Dark · Action roll",
        "1 die: read the highest",
        "d6: 2",
        "Failure: The highest die is 2",
        "Risky position. It goes wrong, and there is a consequence.",
    ]
    evening.button("Undo").first.tap()
    expect(entries(evening).first.locator(".verdict")).to_have_css(
        "text-decoration-line", "line-through"
    )
    evening.load_dice(1, 1, 1)
    evening.button("Roll again").last.tap()
    expect(evening.status).to_contain_text("Defiance −3")
    expect(box(evening, "Label")).to_have_value('Leap, "blind"')


def test_roll_again_says_why_it_did_not_roll(app):
    app.open("defiant.check?trained=2&talent=1&dc=2")
    throw(app, 1, 1, 1, says="Failure")
    tap(app, "My own dice")
    tap_faces(app, 5)
    follow(app, "Log")
    tap(app, "Roll again")
    expect(app.button("Abandon")).to_be_visible()
    shows(app, "Finish or abandon this check first.")


def test_the_csv_keeps_names_as_text(evening):
    head, first, _ = downloaded_rows(evening, "Export CSV")
    row = dict(zip(head, first, strict=True))
    assert (row["Character"], row["Label"]) == ("'=1+1", 'Leap, "blind"')
    assert (row["Dice"], row["Verdict"], row["Degree"]) == ("d6: 4 6 6", "Success", "2")
    assert "cap_order=cancel_first" in row["Rulings"]


@pytest.mark.parametrize(
    ("check", "faces", "dice"),
    [
        ("cthulhu7.check?skill=50&bonus=1", ["00", "70", "0"], "Tens: 00 70; Units: 0"),
        ("fate.action?skill=1&opposition=1", ["+", "−", "blank", "+"], "+ − blank +"),
    ],
)
def test_the_csv_gives_faces_as_they_are_printed(app, check, faces, dice):
    app.open(check)
    tap(app, "My own dice")
    tap_faces(app, *faces)
    app.open("log")
    expect(entries(app)).to_have_count(1)
    head, row = downloaded_rows(app, "Export CSV")
    assert row[head.index("Dice")].endswith(dice)


def test_older_entries_load_on_request(app):
    app.open("blades.action?dice=1")
    for _ in range(32):
        app.page.keyboard.press("r")
    throw(app, says="die")
    app.open("log")
    expect(entries(app)).to_have_count(30)
    tap(app, "Show older rolls")
    expect(entries(app)).to_have_count(33)
