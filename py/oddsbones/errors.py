"""The one error that bad input raises."""

from typing import NamedTuple


class Fix(NamedTuple):
    """A corrected line of notation, and what it would mean."""

    text: str
    meaning: str


class InputError(ValueError):
    """Input that cannot be used. The message names the field or the place, and the cause.

    `place` is a half-open span of characters in a line of notation, as it was typed.
    """

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        place: tuple[int, int] | None = None,
        fixes: tuple[Fix, ...] = (),
    ) -> None:
        super().__init__(message)
        self.field = field
        self.place = place
        self.fixes = fixes
