"""The settings of a check."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Generic, Literal, TypeVar

from oddsbones.errors import InputError
from oddsbones.words import listed, numeral, signed

Value = int | str | bool | None
T = TypeVar("T", bound=Value)
MOST_LINE_LENGTH = 200
Owner = Literal["table", "character", "scene", "roll"]


@contextmanager
def in_plain_words() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        if not error.plain:
            raise
        raise InputError(error.plain, field=error.field) from None


class Setting(Generic[T]):
    """`default` stands in when the setting is left out; a new screen opens with `start`.

    A setting with a `ruling`, the sentence on what the game's text leaves open, belongs to the
    table. Any other has an `owner`: the character who rolls, the scene, or one roll.
    """

    name: str
    required = False

    def __init__(
        self,
        label: str,
        default: T,
        start: T | None = None,
        ruling: str = "",
        owner: Owner | None = None,
    ) -> None:
        self.label = label
        self.default = default
        self.start = start
        self.ruling = ruling
        self.owner: Owner | None = "table" if ruling else owner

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

    def refuse(self, cause: str, plain: str = "") -> InputError:
        plain = f"{self.label} {plain or cause}."
        return InputError(f"{self.name}: {cause}.", field=self.name, plain=plain)


Settings = dict[str, Setting[Any]]


class Number(Setting[int]):
    """A whole number. `usual` is the range that a chart of it opens with."""

    def __init__(
        self,
        label: str,
        low: int,
        high: int,
        *,
        default: int = 0,
        start: int | None = None,
        usual: tuple[int, int] | None = None,
        required: bool = False,
        signed: bool = False,
        owner: Owner | None = None,
    ) -> None:
        super().__init__(label, default, start, owner=owner)
        self.low = low
        self.high = high
        self.usual = usual or (max(low, 0), min(high, 6))
        self.required = required
        self.signed = signed

    def read(self, value: object) -> int:
        if type(value) is not int:
            cause = f"must be a whole number, not a {type(value).__name__}"
            raise self.refuse(cause, "must be a whole number")
        if not self.low <= value <= self.high:
            side = "low" if value < self.low else "high"
            plain = f"is too {side}: it runs from {numeral(self.low)} to {numeral(self.high)}"
            raise self.refuse(f"too {side}; it runs from {self.low} to {self.high}", plain)
        return value

    def describe(self, value: int) -> str:
        return signed(value) if self.signed else numeral(value)


def folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


class Choice(Setting[T]):
    """One of a few values, each with its label. The first is the default unless one is named."""

    def __init__(
        self,
        label: str,
        options: Mapping[T, str],
        *,
        default: T | None = None,
        ruling: str = "",
        owner: Owner | None = None,
    ) -> None:
        usual = next(iter(options)) if default is None else default
        super().__init__(label, usual, None, ruling, owner)
        self.options = options

    def read(self, value: object) -> T:
        alike = [o for o in self.options if type(o) is type(value) and folded(o) == folded(value)]
        if alike:
            return next((option for option in alike if option == value), alike[0])
        allowed = ", ".join(repr(option) for option in self.options if option is not None)
        labels = listed(list(self.options.values()), "or")
        raise self.refuse(f"must be one of {allowed}", f"must be {labels}")

    def describe(self, value: T) -> str:
        return self.options[value]


class Switch(Choice[bool]):
    def __init__(self, label: str, *, default: bool = False, owner: Owner | None = None) -> None:
        super().__init__(label, {False: "No", True: "Yes"}, default=default, owner=owner)


class LineSetting(Setting[str]):
    """A line of notation, such as a weapon's damage. It may be half typed, so it is parsed only
    when the check is weighed or rolled."""

    def __init__(
        self, label: str, default: str = "", *, start: str | None = None, owner: Owner | None = None
    ) -> None:
        super().__init__(label, default, start, owner=owner)

    def read(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > MOST_LINE_LENGTH:
            raise self.refuse(
                f"must be a line of at most {MOST_LINE_LENGTH} characters, like 2d6+3"
            )
        return value

    def describe(self, value: str) -> str:
        return value.strip()
