"""Blades in the Dark: the highest of a few d6."""

from collections.abc import Sequence

from oddsbones.dice import Outcome, Roll, Throw
from oddsbones.game import Check, Game, Mark, Topic, Verdict
from oddsbones.layout import Panel, Pips
from oddsbones.settings import Number
from oddsbones.sheet import Scene
from oddsbones.words import dice_count, faces_count


class Action(Check):
    dice = Number("Dice", 0, 20, start=2)

    id = "blades.action"
    title = "Action roll"
    difficulty = "dice"
    study = ("dice",)
    verdicts = {
        "failure": Verdict("Failure", "bad"),
        "partial": Verdict("Partial success", "mixed"),
        "success": Verdict("Success", "good"),
        "critical": Verdict("Critical", "best"),
    }
    panels = (Panel((Pips("dice"),)),)

    def resolve(self, roll: Roll) -> Outcome:
        throw = roll(self.dice or 2, 6)
        # With no dice the lower of two is read, so both must reach a face.
        needed = 1 if self.dice else 2
        if throw.count(6) > needed:
            return Outcome("critical")
        if throw.count(6) == needed:
            return Outcome("success")
        return Outcome("partial" if throw.at_least(4) >= needed else "failure")

    def setup_line(self, scene: Scene) -> str:
        if self.dice:
            return f"{dice_count(self.dice)}: read the highest"
        return "No dice: throw two and read the lower"

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        if outcome.name == "critical":
            return faces_count(throws[0].count(6), 6).capitalize()
        if self.dice:
            return f"The highest die is {throws[0].highest()}"
        return f"The lower die is {throws[0].lowest()}"

    def marks(self, throw: Throw) -> list[Mark]:
        marks: list[Mark] = [
            "top" if face == 6 else "hit" if face >= 4 else "miss" for face in throw.faces
        ]
        if not self.dice:
            marks[throw.faces.index(throw.highest())] = "dropped"
        return marks


GAME = Game(
    id="blades",
    title="Blades in the Dark",
    short_title="Blades",
    credit="Blades in the Dark is by John Harper, and belongs to One Seven Design.",
    icon="venetian-mask",
    hue=290,
    checks=(Action,),
    reference=(
        Topic(
            "Action rolls",
            "Throw your dice and read the highest. A 6 succeeds, a 4 or 5 succeeds at a cost, and "
            "anything lower fails. Two or more 6s are critical.",
        ),
        Topic("No dice", "Throw two and read the lower. That can never be critical."),
    ),
)
