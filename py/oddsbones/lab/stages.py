"""One bar of progress for a question that takes many calculations."""

from oddsbones.pace import Pace


class Stages(Pace):
    """Maps each calculation's progress, from 0 to 1, onto its own part of the bar."""

    def __init__(self, pace: Pace) -> None:
        super().__init__(pace.report)
        self.stage, self.stages = 0, 1
        self.shown = 0.0

    def begin(self, stage: int, stages: int) -> None:
        if self.stages == 1:  # Progress so far was only in reading the subject.
            self.shown = 0.0
        self.stage, self.stages = stage, stages
        self.progress(0)

    def progress(self, done: float) -> None:
        self.shown = max(self.shown, (self.stage + done) / self.stages)
        super().progress(self.shown)
