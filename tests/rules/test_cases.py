import tomllib
from pathlib import Path

import pytest

from tests.rules.rule_cases import check_case

FILES = sorted((Path(__file__).parents[1] / "cases/rules").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text("utf-8"))["case"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.get("name") or case["says"])
def test_case(case):
    check_case(case)
