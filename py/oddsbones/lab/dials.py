"""Sets a dial: a number such as a pool's size, which is made up of several settings."""

from collections.abc import Mapping

from oddsbones.errors import InputError
from oddsbones.game import Terms
from oddsbones.game.parts import Dial
from oddsbones.settings import Number, Value


def with_dial_at(terms: Terms, dial: Dial, value: int, held: Mapping[str, Value]) -> Terms:
    """Adjusts the settings that are not `held` until the dial has this value."""
    plain = dial.settings(value)
    if plain.keys().isdisjoint(held) or all(
        plain[name] == held[name] for name in plain.keys() & held.keys()
    ):
        return terms.but({**plain, **held})
    if reading := dial.reading:
        # Intermediate values need not be valid together.
        trial = terms.but({})
        trial.settings |= {**plain, **held}
        for name in 2 * [name for name in plain if name not in held]:
            setting, before = terms.check.declared[name], trial.number(name)
            short = value - reading(trial)
            if short and isinstance(setting, Number):
                trial.settings[name] = max(setting.low, min(before + short, setting.high))
                if abs(value - reading(trial)) >= abs(short):
                    trial.settings[name] = before
        if reading(trial) == value:
            return terms.but(trial.settings)
    raise InputError("No check has both.", field=dial.name)
