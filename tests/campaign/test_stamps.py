"""A tap is thrown against what its sender saw, or not at all."""

import pytest

from oddsbones.campaign.stamps import CHANGED
from tests.campaign.declared import WITH_SHEETS, party_at
from tests.campaign.table import Phone, Table, duellist


def cut_off():
    master = Table().set("defiant.check", trained=1, talent=2, dc=2)
    ann = Phone(master, "Ann")
    master.here("ask", seats=["Ann"])
    return master, ann


def arrive(device, seen, *taps):
    """Taps that were all given over one view, and come late."""
    for kind, details in taps:
        device.run(device.command(kind, [4] * 60, check=device.check, **details) | seen)


ROLL, FACE = ("roll", {"own": False}), ("faces", {"faces": [4]})


@pytest.mark.parametrize(
    "taps", [[ROLL], [FACE] * 3, [("set", {"settings": {"advantages": 1}}), ROLL]]
)
def test_a_new_request_is_never_rolled_by_a_tap_that_was_for_the_last(taps):
    master, ann = cut_off()
    seen = ann.seen()
    master.set("defiant.check", talent=0, dc=6).here("ask", seats=["Ann"])
    arrive(ann, seen, *taps)
    assert (master.log, ann.view["tray"], ann.said) == ([], None, [CHANGED])
    arrive(ann, ann.seen(), ROLL)
    assert ann.entry["settings"]["dc"] == 6


def test_a_senders_own_taps_count_as_seen():
    master, ann = cut_off()
    seen = ann.seen()
    master.set("defiant.check", dc=9).roll(1, 1, 1)
    arrive(ann, seen, ("set", {"settings": {"dc": 3}}), ("set", {"settings": {"talent": 3}}))
    master.restart()
    arrive(ann, seen, *[FACE] * 4)
    assert (ann.entry["throws"], ann.entry["settings"]["dc"]) == ([[4] * 4], 3)


def test_faces_go_on_with_their_own_roll_and_start_no_other():
    master, ann = cut_off()
    seen = ann.seen()
    arrive(ann, seen, FACE)
    master.set("defiant.check", dc=6).here("ask", seats=["Ann"])
    arrive(ann, seen, FACE)
    assert ann.view["tray"]["typed"] == [4, 4]
    master.do("step in", seat="Ann", action={"type": "abandon", "check": ann.check})
    arrive(ann, seen, FACE)
    assert (ann.view["tray"], ann.said) == (None, [CHANGED])


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.edit("Martial", 1),
        lambda table: table.choose("The Scout"),
        lambda table: table.here("hide", later=False),
        lambda table: table.do("ruling", game="defiant", name="least_cap", value=0),
        lambda table: table.run(
            table.command("set", check=table.check, settings={"dc": 5}) | table.seen("other tab")
        ),
    ],
)
@pytest.mark.parametrize("kind", ["roll", "roll party", "roll saved"])
def test_any_change_by_someone_else_stops_any_throw(change, kind):
    table = duellist(dc=2).here("save", name="Lunge", replace=False, move=True)
    seen, move = table.seen(), table.view["saved"][0]["id"]
    change(table)
    arrive(table, seen, (kind, {"own": False, "saved": move}))
    assert (table.log, table.said) == ([], [CHANGED])


@pytest.mark.parametrize("check", WITH_SHEETS, ids=lambda check: check.id)
def test_no_game_rolls_in_the_name_of_a_character_who_was_not_on_screen(check):
    table, _, second = party_at(check)
    seen = table.seen()
    arrive(table.choose(second), seen, ROLL)
    assert (table.view["tray"], table.said) == (None, [CHANGED])
