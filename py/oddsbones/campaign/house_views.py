"""The house rules that a view lists, and their games. Only a rule on screen is checked."""

from functools import lru_cache

from oddsbones.campaign.check_info import game_of_rule
from oddsbones.campaign.house_games import house_sheet
from oddsbones.campaign.house_rules import title_of
from oddsbones.campaign.state import is_readable
from oddsbones.catalogue import check_entry, sheet_entry, unread_entry
from oddsbones.games import find_check
from oddsbones.protocol.catalogue import CheckData, HouseGame
from oddsbones.protocol.records import Campaign, HouseRule
from oddsbones.protocol.views import RuleView, Seat


@lru_cache(maxsize=128)
def house_check(key: str, text: str) -> CheckData:
    return check_entry(find_check(key, text), key)


def listed_rules(state: Campaign, seat: Seat, parties: set[str]) -> list[HouseRule]:
    """The rules that a view lists, each with the other rules of its game."""
    rules = state["rules"]
    asked = (each["asked"]["check"] for each in state["seats"].values() if each["asked"])
    wanted = {seat["check"], seat.get("draft", ""), *asked}
    wanted.update(each["check"] for each in state["saved"].values())
    games = {game_of_rule(rules[key]) for key in wanted if key in rules}
    games.update(parties, [seat.get("sheets", "")])
    games.update(game for game, stored in state["games"].items() if stored.get("played"))
    is_all = seat.get("rules")
    return [r for r in rules.values() if (is_all or game_of_rule(r) in games) and not r["removed"]]


def numbered_titles(state: Campaign, listed: list[HouseRule]) -> dict[str, str]:
    """Rules with one title are numbered, unless their games tell them apart."""
    titles = {rule.get("title") for rule in listed}
    namesakes: dict[tuple[str, str], list[str]] = {}
    for rule in state["rules"].values():
        if rule.get("title") in titles and not rule["removed"]:
            game = game_of_rule(rule) if "game" in rule else ""
            namesakes.setdefault((game, title_of(rule)), []).append(rule["id"])
    return {
        key: f"{title} ({number})" if number > 1 else title
        for (_, title), keys in namesakes.items()
        for number, key in enumerate(keys, 1)
    }


def house_views(
    state: Campaign, seat: Seat, parties: set[str]
) -> tuple[list[RuleView], list[HouseGame]]:
    listed, opened = listed_rules(state, seat, parties), {seat["check"], seat.get("draft")}
    titles = numbered_titles(state, listed)
    tabs: dict[str, list[HouseRule]] = {}
    views: list[RuleView] = []
    for rule in listed:
        key, working, game = rule["id"], rule["working"], game_of_rule(rule)
        check: CheckData | None = None
        if working is not None and (key not in opened or is_readable(state, key)):
            check = house_check(key, working) if key in opened else unread_entry(key, "", working)
            check = {**check, "title": titles[key], "game": game}
            tabs.setdefault(game, []).append(rule)
        views.append({"id": key, "check": check, "behind": working != rule["text"]})

    def game_view(game: str, rules: list[HouseRule]) -> HouseGame:
        first, sheet = rules[0], house_sheet(rules, peopled=game in parties)
        return {
            "id": game,
            "title": first.get("game", titles[first["id"]]),
            "named": "game" in first,
            "sheet": sheet and sheet_entry(sheet),
        }

    return views, [game_view(game, rules) for game, rules in tabs.items()]
