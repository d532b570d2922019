"""Bad input raises InputError, naming the field and the cause."""

import pytest

import oddsbones
from oddsbones.settings import LineSetting, Number
from tests.core.generated import every_check, opening_settings


def assert_refused(field, cause, function, *arguments, **settings):
    with pytest.raises(oddsbones.InputError, match=f"^{field}: .*{cause}") as refusal:
        function(*arguments, **settings)
    assert refusal.value.field == field


def bad_values(setting):
    if isinstance(setting, Number):
        yield setting.low - 1, f"too low; it runs from {setting.low} to {setting.high}"
        yield setting.high + 1, "too high"
        yield 10**5000, "too high"
        for value in (True, 2.0, "2", None, [2]):
            yield value, "must be a whole number"
    elif isinstance(setting, LineSetting):
        yield "nonsense", "cannot be read as notation"
        yield "1000d1000kh500", "too many dice"
        for value in (7, None, "1" * 201):
            yield value, "must be a line"
    else:
        # True equals 1, yet neither may stand for the other.
        lookalike = 1 if type(setting.default) is bool else True
        for value in ("nonsense", 7.5, [], lookalike):
            yield value, "must be one of"


@every_check
@pytest.mark.parametrize("function", [oddsbones.odds, oddsbones.play])
def test_bad_settings(kind, function):
    valid = opening_settings(kind)
    assert_refused("luck", "unknown setting", function, kind.id, **valid, luck=1)
    for name, setting in kind.declared.items():
        for value, cause in bad_values(setting):
            assert_refused(name, cause, function, kind.id, **valid | {name: value})
        if setting.required:
            others = {other: valid[other] for other in valid if other != name}
            assert_refused(name, "needs this setting", function, kind.id, **others)


@pytest.mark.parametrize("check", ["defiant", "", None, ["defiant.check"]])
def test_unknown_check(check):
    assert_refused("check", "unknown. The checks are defiant.check", oddsbones.odds, check)


@pytest.mark.parametrize(
    ("throws", "cause"),
    [
        ("46", "must be a list of throws"),
        ([4, 6], "throw 1 must be a list of faces"),
        ([[4]], "throw 1 needs 2d6, but has 1"),
        ([[4, 7]], "face 2 is impossible: a d6 shows a whole number from 1 to 6"),
        ([[0, 6]], "face 1 is impossible"),
        ([[4, True]], "face 2 is impossible"),
        ([[4, 6.0]], "face 2 is impossible"),
        ([[4, 6], [1]], "throw 2 is left over"),
    ],
)
def test_bad_throws(throws, cause):
    assert_refused("throws", cause, oddsbones.play, "defiant.check", throws, trained=2, dc=1)


def test_case_and_spaces_are_forgiven():
    play = oddsbones.play(" Simple.Unopposed", [[1]], rv=6, table=" Gradual ")
    assert play.need == (1, 6)
