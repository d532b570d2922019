"""Means, a question that stays, and output for a rulebook."""

import re
from urllib.parse import quote
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.campaign.ember import CHOSEN
from tests.e2e.steps import (
    box,
    choose,
    copied,
    downloaded,
    downloaded_rows,
    follow,
    shows,
    tap,
    write,
)
from tests.e2e.test_lab import lab

ATTACKS = [
    "dnd5.attack?modifier=7&ac=16&damage=2d6%2B4",
    "dnd5.attack?modifier=2&ac=16&damage=2d6%2B14",
]


def test_means_are_compared_swept_together_and_solved(app):
    lab(app, "compare", pin=ATTACKS)
    expect(app.page.get_by_test_id("contender")).to_contain_text(["6.95", "7.70"])
    tap(app, "For a rulebook")
    drawing = ElementTree.fromstring(downloaded(app, "SVG in greys"))
    pieces = [each for each in drawing.iter() if "piece" in each.get("class", "")]
    miss, hit, critical = (int(each.get("style")[6:8], 16) for each in pieces[:3])
    assert miss + 25 < hit < critical - 25
    tap(app, "Sweep them")
    choose(app, "Show", "Mean damage")
    tap(app, "The numbers")
    expect(app.page.get_by_role("row", name="16 6.95 7.70", exact=True)).to_be_visible()
    lab(app, "solve", of="dice?text=2d6")
    choose(app, "Outcome", "Mean total")
    write(box(app, "Mean wanted"), "20")
    expect(app.page.get_by_test_id("solution")).to_contain_text(["17.50", "21.00"])


def test_the_question_stays(app):
    app.open("dice?text=1d100 vs 50")
    expect(app.chance).to_have_text("51.0%")
    follow(app, "Lab")
    choose(app, "Up", "Modifier")
    follow(app, "Log")
    app.page.reload()
    follow(app, "Lab")
    shows(app, "by Target of the total and Modifier")
    app.page.locator(".plot").tap()
    expect(app.page).to_have_url(re.compile("#/dice"))
    app.page.go_back()
    shows(app, "Starting from 1d100 vs 50")
    lab(app, "sweep", of="dice?text=1d100", x="target:40:150")
    write(box(app, "Dice notation"), "2d6")
    shows(app, "Starting from 2d6")
    assert [int(row[0]) for row in downloaded_rows(app, "CSV")[1:]] == list(range(2, 13))
    lab(app, "compare", of="dice?text=2d6")
    write(box(app, "Dice notation"), "2d")
    expect(app.button("Pin this check")).to_be_disabled()
    write(box(app, "Dice notation"), "2d8")
    expect(app.button("Pin this check")).to_be_enabled()
    tap(app, "Clear the line")
    expect(app.button("Pin this check")).to_be_disabled()


def test_a_rules_editor_leads_to_its_own_lab(app):
    app.open("rule?source=def%20swing(dice=2):%0A%20%20return%20roll(dice,%206).total()")
    expect(app.page).to_have_url(re.compile(r"#/rule\."))
    rule = app.page.url.partition("#/")[2].partition("?")[0]
    app.open("blades.action")
    app.open(f"rules/{rule}")
    follow(app, "Lab")
    shows(app, "by Target of the total and Dice")


def test_every_export_names_its_check_and_its_rulings(new_app):
    app = new_app(color_scheme="dark")
    lab(app, "sweep", of="defiant.check?dc=2&cap_order=cap_first", x="pool:1:2", y="dc:1:2")
    ruling = "Capping advantage: Cap, then cancel"
    *_, check, rulings = downloaded_rows(app, "CSV")[1]
    assert (check[:7], rulings) == ("Defiant", ruling)
    tap(app, "For a rulebook")
    markdown = copied(app, "Copy Markdown")
    assert markdown.endswith("| :-- | --: | --: |\n| 1 | 50.0% | 75.0% |\n| 2 | 0% | 25.0% |\n")
    tap(app, "Copy table")
    shows(app, "Table copied.")
    text, page = app.page.evaluate(
        """async () => {
          const [item] = await navigator.clipboard.read();
          const read = async (kind) => (await item.getType(`text/${kind}`)).text();
          return Promise.all(["plain", "html"].map(read));
        }"""
    )
    assert text.endswith("1\t50.0%\t75.0%\n2\t0%\t25.0%")
    assert ">75.0%</td>" in page
    svg = downloaded(app, "SVG in greys").decode()
    for export in (markdown, text, page, "".join(ElementTree.fromstring(svg).itertext())):
        assert "Defiant" in export
        assert ruling in export
    paints = re.findall(r"(?:fill|stroke):([^;]+)", svg)
    assert all(re.fullmatch(r"none|#(..)\1\1", paint) for paint in paints)
    assert int(paints[0][1:3], 16) > 240
    assert "oklch" not in svg


def test_the_best_play_is_switched_off_pinned_and_compared(app):
    switch = app.page.get_by_role("switch", name="Best play")
    lab(app, "compare", of="defiant.check")
    expect(app.button("Pin this check")).to_be_visible()
    expect(switch).to_have_count(0)
    lab(app, "compare", of=f"rule?source={quote(CHOSEN)}")
    expect(switch).to_be_checked()
    tap(app, "Pin this check")
    switch.tap()
    tap(app, "Pin this check")
    app.reload()
    expect(switch).not_to_be_checked()
    contenders = app.page.get_by_test_id("contender")
    expect(contenders).to_contain_text(["at the best play", "with every offer declined"])
    expect(contenders).to_contain_text(["58.3%", "25.9%"])
    tap(app, "Sweep them", "The numbers")
    expect(app.page.get_by_role("row", name="2 58.3% 25.9%", exact=True)).to_be_visible()
    tap(app, "Raise Skill")
    expect(switch).not_to_be_checked()
    follow(app, "Open")
    expect(app.chance).to_have_text("76.6%")
