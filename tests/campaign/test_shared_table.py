"""Who may do what at a shared table, and what each seat sees."""

import json
import re

import pytest

from oddsbones import InputError
from oddsbones.campaign import debts, rolls
from tests.campaign.table import Phone, Table, doll, duellist, texts

FUMBLE, MISS = [1, 4], [4, 5]


def ask(master, *phones):
    master.here("ask", seats=[phone.name for phone in phones])


def seat_of(master, name):
    return next(seat for seat in master.look()["seats"] if seat["name"] == name)


def two_players(**settings):
    master = duellist(**settings)
    return master, Phone(master, "Ann", "The Duellist"), Phone(master, "Bo", "The Locksmith")


def test_several_answer_one_request_at_once_each_from_their_own_sheet():
    master, ann, bo = two_players(dc=2)
    ask(master, ann, bo)
    assert [each.view["settings"]["talent"] for each in (ann, bo)] == [3, 4]
    ann.faces(6)
    bo.roll(*[1] * 20)
    assert (bo.look()["own"]["asked"], ann.look()["own"]["asked"]["check"]) == (None, ann.check)
    ann.faces(*[6] * (ann.view["tray"]["need"]["count"] - 1))
    verdicts = [(e["player"]["name"], e["source"], e["verdict"]["passed"]) for e in master.log]
    assert verdicts == [("Ann", "physical", True), ("Bo", "rolled", False)]
    assert (master.view["tray"], master.view["undo"], master.look()["undo"]) == (None, None, None)
    assert master.look()["latest"] == bo.look()["latest"] == ann.look()["latest"]
    before = master.state
    assert (master.restart().state, master.faults) == (before, [])


def test_a_command_takes_effect_once_however_late_it_comes_again():
    master, ann, _ = two_players(dc=2)
    first = ann.command("roll", check=ann.check, own=False, dice=[6] * 20)
    ann.run(first)
    for count in range(120):
        ann.here("describe", label=str(count))
    revision = master.state["head"]["revision"]
    assert master.restart().run(first | {"id": "again", "revision": revision})["rows"] == []
    assert len(master.log) == 1


def test_a_refused_command_stays_refused_when_it_could_have_worked():
    master = duellist()
    ann = Phone(master, "Ann")
    who = master.view["roller"]["id"]
    early = ann.command("rename character", character=who, name="Mine")
    with pytest.raises(InputError, match="only your own"):
        ann.run(early)
    master.do("cast", seat="Ann", who=who).run(early | {"id": "again"})
    assert master.view["roller"]["name"] == "The Duellist"


@pytest.mark.parametrize(
    ("kind", "action", "cause"),
    [
        ("set", {"settings": {"dc": 0}}, "has hidden the DC"),
        ("open", {"settings": {"dc": 0}, "picks": {}}, "has hidden the DC"),
        ("reveal", {"value": 0}, "for the game master"),
        ("save", {"name": "Peek", "replace": False}, "for the game master"),
        ("ask", {"seats": ["Bo"]}, "for the game master"),
        ("allow", {}, "for the game master"),
        ("unseat", {"seat": "Bo"}, "for the game master"),
        ("cast", {"seat": "Bo", "who": None}, "You have a character"),
        ("roll", {"own": "perhaps"}, "own should be true or false"),
        ("fly", {}, "a known kind"),
    ],
)
def test_what_a_player_may_not_do_changes_nothing(kind, action, cause):
    master, ann, _ = two_players(dc=3)
    ask(master.here("hide", later=False), ann)
    before = ann.view, master.view, master.look()["seats"]
    with pytest.raises(InputError, match=cause):
        ann.here(kind, **action)
    assert (ann.view, master.view, master.look()["seats"]) == before


def test_a_hidden_dc_leaves_no_trace_until_it_is_revealed():
    def seen_against(dc):
        master, ann, _ = two_players(dc=dc)
        master.do("pins", pins=[f"defiant.check?dc={dc}"])
        ask(master.here("hide", later=False), ann)
        ann.roll(*[5] * 20)
        seen = json.dumps([ann.look(sheets="defiant", everyone=True), ann.log])
        master.here("reveal", value=None)
        assert (ann.view["secret"], ann.entry["settings"]["dc"]) == (None, dc)
        return ann.entry["verdict"]["passed"], re.sub(
            r"\d{6}", "id", re.sub(r'"stamp": \d+', "", seen)
        )

    (easy, first), (hard, second) = seen_against(1), seen_against(30)
    assert (easy, hard, first) == (True, False, second)


def test_a_secret_roll_is_shared_only_when_shown():
    master, ann, _ = two_players(dc=2)
    master.do("screen", up=True).roll(*[6] * 20)
    ann.faces(1).here("erase")
    assert (ann.log, ann.look().get("latest"), ann.view["tray"]) == ([], None, None)
    assert (ann.view["undo"], ann.look()["undo"]) == (None, None)
    master.do("disclose", entry=master.entry)
    assert ann.log == master.log == [ann.look()["latest"]["entry"]]


def test_the_game_master_allows_a_die_and_waives_and_the_player_pays():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest")
    ask(master, ann)
    ann.pick("bonus_dice", "Jaw", "Scope")
    assert ann.view["settings"]["bonus_dice"] == 0
    jaw, scope = seat_of(master, "Ann")["pleas"]
    master.do("grant", seat="Ann", plea=jaw["plea"], granted=True)
    master.do("grant", seat="Ann", plea=scope["plea"], granted=False)
    assert texts(ann.view["picks"]["bonus_dice"], "name") == ["Jaw"]
    with pytest.raises(InputError, match="need the game master’s leave"):
        ann.open(ann.check, picks={"bonus_dice": ["Jaw", "Scope"]})
    ann.roll(*MISS).take("retry", "Treasure", FUMBLE)
    assert (ann.values("Jaw", "Treasure"), "waive" in ann.offers) == ([1, 3], False)
    waive = {"type": "take", "check": ann.check, "offer": "waive", "way": "", "places": []}
    with pytest.raises(InputError, match="for the game master"):
        ann.here("take", offer="waive", way="", places=[])
    assert texts(seat_of(master, "Ann")["roll"]["offers"], "id") == ["waive"]
    master.do("step in", seat="Ann", action=waive)
    assert ann.values("Jaw", "Treasure") == master.values("Jaw", "Treasure") == [0, 3]
    master.do("strike", entry=master.log[0])
    assert (ann.values("Treasure"), ann.entry["struck"]) == ([2], "undone")


def step_in(device, seat, check, offer, label):
    way = next(way["id"] for way in offer["ways"] if way["label"].startswith(label))
    taking = {"type": "take", "check": check, "offer": offer["id"], "way": way, "places": []}
    return device.do("step in", seat=seat, action=taking, dice=[6] * 4)


def test_a_player_who_has_asked_for_a_die_waits_or_goes_without():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest").pick("bonus_dice", "Jaw")
    for early in (ann.roll, ann.faces):
        with pytest.raises(InputError, match="You have asked for a die"):
            early(6)
    ann.here("pick", setting="bonus_dice", item=ann.item("Jaw")["id"], picked=False)
    assert (seat_of(master, "Ann")["pleas"], ann.look()["own"]["reply"]) == ([], None)
    assert ann.roll(6).entry["throws"] == [[6]]


def test_a_modifier_after_the_roll_needs_the_game_masters_leave():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest").roll(4)
    for step, granted, passed in (("+3", False, False), ("+2", True, True)):
        ann.take("late modifier 1", "Support +1").take("late modifier 1", f"Support {step}")
        (asked,) = seat_of(master, "Ann")["pleas"]
        assert asked["text"] == f"Support {step} after the roll"
        assert not ann.entry["verdict"]["passed"]
        master.do("grant", seat="Ann", plea=asked["plea"], granted=granted)
        assert ann.entry["verdict"]["passed"] is passed
    assert ann.look()["own"]["reply"]["text"] == "Allowed: Support +2 after the roll."
    ann.take("late modifier 1", "Support +1").roll(6)
    assert seat_of(master, "Ann")["pleas"] == [], "it was about the roll before"


@pytest.mark.parametrize("attacker", ["Ann", ""])
def test_the_targets_player_picks_the_parts_that_she_loses(attacker):
    master = doll()
    ann, bo = Phone(master, "Ann", "The Eldest"), Phone(master, "Bo", "The Youngest")
    roller, attack = ann if attacker else master, "nechronica.attack"
    roller.set(attack, damage=2).here("rival", who=bo.view["roller"]["id"]).roll(9)
    assert ("parts lost" in roller.offers, ann.debts[0]["offers"]) == (not attacker, [])
    if attacker:
        assert ann.offers["waiting"]["text"] == "Still to pick: 2 Parts. Waiting for Bo."
    (debt,) = bo.debts
    (offer,) = debt["offers"]
    first = offer["ways"][0]["label"]
    assert offer["text"] == "The Youngest loses 2 Parts at the Arms. Her player picks:"
    for device, label in ((ann, first), (bo, "Waive")):
        with pytest.raises(InputError, match="yours to choose"):
            device.settle(label, master.debts[0])
    bo.settle(first)
    assert (bo.values(first), ann.values(first)) == ([1], [0])
    master.settle("Waive")
    assert bo.debts == []


@pytest.mark.parametrize("paid_by", ["take", "settle"])
def test_a_waiver_is_known_by_its_id_wherever_it_stands_among_the_ways(monkeypatch, paid_by):
    def flipped(offer):
        return {**offer, "ways": offer["ways"][::-1]}

    offers_on, owed_for = rolls.offers_on, debts.owed_for
    monkeypatch.setattr(rolls, "offers_on", lambda *given: [*map(flipped, offers_on(*given))])
    monkeypatch.setattr(
        debts,
        "owed_for",
        lambda *given: [each._replace(offer=flipped(each.offer)) for each in owed_for(*given)],
    )
    master = doll()
    ann = Phone(master, "Ann", "The Eldest").set("nechronica.madness").roll(3)
    (debt,) = master.debts
    waiver, *payments = texts(debt["offers"][0]["ways"], "id")
    assert waiver == "waive"
    assert texts(ann.debts[0]["offers"][0]["ways"], "id") == payments
    assert sorted(texts(ann.offers["madness"]["ways"], "id")) == sorted(payments)

    def choose(way):
        if paid_by == "take":
            ann.here("take", offer="madness", way=way, places=[])
        else:
            ann.do("settle", debt=debt["id"], offer="madness", way=way)

    with pytest.raises(InputError, match=r"for the game master|yours to choose"):
        choose(waiver)
    choose(payments[-1])
    assert master.debts == []


def test_a_debt_stays_in_sight_and_only_the_game_master_waives_it():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest").set("nechronica.madness").roll(3)
    assert "waive" not in texts(ann.offers["madness"]["ways"], "id")
    with pytest.raises(InputError, match="for the game master"):
        ann.here("take", offer="madness", way="waive", places=[])
    assert texts(ann.set("nechronica.action").debts, "check") == ["nechronica.madness"]
    (debt,) = seat_of(master, "Ann")["roll"]["offers"]
    step_in(master, "Ann", "nechronica.madness", debt, "Waive")
    assert ann.debts == []


def test_a_new_request_ends_the_last_rolls_offers():
    master = doll()
    ann = Phone(master, "Ann", "The Eldest").roll(3)
    assert "retry" in ann.offers
    ask(master, ann)
    assert ann.offers == {}


def test_a_player_has_one_character_in_each_game():
    master, ann, _ = two_players()
    master.do("add samples", game="nechronica")
    eldest, youngest = ann.look()["roles"][:2]
    ann.do("cast", seat="", who=eldest["id"])
    with pytest.raises(InputError, match="You have a character"):
        ann.do("cast", seat="", who=youngest["id"])
    with pytest.raises(InputError, match="You have a character"):
        ann.do("add character", game="defiant", name="Another")
    rollers = [ann.look(check=c)["check"]["roller"] for c in ("defiant.check", "nechronica.action")]
    assert (texts(rollers, "name"), ann.look()["roles"]) == (["The Duellist", "The Eldest"], [])


def test_a_retry_needs_the_game_master():
    master, ann, _ = two_players(dc=2)
    ask(master.here("describe", obstacle="Door"), ann)
    ann.roll(*[1] * 20)
    with pytest.raises(InputError, match="tried before"):
        ann.roll(*[6] * 20)
    assert "Door" in seat_of(master, "Ann")["barred"]
    master.do("step in", seat="Ann", action={"type": "allow", "check": ann.check})
    assert ann.roll(*[6] * 20).entry["verdict"]["passed"]


def test_house_rules_and_rulings_are_the_game_masters():
    master = doll().do("ruling", game="nechronica", name="reroll", value="die")
    ann = Phone(master, "Ann")
    assert ann.view["settings"]["reroll"] == "die"
    with pytest.raises(InputError, match="other rulings"):
        ann.open(ann.check, reroll="check")
    master.do("add rule", text="def a(n=2):\n    return roll(n, 6).count(6) > 0", copy=False)
    assert ann.set(master.check, n=3).roll(1, 1, 6).entry["verdict"]["passed"]
    master.here("write rule", text="def a(m=1):\n    return roll(m, 6).count(6) > 0")
    assert ann.view["settings"] == {"m": 1}
    master.here("remove rule")
    with pytest.raises(InputError, match="has been deleted"):
        ann.roll(6)


def test_seats_characters_and_screens():
    master, ann, _ = two_players()
    twin, screen = Phone(master, "ann"), Phone(master, "Wall", watching=True)
    assert (twin.look()["own"]["name"], texts(twin.look()["roles"], "name")) == (
        "ann 2",
        ["The Scout"],
    )
    with pytest.raises(InputError, match="Ann plays The Duellist already"):
        twin.do("cast", seat="Ann", who=ann.view["roller"]["id"])
    assert twin.do("add character", game="defiant", name="New").view["roller"]["name"] == "New"
    with pytest.raises(InputError, match="only shows"):
        screen.roll(*[6] * 20)
    late = ann.command("roll", check=ann.check, own=False, dice=[6] * 20)
    assert master.do("unseat", seat="Ann").run(late)["rows"] == []
    looks = {"Ann": {"check": "dice"}, "Bo": {"check": "no such", "sheets": 7}}
    assert list(master.service.seat_views({"looks": looks})["views"]) == ["Bo"]
    assert "seats" not in master.do("clear table").look()


def test_a_table_has_a_limit():
    master = Table()
    for count in range(16):
        Phone(master, f"Seat {count}")
    with pytest.raises(InputError, match="16 seats at most"):
        Phone(master, "One more")
