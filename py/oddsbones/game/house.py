"""A house rule is a check with every part at its default."""

import ast
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from oddsbones import rules
from oddsbones.dice import Odds, Outcome
from oddsbones.errors import InputError
from oddsbones.game.declaring import CheckType
from oddsbones.game.house_counters import KEPT_ON_THE_SHEET
from oddsbones.game.house_sheets import draws_of, game_name
from oddsbones.game.options import MOST_TIMES, Amend, Chosen, Late, Option, all_dice, always
from oddsbones.game.parts import Screen
from oddsbones.game.rules import WrittenRule
from oddsbones.game.table_entries import entries_of
from oddsbones.game.telling import Look, Words
from oddsbones.game.terms import Terms
from oddsbones.game.verdicts import TOTAL, Verdict
from oddsbones.rules.source import Source
from oddsbones.settings import Choice, LineSetting, Number, Setting, Switch
from oddsbones.words import signed, spoken

LEAST_REACH = 99
MOST_ON_SCREEN = 10**15
"""JavaScript holds whole numbers of this size exactly."""
MOST_LATE_SETTINGS = 4
MOST_DICE_CHOSEN = 10_000
MOST_NAMES_TOLD = 12
UNCAPTIONED = dict.fromkeys(("throw", "dice", "die", "pool", "result", "total", "face"), Look(""))
"""A throw is named for its variable, but these names would say nothing."""


class Verdicts(dict[str, Verdict]):
    """Without OUTCOMES, a rule's names are known for certain only as it gives them."""

    def __init__(self, checked: rules.Rule) -> None:
        self.checked = checked
        super().__init__({name: self.__missing__(name) for name in checked.outcomes})

    def __missing__(self, name: str) -> Verdict:
        return Verdict(spoken(name) or name, self.checked.tone(name))


def modifiers_of(checked: rules.Rule) -> set[str]:
    """The settings that the rule adds to something that its dice gave, or that it worked out."""
    names = {setting.name for setting in checked.settings}

    def is_result(node: ast.AST) -> bool:
        while isinstance(node, ast.BinOp):
            node = node.left
        if isinstance(node, ast.Name):
            return node.id not in names and not node.id.isupper()
        return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)

    return {
        added.id
        for statement in Source(checked.source).parse()
        for node in ast.walk(statement)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add)
        for added, other in ((node.right, node.left), (node.left, node.right))
        if isinstance(added, ast.Name) and added.id in names and is_result(other)
    }


def number_of(setting: rules.Setting, *, added: bool) -> Number:
    """A stepper needs ends, so a number without them gets some that are far off."""
    default = int(setting.default)
    if abs(default) > MOST_ON_SCREEN:
        message = f"{setting.label} starts too far from 0 for a screen. Give it a smaller default."
        raise InputError(message, field="source")
    reach = min(max(LEAST_REACH, 10 * abs(default)), MOST_ON_SCREEN)
    low = -reach if setting.low is None else max(setting.low, -MOST_ON_SCREEN)
    high = reach if setting.high is None else min(setting.high, MOST_ON_SCREEN)
    usual = max(setting.usual[0], low, default - 10), min(setting.usual[1], high, default + 10)
    return Number(setting.label, low, high, default=default, usual=usual, signed=added)


def setting_of(setting: rules.Setting, modifiers: set[str], *, has_sheet: bool) -> Setting[Any]:
    """In a game with sheets a line is a character's, as a weapon's damage is."""
    if setting.kind == "choice":
        return Choice(setting.label, setting.choices, default=setting.default)
    if setting.kind == "line":
        return LineSetting(
            setting.label, str(setting.default), owner="character" if has_sheet else None
        )
    if setting.kind == "switch":
        return Switch(setting.label, default=bool(setting.default))
    return number_of(setting, added=setting.name in modifiers)


def offers_of(checked: rules.Rule) -> Iterator[Option]:
    """A rule with choices says itself what may be thrown again, and at what price."""
    numbers = [s for s in checked.settings if s.kind == "number" and s.sheet != "counter"]
    yield from (Late(each.name, each.label) for each in numbers[:MOST_LATE_SETTINGS])
    if checked.has_choices:
        return
    yield Amend("reroll", "Reroll", all_dice, times=MOST_TIMES, quiet=always, button="Reroll all")
    yield Amend(
        "reroll chosen",
        "Reroll chosen dice",
        Chosen(MOST_DICE_CHOSEN),
        when=lambda now: len(all_dice(now)) > 1,
        times=MOST_TIMES,
        quiet=always,
    )


def absent_symbols(source: str) -> list[str]:
    """Those that the rule counts and writes nowhere else, so that no face can show them."""
    nodes = [node for statement in Source(source).parse() for node in ast.walk(statement)]
    counted = [
        argument
        for node in nodes
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "count"
        for argument in node.args
    ]
    texts = {n: n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    written = {word for node, text in texts.items() if node not in counted for word in text.split()}
    return sorted({text for node, text in texts.items() if node in counted} - written)


def doubts_about(checked: rules.Rule) -> list[str]:
    return checked.doubts + [
        f"No face has “{symbol}”, so it always counts 0. Check its spelling and its capitals."
        for symbol in absent_symbols(checked.source)
    ]


def guessed_names(checked: rules.Rule, odds: object) -> list[str]:
    """The outcomes of a rule whose tones come from their words alone, from worst to best.

    Its `odds`, if they are at hand, have the names that it puts together as it runs.
    """
    given = [outcome.name for outcome in odds.weights] if isinstance(odds, Odds) else []
    return checked.guessed(given)


def guess_note(checked: rules.Rule, odds: object) -> str:
    if not (names := guessed_names(checked, odds)):
        return ""
    passing = [name for name in names if checked.passes(Outcome(name))]
    sides = {"pass": passing, "fail": [name for name in names if name not in passing]}
    told = [f"Taken to {side}: {quoted(words)}." for side, words in sides.items() if words]
    return " ".join([*told, "To say otherwise, write OUTCOMES in the rule."])


def quoted(names: list[str]) -> str:
    more = ", …" if len(names) > MOST_NAMES_TOLD else ""
    return ", ".join(f"“{name}”" for name in names[:MOST_NAMES_TOLD]) + more


def degree_if_any(terms: Terms, outcome: Outcome) -> str:
    return signed(outcome.degree) if outcome.degree and outcome.name != TOTAL else ""


@lru_cache(maxsize=16)
def checked_rule(source: str) -> rules.Rule:
    return rules.rule(source)


@lru_cache(maxsize=16)
def check_from_source(check_id: str, source: str) -> CheckType:
    """Raises `InputError`, with the line and the place, for a text that is no rule."""
    checked = checked_rule(source)
    modifiers, doubts = modifiers_of(checked), doubts_about(checked)
    entries, draws = entries_of(source), tuple(draws_of(checked))
    has_sheet = bool(draws or game_name(checked))
    plain = [s.name for s in checked.settings if s.kind == "number" and not s.sheet]
    return CheckType(
        check_id,
        checked.title,
        WrittenRule(checked),
        settings={s.name: setting_of(s, modifiers, has_sheet=has_sheet) for s in checked.settings},
        verdicts=Verdicts(checked),
        words=Words(
            detail=degree_if_any, notes=lambda now: [] if now.hands else doubts, dice=UNCAPTIONED
        ),
        screen=Screen(
            difficulty=plain[0] if draws and plain else "",
            chart="list" if entries else "bars",
            draws=draws,
            conditions=tuple(draw.setting for draw in draws if draw.item),
        ),
        offers=tuple(offers_of(checked)),
        harm=KEPT_ON_THE_SHEET if any(draw.item for draw in draws) else None,
        entries=entries,
    )
