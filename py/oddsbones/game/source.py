"""A game's rule as a house rule: one text with its outcomes, its helpers and its settings."""

import ast
import json
import pkgutil
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from oddsbones.game.terms import parameters_of
from oddsbones.game.verdicts import Verdict
from oddsbones.settings import Choice, LineSetting, Number, Setting
from oddsbones.words import spoken

WIDTH = 80


def spelt(value: object) -> str:
    """The language has no None, so that is the empty text."""
    if isinstance(value, int):
        return repr(value)
    return json.dumps(value or "", ensure_ascii=False)


def bracketed(opening: str, items: Iterable[str], closing: str) -> str:
    items = list(items)
    line = f"{opening}{', '.join(items)}{closing}"
    rows = "".join(f"    {item},\n" for item in items)
    return line if len(line) <= WIDTH else f"{opening}\n{rows}{closing}"


def declaration(setting: Setting[Any]) -> str:
    start = spelt(setting.default if setting.start is None else setting.start)
    if isinstance(setting, Number):
        return f"number({start}, {setting.low}, {setting.high}, {spelt(setting.label)})"
    if isinstance(setting, LineSetting):
        return f"line({start}, {spelt(setting.label)})"
    if not isinstance(setting, Choice) or isinstance(setting.default, bool):
        return f"switch({start}, {spelt(setting.label)})"
    options = ", ".join(f"{spelt(value)}: {spelt(text)}" for value, text in setting.options.items())
    return f"choice({start}, {{{options}}}, {spelt(setting.label)})"


def names_in(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def needed_by(rule: ast.FunctionDef, module: ast.Module) -> list[ast.stmt]:
    """The constants and helpers that the rule reaches. Each is written before its first use."""
    wanted, found = names_in(rule, ast.Load), []
    for node in reversed(module.body[: module.body.index(rule)]):
        gives = {node.name} if isinstance(node, ast.FunctionDef) else names_in(node, ast.Store)
        if gives & wanted:
            wanted |= names_in(node, ast.Load)
            found.append(node)
    return found[::-1]


def is_offer(node: ast.stmt, allowances: Collection[str]) -> bool:
    """Whether it holds a choice, and does nothing while these parameters are 0."""

    def needs_one(test: ast.expr) -> bool:
        if isinstance(test, ast.BoolOp):
            return all(map(needs_one, test.values[: 1 if isinstance(test.op, ast.And) else None]))
        return isinstance(test, ast.Name) and test.id in allowances

    if not (isinstance(node, ast.If | ast.While) and needs_one(node.test)):
        return False
    return "may" in names_in(node, ast.Load) and all(is_offer(n, allowances) for n in node.orelse)


def undeclared(name: str, default: object, allowances: Mapping[str, int]) -> str:
    """An allowance starts at nothing, so that the text has the game's own odds."""
    if name not in allowances:
        return spelt(default)
    most, label = allowances[name], spelt(spoken(name))
    return f"switch(False, {label})" if most is True else f"counter(0, 0, {most}, {label})"


def source_of(
    function: Callable[..., object],
    declared: Mapping[str, Setting[Any]],
    verdicts: Mapping[str, Verdict],
    allowances: Mapping[str, int],
    *,
    choices: bool = True,
) -> str:
    package, _, file = function.__module__.rpartition(".")
    text = (pkgutil.get_data(package, f"{file}.py") or b"").decode()
    module, lines = ast.parse(text), text.splitlines()
    functions = (node for node in module.body if isinstance(node, ast.FunctionDef))
    rule = next(node for node in functions if node.name == function.__name__)

    def written(first: ast.stmt, last: ast.stmt) -> str:
        start = first.lineno - 1
        while lines[start - 1].lstrip().startswith("#"):
            start -= 1
        return "\n".join(lines[start : last.end_lineno])

    tones = (f'{spelt(name)}: "{verdict.tone}"' for name, verdict in verdicts.items())
    settings = (
        f"{name}={declaration(declared[name])}"
        if name in declared
        else f"{name}={undeclared(name, default, allowances)}"
        for name, default in zip(parameters_of(function), function.__defaults__ or (), strict=True)
    )
    if not choices:
        unset = {*parameters_of(function)} - declared.keys()
        rule.body = [node for node in rule.body if not is_offer(node, unset)]
    needed = needed_by(rule, module)
    constants = [written(node, node) for node in needed if isinstance(node, ast.Assign)]
    helpers = [written(node, node) for node in needed if isinstance(node, ast.FunctionDef)]
    heading = "\n".join([bracketed("OUTCOMES = {", tones, "}"), *constants])
    signature = bracketed(f"def {rule.name}(", settings, "):")
    whole = written(rule.body[0], rule.body[-1])
    body = whole if choices else "\n".join(written(node, node) for node in rule.body)
    return "\n\n".join([heading, *helpers, f"{signature}\n{body}\n"])
