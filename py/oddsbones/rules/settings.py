"""A rule's settings, which are the parameters of its last function."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from oddsbones.errors import InputError
from oddsbones.rules.limits import MAX_NUMBER
from oddsbones.rules.values import MisuseError

Value: TypeAlias = int | bool | str
# What each way to declare a setting takes.
FORMS = {
    "number": (("default", "low", "high", "label"), 'number(4, 1, 12, "Attack dice")'),
    "switch": (("default", "label"), 'switch(False, "Aimed")'),
    "choice": (("default", "options", "label"), 'choice("calm", ["calm", "wild"], "Stance")'),
    "line": (("default", "label"), 'line("1d6", "Damage")'),
    "rating": (("default", "low", "high", "label"), 'rating(3, 1, 8, "Skill")'),
    "counter": (("default", "low", "high", "label"), 'counter(2, 0, 5, "Grit")'),
}
ON_SHEET: Mapping[str, Literal["rating", "counter"]] = {"rating": "rating", "counter": "counter"}


class RuleSetting(NamedTuple):
    """A number with no `low` or `high` has no bound there. `choices` maps values to labels.

    `sheet` says what a number is on a character's sheet, if anything.
    """

    name: str
    kind: Literal["number", "switch", "choice", "line"]
    label: str
    default: Value
    low: int | None = None
    high: int | None = None
    choices: Mapping[Value, str] = {}
    sheet: Literal["", "rating", "counter"] = ""

    @property
    def usual(self) -> tuple[int, int]:
        """For a number, a range to chart: its bounds, or else a stretch around its default."""
        default = int(self.default)
        reach = max(abs(default), 5)
        low = self.low if self.low is not None else (0 if default > 0 else default - reach)
        return low, self.high if self.high is not None else default + reach

    def read(self, value: object) -> Value:
        """The clean form of a value, or an `InputError`."""
        if self.kind == "choice":
            alike = [option for option in self.choices if _plain(option) == _plain(value)]
            if alike and type(value) is type(alike[0]):
                return value if value in alike else alike[0]
            raise self._refuse(f"must be one of {', '.join(map(repr, self.choices))}")
        if self.kind == "line":
            return self._line(value)
        if self.kind == "switch":
            if type(value) is not bool:
                raise self._refuse("must be True or False")
            return value
        if type(value) is not int:
            raise self._refuse(f"must be a whole number, not a {type(value).__name__}")
        if self.low is not None and value < self.low:
            raise self._refuse(f"too low; it must be at least {self.low}")
        if self.high is not None and value > self.high:
            raise self._refuse(f"too high; it must be at most {self.high}")
        if abs(value) > MAX_NUMBER:
            raise self._refuse("too large; numbers go up to 10 ** 100")
        return value

    def _line(self, value: object) -> str:
        """A line of notation, or "" for none."""
        if not isinstance(value, str):
            raise self._refuse('must be a line of notation, such as "1d6"')
        if text := value.strip():
            from oddsbones.notation.embedded import total_line

            try:
                total_line(text)
            except InputError as error:
                raise self._refuse(f"cannot be rolled. {str(error).rstrip('.')}") from None
        return text

    def _refuse(self, cause: str) -> InputError:
        return InputError(f"{self.name}: {cause}.", field=self.name)


def _plain(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def label_of(name: Value) -> str:
    words = str(name).replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def declared(name: str, form: str, given: Mapping[str, Any]) -> RuleSetting:
    """A setting from the values of one of the `FORMS`, or with no form from a bare default."""
    default, label = given.get("default"), given.get("label", label_of(name))
    if not form and type(default) not in (int, bool):
        forms = f"a whole number, True or False, {FORMS['line'][1]} or {FORMS['choice'][1]}"
        raise MisuseError(f"The default of {name} must be {forms}.")
    form = form or ("switch" if type(default) is bool else "number")
    low, high, options = given.get("low"), given.get("high"), given.get("options")
    if isinstance(options, tuple | range) and {int, str} >= set(map(type, options)):
        options = {option: label_of(option) for option in options}
    if not isinstance(label, str):
        setting = None
    elif form == "choice":
        setting = _choice(name, label, default, options)
    elif form == "line":
        setting = RuleSetting(name, "line", label, default) if type(default) is str else None
    elif form == "switch":
        setting = RuleSetting(name, "switch", label, default) if type(default) is bool else None
    elif type(default) is int and {type(low), type(high)} <= {int, type(None)}:
        setting = RuleSetting(
            name, "number", label, default, low, high, sheet=ON_SHEET.get(form, "")
        )
    else:
        setting = None
    if setting is None:
        raise MisuseError(f"This setting cannot be read. Write {name}={FORMS[form][1]}.")
    try:
        return setting._replace(default=setting.read(default))
    except InputError as error:
        raise MisuseError(f"The default of {error} The default comes first.") from None


def _choice(name: str, label: str, default: Any, options: Any) -> RuleSetting | None:
    if not isinstance(options, dict) or not options or type(default) not in (int, str):
        return None
    if not {int, str} >= set(map(type, options)) or set(map(type, options.values())) != {str}:
        return None
    return RuleSetting(name, "choice", label, default, choices=dict(options))


def chosen(settings: Sequence[RuleSetting], given: Mapping[str, object]) -> list[Value]:
    """Every setting's value, in order."""
    names = [setting.name for setting in settings]
    for name in given:
        if name not in names:
            known = f"Its settings are {', '.join(names)}" if names else "It has no settings"
            raise InputError(f"{name}: the rule has no such setting. {known}.", field=name)
    return [s.read(given[s.name]) if s.name in given else s.default for s in settings]
