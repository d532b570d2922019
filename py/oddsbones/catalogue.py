"""The games' declarations as JSON. The build writes them into the page, which then draws its
controls without waiting for Python."""

from collections.abc import Mapping
from typing import Any

from oddsbones.game import CheckType
from oddsbones.games import all_games, checks_of
from oddsbones.protocol import catalogue as told
from oddsbones.settings import Choice, Number, Owner, Setting
from oddsbones.sheet import Sheet


def plain(value: Any) -> Any:
    """Declarations as dicts and lists. A named tuple gains a `type` key: its class's name."""
    if hasattr(value, "_asdict"):
        return {"type": type(value).__name__.lower(), **plain(value._asdict())}
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def setting_entry(setting: Setting[Any], owner: Owner) -> told.SettingData:
    entry: told.SettingData = {
        "name": setting.name,
        "label": setting.label,
        "default": setting.default,
        "start": setting.start,
        "required": setting.required,
        "ruling": setting.ruling,
        "owner": owner,
    }
    if isinstance(setting, Number):
        return {**entry, "low": setting.low, "high": setting.high, "signed": setting.signed}
    if not isinstance(setting, Choice):
        return entry
    return {
        **entry,
        "options": [{"value": v, "label": text} for v, text in setting.options.items()],
    }


def check_entry(check: CheckType, game: str) -> told.CheckData:
    screen = check.screen
    # The lab may turn a character's own number, but a game master sets only the scene's.
    settable = check.owners.get(screen.difficulty, "scene") == "scene"
    return {
        "id": check.id,
        "game": game,
        "title": check.title,
        "settings": {
            name: setting_entry(each, check.owners[name]) for name, each in check.declared.items()
        },
        "panels": plain(screen.panels),
        "draws": plain(screen.draws),
        "chart": screen.chart,
        "difficulty": screen.difficulty if settable else "",
        "secret": check.secret.setting if check.secret else None,
        "secondTry": check.second_try.needs if check.second_try else "",
        "verdicts": [
            {"name": name, "label": v.label, "tone": v.tone, "degree": v.degree, "passed": v.passed}
            for name, v in check.verdicts.items()
        ],
        "rival": screen.rival or "Against" * any(draw.rival for draw in screen.draws),
        "rule": check.source,
        "conditions": list(screen.conditions),
        "orders": check.total is not None,
        "friendly": not screen.for_foes,
        "costed": check.cost is not None,
        "choices": check.has_choices,
    }


def unread_entry(key: str, title: str, source: str) -> told.CheckData:
    """A placeholder for a house rule that is not open, so that listing it does not check it."""
    return {
        "id": key,
        "game": key,
        "title": title,
        "settings": {},
        "panels": [],
        "draws": [],
        "chart": "bars",
        "difficulty": "",
        "secret": None,
        "secondTry": "",
        "rule": source,
        "unread": True,
    }


def sheet_entry(sheet: Sheet) -> told.SheetData:
    return {"noun": sheet.noun, "sections": plain(sheet.sections)}


def catalogue() -> list[told.GameData]:
    return [
        {
            "id": game.id,
            "title": game.title,
            "shortTitle": game.short_title or game.title,
            "credit": game.credit,
            "icon": game.icon,
            "hue": game.hue,
            "checks": [check_entry(check, game.id) for check in checks_of(game)],
            "reference": plain(game.reference),
            "sheet": game.sheet and sheet_entry(game.sheet),
            "tagline": game.tagline,
            "aliases": list(game.aliases),
        }
        for game in all_games()
    ]
