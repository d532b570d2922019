"""How large a line, a roll and a calculation may be."""

from oddsbones.errors import InputError
from oddsbones.errors import TooCostly as TooCostly

MAX_CHARACTERS = 1_000
MAX_BRACKETS = 50
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 100
MAX_AVERAGE_THROWN = 100_000

DEFAULT_DEPTH = 9
MAX_DEPTH = 100
MAX_SECONDS = 30
MAX_MEGABYTES = 256
MAX_OUTCOMES = 1_000_000


def check_depth(depth: object) -> None:
    if type(depth) is not int or not 0 <= depth <= MAX_DEPTH:
        raise InputError(f"depth must be a whole number from 0 to {MAX_DEPTH}.", field="depth")
