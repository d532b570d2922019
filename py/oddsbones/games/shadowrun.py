"""Shadowrun, fifth edition: hits against a threshold, held to a limit, with glitches."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from oddsbones.dice import Odds, Outcome, Roll, Throw, binomial, chance_of_hits, ways_at_most
from oddsbones.game import Check, Game, Insight, Mark, Topic, Verdict
from oddsbones.layout import Panel, Pips, Stepper
from oddsbones.settings import Number
from oddsbones.sheet import Scene
from oddsbones.words import dice_count, faces_count, plural

HITS = (5, 6)


class SuccessTest(Check):
    dice = Number("Dice", 1, 60, start=8, usual=(1, 16), required=True)
    threshold = Number("Threshold", 1, 999, start=2, required=True)
    limit = Number("Limit (0 for none)", 0, 999)

    id = "shadowrun.test"
    title = "Test"
    difficulty = "threshold"
    study = ("dice", "threshold")
    verdicts = {
        "critical_glitch": Verdict("Critical glitch", "worst"),
        "failure_glitch": Verdict("Failure, glitched", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success_glitch": Verdict("Success, glitched", "mixed", "Net hits"),
        "success": Verdict("Success", "good", "Net hits"),
    }
    panels = (Panel((Stepper("dice"), Stepper("limit"), Pips("threshold"))),)

    @property
    def glitch_from(self) -> int:
        return self.dice // 2 + 1

    def limited(self, hits: int) -> int:
        return min(hits, self.limit) if self.limit else hits

    def judge(self, hits: int, glitch: bool) -> Outcome:
        net = self.limited(hits) - self.threshold
        if net >= 0:
            return Outcome("success_glitch" if glitch else "success", net)
        if glitch:
            return Outcome("failure_glitch" if hits else "critical_glitch")
        return Outcome("failure")

    def resolve(self, roll: Roll) -> Outcome:
        throw = roll(self.dice, 6)
        return self.judge(throw.count(*HITS), throw.count(1) >= self.glitch_from)

    def odds(self) -> Odds:
        weights: Counter[Outcome] = Counter()
        unglitched = ways_at_most(self.glitch_from - 1, self.dice, 1, 3)
        for hits, placings in enumerate(binomial(self.dice, len(HITS), 1)):
            misses = self.dice - hits
            weights[self.judge(hits, False)] += placings * unglitched[misses]
            if glitches := 4**misses - unglitched[misses]:
                weights[self.judge(hits, True)] += placings * glitches
        return Odds(dict(+weights), 6**self.dice)

    def chance(self) -> Fraction:
        if self.limited(self.dice) < self.threshold:
            return Fraction(0)
        return chance_of_hits(self.dice, self.threshold, 2, 4)

    def setup_line(self, scene: Scene) -> str:
        limit = f", limit {self.limit}" if self.limit else ""
        return f"{dice_count(self.dice)} against threshold {self.threshold}{limit}"

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        hits, ones = throws[0].count(*HITS), throws[0].count(1)
        held = f", held to {self.limit}," if self.limited(hits) < hits else ""
        glitch = f" · {faces_count(ones, 1)}" if ones >= self.glitch_from else ""
        return f"{plural(hits, 'hit')}{held} against threshold {self.threshold}{glitch}"

    def marks(self, throw: Throw) -> list[Mark]:
        return ["hit" if face in HITS else "low" if face == 1 else "miss" for face in throw.faces]

    def insights(self, scene: Scene) -> list[Insight]:
        return [Insight("Risk of a glitch", chance_of_hits(self.dice, self.glitch_from, 1, 5))]


GAME = Game(
    id="shadowrun",
    title="Shadowrun",
    credit="Shadowrun belongs to The Topps Company, and is published by Catalyst Game Labs.",
    icon="cpu",
    hue=215,
    checks=(SuccessTest,),
    reference=(
        Topic(
            "Tests (fifth edition)",
            "Each 5 or 6 is a hit, up to your limit. Reach the threshold to succeed; hits beyond "
            "it are your net hits.",
        ),
        Topic(
            "Glitches",
            "When over half of the dice show 1, something goes wrong, pass or fail. With no hit at "
            "all, the glitch is critical.",
        ),
    ),
)
