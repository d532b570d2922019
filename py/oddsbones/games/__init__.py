"""Every module in this folder is a game, and is found by its `GAME`."""

from importlib import import_module
from pkgutil import iter_modules

from oddsbones.errors import InputError
from oddsbones.game import Check, Game

GAMES: list[Game] = sorted(
    (import_module(f"{__name__}.{module.name}").GAME for module in iter_modules(__path__)),
    key=lambda game: (game.rank, game.id),
)
CHECKS = {check.id: check for game in GAMES for check in game.checks}


def find_game(game_id: str) -> Game:
    game = next((game for game in GAMES if game.id == game_id), None)
    if game is None:
        raise InputError(f"There is no game “{game_id}”.", field="game")
    return game


def game_of(check: type[Check]) -> Game:
    return next(game for game in GAMES if check in game.checks)


def find_check(check_id: object) -> type[Check]:
    check = CHECKS.get(check_id.strip().lower()) if isinstance(check_id, str) else None
    if check is None:
        message = f"check: {check_id!r} is unknown. The checks are {', '.join(CHECKS)}."
        raise InputError(message, field="check")
    return check
