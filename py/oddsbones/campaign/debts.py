"""Debts: changes that a roll has yet to make to a sheet. Only the debtor is kept from rolling."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from oddsbones.campaign.check_info import HOUSE
from oddsbones.campaign.situations import situation_in
from oddsbones.campaign.state import is_in_play, present
from oddsbones.campaign.transaction import DEBT, Transaction
from oddsbones.errors import InputError
from oddsbones.protocol.records import Campaign, Debt, Entry, StoredCharacter
from oddsbones.referee import Owed, referee_of

MOST_DEBTS = 12


class OpenDebt(NamedTuple):
    """A debt, with the offers that could settle it given the current sheets."""

    record: Debt
    debtor: StoredCharacter | None
    owed: list[Owed]

    @property
    def text(self) -> str:
        return ". ".join(each.note for each in self.owed) + "."


def owed_for(state: Campaign, entry: Entry) -> list[Owed]:
    """A roll with a debt always has a note, so one without notes is not replayed."""
    if (
        entry["notes"]
        and entry["verdict"]
        and not entry["struck"]
        and not entry["check"].startswith(HOUSE)
    ):
        with suppress(InputError):  # An entry of the log may no longer fit its check.
            return owed_in(json.dumps([situation_in(state, entry), entry]))
    return []


@lru_cache(maxsize=64)
def owed_in(moment: str) -> list[Owed]:
    situation, entry = json.loads(moment)
    return referee_of(entry["check"]).debts(situation, entry)


def debt_of(state: Campaign, entry: Entry, revision: int) -> Debt | None:
    for owed in owed_for(state, entry):
        who = entry["rival"] if owed.on_rival else entry["character"]
        return {
            "entry": entry,
            "who": who["id"] if who else None,
            "by": owed.offer["by"],
            "changed": revision,
        }
    return None


def follow_log(tx: Transaction) -> None:
    """Keeps the debts in step with each roll that the command logged, undid or redid."""
    logged = {e["entry"]["id"]: e["entry"] for e in tx.events if e["type"] == "logged"}
    for key, entry in logged.items():
        debt = debt_of(tx.whole, entry, tx.revision)
        if debt or key in tx.whole["debts"]:
            tx.emit({"type": "debt", "id": key, "debt": debt})


def oldest_first(state: Campaign, *, lapsed: bool = False) -> list[Debt]:
    found = (debt for debt in state["debts"].values() if debt.get("lapsed", False) == lapsed)
    return sorted(found, key=lambda debt: debt["entry"]["place"])


def lapse_unpayable(tx: Transaction, game: str) -> None:
    """Such a debt would otherwise return when a sheet is mended."""
    for debt in oldest_first(tx.state):
        if debt["entry"]["game"] == game and not owed_for(tx.state, debt["entry"]):
            tx.emit({"type": "debt", "id": debt["entry"]["id"], "debt": {**debt, "lapsed": True}})
    for debt in oldest_first(tx.whole, lapsed=True)[:-MOST_DEBTS]:
        tx.emit({"type": "debt", "id": debt["entry"]["id"], "debt": None})


def follow_sheets(tx: Transaction, before: Campaign, *, undoing: bool) -> None:
    """A lapsed debt returns if undoing has made it payable, and ends if anything else has."""
    undoing = undoing or any(e["type"] == "logged" and e["entry"]["struck"] for e in tx.events)
    for debt in oldest_first(tx.whole, lapsed=True):
        entry, who = debt["entry"], debt["who"]
        if present(tx.whole, who) is not present(before, who) and owed_for(tx.whole, entry):
            revived = debt_of(tx.whole, entry, tx.revision) if undoing else None
            tx.emit({"type": "debt", "id": entry["id"], "debt": revived})


def open_debts(state: Campaign) -> list[OpenDebt]:
    """Oldest first. One is left out while its roll is in play again, or nothing can pay it."""
    found = []
    for debt in oldest_first(state):
        debtor = present(state, debt["who"])
        if (debtor or not debt["who"]) and not is_in_play(state, debt["entry"]["id"]):
            found.append(OpenDebt(debt, debtor, owed_for(state, debt["entry"])))
    return [each for each in found if each.owed]


def require_clear(
    tx: Transaction, game: str, roller: StoredCharacter | None, rival: StoredCharacter | None
) -> None:
    """Refuses a roll if the roller has a debt, or the rival has too many."""
    lapse_unpayable(tx, game)
    debts = [each for each in open_debts(tx.state) if each.record["entry"]["game"] == game]
    for debt in debts:
        if debt.record["who"] == (roller["id"] if roller else None):
            who, title = (
                roller["name"] if roller else "The last roll",
                debt.record["entry"]["title"],
            )
            message = f"{who} has something to settle first, from {title}. {debt.text}"
            raise InputError(message, field=DEBT)
    if rival and sum(debt.record["who"] == rival["id"] for debt in debts) >= MOST_DEBTS:
        message = (
            f"{rival['name']} has {MOST_DEBTS} rolls to settle, which is the most that can wait."
        )
        raise InputError(message, field=DEBT)
