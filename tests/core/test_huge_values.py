"""Python refuses to print the longest integers, so no message may try to."""

import pytest

import oddsbones
from oddsbones import InputError

RULE = oddsbones.rule("def rule(n=3, die=choice(6, [6, 8])):\n    return roll(n, die).total()\n")
CALLS = {
    "check": oddsbones.odds,
    "number": lambda huge: oddsbones.odds("defiant.check", dc=huge),
    "choice": lambda huge: oddsbones.odds("defiant.check", dc=1, verdict=huge),
    "unknown setting": lambda huge: oddsbones.odds("defiant.check", dc=1, luck=huge),
    "face": lambda huge: oddsbones.play("defiant.check", [[huge]], trained=1, dc=1),
    "throw": lambda huge: oddsbones.play("defiant.check", [huge], trained=1, dc=1),
    "line": oddsbones.read,
    "depth": lambda huge: oddsbones.distribution("d6", huge),
    "face of a line": lambda huge: oddsbones.roll("d6", [huge]),
    "source": oddsbones.rule,
    "number of a rule": lambda huge: RULE.odds(n=huge),
    "choice of a rule": lambda huge: RULE.odds(die=huge),
    "face of a rule": lambda huge: RULE.play([[huge]], n=1),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("huge", [10**5000, -(10**5000), [10**5000]], ids=["high", "low", "list"])
def test_a_huge_value_is_refused_in_few_words(call, huge):
    with pytest.raises(InputError) as refusal:
        call(huge)
    assert len(str(refusal.value)) < 1000
