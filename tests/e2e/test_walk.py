"""A random evening must end the same, whatever comes between its taps."""

import random

import pytest
from playwright.sync_api import expect

from tests.e2e.steps import backup, campaign_in, follow, settle, tap

CHECKS = ["nechronica.action", "defiant.check", "simple.obstacle"]
TAPS = [
    *["Roll"] * 4,
    *["Treasure · 2/4", "Treasure · 3/4", "Waive the damage", "Reveal the DC", "Redo"] * 2,
    *["Jaw", "Brain", "The Eldest", "The Youngest", "Undo", "Abandon", "Hide"],
    *["Martial 3", "Dexterity 3", "The Scout", "The Duellist", "Raise DC", "Raise Favour"],
]
STEPS = 27
ADDRESS_LAG_MS = 550  # The address is rewritten twice a second at most.


def reload(app):
    app.reload()
    return app


def go_and_come_back(app):
    follow(app, "Log")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Log")
    app.page.go_back()
    return app


def restart(app):
    fresh = app.new_tab()
    app.page.close()
    return fresh.open()


def second_tab(app):
    other = app.new_tab()
    other.page.goto(app.page.url)
    other.wait_for_engine()
    return other


def on_screen(app, address=None):
    expect(app.chance).to_be_visible()
    settle(app)
    if address:
        expect(app.page).to_have_url(address)
    else:
        app.page.wait_for_timeout(ADDRESS_LAG_MS)
    return [app.page.url, app.chance.text_content(), app.status.text_content()]


def begin(app):
    for address in ("defiant.check?trained=1&talent=2&dc=3", "nechronica.action?modifier=-2"):
        tap(app.open(address), "Try a sample party")
    return app.open("simple.obstacle?ob=7")


def take(app, step, address=None):
    name, faces = step
    if name in CHECKS:
        app.open(name)
    else:
        app.load_dice(*faces)
        tap(app, name)
    return on_screen(app, address)


def outcome(app):
    """The campaign, less the ids and times that differ between two runs."""
    campaign = campaign_in(backup(app))
    keys = ("title", "summary", "throws", "verdict", "reason", "notes", "struck")
    log = [[entry[key] for key in keys] for entry in campaign["log"]]
    items = [item for each in campaign["characters"].values() for item in each["items"]]
    return log, [(i["name"], [mark["stands"] for mark in i["marks"]]) for i in items]


@pytest.mark.parametrize("seed", [1, 2])
def test_reloads_restarts_back_and_second_tabs_change_nothing(new_app, seed):
    chance = random.Random(seed)
    calm, walk = begin(new_app()), []
    for count in range(STEPS):
        offered = {
            n for n in set(TAPS) if calm.button(n).count() == 1 and calm.button(n).is_enabled()
        }
        name = chance.choice([each for each in TAPS if each in offered])
        name = name if count % 6 else CHECKS[count // 6 % len(CHECKS)]
        step = name, [chance.choice([1, 2, 4, 6, 6]) for _ in range(8)]
        walk.append((step, take(calm, step)))
    expected = outcome(calm)
    assert len(expected[0]) > 2

    app = begin(new_app())
    between = [reload, restart, second_tab] * 2 + [go_and_come_back] * 7
    between += [None] * (STEPS - len(between))
    chance.shuffle(between)
    for (step, shown), interruption in zip(walk, between, strict=True):
        assert take(app, step, shown[0]) == shown, step
        if interruption:
            app = interruption(app)
            assert on_screen(app, shown[0]) == shown, (step, interruption.__name__)
    assert outcome(app) == expected
