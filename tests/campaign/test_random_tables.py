"""A pasted list becomes a house rule that gives its entries."""

import pytest

from oddsbones import InputError
from tests.campaign.table import Table, texts

BOOK = ["Nothing", "2d6 wolves", "The “old” dragon"]


def made(text, name="Road"):
    return Table().do("add table", name=name, text=text)


def chances(table):
    return {each["label"]: each["text"] for each in table.view["preview"]["odds"]["outcomes"]}


@pytest.mark.parametrize(
    "form",
    [
        "01–15 {}\n16-95 {}\n96–00 {}",
        "01–15\t{}\r\n16–95\t{}\r\n96–100\t{}\r\n",
        "\ufeffd100\tEncounter\n1-15. {}\n\n  16 - 95.  {}\n96 — 00: {}  ",
        "96–00 {2}\n1 to 15) {0}\n16–95 - {1}",
    ],
)
def test_ranges_are_read_as_books_print_them(form):
    table = made(form.format(*BOOK))
    assert chances(table) == dict(zip(BOOK, ["15.0%", "80.0%", "5.0%"], strict=True))
    rolls = [table.roll(15).entry, table.faces(16).entry, table.restart().faces(100).entry]
    assert [entry["verdict"]["label"] for entry in rolls] == BOOK
    assert {(entry["verdict"]["passed"], entry["total"], entry["title"]) for entry in rolls} == {
        (None, None, "Road")
    }


@pytest.mark.parametrize(
    "text",
    [
        "3 wolves\nFog\nRain\nSun",
        "- 3 wolves\n- Fog\n- Rain\n- Sun",
        "1. 3 wolves\n2. Fog\n3. Rain\n4. Sun",
    ],
)
def test_a_plain_list_has_a_face_for_each_entry(text):
    assert chances(made(text)) == dict.fromkeys(["3 wolves", "Fog", "Rain", "Sun"], "25.0%")


def test_two_to_twelve_is_two_dice_and_eleven_to_sixty_six_is_tens_and_units():
    assert chances(made("2-6 Low\n7 Seven\n8-12 High")) == {
        "Low": "41.7%",
        "Seven": "16.7%",
        "High": "41.7%",
    }
    table = made("11-26 Low\n31-66 High")
    assert (chances(table), table.roll(3, 1).entry["verdict"]["label"]) == (
        {"Low": "33.3%", "High": "66.7%"},
        "High",
    )


def test_an_entry_stays_text_and_whole():
    entries = ['"}\\ import os # <b>', "A long tale " * 12 + "ends"]
    table = made("\n".join(entries), name='It\'s "odd" \\')
    first, second = table.roll(1).entry, table.roll(2).entry
    assert (first["title"], first["verdict"]["label"], second["verdict"]["detail"]) == (
        'It\'s "odd" \\',
        *entries,
    )
    assert texts(made("Same\nSame").view["preview"]["odds"]["outcomes"], "label") == ["Same"] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1-5 a\n\n8-10 b", "Line 3: there is a gap before it, with no entry for 6–7"),
        ("5-10 a\n11-20 b", "Line 1: there is a gap before it, with no entry for 1–4"),
        ("1-5 a\n5-10 b", "Line 2: 5 is on line 1 too"),
        ("1-5 a\n9-6 b", "Line 2: 9–6 runs backwards"),
        ("1-5 a\nand more\n6 b", "Line 2: it has no number"),
        ("1-5 a\n6", "Line 2: it has a number and no entry"),
        ("11-27 a\n31-66 b", "Line 1: the table’s dice cannot show 27"),
        ("1 a\n2-2000 b", "Line 2: a table goes up to 1,000"),
        ("only one", "two entries or more"),
        ("a\n" * 6000, "at most 10,000 characters"),
    ],
)
def test_a_fault_is_named_by_its_line(text, cause):
    with pytest.raises(InputError, match=cause):
        made(text)
