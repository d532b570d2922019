"""The settings of a check. Each is declared as a class attribute, and reads as its value."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from oddsbones.errors import InputError
from oddsbones.words import numeral, signed

Value = int | str | bool | None
T = TypeVar("T", bound=Value)


class Setting(Generic[T]):
    """`default` stands in when the setting is left out; a new screen opens with `start`.

    A setting with a `ruling`, the sentence on what the game's text leaves open, belongs to the
    table and not to one check.
    """

    name: str
    required = False

    def __init__(self, label: str, default: T, start: T | None = None, ruling: str = "") -> None:
        self.label = label
        self.default = default
        self.start = start
        self.ruling = ruling

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, check: object, owner: type) -> T:
        # A value that was given sits in the check's own attributes, and is found first.
        return self.default

    def read(self, value: object) -> T:
        """The clean form of a value, or an `InputError`."""
        raise NotImplementedError

    def describe(self, value: T) -> str:
        raise NotImplementedError

    def refuse(self, cause: str) -> InputError:
        return InputError(f"{self.name}: {cause}.", field=self.name)


class Number(Setting[int]):
    """A whole number. `usual` is the range that a chart of it opens with."""

    def __init__(
        self,
        label: str,
        low: int,
        high: int,
        *,
        start: int | None = None,
        usual: tuple[int, int] | None = None,
        required: bool = False,
        signed: bool = False,
    ) -> None:
        super().__init__(label, 0, start)
        self.low = low
        self.high = high
        self.usual = usual or (max(low, 0), min(high, 6))
        self.required = required
        self.signed = signed

    def read(self, value: object) -> int:
        if type(value) is not int:
            raise self.refuse(f"must be a whole number, not a {type(value).__name__}")
        if not self.low <= value <= self.high:
            side = "low" if value < self.low else "high"
            raise self.refuse(f"too {side}; it runs from {self.low} to {self.high}")
        return value

    def describe(self, value: int) -> str:
        return signed(value) if self.signed else numeral(value)


class Choice(Setting[T]):
    """One of a few values, each with its label. The first is the default unless one is named."""

    def __init__(
        self, label: str, options: Mapping[T, str], *, default: T | None = None, ruling: str = ""
    ) -> None:
        super().__init__(label, next(iter(options)) if default is None else default, None, ruling)
        self.options = options

    def read(self, value: object) -> T:
        clean: Any = value.strip().lower() if isinstance(value, str) else value
        for option in self.options:
            if type(option) is type(clean) and option == clean:
                return option
        allowed = ", ".join(repr(option) for option in self.options if option is not None)
        raise self.refuse(f"must be one of {allowed}")

    def describe(self, value: T) -> str:
        return self.options[value]
