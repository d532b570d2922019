import tomllib
from pathlib import Path

import pytest

from oddsbones.games import GAMES
from tests.core.game_cases import check_case

FOLDER = Path(__file__).parents[1] / "cases"
CASES = {
    game.id: tomllib.loads((FOLDER / f"{game.id}.toml").read_text("utf-8"))["case"]
    for game in GAMES
}


@pytest.mark.parametrize(
    "case", [case for cases in CASES.values() for case in cases], ids=lambda case: case["check"]
)
def test_case(case):
    check_case(case)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
@pytest.mark.parametrize("claim", ["outcome", "odds"])
def test_every_check_has_cases(game, claim):
    covered = {case["check"] for case in CASES[game.id] if claim in case}
    assert covered == {check.id for check in game.checks}
