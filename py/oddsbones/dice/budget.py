"""Time and memory for work whose cost shows only as it is done."""

from collections.abc import Callable, Iterable
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from oddsbones.dice.work import Cost

Item = TypeVar("Item")

# A unit of work is about one row of a table, with a short weight.
CHECK_EVERY = 1_000
REPORT_SECONDS = 0.02
# The bar is half full after this long.
HALF_SECONDS = 2.0
ROW_BYTES = 150
TABLE_BYTES = 90 * 2**20
HELD_BYTES = 90 * 2**20
MAX_BITS = 300_000


class OverBudgetError(Exception):
    """The work is too much. The message finishes the sentence "they would…"."""


class CallbackError(Exception):
    """Carries whatever a caller's own function raised past the handlers of the work's errors."""

    def __init__(self, raised: Exception) -> None:
        self.raised = raised


class Budget:
    """`progress` hears a fraction that only rises, as the end is unknown. It may raise to stop."""

    def __init__(self, seconds: float, progress: Callable[[float], object] | None = None) -> None:
        self.seconds = seconds
        self.progress = progress
        self.started = monotonic()
        self.reported = 0.0
        self.work = self.held = 0
        self.due = CHECK_EVERY

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    @property
    def late(self) -> bool:
        """Whether work that could be done without should stop, to leave time for the rest."""
        return self.elapsed > 0.6 * self.seconds

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.due:
            self.tick()

    def tick(self, _: float = 0) -> None:
        self.due = self.work + CHECK_EVERY
        elapsed = self.elapsed
        if elapsed > self.seconds:
            raise OverBudgetError("take too long to work out")
        if self.progress and elapsed - self.reported >= REPORT_SECONDS:
            self.reported = elapsed
            try:
                self.progress(elapsed / (elapsed + HALF_SECONDS))
            except Exception as error:
                raise CallbackError(error) from None

    def room(self, rows: float, width: int, bits: float) -> None:
        """Refuse a table that is about to be made, if it is too large."""
        if rows < 1_000 > bits + width:
            return
        if bits > MAX_BITS:
            raise OverBudgetError("need fractions that are too long")
        if table_bytes(rows, width, bits) > TABLE_BYTES:
            raise OverBudgetError("have too many cases to tell apart")

    def expect(self, cost: "Cost") -> None:
        """Refuse at once what an estimate puts far out of reach."""
        if cost.memory > TABLE_BYTES:
            raise OverBudgetError("need too much memory")
        if cost.seconds > 10 * self.seconds:
            raise OverBudgetError("take too long to work out")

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


def table_bytes(rows: float, width: int, bits: float) -> float:
    return rows * (ROW_BYTES + 16 * width + bits / 4)


def product_work(bits: int, other_bits: int) -> int:
    """The units of one product of two weights."""
    return 1 + (bits + 30) * (other_bits + 30) // 100_000
