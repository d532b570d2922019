"""Names and labels, as people type them."""

from unicodedata import normalize

from oddsbones.errors import InputError
from oddsbones.sheet import MOST_NAME_LENGTH


def tidy(text: str) -> str:
    return " ".join(text.split())


def folded(name: str) -> str:
    """Equal for names that differ only in case, width or spacing."""
    return tidy(normalize("NFKC", name).casefold())


def read_name(typed: str) -> str:
    name = tidy(typed)
    if not name:
        raise InputError("A name cannot be empty.", field="name")
    if len(name) > MOST_NAME_LENGTH:
        limit = f"at most {MOST_NAME_LENGTH} characters, and this has {len(name)}"
        raise InputError(f"A name has {limit}.", field="name")
    return name
