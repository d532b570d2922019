"""Simple Checks, from Advanced Warhammer Quest: one d6 against an Obstacle from a table."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from oddsbones.dice import Outcome, Play, Roll, Throw
from oddsbones.game import Check, Face, Game, Mark, Topic, Verdict
from oddsbones.layout import Chips, Ladder, Matrix, Panel, Rung, Stepper, Strip
from oddsbones.settings import Choice, Number
from oddsbones.sheet import Draw, Item, Scene, Section, Sheet
from oddsbones.words import numeral, term

BANE, FAILURE = Outcome("bane"), Outcome("failure")
COMPLICATION, SUCCESS, BOON = Outcome("complication"), Outcome("success"), Outcome("boon")


class Obstacle(NamedTuple):
    """`second` is the x of 2/x: what the free re-roll must reach."""

    number: int
    second: int = 0

    def __str__(self) -> str:
        if self == IMPOSSIBLE:
            return "Impossible"
        return f"2/{self.second}" if self.second else str(self.number)

    @property
    def follow_up(self) -> int:
        """Above 6: what the die after the 6 must reach."""
        return self.number - 3


IMPOSSIBLE = Obstacle(0)
CORE = dict(enumerate(map(Obstacle, (6, 5, 4, 3, 2, 2, 2, 2, 2, 2)), 1))
GRADUAL = {
    -4: IMPOSSIBLE,
    **dict(enumerate(map(Obstacle, (9, 8, 7, 6, 6, 5, 4, 3, 2)), -3)),
    **dict(enumerate((Obstacle(2, second) for second in (6, 5, 4, 3, 2)), 6)),
}
TABLES = {"core": CORE, "gradual": GRADUAL}
OPPOSED = (
    (4, 4, 5, 5, 6, 6, 6, 6, 6, 6),
    (3, 4, 4, 4, 5, 5, 6, 6, 6, 6),
    (2, 3, 4, 4, 4, 4, 5, 5, 6, 6),
    (2, 3, 3, 4, 4, 4, 4, 4, 5, 5),
    (2, 2, 3, 3, 4, 4, 4, 4, 4, 4),
    (2, 2, 3, 3, 3, 4, 4, 4, 4, 4),
    (2, 2, 2, 3, 3, 3, 4, 4, 4, 4),
    (2, 2, 2, 3, 3, 3, 3, 4, 4, 4),
    (2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    (2, 2, 2, 2, 3, 3, 3, 3, 3, 4),
)
OPPOSED_VALUES = range(1, 11)


class Terms(NamedTuple):
    """All that the dice depend on. `edge` is 1 when Favoured and −1 when Perilous."""

    obstacle: Obstacle
    edge: int
    six_at_six: str
    confirm: str
    failed_reroll: str


def kept_face(dice: Throw, edge: int) -> int:
    return dice.lowest() if edge < 0 else dice.highest()


def attempt(roll: Roll, terms: Terms) -> Outcome:
    if terms.obstacle == IMPOSSIBLE:
        return FAILURE
    return read_face(roll, kept_face(roll(2 if terms.edge else 1, 6), terms.edge), terms)


def read_face(roll: Roll, face: int, terms: Terms) -> Outcome:
    obstacle = terms.obstacle
    if face == 1:
        return free_reroll(roll, terms) if obstacle.second else BANE
    if face == 6 and obstacle.number > 6:
        return beyond_six(roll, terms)
    if face == 6:
        return Outcome(terms.six_at_six) if obstacle.number == 6 else BOON
    if face == obstacle.number:
        return COMPLICATION
    return SUCCESS if face > obstacle.number else FAILURE


def beyond_six(roll: Roll, terms: Terms) -> Outcome:
    needed = terms.obstacle.follow_up
    if not roll(1, 6, "follow_up").at_least(needed):
        return FAILURE
    if terms.confirm == "follow_up":
        return BOON
    confirmed = roll(1, 6, "confirm").count(6) and roll(1, 6, "confirm_follow_up").at_least(needed)
    return BOON if confirmed else SUCCESS


def free_reroll(roll: Roll, terms: Terms) -> Outcome:
    die = roll(1, 6, "reroll")
    if die.at_least(terms.obstacle.second):
        return SUCCESS
    return BANE if terms.failed_reroll == "bane" or die.count(1) else FAILURE


def within(value: int, table: Collection[int]) -> int:
    return max(min(table), min(value, max(table)))


def past_the_end(name: str, value: int, table: Collection[int]) -> list[str]:
    if value in table:
        return []
    end = numeral(within(value, table))
    return [f"{name} {numeral(value)} is past the table’s end, so it reads as {end}."]


class SimpleCheck(Check):
    favour = Number("Favour", 0, 99, usual=(0, 1))
    peril = Number("Peril", 0, 99, usual=(0, 1))
    six_at_six = Choice(
        "A 6 at Obstacle 6",
        {"boon": "Boon", "complication": "Complication"},
        ruling="That 6 is both the top face and equal to the Obstacle. The chance to pass is the "
        "same either way; the switch turns every such pass from a Boon into a Complication.",
    )
    confirm = Choice(
        "Confirming a Boon",
        {"again": "Pass again", "follow_up": "The follow-up confirms"},
        ruling="Above Obstacle 6 a Boon needs confirming, and the text does not say how. If the "
        "follow-up die does it, every pass there is a Boon, where otherwise 1 in 12 at most is.",
    )
    failed_reroll = Choice(
        "A failed free re-roll",
        {"final": "The new die decides", "bane": "The Bane stands"},
        ruling="At Obstacle 2/x the first die was a 1. If that Bane stands, every failure there "
        "is a Bane. The chance to pass does not change.",
    )

    verdicts = {
        "bane": Verdict("Bane", "worst"),
        "failure": Verdict("Failure", "bad"),
        "complication": Verdict("Complication", "mixed"),
        "success": Verdict("Success", "good"),
        "boon": Verdict("Boon", "best"),
    }
    purposes = {
        "follow_up": "Follow-up",
        "confirm": "Confirm",
        "confirm_follow_up": "Follow-up",
        "reroll": "Re-roll",
    }

    @property
    def obstacle(self) -> Obstacle:
        raise NotImplementedError

    @property
    def edge(self) -> int:
        return (self.favour > self.peril) - (self.favour < self.peril)

    @property
    def terms(self) -> Terms:
        return Terms(self.obstacle, self.edge, self.six_at_six, self.confirm, self.failed_reroll)

    def resolve(self, roll: Roll) -> Outcome:
        return roll.then(attempt, self.terms)

    def obstacle_line(self) -> str:
        if self.obstacle == IMPOSSIBLE:
            return "Impossible"
        edge = {1: ", Favoured: keep the higher", 0: "", -1: ", Perilous: keep the lower"}
        return f"Obstacle {self.obstacle}{edge[self.edge]}"

    def prompt(self, play: Play) -> str:
        needed = f"{self.obstacle.follow_up}+"
        return {
            "follow_up": f"A 6! The follow-up die needs {needed}.",
            "confirm": "Passed. Another 6 starts to confirm a Boon.",
            "confirm_follow_up": f"A 6 again! {needed} confirms the Boon.",
            "reroll": f"A 1 earns a free re-roll. It needs {self.obstacle.second}+.",
        }[play.next_purpose]

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        if not throws:
            return "Impossible · no roll"
        faces = [kept_face(throws[0], self.edge), *(throw.highest() for throw in throws[1:])]
        line = f"{', then '.join(map(str, faces[:2]))} against Obstacle {self.obstacle}"
        if len(faces) > 2:
            line += " · Boon confirmed" if outcome == BOON else " · Boon not confirmed"
        return f"{line} · passes with a twist" if outcome == COMPLICATION else line

    def marks(self, throw: Throw) -> list[Mark]:
        if throw.purpose:
            needed = {"confirm": 6, "reroll": self.obstacle.second}
            reached = throw.at_least(needed.get(throw.purpose, self.obstacle.follow_up))
            return ["hit" if reached else "miss"]
        face = kept_face(throw, self.edge)
        ordinary: Mark = "hit" if face >= self.obstacle.number else "miss"
        marks: list[Mark] = ["dropped" for _ in throw.faces]
        marks[throw.faces.index(face)] = "low" if face == 1 else "top" if face == 6 else ordinary
        return marks

    def faces(self) -> list[Face]:
        single = self.but({"favour": 0, "peril": 0})
        faces = []
        for face in range(1, 7):
            play = single.play([[face]])
            if play.outcome:
                faces.append(Face(*self.verdicts[play.outcome.name][:2]))
            else:
                faces.append(Face(self.purposes[play.next_purpose], "mixed"))
        return faces


RATINGS = ("skill", "characteristic")
EDGE_STEPPERS = (Stepper("favour"), Stepper("peril"))


class Unopposed(SimpleCheck):
    rv = Number("RV", -99, 99, start=3, usual=(-4, 10))
    modifier = Number("Modifier", -99, 99, usual=(-3, 3), signed=True)
    table = Choice("Table", {"core": "Core", "gradual": "Gradual"})

    id = "simple.unopposed"
    title = "Unopposed"
    difficulty = "modifier"
    study = ("rv", "table")
    draws = (Draw("rv", RATINGS),)
    panels = (
        Panel(
            (
                Chips("table"),
                *(
                    Strip(
                        "rv",
                        f"Obstacle on the {name} table",
                        {rv: str(obstacle) for rv, obstacle in table.items()},
                        ("table", name),
                    )
                    for name, table in TABLES.items()
                ),
                Stepper("rv"),
                Stepper("modifier"),
            )
        ),
        Panel(EDGE_STEPPERS),
    )

    def cell(self) -> Mapping[str, int]:
        return {"rv": within(self.rv + self.modifier, TABLES[self.table])}

    @property
    def obstacle(self) -> Obstacle:
        return TABLES[self.table][self.cell()["rv"]]

    def setup_line(self, scene: Scene) -> str:
        rating = f"{scene.named('rv', 'RV')} {numeral(self.rv)}{term(self.modifier)}"
        return f"{rating} on the {self.table} table: {self.obstacle_line()}"

    def notes(self, outcome: Outcome | None) -> list[str]:
        return past_the_end("RV", self.rv + self.modifier, TABLES[self.table])


class Opposed(SimpleCheck):
    instigator = Number("Instigator", -99, 99, start=4, usual=(1, 10))
    target = Number("Target", -99, 99, start=4, usual=(1, 10))
    modifier = Number("Modifier", -99, 99, usual=(-3, 3), signed=True)

    id = "simple.opposed"
    title = "Opposed"
    difficulty = "target"
    study = ("target", "instigator")
    draws = (Draw("instigator", RATINGS), Draw("target", RATINGS, rival=True))
    panels = (
        Panel((Stepper("instigator"), Stepper("target"), Stepper("modifier"), *EDGE_STEPPERS)),
        Panel((Matrix("instigator", "target", "Obstacle when opposed", OPPOSED),)),
    )

    def cell(self) -> Mapping[str, int]:
        return {
            "instigator": within(self.instigator + self.modifier, OPPOSED_VALUES),
            "target": within(self.target, OPPOSED_VALUES),
        }

    @property
    def obstacle(self) -> Obstacle:
        cell = self.cell()
        return Obstacle(OPPOSED[cell["instigator"] - 1][cell["target"] - 1])

    def setup_line(self, scene: Scene) -> str:
        instigator = f"{scene.named('instigator', 'Instigator')} {numeral(self.instigator)}"
        target = f"{scene.named('target', 'Target')} {numeral(self.target)}"
        return f"{instigator}{term(self.modifier)} against {target}: {self.obstacle_line()}"

    def notes(self, outcome: Outcome | None) -> list[str]:
        return [
            *past_the_end("Instigator", self.instigator + self.modifier, OPPOSED_VALUES),
            *past_the_end("Target", self.target, OPPOSED_VALUES),
        ]


def obstacle_rung(number: int) -> Rung:
    roll = f"6, then {Obstacle(number).follow_up}+" if number > 6 else f"{number} or more"
    return Rung(roll, number, number)


class GivenObstacle(SimpleCheck):
    ob = Number("Obstacle", 2, 9, start=4, usual=(2, 9), required=True)

    id = "simple.obstacle"
    title = "Obstacle"
    difficulty = "ob"
    study = ("ob", "favour")
    panels = (Panel((Ladder("ob", tuple(map(obstacle_rung, range(2, 10)))), *EDGE_STEPPERS)),)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.ob)

    def setup_line(self, scene: Scene) -> str:
        return self.obstacle_line()


def ratings(melee: int, stealth: int, strength: int, wits: int) -> tuple[Item, ...]:
    return (
        Item("skill", "Melee", melee),
        Item("skill", "Stealth", stealth),
        Item("characteristic", "Strength", strength),
        Item("characteristic", "Wits", wits),
    )


SHEET = Sheet(
    "character",
    (
        Section("skill", "Skills", "skill", "rating", -99, 99, 3),
        Section("characteristic", "Characteristics", "characteristic", "rating", -99, 99, 3),
    ),
    samples={
        "The Knight": ratings(5, 1, 4, 2),
        "The Thief": ratings(3, 5, 2, 4),
        "The Ogre": ratings(3, 1, 7, 1),
    },
)

REFERENCE = (
    Topic(
        "The roll",
        "Throw one d6 against the Obstacle. Under it is a Failure and over it a Success. Matching "
        "it is a Complication, which passes with a twist. A 1 is a Bane and a 6 is a Boon.",
    ),
    Topic(
        "Favour and Peril",
        "Sources of each cancel. If Favour is left, throw two dice and keep the higher; if Peril, "
        "the lower. Any later throw is a single die.",
    ),
    Topic(
        "Finding the Obstacle",
        "Alone, look up your modified rating (RV) on the core table, or on the finer and slower "
        "gradual one. Against someone, your modified value is the row and theirs the column. "
        "A value off a table reads as its nearest end.",
    ),
    Topic(
        "Obstacles 7, 8 and 9",
        "You need a 6 and then at least 4, 5 or 6. That is a Success; do it twice running for a "
        "Boon. Impossible fails with no roll.",
    ),
    Topic(
        "Obstacle 2/x",
        "Play it as Obstacle 2, but throw a 1 again for free. Reaching x is a plain Success.",
    ),
)

GAME = Game(
    id="simple",
    title="Simple Checks",
    short_title="Simple",
    credit="Simple Checks is part of Advanced Warhammer Quest, by dave-damage.",
    icon="shield-half",
    hue=165,
    rank=2,
    checks=(Unopposed, Opposed, GivenObstacle),
    reference=REFERENCE,
    sheet=SHEET,
)
