"""Where a roll's faces come from."""

from typing import cast

from oddsbones.errors import InputError
from oddsbones.protocol.rolls import DieData, NeedData, Stock


class OutOfDiceError(Exception):
    def __init__(self, need: NeedData) -> None:
        self.need = need


def stock_key(die: DieData) -> str:
    return f"{die['low']}:{die['sides']}"


def need_of(die: DieData, count: int) -> NeedData:
    return cast(NeedData, {**die, "count": count})


def can_show(die: DieData, face: int) -> bool:
    return die["low"] <= face < die["low"] + die["sides"]


class Supply:
    """Gives the `known` throws in order, and then dice from the `stock`.

    A check stops before each throw that is a step of its own, so that its odds can be seen from
    there. The stock serves `steps` of those. `short` is the throw that it had too few dice for.
    """

    def __init__(self, known: list[list[int]], stock: Stock | None = None, steps: int = 1) -> None:
        self.known = known
        self.stock = {key: list(faces) for key, faces in (stock or {}).items()}
        self.steps = steps
        self.used: list[list[int]] = []
        self.short: NeedData | None = None

    def take(self, need: NeedData, *, step: bool) -> list[int]:
        """The next throw, or `OutOfDiceError`."""
        if len(self.used) < len(self.known):
            throw = self.known[len(self.used)]
        else:
            throw = self._from_stock(need, step)
        if len(throw) != need["count"] or not all(can_show(need, face) for face in throw):
            raise InputError(f"throws: throw {len(self.used) + 1} does not fit.", field="throws")
        self.used.append(throw)
        return throw

    def _from_stock(self, need: NeedData, step: bool) -> list[int]:
        if step and not self.steps:
            raise OutOfDiceError(need)
        faces = self.stock.get(stock_key(need), [])
        if len(faces) < need["count"]:
            self.short = need
            raise OutOfDiceError(need)
        self.steps = max(0, self.steps - 1)
        throw = faces[: need["count"]]
        del faces[: need["count"]]
        return throw
