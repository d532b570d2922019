"""The games that house rules make. They are read from the records, so no rule is checked."""

from collections.abc import Iterable

from oddsbones.campaign.check_info import HOUSE, game_of_rule, info_of
from oddsbones.campaign.marks import sheet_of
from oddsbones.campaign.names import folded
from oddsbones.campaign.state import party_of
from oddsbones.errors import InputError
from oddsbones.protocol.records import Campaign, HouseRule, SheetNumber, StoredCharacter
from oddsbones.sheet import COUNTERS, RATINGS, Item, Section, Sheet

Key = tuple[str, str]
Numbers = dict[Key, SheetNumber]


def key_of(kind: str, name: str) -> Key:
    return kind, folded(name)


def game_in(state: Campaign, check: str) -> str:
    """The id of a check's game, found without checking a house rule, which can be slow."""
    rule = state["rules"].get(check)
    return game_of_rule(rule) if rule else info_of(check).game


def rules_of(state: Campaign, game: str) -> list[HouseRule]:
    """A house game's working rules, in the order of its tabs."""
    rules = state["rules"].values() if game.startswith(HOUSE) else ()
    return [r for r in rules if game_of_rule(r) == game and r["working"] and not r["removed"]]


def game_exists(state: Campaign, game: str) -> bool:
    """False for a house game with no rule left. Its party is kept in case one is restored."""
    return not game.startswith(HOUSE) or bool(rules_of(state, game))


def numbers_of(rules: Iterable[HouseRule]) -> Numbers:
    """The rules' numbers on the sheet. One that several rules name has the first rule's start, and
    a range that covers all of theirs."""
    numbers: Numbers = {}
    for each in (number for rule in rules for number in rule.get("sheet", ())):
        key = key_of(each["kind"], each["name"])
        first = numbers.get(key, each)
        low, high = min(first["low"], each["low"]), max(first["high"], each["high"])
        numbers[key] = {**first, "low": low, "high": high}
    return numbers


def house_sheet(rules: list[HouseRule], *, peopled: bool) -> Sheet | None:
    """A party keeps its sheets even if no rule draws on them any more."""
    numbers = numbers_of(rules).values()
    if not rules or not (numbers or "game" in rules[0] or peopled):
        return None
    ratings, section = [each for each in numbers if each["kind"] == RATINGS.kind], RATINGS
    if ratings:
        section = RATINGS._replace(
            low=min(each["low"] for each in ratings),
            high=max(each["high"] for each in ratings),
            start=ratings[0]["start"],
        )
    starter = tuple(Item(each["kind"], each["name"], each["start"]) for each in numbers)
    return Sheet("character", (section, COUNTERS), {}, starter)


def sheet_in(state: Campaign, game: str) -> Sheet:
    """As `sheet_of`, but with what a house game's rules now say."""
    if not game.startswith(HOUSE):
        return sheet_of(game)
    sheet = house_sheet(rules_of(state, game), peopled=bool(party_of(state, game)))
    if sheet is None:
        raise InputError("That house rule has been deleted, or has no characters.", field="game")
    return sheet


def sections_in(state: Campaign, game: str) -> dict[str, Section]:
    return {section.kind: section for section in sheet_in(state, game).sections}


def named_counters(state: Campaign, character: StoredCharacter) -> dict[str, SheetNumber]:
    """The character's counters that a rule names, by their items' ids."""
    numbers = numbers_of(rules_of(state, character["game"]))
    return {
        item["id"]: number
        for item in (character["items"] if numbers else ())
        if item["kind"] == COUNTERS.kind
        and not item["removed"]
        and (number := numbers.pop(key_of(item["kind"], item["name"]), None))
    }
