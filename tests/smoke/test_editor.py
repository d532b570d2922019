"""Real keys in the rule's editor, pressed while a message is showing."""

import pytest

from oddsbones.rules.templates import TEMPLATES
from tests.smoke import engines
from tests.smoke.test_smoke import ENGINE, text_of, wait_for
from tools.environment import DIST
from tools.hosting import Host

BANDS = next(template.text for template in TEMPLATES if template.title == "Total against bands")
TEXT = "[...document.querySelectorAll('.cm-line')].map((line) => line.textContent).join('\\n')"
MESSAGE = "document.querySelector('.workbench [role=alert]')?.textContent ?? ''"


def press(tab, *keys):
    for key in keys:
        tab.press(key)


def to_end_of(tab, words):

    lines = tab.evaluate(TEXT).split("\n")
    number = next(number for number, line in enumerate(lines, 1) if words in line)
    tab.click(f"(//div[@class='cm-line' or starts-with(@class, 'cm-line ')])[{number}]")
    press(tab, "End")


@pytest.mark.parametrize("engine", [engines.chromium, engines.webkit])
def test_mending_the_end_of_a_marked_line_leaves_the_next_line_alone(engine, tmp_path):
    host = Host(tmp_path / "host")
    with engine(tmp_path) as tab:
        try:
            tab.visit(f"{host.publish(DIST)}#/games")
            wait_for(tab, ENGINE, "ready")
            wait_for(tab, text_of("main"), "Total against bands")
            tab.click("//button[contains(., 'Total against bands')]")
            wait_for(tab, TEXT, "partial")

            to_end_of(tab, "OUTCOMES")
            press(tab, *["ArrowLeft"] * len('": "mixed", "hit": "good"}'), "s")
            wait_for(tab, MESSAGE, '^Line 11: "partial" is not in OUTCOMES')
            to_end_of(tab, 'return "partial"')
            press(tab, "Backspace")
            wait_for(tab, MESSAGE, "^Line 11: .*quotation mark")
            press(tab, "s")
            wait_for(tab, MESSAGE, "^Line 11: .*quotation mark")
            press(tab, '"')
            renamed = BANDS.replace("partial", "partials")
            wait_for(tab, text_of("[aria-label=Odds]"), "Partials")
            assert tab.evaluate(TEXT) == renamed

            to_end_of(tab, "total >= 10")
            press(tab, "Backspace")
            wait_for(tab, MESSAGE, "^Line 8: .*colon")
            press(tab, ":")
            wait_for(tab, MESSAGE, "^$")
            assert tab.evaluate(TEXT) == renamed
        finally:
            host.stop()
