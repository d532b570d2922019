"""Limits on work and memory, for work whose cost shows only as it is done.

Work is counted and never timed, so a limit falls at the same point on every machine.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from oddsbones.dice.work import REPORT_EVERY, Estimate, Tick, silent, throttled
from oddsbones.pace import Allowance

Item = TypeVar("Item")

# A unit of work is about one row of a table, or one short line of a rule. It takes about this long
# in Pyodide, which is what turns an estimate in seconds into work.
UNIT_SECONDS = 0.5e-6
MOST_WORK = 60_000_000
CHECK_EVERY = 1_000
REPORT_WORK = 40_000
# The bar is half full after this much.
HALF_WORK = 4_000_000
ROW_BYTES = 150
MOST_ROWS_BYTES = 90 * 2**20
HELD_BYTES = 90 * 2**20
MAX_BITS = 300_000


class OverBudgetError(Exception):
    """The work is too much. The message finishes the sentence "they would…"."""


class CallbackError(Exception):
    """Carries whatever a caller's own function raised past the handlers of the work's errors."""

    def __init__(self, raised: Exception) -> None:
        self.raised = raised


class Budget:
    """`progress` hears a fraction that only rises, as the end is unknown. It may raise to stop.

    If it is an `Allowance`, it is charged for the work instead. `paid` has the keys of remembered
    results that this budget has been charged for.
    """

    def __init__(self, progress: Callable[[float], object] | None = None) -> None:
        self.limit = MOST_WORK
        self.progress = progress
        self.work = self.held = self.reported = 0
        self.due = CHECK_EVERY
        self.paid: set[object] = set()

    @property
    def late(self) -> bool:
        """Whether work that could be done without should stop, to leave enough for the rest."""
        return self.work > 0.6 * self.limit

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.due:
            self.check()

    def check(self) -> None:
        self.due = self.work + CHECK_EVERY
        if self.work > self.limit:
            raise OverBudgetError("take too long to work out")
        if isinstance(self.progress, Allowance) or self.work - self.reported >= REPORT_WORK:
            self._report()

    def _report(self, _: float = 0) -> None:
        unreported, self.reported = self.work - self.reported, self.work
        try:
            if isinstance(self.progress, Allowance):
                self.progress.spend(unreported)
            elif self.progress:
                self.progress(self.work / (self.work + HALF_WORK))
        except Exception as error:
            raise CallbackError(error) from None

    def foresee(self, work: int) -> None:
        """Refuse at once what is sure to take too much."""
        if self.work + work > self.limit:
            raise OverBudgetError("take too long to work out")

    def room(self, rows: float, width: int, bits: float) -> None:
        """Refuse a table that is about to be made, if it is too large."""
        if rows < 1_000 > bits + width:
            return
        if bits > MAX_BITS:
            raise OverBudgetError("need fractions that are too long")
        if rows_bytes(rows, width, bits) > MOST_ROWS_BYTES:
            raise OverBudgetError("have too many cases to tell apart")

    def prepay(self, cost: Estimate) -> Tick:
        """Charge for work by its estimate, and give the tick by which it can still be cancelled."""
        if cost.memory > MOST_ROWS_BYTES:
            raise OverBudgetError("need too much memory")
        self.spend(int(cost.seconds / UNIT_SECONDS))
        return throttled(self._report) if self.progress and cost.seconds > REPORT_EVERY else silent

    def hold(self, size: float) -> None:
        """Count bytes that may stay in use until the work ends."""
        self.held += int(size)
        if self.held > HELD_BYTES:
            raise OverBudgetError("need too much memory")

    def paced(self, items: Iterable[Item], count: int, each: int) -> list[Item]:
        """The `count` items, which take `each` units apiece to make, without a long silence."""
        if count * each < CHECK_EVERY:
            self.spend(count * each)
            return list(items)
        made: list[Item] = []
        source, size = iter(items), CHECK_EVERY // each + 1
        for _ in range(0, count, size):
            made += islice(source, size)
            self.spend(size * each)
        return made


def rows_bytes(rows: float, width: int, bits: float) -> float:
    return rows * (ROW_BYTES + 16 * width + bits / 4)


def product_work(bits: int, other_bits: int) -> int:
    """The units of one product of two weights."""
    return 1 + (bits + 30) * (other_bits + 30) // 100_000
