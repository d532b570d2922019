"""Validates data from storage or a file against the protocol's types. An error names its path."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

Checker = Callable[[Any], None]

PLAIN = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    NoneType: "null",
}


class ShapeError(ValueError):
    def __init__(self, expected: str, path: str = "") -> None:
        self.expected = expected
        self.path = path

    def within(self, step: str) -> "ShapeError":
        return ShapeError(self.expected, step + self.path)

    def __str__(self) -> str:
        return f"{self.path.lstrip('.') or 'it'} should be {self.expected}"


def check(shape: Any, value: object, path: str = "") -> None:
    """Raises `ShapeError` unless the value has this type. Extra keys are ignored."""
    try:
        checker(shape)(value)
    except ShapeError as error:
        raise error.within(path) from None


@cache
def checker(shape: Any) -> Checker:
    origin, parts = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return record_of(shape)
    if origin is list:
        return list_of(parts[0])
    if origin is dict:
        return map_of(checker(parts[1]))
    if origin is Literal:
        return one_of(parts)
    if shape is object or hasattr(shape, "_fields"):  # A game's declarations are never stored.
        return lambda _: None
    options = parts if origin in (Union, UnionType) else (shape,)
    return plain(options) if plain_types(shape) else either(options)


def plain_types(shape: Any) -> frozenset[type]:
    """The classes that a value may have, or none if the type needs more than a class test."""
    options = get_args(shape) if get_origin(shape) in (Union, UnionType) else (shape,)
    if not all(option in PLAIN for option in options):
        return frozenset()
    # JSON writes 1.0 as 1.
    return frozenset((*options, int) if float in options else options)


def plain(options: tuple[type, ...]) -> Checker:
    allowed = frozenset().union(*map(plain_types, options))

    def run(value: object) -> None:
        if type(value) not in allowed:
            raise ShapeError(" or ".join(PLAIN[option] for option in options))

    return run


def one_of(values: tuple[object, ...]) -> Checker:
    def run(value: object) -> None:
        if value not in values:
            raise ShapeError(f"one of {', '.join(map(str, values))}")

    return run


def either(options: tuple[Any, ...]) -> Checker:
    """Checks an optional type, or a union of records that differ in their `type` key."""
    if NoneType in options:
        (present,) = (checker(option) for option in options if option is not NoneType)
        return lambda value: None if value is None else present(value)
    by_tag = {get_args(option.__annotations__["type"])[0]: option for option in options}

    def run(value: Any) -> None:
        tag = value.get("type") if type(value) is dict else None
        if type(tag) is not str or tag not in by_tag:
            raise ShapeError("a known kind", ".type")
        checker(by_tag[tag])(value)

    return run


def list_of(shape: Any) -> Checker:
    each, allowed = checker(shape), plain_types(shape)

    def run(values: Any) -> None:
        if type(values) is not list:
            raise ShapeError("a list")
        if allowed.issuperset(map(type, values)):
            return
        for index, value in enumerate(values):
            try:
                each(value)
            except ShapeError as error:
                raise error.within(f"[{index}]") from None

    return run


def map_of(each: Checker) -> Checker:
    def run(values: Any) -> None:
        if type(values) is not dict:
            raise ShapeError("a record")
        for key, value in values.items():
            try:
                each(value)
            except ShapeError as error:
                raise error.within(f".{key}") from None

    return run


def record_of(shape: Any) -> Checker:
    fields = [
        (key, key in shape.__required_keys__, plain_types(hint), checker(hint))
        for key, hint in get_type_hints(shape).items()
    ]

    def run(record: Any) -> None:
        if type(record) is not dict:
            raise ShapeError("a record")
        for key, required, allowed, each in fields:
            if key not in record:
                if required:
                    raise ShapeError("there", f".{key}")
            elif type(record[key]) not in allowed:
                try:
                    each(record[key])
                except ShapeError as error:
                    raise error.within(f".{key}") from None

    return run
