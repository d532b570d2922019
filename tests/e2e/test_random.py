"""The page's face generator, run on its own in the browser."""

import pytest

from tools.environment import ROOT

SOURCE = (ROOT / "static/random.js").read_text("utf-8")
IMPORT = f"await import('data:text/javascript,' + encodeURIComponent({SOURCE!r}))"
# Fair dice pass these chi-squared values, by sides, less than once in a billion runs.
LIMITS = {6: 52, 10: 62, 100: 210}


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize(("sides", "first_unfair"), [(6, 4_294_967_292), (10, 4_294_967_290)])
def test_words_that_would_favour_low_faces_are_drawn_again(page, sides, first_unfair):
    script = (
        f"async ([sides, words]) => ({IMPORT}).rollDie({{ sides, low: 1 }}, () => words.shift())"
    )
    assert page.evaluate(script, [sides, [first_unfair - 1, 2]]) == sides
    assert page.evaluate(script, [sides, [first_unfair, 2**32 - 1, 2]]) == 3


@pytest.mark.parametrize("sides", LIMITS)
def test_every_face_comes_up_equally_often(page, sides):
    each = 2000
    script = f"""async ([sides, count]) => {{
      const counts = Array(sides).fill(0);
      for (const face of ({IMPORT}).rollDice(count, {{ sides, low: 1 }})) counts[face - 1] += 1;
      return counts;
    }}"""
    counts = page.evaluate(script, [sides, sides * each])
    assert sum(counts) == sides * each
    assert sum((count - each) ** 2 / each for count in counts) < LIMITS[sides]
