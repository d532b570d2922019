"""What the page shows and stores for a roll: of a game's check, or of a line of notation."""

from typing import Any

Json = dict[str, Any]

LINE = "dice"
"""Stands where a check's id would, for a line of notation. Its one setting is `text`."""
