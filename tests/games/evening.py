"""A table whose dice are scripted for any kind of die."""

from oddsbones.pace import Pace
from tests.campaign.table import Table

PATIENT = Pace(lambda done: None)


class Evening(Table):
    def command(self, kind, /, dice=(), **action):
        command = super().command(kind, **action)
        command["dice"] = {f"1:{sides}": list(dice) for sides in (3, 4, 6, 8, 10, 12, 20, 100)}
        return command

    def against(self, name):
        return self.here(
            "rival", who=next(c["id"] for c in self.view["party"] if c["name"] == name)
        )

    def pick_rivals(self, setting, *names):
        for item in self.view["rival"]["items"]:
            if item["name"] in names:
                self.here("pick", setting=setting, item=item["id"], picked=True)
        return self

    def way(self, label):
        """The one offer that has a button with this label, and that button."""
        ((offer, way),) = [
            (offer, way)
            for offer in self.offers.values()
            for way in offer["ways"]
            if way["label"] == label
        ]
        return offer, way

    def tap(self, label, *dice, places=()):
        offer, way = self.way(label)
        return self.here("take", offer=offer["id"], way=way["id"], places=places, dice=dice)

    def chance(self, label):
        offer, way = self.way(label)
        return (way.get("chance") or offer["chance"])["exact"], offer["goal"]

    def advice(self, offer):
        request = {"entry": self.entry, "offers": [offer]}
        return self.service.advise(request, PATIENT)["offers"][offer]

    @property
    def result(self):
        return self.entry["verdict"]["name"], self.entry["verdict"]["degree"]

    @property
    def marks(self):
        return [mark for group in self.entry["groups"] for mark in group["marks"]]

    @property
    def in_view(self):
        loud = (offer for offer in self.offers.values() if not offer.get("quiet"))
        return [way["label"] for offer in loud for way in offer["ways"]]


def alone(check, **settings):
    return Evening().set(check, **settings)


def party(check, **settings):
    return Evening().do("add samples", game=check.partition(".")[0]).set(check, **settings)
