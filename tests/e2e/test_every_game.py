"""Every game in the page, by what it declares. A twin in Python says what the page should show."""

import re
from itertools import product
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from oddsbones.game.options import WAIVE, never
from oddsbones.games import GAMES
from tests.campaign.declared import party_at, values_of
from tests.e2e.steps import choose, is_pressed, settle, tap, write
from tests.games.evening import PATIENT

WORDS = range(30)
"""Every die of a roll is drawn from one such number, and shows it modulo its sides."""


def throw_in_twin(twin, kind, word, **action):
    command = twin.command(kind, check=twin.check, **action)
    command["dice"] = {key: [word % int(key.split(":")[1]) + 1] * 200 for key in command["dice"]}
    twin.run(command)


def roll_out(twin, word, app=None):
    """Taps Roll until the check in hand has its verdict, or else for a new one."""
    while True:
        throw_in_twin(twin, "roll", word, own=False)
        if app:
            app.load_dice(*[word + 1] * 400)
            app.roll()
            # An undone verdict may read like this one, and its later dice are yet to be drawn.
            app.settle()
        if not twin.view["tray"]["need"]:
            return


def starting(text):
    """Playwright writes a pattern between slashes."""
    return re.compile("^" + re.escape(text).replace("/", "\\/"))


def agrees(app, twin):
    verdict = twin.entry["verdict"]["label"]
    expect(app.status).to_contain_text(
        re.compile(f"{re.escape(verdict)}.*{re.escape(twin.entry['reason'])}", re.S)
    )


def seated(check):
    twin, *_ = party_at(check)
    return twin.here("rival", who=twin.view["party"][1]["id"]) if rival_label(check) else twin


def rival_label(check):
    return check.screen.rival or "Against" * any(draw.rival for draw in check.screen.draws)


def items_for(twin, draw):
    sheet = twin.view["rival" if draw.rival else "roller"]
    return [item for item in sheet["items"] if draw.takes(item["kind"], item["name"])]


def fill(app, twin, check):
    """Taps one of the sheet's items for each setting that draws on it."""
    if rival_label(check):
        choose(app, rival_label(check), twin.view["rival"]["name"])
    for draw in (draw for draw in check.screen.draws if not draw.item):
        item = items_for(twin, draw)[0]
        chips = app.page.get_by_role("group", name=check.declared[draw.setting].label, exact=True)
        chip = chips.get_by_role("button", name=starting(item["name"])).first
        if item not in [
            {**each, "usable": True} for each in twin.view["picks"].get(draw.setting, [])
        ]:
            chip.tap()
            twin.here("pick", setting=draw.setting, item=item["id"], picked=True)
        expect(chip).to_have_attribute("aria-pressed", "true")
    expect(app.page.get_by_role("region", name="Tray")).to_contain_text(
        twin.view["preview"]["summary"]
    )


def tap_key(app, die, last):
    """The keypad's first key or its last. Returns the first face that shows the same."""
    app.settle()
    if die["sides"] > 20 and not die.get("labels"):
        face = die["sides"] if last else 1
        write(app.page.get_by_role("textbox", name=re.compile("^Face of")), str(face))
        app.page.keyboard.press("Enter")
        return face
    keys = app.page.get_by_role("button", name=re.compile("^Face "))
    (keys.last if last else keys.first).tap()
    labels = die.get("labels") or range(die["sides"])
    return die["low"] + (labels.index([*dict.fromkeys(labels)][-1]) if last else 0)


def enter_faces(app, twin):
    while not twin.view["tray"] or twin.view["tray"]["need"]:
        die = twin.view["tray"]["need"] if twin.view["tray"] else twin.view["preview"]["dice"][0]
        twin.faces(tap_key(app, die, last=False))
    agrees(app, twin)


def enter_and_correct(app, twin):
    """Real dice all show their first face, and then the first die turns out to show its last."""
    tap(app, "My own dice")
    enter_faces(app, twin)
    app.page.get_by_role("button", name=re.compile("^Correct")).first.tap()
    twin.here("correct", place=0, face=tap_key(app, twin.entry["groups"][0], last=True))
    enter_faces(app, twin)
    tap(app, "Undo")
    agrees(app, twin.turn("undo"))
    tap(app, "Undo", "My own dice")
    expect(app.status).to_contain_text("Undone")


def links_to_try(check):
    """As a new screen has it, and then with each value of its difficulty or of a stake."""
    twin = seated(check)
    usual = {name: value for name, value in twin.view["settings"].items() if value is not None}
    usual = {name: value for name, value in usual.items() if check.owners[name] != "table"}
    picks = {d.setting: [items_for(twin, d)[0]["name"]] for d in check.screen.draws if not d.rival}
    varied = [check.screen.difficulty, *(name for name in usual if check.owners[name] == "roll")]
    changes = [{}, *({name: value} for name in varied for value in values_of(check.declared[name]))]
    return [(usual | change, picks) for change in changes]


def moment_with(check, offer):
    """A link and a word after which this offer is made."""
    for (settings, picks), word in product(links_to_try(check), WORDS):
        twin = seated(check).open(check.id, picks, **settings)
        if not twin.view["refused"]:
            roll_out(twin, word)
            if twin.offers.get(offer, {}).get("ways"):
                return settings, picks, word
    raise AssertionError(f"{check.id} never offers {offer}")


def take(app, twin, offer, word):
    way, dice = offer["ways"][0], offer.get("dice")
    if offer.get("quiet") and not offer.get("owed"):
        app.page.get_by_role("button", name="After the roll").tap()
    places = []
    if dice:
        opener = app.button("Choose dice")
        if offer.get("quiet"):
            opener.first.tap()
        advised = twin.service.advise({"entry": twin.entry, "offers": [offer["id"]]}, PATIENT)
        suggested = advised["offers"][offer["id"]]["suggested"]
        places = suggested or dice["places"][:1]
        expect(app.page.locator(".offers")).to_contain_text(f"{len(suggested)} of {dice['most']}")
        if not suggested:
            app.page.get_by_role("button", name=re.compile("^Choose (?!dice)")).first.tap()
    app.load_dice(*[word + 1] * 400)
    app.page.get_by_role("button", name=starting(way["label"])).last.tap()
    throw_in_twin(twin, "take", word, offer=offer["id"], way=way["id"], places=places)
    if twin.view["tray"]["need"]:
        roll_out(twin, word, app)
    agrees(app, twin)


def take_offer(app, check, offer):
    settings, picks, word = moment_with(check, offer)
    twin = seated(check).open(check.id, picks, **settings)
    named = [("pick", f"{setting}:{name}") for setting, (name,) in picks.items()]
    app.open(f"{check.id}?{urlencode([*settings.items(), *named]).replace('+', '%20')}")
    settle(app)
    roll_out(twin, word, app)
    agrees(app, twin)
    first = twin.entry
    take(app, twin, twin.offers[offer], word + 1)
    assert twin.entry != first
    tap(app, "Undo")
    agrees(app, twin.turn("undo"))
    tap(app, "Undo")
    expect(app.status).to_contain_text("Undone")


def offers_of(check):
    """Those that one roll brings up. Damage comes off a counter later, in `test_scenes`."""
    live = [name for name, each in check.offers.items() if getattr(each, "offered", 0) is not never]
    return {*live, *[WAIVE] * bool(check.harm)} - {"counter"}


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_game_is_played_from_its_sample_party(app, game):
    app.open(game.checks[0].id)
    tap(app, "Try a sample party")
    is_pressed(app, next(iter(game.sheet.samples)))
    tried = set()
    for check in game.checks:
        twin = seated(check)
        app.open(check.id)
        settle(app)
        fill(app, twin, check)
        enter_and_correct(app, twin)
        for offer in sorted(offers_of(check) - tried):
            take_offer(app, check, offer)
            tried.add(offer)
