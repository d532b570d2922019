"""The first screen, and the menu that it leads to."""

from playwright.sync_api import expect

from oddsbones.catalogue import catalogue
from tests.e2e.steps import box, follow, settle, tap, throw, write
from tests.e2e.test_access import SMALL_TARGETS, TOO_WIDE, VIOLATIONS
from tools.environment import MODULES

GAMES = catalogue()
HOME = ["Defiant", "Simple Checks", "Nechronica"]
SIZES = [(320, 568), (360, 640), (390, 844), (568, 320), (844, 390), (704, 900), (1024, 690)]
MENU_FAULTS = """() => {
  const items = [...document.querySelectorAll("nav.rail > :is(a, button)")];
  const boxes = items.map((item) => item.getBoundingClientRect());
  const lines = Math.min(...["top", "left"].map((side) => new Set(boxes.map((b) => b[side])).size));
  return items.flatMap((item, at) => {
    const [box, name] = [boxes[at], item.lastElementChild];
    const words = document.createRange();
    words.selectNodeContents(name);
    const faults = {
      "off the screen": box.left < 0 || box.top < 0
        || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5,
      "too small": Math.min(box.width, box.height) < 43.9,
      "wider than its place": words.getBoundingClientRect().width > box.width,
      "cut short": name.scrollHeight > name.clientHeight + 2,
      "broken in a word": new Set([...words.getClientRects()].map(({ top }) => top)).size
        > name.textContent.split(" ").length,
      "in a second line": lines > 1,
    };
    return Object.keys(faults).filter((key) => faults[key])
      .map((key) => `${name.textContent}: ${key}`);
  });
}"""


def question(app):
    return app.page.get_by_role("heading", name="What do you play?")


def pick(app, name):
    app.page.get_by_role("button", name=name).tap()


def games_in_menu(app):
    return app.page.locator("nav.rail .game")


def test_the_first_screen_needs_no_engine_and_one_tap_opens_a_game_ready_to_roll(app):
    app.page.route("**/pyodide.asm.wasm", lambda _: None)
    app.open(wait=False)
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Oddsbones")
    titles = [game["title"] for game in GAMES]
    assert titles[:3] == HOME
    expect(app.page.locator(".game-tile b")).to_have_text(
        [*titles, "Plain dice", "A rule of your own"]
    )
    pick(app, "Blades in the Dark")
    expect(games_in_menu(app)).to_have_text(["Blades"])
    app.load_dice(6, 2)
    app.roll()
    expect(app.page.get_by_role("img", name="6", exact=True)).to_be_visible()
    app.page.unroute_all()
    app.reload()
    expect(app.status).to_contain_text("Success")

    later = app.new_tab().open()
    expect(later.page.get_by_role("heading", level=1)).to_have_text("Blades in the Dark")
    expect(games_in_menu(later)).to_have_text(["Blades"])


def test_back_allows_a_change_of_mind_but_never_drops_a_game_that_was_rolled(app):
    app.open().reload()
    pick(app, "Defiant")
    expect(games_in_menu(app)).to_have_text(["Defiant"])
    for name, menu in [("Plain dice", []), ("Nechronica", ["Nechronica"])]:
        app.page.go_back()
        pick(app, name)
        settle(app)
        expect(games_in_menu(app)).to_have_text(menu)
    throw(app, 9, says="Success")
    app.page.go_back()
    pick(app, "Fate")
    settle(app)
    expect(games_in_menu(app)).to_have_text(["Nechronica", "Fate"])


def test_a_link_skips_the_first_screen_and_a_campaign_keeps_its_menu(app):
    app.open("blades.action?dice=1")
    throw(app, 6, says="Success")
    app.page.evaluate("localStorage.clear()")
    later = app.new_tab().open()
    expect(games_in_menu(later)).to_have_text([*HOME, "Blades"])
    expect(question(later)).to_have_count(0)


def test_the_first_screen_suits_every_device_and_leads_to_a_rule_of_ones_own(app):
    app.page.add_init_script(path=MODULES / "axe-core/axe.min.js")
    app.open()
    for theme in ("light", "dark"):
        app.page.emulate_media(color_scheme=theme)
        settle(app)
        assert app.page.evaluate(VIOLATIONS) == []
    for width, height in SIZES:
        app.page.set_viewport_size({"width": width, "height": height})
        expect(question(app)).to_be_in_viewport(ratio=1)
        expect(app.page.get_by_role("button", name="Defiant")).to_be_in_viewport(ratio=1)
        assert not app.page.evaluate(TOO_WIDE)
        assert not app.page.evaluate(SMALL_TARGETS)
    pick(app, "A rule of your own")
    pick(app, "Total against bands")
    follow(app, "Roll it")
    throw(app, 3, 3, says="Partial")
    expect(games_in_menu(app)).to_have_count(1)


def test_the_menu_fits_with_every_game_and_each_screen_is_within_two_taps(app):
    app.open("games")
    tap(app, *(f"Play {game['title']} in this campaign" for game in GAMES[3:]))
    menu = app.page.get_by_role("navigation", name="Oddsbones")
    longest = sorted(GAMES, key=lambda game: max(map(len, game["shortTitle"].split())))[-3:]
    for width, height in SIZES:
        app.page.set_viewport_size({"width": width, "height": height})
        for game in longest:
            app.page.evaluate("(id) => location.assign(`#/${id}`)", game["checks"][0]["id"])
            expect(menu.locator("[aria-current]")).to_have_text(game["shortTitle"])
            assert app.page.evaluate(MENU_FAULTS) == [], (width, height)
        for name in ("Dice", "Party", "Log", "Lab", "Settings"):
            if not menu.get_by_role("link", name=name, exact=True).count():
                tap(app, "Menu")
            follow(app, name)
            expect(app.page.get_by_role("heading", level=1)).to_contain_text(name, ignore_case=True)


def test_a_game_is_found_by_the_names_that_people_use(app):
    app.open("games")
    for typed, title in {
        "Call of Cthulhu 7e": "Call of Cthulhu",
        "cthulhu 7th ed.": "Call of Cthulhu",
        "GURPS 4e": "GURPS",
        "Shadowrun 5": "Shadowrun",
        "Dungeons and Dragons 5th Edition": "Dungeons & Dragons",
        "5e": "Dungeons & Dragons",
        "V5": "Vampire: The Masquerade",
        "Pathfinder (2nd edition)": "Pathfinder",
    }.items():
        write(box(app, "Search the games"), typed)
        expect(app.page.locator("main .game-tile a b")).to_have_text([title])


def test_a_house_rule_is_deleted_from_its_tile(app):
    app.open("rule?source=def strike():%0A  return roll(1, 6).total()")
    expect(games_in_menu(app)).to_contain_text(["Strike"])
    follow(app, "More")
    tap(app, "Delete Strike")
    expect(app.page.get_by_role("link", name="Strike")).to_have_count(0)
    tap(app, "Undo")
    expect(app.button("Delete Strike")).to_be_visible()
