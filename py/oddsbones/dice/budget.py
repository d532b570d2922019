"""Limits on work and memory, for work whose cost shows only as it is done.

Work is counted and never timed, so a limit falls at the same point on every machine.
"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from oddsbones.dice.work import REPORT_EVERY, Estimate, Tick, silent, throttled
from oddsbones.pace import Allowance

Item = TypeVar("Item")

# A unit of work is about one row of odds, or one short line of a rule. It takes about this long in
# Pyodide, which converts an estimate in seconds into work.
UNIT_SECONDS = 0.5e-6
MOST_WORK = 60_000_000
CHECK_EVERY = 1_000
REPORT_WORK = 40_000
# The progress bar is half full after this much work.
HALF_WORK = 4_000_000
ROW_BYTES = 150
MOST_ROWS_BYTES = 90 * 2**20
HELD_BYTES = 90 * 2**20
MAX_BITS = 300_000


class OverBudgetError(Exception):
    """A limit was exceeded. The message finishes the sentence "they would…"."""


class CallbackError(Exception):
    """Wraps an error from a caller's callback, so that it is not taken for an error in the rule."""

    def __init__(self, raised: Exception) -> None:
        self.raised = raised


class Budget:
    """Counts work and memory, and raises `OverBudgetError` past their limits.

    `progress` is called with a rising fraction, and may raise to stop the work. If it is an
    `Allowance`, it is charged for the work instead. `paid` has the keys of the cached results that
    this budget has been charged for.
    """

    def __init__(self, progress: Callable[[float], object] | None = None) -> None:
        self.limit = MOST_WORK
        self.progress = progress
        self.work = self.held = self.reported = 0
        self.due = CHECK_EVERY
        self.paid: set[object] = set()

    @property
    def late(self) -> bool:
        """Whether optional work should stop, to leave enough for the rest."""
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
        """Raise now if this much more work would exceed the limit."""
        if self.work + work > self.limit:
            raise OverBudgetError("take too long to work out")

    def room(self, rows: float, width: int, bits: float) -> None:
        """Raise if rows of `width` columns, with weights of `bits` bits, would be too large."""
        if rows < 1_000 > bits + width:
            return
        if bits > MAX_BITS:
            raise OverBudgetError("need fractions that are too long")
        if rows_bytes(rows, width, bits) > MOST_ROWS_BYTES:
            raise OverBudgetError("have too many cases to tell apart")

    def prepay(self, cost: Estimate) -> Tick:
        """Charge for work by its estimate, and return a tick through which it can be cancelled."""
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
        """List the `count` items, charging `each` units apiece as they are made."""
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
    """The work of multiplying two weights of these sizes."""
    return 1 + (bits + 30) * (other_bits + 30) // 100_000
