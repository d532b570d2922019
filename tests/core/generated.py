"""Valid checks of every game, drawn from what the games declare."""

import pytest
from hypothesis import HealthCheck, assume, settings
from hypothesis import strategies as st

from oddsbones import InputError
from oddsbones.games import CHECKS
from oddsbones.settings import LineSetting, Number

LINES = ["1", "1d4", "-1d4", "2d3+1"]
every_check = pytest.mark.parametrize("kind", CHECKS.values(), ids=CHECKS)
quick = settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def opening_settings(kind):
    return {name: each.start for name, each in kind.declared.items() if each.start is not None}


def values(setting, reach):
    if isinstance(setting, Number):
        # A number that is seldom near 0, such as a DC of 15, stays near its start instead.
        middle = setting.start if (setting.start or 0) >= 10 else 0
        low, high = max(setting.low, middle - reach), min(setting.high, middle + reach)
        return st.integers(low, max(low, high))
    if isinstance(setting, LineSetting):
        return st.sampled_from([setting.default, *LINES])
    # Defaults come up more often, or most checks would be decided with no roll.
    return st.just(setting.default) | st.sampled_from(list(setting.options))


@st.composite
def checks(draw, kind, reach):
    """Each number is within `reach` of 0, or of its start."""
    given = {name: draw(values(setting, reach)) for name, setting in kind.declared.items()}
    try:
        return kind(given)
    except InputError:
        assume(False)
