"""Writes the protocol as TypeScript, so that the page is checked against Python's own types."""

import json
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from oddsbones.layout import Widget
from oddsbones.protocol import catalogue, commands, messages, rolls, shared_table
from oddsbones.settings import Value
from tools.environment import ROOT

TARGET = ROOT / "static/types/protocol.d.ts"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}
ALIASES: dict[str, Any] = {
    "Value": Value,
    "Settings": rolls.Settings,
    "Picks": rolls.Picks,
    "Stock": rolls.Stock,
    "Action": commands.Action,
    "Standing": shared_table.Standing,
    "Widget": Widget,
}


class Writer:
    def __init__(self) -> None:
        self.shapes: dict[str, Any] = {}
        self.lines: list[str] = []

    def spell(self, shape: Any) -> str:
        origin, parts = get_origin(shape), get_args(shape)
        if origin in (Union, UnionType):
            return f"({' | '.join(dict.fromkeys(map(self.spell, parts)))})"
        if origin is Literal:
            return f"({' | '.join(map(json.dumps, parts))})"
        if origin is list or (origin is tuple and parts[-1] is ...):
            return f"{self.spell(parts[0])}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, parts))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.spell(parts[1])}>"
        return PLAIN.get(shape) or self.declare(shape)

    def declare(self, shape: Any) -> str:
        name: str = shape.__name__.removesuffix("Data")  # The page has no classes to clash with.
        if name in self.shapes:
            if self.shapes[name] is not shape:
                raise TypeError(f"Two types of the protocol are named {name}.")
            return name
        self.shapes[name] = shape
        optional = shape.__optional_keys__ if is_typeddict(shape) else ()
        # The catalogue gives each named tuple its `type`.
        fields = [] if is_typeddict(shape) else [f'type: "{name.lower()}"']
        for key, hint in get_type_hints(shape).items():
            fields.append(f"{key}{'?' if key in optional else ''}: {self.spell(hint)}")
        self.lines.append(f"interface {name} {{ {'; '.join(fields)} }}")
        return name


def typescript() -> str:
    writer = Writer()
    for shape in (
        catalogue.GameData,
        rolls.DieData,
        shared_table.GuestCall,
        shared_table.HostReply,
    ):
        writer.spell(shape)
    aliases = [f"type {name} = {writer.spell(shape)};" for name, shape in ALIASES.items()]
    operations = [
        f'  "{name}": {{ request: {writer.spell(request)}; reply: {writer.spell(reply)} }};'
        for name, (request, reply) in messages.OPERATIONS.items()
    ]
    notice = "// Written by the build from py/oddsbones/protocol. Do not edit."
    return "\n".join(
        [notice, *writer.lines, *aliases, "interface Operations {", *operations, "}\n"]
    )


if __name__ == "__main__":
    TARGET.write_text(typescript(), "utf-8")
