"""Brings a campaign of format version 2 up to date. Its records are all valid as they stand."""

import ast
from contextlib import suppress

from oddsbones.campaign.check_info import HOUSE, info_of
from oddsbones.campaign.debts import debt_of
from oddsbones.campaign.owners import names_in, only, owned_by, without
from oddsbones.campaign.seating import seen_from
from oddsbones.campaign.state import every_tray, roller_of
from oddsbones.errors import InputError
from oddsbones.protocol.records import (
    FORMAT_VERSION,
    Campaign,
    HouseRule,
    OwnSetup,
    StoredCharacter,
    StoredSetup,
)


def upgraded(state: Campaign) -> Campaign:
    characters: dict[str, StoredCharacter] = {
        key: {**each, "logged": True} for key, each in state["characters"].items()
    }
    # A player's own device has the better claim to their character's values, so it goes first.
    seats = {
        key: seat | {"setups": split_by_owner(seen_from(state, seat), characters)}
        for key, seat in state["seats"].items()
    }
    finished = (tray["amends"] or tray["entry"] for tray in every_tray(state))
    debts = {entry["id"]: debt for entry in finished if (debt := debt_of(state, entry, 0))}
    return {
        **state,
        "head": {**state["head"], "format": FORMAT_VERSION},
        "setups": split_by_owner(state, characters),
        "characters": characters,
        "seats": seats,
        "rules": {key: titled(rule) for key, rule in state["rules"].items()},
        "debts": debts | state["debts"],
    }


def split_by_owner(
    state: Campaign, characters: dict[str, StoredCharacter]
) -> dict[str, StoredSetup]:
    """One device's set-ups, with each roller's own values moved to her record in `characters`.

    One-roll values that have been rolled are dropped.
    """
    setups = dict(state["setups"])
    for check, setup in state["setups"].items():
        if check.startswith(HOUSE):
            continue
        info, tray = info_of(check), state["trays"].get(check)
        hers = only(setup, owned_by(info, "character"))
        roller = roller_of(state, info.game)
        if roller and names_in(hers) and "lent" not in setup:
            character = characters[roller["id"]]
            own: OwnSetup = {**hers, "move": "", "changed": 0}
            if check in character.get("setups", {}):
                setups[check] = {**setup, "lent": hers}
            else:
                characters[roller["id"]] = {
                    **character,
                    "setups": {**character.get("setups", {}), check: own},
                }
        if tray and not tray["need"] and tray["changed"] >= setup["changed"]:
            setups[check] = {**setups[check], **without(setup, owned_by(info, "roll"))}
    return setups


def titled(rule: HouseRule) -> HouseRule:
    """The title is read from the text. Checking the rule would also work out its constants."""
    if rule["working"] is None or "title" in rule:
        return rule
    from oddsbones.rules.settings import label_of
    from oddsbones.rules.source import Source

    with suppress(InputError):
        for node in reversed(Source(rule["working"]).parse()):
            if isinstance(node, ast.FunctionDef):
                lines = (
                    (ast.get_docstring(node) or "")
                    .encode(errors="replace")
                    .decode()
                    .strip()
                    .splitlines()
                )
                return {**rule, "title": lines[0].strip() if lines else label_of(node.name)}
    return rule
