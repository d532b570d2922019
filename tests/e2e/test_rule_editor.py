"""What the editor offers beside a rule's text."""

import re

from playwright.sync_api import expect

from tests.e2e.steps import alert, box, shows, tap
from tools.environment import ROOT


def replace_text(app, text):
    box(app, "The rule").click()
    app.page.keyboard.press("Control+a")
    app.page.keyboard.insert_text(text)


def test_a_blank_rule_is_given_words_and_one_tap_lists_them(app):
    app.open("games")
    app.page.get_by_role("button", name="Blank rule").tap()
    expect(app.chance).to_have_text("3.50")
    replace_text(app, 'def f(): return ["unsuccessful", "successful"][roll(1, 2).count(2)]')
    expect(app.chance).to_have_text("50.0%")
    shows(app, "Taken to pass: “successful”. Taken to fail: “unsuccessful”.")
    tap(app, "Write OUTCOMES")
    expect(box(app, "The rule")).to_contain_text('{"unsuccessful": "bad", "successful": "good"}')
    expect(app.button("Write OUTCOMES")).to_have_count(0)
    expect(app.page.get_by_text("Taken to pass")).to_have_count(0)

    replace_text(app, "output [highest 3 of 4d6]")
    expect(alert(app)).to_contain_text("AnyDice")
    expect(app.chance).to_have_text("50.0%")
    manual = (ROOT / "docs/house-rules.md").read_text("utf-8").split("## Coming from AnyDice")[1]
    forms = re.findall(r"(?m)^\| `(.+)` \| `(.+)` \|$", manual.split("\n## ")[0])
    cells = app.page.get_by_role("table", name="Coming from AnyDice").get_by_role("cell")
    expect(cells).to_have_text([form for pair in forms for form in pair])
