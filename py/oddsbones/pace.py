"""Keeps long work away from the worker that answers taps."""

from collections.abc import Callable
from time import monotonic

QUICK_SECONDS = 0.15
REPORT_SECONDS = 0.05


class SlowError(Exception):
    """The work belongs in a background worker."""


class Pace:
    """With a `report` function, work may take its time. Without one, it must be quick."""

    def __init__(self, report: Callable[[float], object] | None = None) -> None:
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
