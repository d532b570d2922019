"""Reads a request into a check and the scene that it is rolled in."""

from unicodedata import normalize

from oddsbones.game import Check
from oddsbones.games import find_check
from oddsbones.settings import Value
from oddsbones.sheet import Item, Scene
from oddsbones.table import Json


class Setup:
    """A check as it will be rolled: with no more retries than its character can pay for."""

    def __init__(self, request: Json) -> None:
        kind = find_check(request["check"])
        items = request.get("items")
        self.scene = Scene(
            items=None if items is None else tuple(Item(**item) for item in items),
            picks={
                name: tuple(Item(**item) for item in picked)
                for name, picked in request.get("picks", {}).items()
            },
            hidden=bool(request.get("hidden") and kind.secret),
        )
        settings = request["settings"]
        if self.scene.hidden and kind.secret:
            # The real value never reaches Python before it is revealed, so nothing can leak it.
            settings = {**settings, kind.secret.setting: kind.secret.stand_in}
        self.check = kind(settings)
        self.check.admit(self.scene)
        self.notes: list[str] = []
        self._hold_retries()
        self.attempt = self._attempt(request.get("who", ""), request.get("obstacle", ""))

    def _hold_retries(self) -> None:
        retry = self.check.retry
        if not retry or self.scene.items is None:
            return
        scene = self.scene
        for paid in range(getattr(self.check, retry.setting)):
            prices = self.check.prices(scene)
            if not prices:
                self.check = self.check.but({retry.setting: paid})
                self.notes.append(f"{retry.name}s are held to {paid}. {retry.unaffordable}")
                return
            scene = scene.after(prices[0][1])

    def _attempt(self, who: str, obstacle: str) -> str | None:
        """Equal for two tries that the retry rule counts as the same."""
        if not self.check.second_try or not obstacle.strip():
            return None
        parts = (obstacle, self.check.approach(self.scene))
        plain = (" ".join(normalize("NFKC", part).casefold().split()) for part in parts)
        return "\n".join((self.check.id, who, *plain))

    def shown_settings(self, *, rulings: bool) -> dict[str, Value]:
        secret = self.check.secret.setting if self.scene.hidden and self.check.secret else None
        return {
            name: value
            for name, value in self.check.settings.items()
            if name != secret and bool(self.check.declared[name].ruling) == rulings
        }


def changed_rulings(check: Check) -> list[str]:
    """The rulings that differ from their defaults, in words."""
    return [
        f"{setting.label}: {setting.describe(getattr(check, name))}"
        for name, setting in check.declared.items()
        if setting.ruling and getattr(check, name) != setting.default
    ]
