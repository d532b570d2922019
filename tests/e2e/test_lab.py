"""Expected values come from counting, with no use of the product's code."""

import re
from fractions import Fraction
from math import comb
from urllib.parse import quote, unquote, urlencode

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
    assert colours > 0.003


def test_a_heat_map_is_exact_and_a_cell_opens_its_check(app):
    lab(app, "sweep", of=DEFIANT, x="pool:1:40", y="dc:1:20")
    head, *rows = downloaded_rows(app, "CSV")
    assert head == ["Dice in the pool", "DC", "Chance to pass", "Exact", "Check", "Rulings"]
    found = {(int(pool), int(dc)): Fraction(exact.lstrip("'")) for pool, dc, _, exact, *_ in rows}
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
    assert ["Pass", str(2 / 3), "'2/3"] in [row[1:] for row in downloaded_rows(app, "CSV")]
    for _ in range(4):
        tap(app, "Raise Obstacle", "Pin this check")
    expect(alert(app)).to_contain_text("6 checks can be compared")
    tap(app, "Unpin A · 2d6")
    expect(app.page.get_by_test_id("contender")).to_have_count(5)


def image_words(app):
    """What the saved image says, from the drawing that it is made of."""
    app.page.evaluate(
        """() => {
          const { decode } = Image.prototype;
          Image.prototype.decode = function () {
            window.drawn = this.src;
            return decode.call(this);
          };
        }"""
    )
    assert_image_is_drawn(app)
    return " ".join(re.findall(r">([^<]+)</text>", unquote(app.page.evaluate("drawn"))))


def test_the_screen_the_spreadsheet_and_the_image_agree(new_app):
    app = new_app(viewport={"width": 390, "height": 844})
    lab(app, "compare", pin=["dice?text=2d6+3", "dice?text=1d12+3"])
    tap(app, "The numbers")
    expect(app.page.get_by_role("row", name="10 58.3% 50.0%", exact=True)).to_be_visible()
    head, *rows = downloaded_rows(app, "CSV")
    assert head[1] == "A · 2d6+3: chance of at least this total"
    assert ["10", str(7 / 12), "'7/12", "0.5", "'1/2"] in rows
    tap(app, "Exactly")
    expect(app.page.get_by_role("row", name="10 16.7% 8.3%", exact=True)).to_be_visible()
    assert "chance of exactly" in downloaded_rows(app, "CSV")[0][1]
    assert "A against B 50.0% 8.3% 41.7%" in image_words(app)
    long = "defiant.check?trained=13&talent=13&technical=12&extra_dice=11&advantages=2&dc="
    lab(app, "compare", pin=[f"{long}20", f"{long}25", "dice?text=1d4*10", "dice?text=2d6"])
    expect(app.page.get_by_test_id("contender")).to_have_count(4)
    shows(app, "C against D")
    assert re.search("DC 20.*DC 25", image_words(app))
    ticks = app.page.locator("svg.chart").first.locator(".tick:not(.end, .start)")
    places = {tick.text_content(): float(tick.get_attribute("x")) for tick in ticks.all()}
    assert places["40"] - places["20"] == pytest.approx(2 * (places["20"] - places["10"]), abs=0.1)


def test_pins_outlast_back_and_somebody_elses_comparison(app, new_app):
    pinned = app.page.get_by_test_id("contender")
    lab(app, "compare", of="dice?text=2d6")
    tap(app, "Pin this check")
    expect(app.page).to_have_url(re.compile("pin="))
    app.open("dice?text=1d12")
    tap(app, "Pin to compare")
    app.page.go_back()
    expect(pinned).to_contain_text(["2d6", "1d12"])
    expect(app.button("Compare")).to_have_count(0)
    expect(app.page).to_have_url(re.compile("pin=.*pin="))
    other = new_app()
    other.page.goto(app.page.url)
    expect(other.page.get_by_test_id("contender")).to_contain_text(["2d6", "1d12"])
    lab(app, "compare", of="dice?text=d8", pin=["dice?text=d4", "dice?text=d20"])
    tap(app, "Unpin A · d4", "Pin this check")
    expect(pinned).to_contain_text(["d20", "d8"])
    tap(app, "Show my pins")
    expect(pinned).to_contain_text(["2d6", "1d12"])
    lab(app, "compare", pin=["blades.action?dice=3"])
    tap(app, "Add to my pins")
    expect(pinned).to_have_count(3)
    follow(app, "Solve")
    offered = app.page.locator("optgroup[label=Pinned] option")
    expect(offered).to_have_text(["Match it in 2d6", "Match it in 1d12", re.compile(": .*3 dice")])


def test_an_axis_outlasts_an_edit_and_a_change_of_view(app):
    across = app.page.get_by_role("combobox", name="Across")
    lab(app, "sweep", of="dice?text=1d20+5 vs 12", x="n3:-2:2")
    expect(across).to_have_value("modifier")
    write(box(app, "Dice notation"), "2d20kh1+5 vs 12")
    shows(app, "Starting from 2d20kh1+5 vs 12")
    follow(app, "Solve")
    follow(app, "Sweep")
    found = {int(row[0]): float(row[1]) for row in downloaded_rows(app, "CSV")[1:]}
    assert found == pytest.approx({m: 1 - ((11 - m) / 20) ** 2 for m in range(-2, 3)})
    choose(app, "Across", "Dice kept")
    write(box(app, "Dice notation"), "1d20+5 adv")
    shows(app, "no “dice kept” to vary")
    expect(alert(app)).to_contain_text("“adv” is a label")
    lab(app, "sweep", of=f"dice?text=d2+{2**53}")
    tap(app, "The numbers")
    expect(app.page.get_by_role("rowheader")).to_have_text([str(2**53 + 1), str(2**53 + 2)])


@pytest.mark.parametrize("width", [390, 1180])
def test_twenty_columns_have_their_numbers_and_the_key_opens_nothing(new_app, width):
    app = new_app(viewport={"width": width, "height": 844})
    lab(app, "sweep", of=DEFIANT, x="pool:1:20", y="dc:1:5")
    expect(app.page.locator("svg.chart .cell")).to_have_count(100)
    key = app.page.locator("svg.chart > rect").nth(20).bounding_box()
    app.page.touchscreen.tap(key["x"], key["y"] + 6)
    expect(app.page.locator(".readout")).to_contain_text("Slide a finger")
    cell = app.page.locator("svg.chart .cell").nth(2 * 20 + 14).bounding_box()
    app.page.touchscreen.tap(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2)
    shows(app, "= 15 dice, against DC 3")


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
    assert downloaded_rows(app, "CSV")[1][:3] == ["Wanted", "0.65625", "'21/32"]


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
    assert ["own dice", "d6", "6", "36", "6"] in [
        row[1:3] + row[5:] for row in downloaded_rows(app, "CSV")
    ]
    assert_image_is_drawn(app)
    app.open("defiant.check")
    tap(app, "Undo")
    app.open("lab/fair")
    expect(tests.filter(has_text="app’s dice: d6")).to_be_visible()
    expect(tests.filter(has_text="own dice")).to_have_count(0)


def test_a_house_rule_from_a_link_is_swept_solved_and_compared(app):
    source = 'def swing(dice=2):\n    """Swing"""\n    return roll(dice, 6).total()\n'
    rule = f"rule?source={quote(source)}"
    lab(app, "sweep", of=rule, x="dice:1:3", y="the target:6:7")
    found = [row[3].lstrip("'") for row in downloaded_rows(app, "CSV")[1:]]
    assert found == ["1/6", "13/18", "103/108", "0", "7/12", "49/54"]
    follow(app, "Solve")
    choose(app, "Outcome", "Total 7 or more")
    choose(app, "By changing", "Dice")
    expect(app.page.get_by_test_id("solution")).to_contain_text(["58.3%", "90.7%"])
    lab(app, "compare", pin=["rule?source=def%20broken", rule, "dice?text=1d12"])
    expect(app.page.get_by_role("row", name="B against C 50.0% 8.3% 41.7%")).to_be_visible()
    expect(app.page.get_by_test_id("contender")).to_contain_text(["Line 1", "Swing", "1d12"])


def test_each_reference_prints_on_one_page(app):
    for game, tables in {
        "defiant": 2,
        "simple": 3,
        "nechronica": 4,
        "blades": 2,  # A resistance roll always passes.
        "shadowrun": 2,
    }.items():
        app.open(f"rules/{game}")
        expect(app.page).to_have_title(re.compile(game, re.IGNORECASE))
        expect(app.page.get_by_role("table", name="chance to pass")).to_have_count(tables)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", app.page.pdf(format=paper))) == 1, game
    expect(app.page.get_by_role("row").nth(1)).to_contain_text("33.3%55.6%70.4%")
