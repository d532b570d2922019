"""What a campaign needs to know of a check, be it a game's, a house rule or a line of notation."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from oddsbones.campaign.names import folded
from oddsbones.errors import InputError
from oddsbones.games import checks_of, find_check, find_game, game_of
from oddsbones.protocol.records import HouseRule
from oddsbones.protocol.rolls import LINE, Settings
from oddsbones.settings import Owner, Setting, in_plain_words
from oddsbones.sheet import Draw

HOUSE = "rule."
"""The prefix of the id of a house rule, and of a game that house rules make."""
UNFINISHED = "Unfinished rule"
MOST_TEXT_KEPT = 10_000


class Text(Setting[str]):
    """The setting that holds a line of notation. It may be half typed, so it is not parsed here."""

    name = "text"

    def read(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > MOST_TEXT_KEPT:
            raise self.refuse(f"must be text of at most {MOST_TEXT_KEPT:,} characters")
        return value


class CheckInfo(NamedTuple):
    id: str
    game: str
    title: str
    declared: Mapping[str, Setting[Any]]
    draws: tuple[Draw, ...] = ()
    secret: str | None = None
    second_try: str = ""
    rule: str | None = None
    owners: Mapping[str, Owner] = {}
    conditions: tuple[str, ...] = ()

    def owner(self, name: str) -> Owner:
        return self.owners.get(name, "scene")

    def read(self, given: Settings) -> Settings:
        """The given settings that the check declares, each validated on its own."""
        with in_plain_words():
            known = (name for name in given if name in self.declared)
            return {name: self.declared[name].read(given[name]) for name in known}

    def fitting(self, given: Settings) -> Settings:
        """The given settings that are valid. An edit of a house rule can make stored ones
        invalid."""
        fits: Settings = {}
        for name, value in given.items():
            with suppress(InputError):
                fits |= self.read({name: value})
        return fits

    def split(self, given: Settings) -> tuple[Settings, Settings]:
        """The given settings that are not rulings, and those that are."""
        rulings = {name: value for name, value in given.items() if self.declared[name].ruling}
        return {name: value for name, value in given.items() if name not in rulings}, rulings

    def starts(self) -> Settings:
        """The settings of a new screen."""
        return {
            name: setting.default if setting.start is None else setting.start
            for name, setting in self.declared.items()
            if not setting.ruling
        }


@lru_cache(maxsize=1024)
def named_game(name: str) -> str:
    """The id of the house game with this name. It is the same on every device."""
    return f"{HOUSE}game-{crc32(folded(name).encode(errors='replace')):08x}"


def game_of_rule(rule: HouseRule) -> str:
    """The id of a rule's game. A rule that sets no GAME is a game by itself."""
    return named_game(rule["game"]) if "game" in rule else rule["id"]


@lru_cache(maxsize=128)
def info_of(check_id: str, rule: str | None = None, game_name: str | None = None) -> CheckInfo:
    """A house rule needs its text in `rule`. Without that it has no settings."""
    if check_id.startswith(HOUSE):
        if rule is None:
            return CheckInfo(check_id, check_id, UNFINISHED, {})
        house = find_check(check_id, rule)
        return CheckInfo(
            check_id,
            check_id if game_name is None else named_game(game_name),
            house.title if game_name is None else f"{game_name} · {house.title}",
            house.declared,
            house.screen.draws,
            rule=rule,
            owners=house.owners,
            conditions=house.screen.conditions,
        )
    if check_id == LINE:
        return CheckInfo(LINE, LINE, "Dice", {"text": Text("Dice", "")})
    check = find_check(check_id)
    game = game_of(check)
    title = f"{game.title} · {check.title}" if len(game.checks) > 1 else game.title
    secret = check.secret.setting if check.secret else None
    second_try = check.second_try.needs if check.second_try else ""
    draws = check.screen.draws
    return CheckInfo(
        check.id,
        game.id,
        title,
        check.declared,
        draws,
        secret,
        second_try,
        None,
        check.owners,
        check.screen.conditions,
    )


def rulings_of(game: str) -> dict[str, Setting[Any]]:
    checks = () if game == LINE or game.startswith(HOUSE) else checks_of(find_game(game))
    return {name: each for check in checks for name, each in check.declared.items() if each.ruling}
