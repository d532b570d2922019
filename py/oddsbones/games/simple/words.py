"""What a Simple Check says."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from oddsbones.game import Hand, Look, Mark, Moment, Terms, Words, each_face
from oddsbones.games.simple import rule
from oddsbones.words import numeral, term


class Obstacle(NamedTuple):
    """`second` is the x of 2/x: what the free re-roll must reach."""

    number: int
    second: int

    def __str__(self) -> str:
        return f"2/{self.second}" if self.second else str(self.number or "Impossible")

    @property
    def follow_up(self) -> int:
        """Above 6: what the die after the 6 must reach."""
        return self.number - 3


def read_obstacle(cell: int) -> Obstacle:
    return Obstacle(2, cell - 20) if cell > 20 else Obstacle(cell, 0)


TABLES = {
    "core": dict(enumerate(map(read_obstacle, rule.CORE), 1)),
    "gradual": dict(enumerate(map(read_obstacle, rule.GRADUAL), -4)),
}
OPPOSED_VALUES = range(1, len(rule.OPPOSED) + 1)
EDGES = {1: "Favour", -1: "Peril"}


def cell_of(terms: Terms) -> int:
    if "ob" in terms.settings:
        return terms.number("ob")
    unopposed = "rv" in terms.settings
    return int(terms.work_out(rule.unopposed_obstacle if unopposed else rule.opposed_obstacle))


def obstacle_of(terms: Terms) -> Obstacle:
    return read_obstacle(cell_of(terms))


def edge_of(terms: Terms) -> int:
    """1 when Favoured, and −1 when Perilous."""
    return max(-1, min(terms.number("favour") - terms.number("peril"), 1))


def kept_face(terms: Terms, dice: Hand) -> int:
    return dice.lowest() if edge_of(terms) < 0 else dice.highest()


def within(value: int, table: Collection[int]) -> int:
    return max(min(table), min(value, max(table)))


def past_the_end(name: str, value: int, table: Collection[int]) -> list[str]:
    if value in table:
        return []
    end = numeral(within(value, table))
    return [f"{name} {numeral(value)} is past the table’s end, so it reads as {end}."]


def obstacle_line(now: Moment) -> str:
    obstacle = obstacle_of(now.terms)
    edge = {1: ", Favoured: keep the higher", 0: "", -1: ", Perilous: keep the lower"}
    return f"Obstacle {obstacle}{edge[edge_of(now.terms)]}" if obstacle.number else str(obstacle)


def prompt(now: Moment) -> str:
    obstacle = obstacle_of(now.terms)
    needed = f"{obstacle.follow_up}+"
    return {
        "follow_up": f"A 6! The follow-up die needs {needed}.",
        "confirm": "Passed. Another 6 starts to confirm a Boon.",
        "confirm_follow_up": f"A 6 again! {needed} confirms the Boon.",
        "reroll": f"A 1 earns a free re-roll. It needs {obstacle.second}+.",
    }.get(now.wanted.name if now.wanted else "", "")


def reason(now: Moment) -> str:
    if not now.hands:
        return "Impossible · no roll"
    faces = [kept_face(now.terms, hand) for hand in now.hands]
    line = f"{', then '.join(map(str, faces[:2]))} against Obstacle {obstacle_of(now.terms)}"
    if len(faces) > 2:
        line += " · Boon confirmed" if now.name == "boon" else " · Boon not confirmed"
    return f"{line} · passes with a twist" if now.name == "complication" else line


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if hand.name:
        return ["hit" if hand.asked[0].answer else "miss"]
    face = kept_face(now.terms, hand)
    ordinary: Mark = "hit" if face >= obstacle_of(now.terms).number else "miss"
    marks: list[Mark] = ["dropped" for _ in hand.faces]
    marks[hand.faces.index(face)] = "low" if face == 1 else "top" if face == 6 else ordinary
    return marks


def unopposed_summary(now: Moment) -> str:
    terms = now.terms
    rating = f"{now.scene.named('rv', 'RV')} {numeral(terms.rv)}{term(terms.modifier)}"
    return f"{rating} on the {terms.text('table')} table: {obstacle_line(now)}"


def opposed_summary(now: Moment) -> str:
    terms, scene = now.terms, now.scene
    instigator = f"{scene.named('instigator', 'Instigator')} {numeral(terms.instigator)}"
    target = f"{scene.named('target', 'Target')} {numeral(terms.target)}"
    return f"{instigator}{term(terms.modifier)} against {target}: {obstacle_line(now)}"


def opposed_cell(terms: Terms) -> Mapping[str, int]:
    return {
        "instigator": within(terms.instigator + terms.modifier, OPPOSED_VALUES),
        "target": within(terms.target, OPPOSED_VALUES),
    }


def opposed_notes(now: Moment) -> list[str]:
    return [
        *past_the_end("Instigator", now.terms.instigator + now.terms.modifier, OPPOSED_VALUES),
        *past_the_end("Target", now.terms.target, OPPOSED_VALUES),
    ]


OBSTACLE = Words(
    obstacle_line,
    reason,
    marks,
    prompt=prompt,
    certainty=lambda *_: "The table calls this Impossible, so there is no roll.",
    dice={
        "follow_up": Look("Follow-up"),
        "confirm_follow_up": Look("Follow-up"),
        "reroll": Look("Re-roll"),
    },
    sources=lambda now: ["", EDGES[edge]] if (edge := edge_of(now.terms)) else [],
    faces=each_face(favour=0, peril=0),
)
UNOPPOSED = OBSTACLE._replace(
    summary=unopposed_summary,
    notes=lambda now: past_the_end(
        "RV", now.terms.rv + now.terms.modifier, TABLES[now.terms.text("table")]
    ),
    cell=lambda terms: {"rv": within(terms.rv + terms.modifier, TABLES[terms.text("table")])},
)
OPPOSED = OBSTACLE._replace(summary=opposed_summary, notes=opposed_notes, cell=opposed_cell)
