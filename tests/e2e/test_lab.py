"""Expected values come from counting, with no use of the product's code."""

import re
from fractions import Fraction
from math import comb
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import (
    alert,
    box,
    choose,
    copied,
    downloaded,
    downloaded_rows,
    follow,
    shows,
    tap,
    throw,
    write,
)

DEFIANT = "defiant.check?trained=3&talent=3&dc=2"


def lab(app, view, **parameters):
    app.open(f"lab/{view}?{urlencode(parameters, doseq=True).replace('+', '%20')}")


def hits_at_least(pool, needed):
    return Fraction(sum(comb(pool, hits) for hits in range(needed, pool + 1)), 2**pool)


def assert_image_is_drawn(app):
    png = downloaded(app, "Image")
    assert png.startswith(b"\x89PNG")
    colours = app.page.evaluate(
        """async (bytes) => {
          const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
          const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
          pen.drawImage(image, 0, 0);
          const { data } = pen.getImageData(0, 0, image.width, image.height);
          const rgb = (i) => data.slice(i, i + 3);
          const vivid = (i) => Math.max(...rgb(i)) - Math.min(...rgb(i)) > 60;
          let count = 0;
          for (let i = 0; i < data.length; i += 400) count += vivid(i);
          return count / (data.length / 400);
        }""",
        list(png),
    )
    assert colours > 0.01


def test_a_heat_map_is_exact_and_a_cell_opens_its_check(app):
    lab(app, "sweep", of=DEFIANT, x="pool:1:40", y="dc:1:20")
    head, *rows = downloaded_rows(app, "CSV")
    assert head == ["Dice in the pool", "DC", "Chance to pass", "Exact"]
    found = {(int(pool), int(dc)): Fraction(exact.lstrip("'")) for pool, dc, _, exact in rows}
    assert found == {(p, dc): hits_at_least(p, dc) for p in range(1, 41) for dc in range(1, 21)}
    assert_image_is_drawn(app)
    chart = app.page.locator("svg.chart")
    across, up = (chart.get_by_text(text, exact=True).first.bounding_box() for text in ("30", "13"))
    app.page.touchscreen.tap(across["x"] + across["width"] / 2, up["y"] + up["height"] / 2)
    shows(app, "= 30 dice, against DC 13")
    expect(app.chance).to_have_text(f"{float(hits_at_least(30, 13)):.1%}")


def test_a_curve_of_one_outcome_has_its_numbers_and_its_link(app, new_app):
    lab(app, "sweep", of="blades.action")
    choose(app, "Show", "Critical")
    other = new_app()
    other.page.goto(copied(app, "Copy link"))
    tap(other, "The numbers")
    chances = [1 - (5 / 6) ** n - n * 5 ** (n - 1) / 6**n for n in range(2, 7)]
    expect(other.page.get_by_role("cell")).to_have_text(
        ["0%", "0%", *(f"{p:.1%}" for p in chances)]
    )


def test_a_line_is_swept_by_its_own_numbers(app):
    lab(app, "sweep", of="dice?text=2d6 vs 7", x="target:2:12")
    found = [float(row[1]) for row in downloaded_rows(app, "CSV")[1:]]
    assert found == pytest.approx([ways / 36 for ways in (36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1)])


def test_a_sweep_is_refused_past_its_limit_and_a_long_one_can_be_cancelled(app):
    lab(app, "sweep", of=DEFIANT, x="pool:1:101", y="dc:1:100")
    expect(alert(app)).to_contain_text("at most 10,000 cells")
    lab(app, "sweep", of=DEFIANT, x="pool:201:300", y="dc:101:200", measure="success")
    expect(app.page.get_by_role("progressbar", name="Working out the odds")).to_be_visible()
    tap(app, "Cancel")
    shows(app, "Cancelled")


def test_rulings_are_compared_from_the_games_screen(app):
    app.open("nechronica.action?bonus_dice=2&modifier=-2&rerolls=1")
    tap(app, "Rulings")
    follow(app, "Compare A reroll throws")
    expect(app.page.get_by_test_id("contender")).to_contain_text(
        [f"{1 - 0.7**6:.1%}", f"{1 - 0.7**4:.1%}"]
    )
    assert_image_is_drawn(app)


def test_pins_compare_across_games_and_lines_go_head_to_head(app):
    for address in ("dice?text=2d6", "dice?text=1d12", "simple.obstacle?ob=3"):
        app.open(address)
        expect(app.page.get_by_role("region", name="Odds")).to_contain_text("%")
        tap(app, "Pin to compare")
    tap(app, "Compare")
    # A d12 is under a total of t in t − 1 ways of 12, and 2d6 averages 7.
    expect(app.page.get_by_role("row", name="A against B 50.0% 8.3% 41.7%")).to_be_visible()
    assert ["Pass", str(2 / 3), "'2/3"] in [row[2:] for row in downloaded_rows(app, "CSV")]
    for _ in range(4):
        tap(app, "Raise Obstacle", "Pin this check")
    expect(alert(app)).to_contain_text("6 checks can be compared")
    tap(app, "Unpin A · 2d6")
    expect(app.page.get_by_test_id("contender")).to_have_count(5)


def test_solve_gives_both_neighbours_or_says_that_none_reaches(app):
    rows = app.page.get_by_test_id("solution")
    lab(app, "solve", of="defiant.check?dc=7", percent="90", axis="pool")
    expect(rows).to_contain_text([f"{float(hits_at_least(pool, 7)):.1%}" for pool in (18, 19)])
    assert_image_is_drawn(app)
    lab(app, "solve", of="simple.obstacle", percent="99")
    shows(app, "No value from 2 to 9 reaches 99.0%")
    write(box(app, "Chance wanted, in percent"), "most")
    expect(alert(app)).to_contain_text("must be a percentage")
    lab(app, "solve", of="defiant.check?trained=3&talent=3&dc=3")
    choose(app, "Question", "Match it in Nechronica · Action")
    expect(rows).to_contain_text(["Modifier +1", "Modifier +2 Nearest to 65.6% 70.0%"])
    assert downloaded_rows(app, "CSV")[1] == ["Wanted", "0.65625", "'21/32"]


def test_fairness_tells_loaded_dice_from_fair_and_from_too_few(app):
    tests = app.page.get_by_test_id("fairness")
    app.open("defiant.check?trained=18&talent=18&dc=2")
    throw(app, *[1, 2, 3, 4, 5, 6] * 6, says="18 hits")
    tap(app, "My own dice")
    for _ in range(36):
        app.page.keyboard.press("6")
    expect(app.status).to_contain_text("36 hits")
    app.open("lab/fair")
    expect(tests.filter(has_text="own dice: d6")).to_contain_text("Hard to put down to luck")
    expect(tests.filter(has_text="app’s dice: d6")).to_contain_text("No sign of bias")
    expect(tests.filter(has_text="Too few rolls to tell")).to_have_count(2)
    assert ["physical", "d6", "6", "36", "6"] in [row[1:6] for row in downloaded_rows(app, "CSV")]
    assert_image_is_drawn(app)


def test_each_reference_prints_on_one_page(app):
    for game, tables in {
        "defiant": 2,
        "simple": 3,
        "nechronica": 2,
        "blades": 1,
        "shadowrun": 1,
    }.items():
        app.open(f"rules/{game}")
        expect(app.page).to_have_title(re.compile(game, re.IGNORECASE))
        expect(app.page.get_by_role("table", name="chance to pass")).to_have_count(tables)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", app.page.pdf(format=paper))) == 1, game
    expect(app.page.get_by_role("row").nth(1)).to_contain_text("33.3%55.6%70.4%")
