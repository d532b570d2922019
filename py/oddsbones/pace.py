"""Keeps long work away from the worker that answers taps."""

from collections.abc import Callable
from time import monotonic

QUICK_SECONDS = 0.15
REPORT_SECONDS = 0.05
# In the units of `dice/budget.py`.
QUICK_WORK = 400_000
WORK_PER_CALL = 500

Progress = Callable[[float], object]
"""Is told how far slow work has got, and may raise to stop it."""


class SlowError(Exception):
    """The work belongs in a background worker."""


class Allowance:
    """Counts work that must be quick, wherever the answer may not depend on the machine's speed.

    It stands in for a progress function, and one serves any number of plays and weighings.
    """

    def __init__(self, most: float = QUICK_WORK) -> None:
        self.most = most
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.most:
            raise SlowError

    def __call__(self, done: float) -> None:
        self.spend(WORK_PER_CALL)


class Pace:
    """With a `report` function, work may take its time. Without one, it must be quick."""

    def __init__(self, report: Progress | None = None) -> None:
        self.report = report
        self.started = self.reported = monotonic()

    @property
    def elapsed(self) -> float:
        return monotonic() - self.started

    def expect(self, seconds: float) -> None:
        if not self.report and seconds > QUICK_SECONDS:
            raise SlowError

    def progress(self, done: float) -> None:
        # Work that is well under way gets some grace, since moving it starts it again.
        self.expect(self.elapsed / 3)
        if self.report and monotonic() - self.reported > REPORT_SECONDS:
            self.reported = monotonic()
            self.report(done)
