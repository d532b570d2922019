"""Plays a campaign as the page does, with a dictionary for its storage."""

import json
from itertools import count

from oddsbones import InputError
from oddsbones.campaign.house_games import game_in
from oddsbones.campaign.service import CampaignService

# The fixtures remember lower ids, and a command with one of those would pass for a repeat.
IDS = count(100_000)


def stored(value):
    return json.loads(json.dumps(value))


class Table:
    def __init__(self, rows=(), log=(), device="tablet"):
        self.rows = {(row["collection"], row["id"]): stored(row) for row in rows}
        self.entries = {entry["place"]: stored(entry) for entry in log}
        self.device, self.commands, self.check, self.said = device, 0, "defiant.check", []
        self.restart()

    def restart(self):
        self.service = CampaignService()
        places = max(self.entries, default=0)
        rows = stored(list(self.rows.values()))
        loaded = self.service.load({"campaign": "first", "rows": rows, "places": places})
        self.faults = loaded["faults"]
        self.store(loaded["rows"], [])
        return self

    def store(self, rows, log):
        for row in stored(rows):
            self.rows[row["collection"], row["id"]] = row
            if row["record"] is None:
                del self.rows[row["collection"], row["id"]]
        for write in stored(log):
            self.entries[write["place"]] = write["entry"]
            if write["entry"] is None:
                del self.entries[write["place"]]

    @property
    def state(self):
        return self.service.state

    @property
    def log(self):
        return [self.entries[place] for place in sorted(self.entries)]

    def command(self, kind, /, dice=(), revision=None, **action):
        self.commands += 1
        return {
            "id": f"{next(IDS):06}",
            "time": self.commands,
            "device": self.device,
            "revision": self.state["head"]["revision"] if revision is None else revision,
            "dice": {f"1:{sides}": list(dice) for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)},
            "action": stored({"type": kind, **action}),
        }

    def run(self, command):
        effects = self.service.run({"command": command, "seat": {"check": self.check}})
        assert "short" not in effects, effects
        self.store(effects["rows"], effects["log"])
        self.said = [said["text"] for said in effects["said"]]
        self.last = effects
        self.check = effects["went"] or self.check
        return effects

    def do(self, kind, /, **details):
        self.run(self.command(kind, **details))
        return self

    def here(self, kind, **details):
        return self.do(kind, check=self.check, **details)

    def look(self, **seat):
        return stored(self.service.view({"seat": {"check": self.check, **seat}}))

    @property
    def view(self):
        return self.look()["check"]

    @property
    def entry(self):
        return self.view["tray"]["entry"]

    @property
    def offers(self):
        return {offer["id"]: offer for offer in self.view["tray"]["offers"]}

    def set(self, check, **settings):
        self.check = check
        return self.here("set", settings=settings)

    def open(self, check, picks=None, **settings):
        self.check = check
        return self.here("open", settings=settings, picks=picks or {})

    def roll(self, *dice):
        return self.here("roll", own=False, dice=dice)

    def faces(self, *faces):
        return self.here("faces", faces=faces)

    def take(self, offer, label="", dice=()):
        way = next(way for way in self.offers[offer]["ways"] if way["label"].startswith(label))
        return self.here("take", offer=offer, way=way["id"], places=[], dice=dice)

    @property
    def debts(self):
        return self.look()["debts"]

    def settle(self, label="", debt=None):
        debt = debt or self.debts[0]
        (offer,) = debt["offers"]
        way = next(way for way in offer["ways"] if way["label"].startswith(label))
        return self.do("settle", debt=debt["id"], offer=offer["id"], way=way["id"])

    def seen(self, sender="page"):
        """What a command says of the screen that it was given on."""
        return {"seen": {"sender": sender, "check": self.check, "stamp": self.view["stamp"]}}

    def turn(self, kind):
        return self.do(kind, step=self.view[kind]["id"])

    def item(self, name):
        return next(item for item in self.view["roller"]["items"] if item["name"] == name)

    def values(self, *names):
        return [self.item(name)["value"] for name in names]

    def edit(self, name, value, **how):
        who = self.view["roller"]["id"]
        return self.do("set item", character=who, item=self.item(name)["id"], value=value, **how)

    def pick(self, setting, *names):
        for name in names:
            self.here("pick", setting=setting, item=self.item(name)["id"], picked=True)
        return self

    @property
    def game(self):
        return game_in(self.state, self.check)

    def choose(self, name):
        who = next((each["id"] for each in self.view["party"] if each["name"] == name), None)
        return self.do("choose", game=self.game, who=who)

    def sheets(self, game):
        return self.look(sheets=game)["sheets"]


class Phone(Table):
    """A player's device at a table. It has only the views that it is sent."""

    def __init__(self, master, name, plays=None, *, watching=False):
        self.master, self.name, self.check, self.commands = master, name, master.check, 0
        self.device = master.device
        master.do("admit", seat=name, name=name, watching=watching)
        if plays:
            self.do(
                "cast",
                seat="",
                who=next(r["id"] for r in self.look()["roles"] if r["name"] == plays),
            )

    @property
    def service(self):
        return self.master.service

    def look(self, **seat):
        looks = {self.name: {"check": self.check, **seat}}
        return stored(self.service.seat_views({"looks": looks})["views"][self.name])

    def command(self, kind, /, *dice, **details):
        command, answer = (
            super().command(kind, *dice, **details),
            self.state["seats"][self.name]["answer"],
        )
        after = answer["ticket"] if answer else ""
        return command | {"ticket": {"seat": self.name, "id": f"t{command['id']}", "after": after}}

    def run(self, command):
        effects = self.master.run(command)
        assert (effects["said"], effects["went"]) == ([], None), "those are the player's"
        answer = self.look()["own"]["answer"]
        self.said = texts(answer["said"])
        if refused := answer["refused"]:
            raise InputError(refused["message"], field=refused["field"])
        return effects

    @property
    def log(self):
        return self.service.shared_log({"entries": self.master.log})["entries"]


def doll(rerolls=0):
    """The Eldest, with Treasure at 2 and The Youngest at 3.

    Three dice at −2: a face passes from 8, and is critical up to 3.
    """
    table = Table().do("add samples", game="nechronica")
    table.set("nechronica.action", modifier=-2, rerolls=rerolls)
    return table.pick("bonus_dice", "Jaw", "Music box")


def duellist(**settings):
    """With Martial 3 and Dexterity 3 picked."""
    table = Table().do("add samples", game="defiant").set("defiant.check", **settings)
    return table.pick("trained", "Martial").pick("talent", "Dexterity")


def texts(records, key="text"):
    return [record[key] for record in records]
