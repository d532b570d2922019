import tomllib
from pathlib import Path

import pytest

from tests.notation.notation_cases import check_case

CASES = tomllib.loads((Path(__file__).parents[1] / "cases/notation.toml").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES["case"], ids=lambda case: case["text"])
def test_case(case):
    check_case(case)
