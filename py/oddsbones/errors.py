"""The errors that bad input raises."""

from typing import NamedTuple


class Fix(NamedTuple):
    """A corrected line of notation, and what it would mean."""

    text: str
    meaning: str


class InputError(ValueError):
    """Input that cannot be used. The message names the field or the place, and the cause.

    `place` is a half-open span of characters in a line of notation or a rule, as it was typed.
    `plain` says it in the words on the screen, where the message has a setting's name.
    """

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        place: tuple[int, int] | None = None,
        fixes: tuple[Fix, ...] = (),
        plain: str = "",
    ) -> None:
        super().__init__(message)
        self.field = field
        self.place = place
        self.fixes = fixes
        self.plain = plain


class TooCostly(InputError):  # noqa: N818
    """The dice can be rolled, but their exact odds are out of reach."""

    def __init__(
        self, reason: str, subject: str = "The line", *, place: tuple[int, int] | None = None
    ) -> None:
        super().__init__(f"No exact odds: {reason}. {subject} can still be rolled.", place=place)
