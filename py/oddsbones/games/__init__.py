"""Every folder or module here is a game, which is found by its `GAME` and loads on first use.

`GAMES` and `CHECKS` list them all, and so load them all.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from oddsbones.errors import InputError
from oddsbones.game import CheckType, Game
from oddsbones.sheet import COUNTERS

GAMES: list[Game]
CHECKS: dict[str, CheckType]


@cache
def module_names() -> list[str]:
    return [module.name for module in iter_modules(__path__)]


def checks_of(game: Game) -> list[CheckType]:
    return [
        check if isinstance(check, CheckType) else check.as_check_type() for check in game.checks
    ]


@cache
def load(name: str) -> Game:
    game: Game = import_module(f"{__name__}.{name}").GAME
    sheet = game.sheet
    if sheet and all(section.kind != COUNTERS.kind for section in sheet.sections):
        sheet = sheet._replace(sections=(*sheet.sections, COUNTERS))
    return game._replace(checks=tuple(checks_of(game)), sheet=sheet)


def all_games() -> list[Game]:
    return sorted(map(load, module_names()), key=lambda game: (game.rank, game.id))


def __getattr__(name: str) -> object:
    if name == "GAMES":
        return all_games()
    if name == "CHECKS":
        return {check.id: check for game in all_games() for check in checks_of(game)}
    raise AttributeError(name)


def likeliest_first(game_id: str) -> Iterator[Game]:
    """A game is usually in the module of its name, so the others seldom need to load."""
    if game_id in module_names():
        yield load(game_id)
    yield from all_games()


def find_game(game_id: str) -> Game:
    game = next((game for game in likeliest_first(game_id) if game.id == game_id), None)
    if game is None:
        raise InputError(f"There is no game “{game_id}”.", field="game")
    return game


def game_of(check: CheckType) -> Game:
    return next(game for game in likeliest_first(check.id.split(".")[0]) if check in game.checks)


def find_check(check_id: object, rule: str | None = None) -> CheckType:
    """A game's check or, given the source of a `rule`, that house rule."""
    if rule is not None:
        from oddsbones.game.house import check_from_source

        return check_from_source(str(check_id), rule)
    wanted = check_id.strip().lower() if isinstance(check_id, str) else ""
    for game in likeliest_first(wanted.split(".")[0]):
        for check in checks_of(game):
            if check.id == wanted:
                return check
    known = [check.id for game in all_games() for check in checks_of(game)]
    named = repr(check_id[:60]) if isinstance(check_id, str) else f"this {type(check_id).__name__}"
    message = f"check: {named} is unknown. The checks are {', '.join(known)}."
    raise InputError(message, field="check")
