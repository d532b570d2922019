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
        "On the road\n\n01–15 {}\n16-95 {}\n96–00 {}",
        "Table 3-1\nSource: my notes, page 12\n01–15 {}\n16-95 {}\n96–00 {}",
        "Roll\tWhat\n(d100)\thappens\n01–15\t{}\n16-95\t{}\n96–00\t{}",
        "```text\n01–15 {}\n16-95 {}\n96–00 {}\n```",
        "## Road\n| 1d100 | Met |\n|:--|---|\n| **01–15** | {} |\n| 16-95 | {} |\n| 96–00 | {} |",
        "Road\n- 01–15 {}\n- 16-95 {}\n- 96–00 {}",
        "01-15;{}\n16-95;{}\n96-00;{}",
        "sep=;\n;Roll;Met;\n;01-15;{};\n;;;\n;16-95;{};\n;96-00;{};",
        "01-15,{}\n16-95, {}\n96-00,{}",
        '"Roll","Met"\n"01-15","{}"\n"16-95", "{}"\n"96-00","{}"',
        '"01-15"\t"{}"\n"16-95"\t"{}"\n"96-00"\t"{}"',
        "Met\td100\n{}\t01-15\n{}\t16-95\n{}\t96-00",
        "{2},96-00\n{0},01-15\n{1},16-95",
        "{} 01-15\n{} ..... 16-95\n{} (96-00)",
        "０１～１５　{}\n１６～９５　{}\n９６～００　{}",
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
        "Weather\n1 3 wolves\n2 Fog\n3 Rain\n4 Sun",
        "Weather\n* 3 wolves\n* Fog\n* Rain\n* Sun",
        "# Weather\n```\n3 wolves\nFog\nRain\nSun\n```",
        "| Weather |\n|---|\n| 3 wolves |\n| Fog |\n| Rain |\n| Sun |",
        "3 wolves,1\nFog,2\nRain,3\nSun,4",
        "1.0;3 wolves\n2.0;Fog\n3.0;Rain\n4.0;Sun",
    ],
)
def test_a_plain_list_has_a_face_for_each_entry(text):
    assert chances(made(text)) == dict.fromkeys(["3 wolves", "Fog", "Rain", "Sun"], "25.0%")


@pytest.mark.parametrize(
    "entries",
    [
        ["Room 1", "Room 2", "Room 3", "Room 4"],
        ["1,000 gold", "2,000 gold", "3,000 gold", "4,000 gold"],
        ["Fog", "3 wolves", "2 bears", "9 rats"],
        ["Gold, 50", "Gems, 3", "Wolves; hungry", '"Run!"'],
        ["Fog", "1-4 wolves", "—", "Orcs 2-8"],
    ],
)
def test_numbers_and_marks_in_an_entry_are_part_of_it(entries):
    for form in ("{1}", "- {1}", "{0}. {1}", "{0}\t{1}"):
        text = "\n".join(form.format(*row) for row in enumerate(entries, 1))
        assert chances(made(text)) == dict.fromkeys(entries, "25.0%"), form


def test_a_cell_keeps_its_commas_and_quotation_marks():
    table = made('1,"Wolves, hungry"\n2,"A cry: ""Run!"""\n3,Fog, then rain\n4,100 gold')
    assert list(chances(table)) == ["Wolves, hungry", 'A cry: "Run!"', "Fog, then rain", "100 gold"]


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
        ("00-09 a\n10-99 b", "Line 1: .* from 100, which the dice show as 00"),
        ("1-5 a\nand more\n6 b", "Line 2: it has no number"),
        ("1-5 a\nand more\n6 b\nand more", "Line 2: it has no number"),
        ("Title\n1-5 a\n6 b\nPage 12", "Line 4: it has no number"),
        ("Fog\n1 wolf\n2 bears", "Line 1: it has no number, and line 2 does"),
        ("1st a\n2-7 b\n8-12 c", "Line 1: it has no number"),
        ('"a\nand more",1-5\nb,6', "Line 1: it has no number"),
        ("Title\n1-5;a\n8-10;b", "Line 3: there is a gap"),
        ("a\t1-5\nb\t8-10", "Line 2: there is a gap"),
        ("Fog\t3\nRain\t1\nSun\t2", "Line 1: its last column does not count up"),
        ("1\ta\t3\tc\n2\tb\t4\td", "Line 1: it has two columns of numbers"),
        ("1,a,01-15\n2,b,16-00", "Line 1: it has two columns of numbers"),
        ("- 1-5 a\n- 8-10 b", "Line 2: there is a gap"),
        ("1-5,\n6,", "Line 1: it has a number and no entry"),
        ("1-5=a\n6=b", "Line 1: put a space or a tab"),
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
