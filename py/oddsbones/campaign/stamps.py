"""A command that throws dice is refused if its set-up is not the one that its sender saw.

A stamp is a hash of a set-up. Each view has one, and each command carries the last that its sender
received. A screen shows its own taps before they are answered, so the stamps that those taps
produce are stored as that sender's trail, and count as seen. A change by anyone else ends the
trail.
"""

import json
from zlib import crc32

from oddsbones.campaign.owners import setup_of
from oddsbones.campaign.situations import situation_of
from oddsbones.campaign.state import info_in, is_readable, open_tray, roller_of
from oddsbones.campaign.transaction import Transaction
from oddsbones.protocol.commands import Action
from oddsbones.protocol.records import Campaign

MOST_TRAILS = 32
MOST_STAMPS = 400
"""More than the taps that enter the largest pool, face by face."""
CHANGED = "The set-up changed before your tap arrived, so nothing was rolled. Look, and try again."


def stamp_of(state: Campaign, check: str) -> int:
    """A hash of the open roll, or else of the set-up. It does not depend on a secret's value."""
    shown: list[object]
    if tray := open_tray(state, check):
        shown = [tray["entry"]["id"], tray["entry"]["throws"], tray["typed"], tray["need"]]
    else:
        setup, roller = setup_of(state, check), roller_of(state, info_in(state, check).game)
        now = situation_of(state, setup)
        picks = {name: [item["id"] for item in items] for name, items in now["picks"].items()}
        shown = [now["settings"], picks, roller and roller["id"], setup["rival"], now.get("rule")]
    return crc32(json.dumps([check, shown], sort_keys=True).encode())


class StampTrail:
    """The stamps from the one that the sender saw to the current one, before the command acts.

    `trail` is empty if someone else has changed the set-up since.
    """

    def __init__(self, tx: Transaction) -> None:
        self.tx, self.check, self.key = tx, "", ""
        self.trail: list[int] = []
        seen = tx.command.get("seen")
        if seen is None or not is_readable(tx.state, seen["check"]):
            return
        self.check = seen["check"]
        self.key = f"{tx.seat['id'] if tx.seat else seen['sender']} {self.check}"
        now = stamp_of(tx.state, self.check)
        kept = tx.state["head"].get("trails", {}).get(self.key, [])
        unbroken = kept if kept[-1:] == [now] else [now]
        if seen["stamp"] is None:
            self.trail = unbroken
        elif seen["stamp"] in unbroken:
            self.trail = unbroken[unbroken.index(seen["stamp"]) :]

    def is_stale_for(self, action: Action) -> bool:
        """A whole saved check, or an old roll, brings its own set-up, and so is never stale."""
        if action["type"] == "roll saved":
            saved = self.tx.state["saved"].get(action["saved"])
            return bool(
                saved and saved.get("move") and saved["check"] == self.check and not self.trail
            )
        throws = action["type"] in ("roll", "faces", "roll party")
        return throws and action.get("check") == self.check and not self.trail

    def extend(self) -> None:
        state = self.tx.state
        if not self.trail or not is_readable(state, self.check):
            return
        after = stamp_of(state, self.check)
        if after != self.trail[-1]:
            trails = {**state["head"].get("trails", {})}
            trails.pop(self.key, None)
            trails[self.key] = [*self.trail, after][:MOST_STAMPS]
            self.tx.emit({"type": "head", "trails": dict([*trails.items()][-MOST_TRAILS:])})
