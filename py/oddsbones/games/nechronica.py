"""Nechronica: a d10 and up to three more, bought with a Doll's Parts and rerolled with Madness."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbones.dice import Outcome, Play, Roll, Throw
from oddsbones.errors import InputError
from oddsbones.game import RETRY, Check, CloseCall, Face, Game, Insight, Mark, Retry, Topic, Verdict
from oddsbones.layout import Ladder, Panel, Pips, Rung, Stepper
from oddsbones.settings import Choice, Number
from oddsbones.sheet import Change, Draw, Item, Scene, Section, Sheet
from oddsbones.words import dice_count, listed, numeral, plural, signed, term

PASS_FROM = 6
FUMBLE_UP_TO = 1
MOST_BONUS_DICE = 3
MOST_REROLLS = 20
FULL_FETTER = 4
FAILURE, CRITICAL_FAILURE = Outcome("failure"), Outcome("critical_failure")
LOCATIONS = {6: "defender_chooses", 7: "legs", 8: "torso", 9: "arms", 10: "head"}
FAILURES = {
    "critical_failure": Verdict("Critical Failure", "worst"),
    "failure": Verdict("Failure", "bad"),
}
MODIFIERS = Ladder(
    "modifier",
    tuple(
        Rung(name, modifier, modifier)
        for modifier, name in zip(
            range(2, -4, -1),
            ("Very simple", "Simple", "Slightly risky", "Difficult", "Unlikely", "Near hopeless"),
            strict=True,
        )
    ),
)


def act(
    roll: Roll,
    modifier: int,
    critical_from: int,
    lowest_only: bool,
    count: int,
    rerolls: int,
    kept_fumbles: int = 0,
    purpose: str = "",
) -> Outcome:
    """`kept_fumbles` counts results of 1 or less among the dice that were not rerolled."""
    dice = roll(count, 10, purpose)
    if dice.at_least(PASS_FROM - modifier):
        return Outcome("critical_success" if dice.at_least(critical_from - modifier) else "success")
    fumbles = kept_fumbles + dice.at_most(FUMBLE_UP_TO - modifier)
    if not rerolls:
        return CRITICAL_FAILURE if fumbles else FAILURE
    count, kept = (1, max(fumbles - 1, 0)) if lowest_only else (count, 0)
    return roll.then(act, modifier, critical_from, lowest_only, count, rerolls - 1, kept, RETRY)


def attack(roll: Roll, modifier: int, rerolls: int, purpose: str = "") -> Outcome:
    die = roll(1, 10, purpose)
    if die.at_least(PASS_FROM - modifier):
        result = die.highest() + modifier
        return (
            Outcome("attacker_chooses", result - 10) if result > 10 else Outcome(LOCATIONS[result])
        )
    if rerolls:
        return roll.then(attack, modifier, rerolls - 1, RETRY)
    return CRITICAL_FAILURE if die.at_most(FUMBLE_UP_TO - modifier) else FAILURE


def parts_used(scene: Scene) -> list[Item]:
    return [aid for aid in scene.picks.get("bonus_dice", ()) if aid.kind == "part"]


def fetters_of(scene: Scene) -> list[Item]:
    return [item for item in scene.items or () if item.kind == "fetter"]


class DollCheck(Check):
    modifier = Number("Modifier", -20, 20, start=0, usual=(-3, 2), signed=True)
    rerolls = Number("Rerolls planned", 0, MOST_REROLLS, usual=(0, 3))

    difficulty = "modifier"
    purposes = {RETRY: "Reroll"}
    retry = Retry("rerolls", "Reroll", "1 Madness Point", "No Fetter has room for more Madness.")

    def chance_within(self, dice: int) -> Fraction:
        """The chance that any of this many dice passes."""
        failing_faces = max(0, min(PASS_FROM - 1 - self.modifier, 10))
        return 1 - Fraction(failing_faces, 10) ** dice

    def marks(self, throw: Throw) -> list[Mark]:
        marks: dict[str, Mark] = {"worst": "low", "bad": "miss", "best": "top"}
        faces = self.faces()
        return [marks.get(faces[face - 1].tone, "hit") for face in throw.faces]

    def faces(self) -> list[Face]:
        lone_die = self.but(
            {name: 0 for name in ("bonus_dice", "rerolls") if name in self.declared}
        )
        outcomes = (lone_die.play([[face]]).outcome for face in range(1, 11))
        return [Face(*self.verdicts[outcome.name][:2]) for outcome in outcomes if outcome]

    def result_line(self, face: int) -> str:
        sum_shown = f"{term(self.modifier)} = {numeral(face + self.modifier)}"
        return f"{face}{sum_shown if self.modifier else ''}"

    def terms_line(self) -> str:
        rerolls = f", with up to {plural(self.rerolls, 'reroll')}" if self.rerolls else ""
        return (f" at {signed(self.modifier)}" if self.modifier else "") + rerolls

    def prompt(self, play: Play) -> str:
        left = self.rerolls - len(play.throws) + 1
        return f"Failed so far. {plural(left, 'planned reroll')} left."

    def insights(self, scene: Scene) -> list[Insight]:
        room = sum(FULL_FETTER - fetter.value for fetter in fetters_of(scene))
        if self.rerolls >= MOST_REROLLS or (scene.items is not None and self.rerolls >= room):
            return []
        label = "Pass with one more reroll" if self.rerolls else "Pass with a reroll"
        return [Insight(label, self.but({"rerolls": self.rerolls + 1}).chance())]

    def prices(self, scene: Scene) -> list[tuple[str, Change]]:
        return [
            (f"{fetter.name} · {fetter.value}/{FULL_FETTER}", take_madness(fetter))
            for fetter in sorted(fetters_of(scene), key=lambda fetter: fetter.value)
            if fetter.value < FULL_FETTER
        ]


def take_madness(fetter: Item) -> Change:
    madness = ": in Madness" if fetter.value + 1 == FULL_FETTER else ""
    return Change(fetter.id, 1, f"Madness Point on {fetter.name}{madness}")


class Action(DollCheck):
    bonus_dice = Number("Bonus dice", 0, MOST_BONUS_DICE)
    critical_from = Choice(
        "Critical Success",
        {12: "From 12", 11: "From 11"},
        ruling="The English text wants more than 11, while BCDice and the Foundry system count 11 "
        "itself. From 11, one more face of each die is critical at +1 or better.",
    )
    reroll = Choice(
        "A reroll throws",
        {"check": "All the dice", "die": "The lowest die"},
        ruling="The text does not say what a Madness Point rerolls. With bonus dice, rerolling "
        "only the lowest passes less often, and can leave a second 1 on the table.",
    )

    id = "nechronica.action"
    title = "Action"
    study = ("modifier", "bonus_dice")
    verdicts = {
        **FAILURES,
        "success": Verdict("Success", "good"),
        "critical_success": Verdict("Critical Success", "best"),
    }
    draws = (Draw("bonus_dice", ("part", "memory"), counted=True),)
    panels = (Panel((Pips("bonus_dice", MOST_BONUS_DICE), MODIFIERS, Stepper("rerolls"))),)

    def resolve(self, roll: Roll) -> Outcome:
        lowest_only = self.reroll == "die"
        count = 1 + self.bonus_dice
        return act(roll, self.modifier, self.critical_from, lowest_only, count, self.rerolls)

    def chance(self) -> Fraction:
        count = 1 + self.bonus_dice
        return self.chance_within(count + self.rerolls * (1 if self.reroll == "die" else count))

    def standing_faces(self, throws: Sequence[Throw]) -> list[int]:
        """The dice on the table after any rerolls, lowest first."""
        faces: list[int] = []
        for throw in throws:
            faces = sorted([*faces[len(throw.faces) :], *throw.faces])
        return faces

    def setup_line(self, scene: Scene) -> str:
        aids = scene.named("bonus_dice", f"{self.bonus_dice} bonus")
        dice = f"1 + {aids} = {dice_count(1 + self.bonus_dice)}" if self.bonus_dice else "1 die"
        return dice + self.terms_line()

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        faces = self.standing_faces(throws)
        if len(faces) == 1:
            line = f"Result {self.result_line(faces[0])}"
        else:
            line = f"Best result {self.result_line(faces[-1])}"
        if outcome == CRITICAL_FAILURE:
            lowest = numeral(faces[0] + self.modifier)
            return f"{line} · " + (
                "1 or less" if len(faces) == 1 else f"none passed, one is {lowest}"
            )
        needed = self.critical_from if outcome.name == "critical_success" else PASS_FROM
        return f"{line} · needs {needed}"

    def close_call(self, throws: Sequence[Throw]) -> CloseCall | None:
        if self.standing_faces(throws)[-1] + self.modifier != 11:
            return None
        other = 11 if self.critical_from == 12 else 12
        text = "Exactly 11: tables differ on whether that is critical."
        return CloseCall(text, "critical_from", other, f"Play criticals from {other}")

    def insights(self, scene: Scene) -> list[Insight]:
        insights = []
        if parts := parts_used(scene):
            risk = self.odds().chance(lambda outcome: outcome == CRITICAL_FAILURE)
            insights.append(
                Insight(f"Risk of losing {listed([part.name for part in parts])}", risk)
            )
        if self.bonus_dice < MOST_BONUS_DICE:
            more_dice = self.but({"bonus_dice": self.bonus_dice + 1})
            insights.append(Insight("Pass with one more die", more_dice.chance()))
        return insights + super().insights(scene)

    def admit(self, scene: Scene) -> None:
        for part in parts_used(scene):
            if part.value:
                raise InputError(f"{part.name} is damaged, and gives no die.", field="bonus_dice")

    def consequences(self, scene: Scene, outcome: Outcome) -> list[Change]:
        if outcome != CRITICAL_FAILURE:
            return []
        return [Change(part.id, 1, f"{part.name} damaged") for part in parts_used(scene)]


class Attack(DollCheck):
    id = "nechronica.attack"
    title = "Attack"
    study = ("modifier", "rerolls")
    verdicts = {
        **FAILURES,
        "defender_chooses": Verdict("Defender chooses", "mixed"),
        "legs": Verdict("Legs", "good"),
        "torso": Verdict("Torso", "good"),
        "arms": Verdict("Arms", "good"),
        "head": Verdict("Head", "good"),
        "attacker_chooses": Verdict("Attacker chooses", "best", "Damage"),
    }
    panels = (Panel((MODIFIERS, Stepper("rerolls"))),)

    def resolve(self, roll: Roll) -> Outcome:
        return attack(roll, self.modifier, self.rerolls)

    def chance(self) -> Fraction:
        return self.chance_within(1 + self.rerolls)

    def setup_line(self, scene: Scene) -> str:
        return f"Attack with 1 die{self.terms_line()}"

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        landed = "a hit" if self.passes(outcome) else f"needs {PASS_FROM}"
        return f"Result {self.result_line(throws[-1].highest())} · {landed}"


BASIC_PARTS = {
    "Head": ("Brain", "Eyeballs", "Jaw"),
    "Arms": ("Fist", "Arm", "Shoulder"),
    "Torso": ("Spine", "Entrails", "Entrails"),
    "Legs": ("Bone", "Bone", "Foot"),
}

SHEET = Sheet(
    "Doll",
    (
        Section("part", "Parts", "Part", "condition", 0, 1, 0, "Damaged", tuple(BASIC_PARTS)),
        Section("memory", "Fragments of Memory", "Fragment", "name"),
        Section("fetter", "Fetters", "Fetter", "track", 0, FULL_FETTER, 3, "In Madness"),
    ),
    starter=tuple(
        Item("part", name, 0, location) for location, names in BASIC_PARTS.items() for name in names
    ),
    samples={
        "The Eldest": (
            Item("part", "Scope", 0, "Head"),
            Item("memory", "Music box"),
            Item("memory", "First snow"),
            Item("fetter", "Treasure", 2),
            Item("fetter", "The Youngest", 3),
        ),
        "The Youngest": (
            Item("part", "Tail", 0, "Legs"),
            Item("memory", "Warm bread"),
            Item("fetter", "Treasure", 3),
            Item("fetter", "The Eldest", 1),
        ),
    },
)

REFERENCE = (
    Topic(
        "Action Checks",
        "Throw a d10 and add the modifier. A result of 6 or more succeeds, and 12 or more is a "
        "Critical Success. A result of 1 or less is a Critical Failure.",
    ),
    Topic(
        "Bonus dice",
        "If the Necromancer agrees, up to three undamaged Parts or Fragments of Memory each add a "
        "die. Skills add none. One passing die is enough. If none passes, a single result of 1 or "
        "less makes the failure critical.",
    ),
    Topic(
        "Damage",
        "A Critical Failure that stands damages every Part that lent a die. Fragments are safe, "
        "and the Necromancer may waive it.",
    ),
    Topic(
        "Rerolls and Madness",
        "After any failure, put one Madness Point on a Fetter to roll again with the same "
        "modifier. A Fetter starts at 3 and holds 4; at 4 the Doll is in Madness. With every "
        "Fetter full, the failure stands.",
    ),
    Topic(
        "Attacks",
        "One d10. On 6 the defender picks the location; 7 hits the legs, 8 the torso, 9 the arms "
        "and 10 the head. From 11 the attacker picks, and adds one damage for each point over 10.",
    ),
)

GAME = Game(
    id="nechronica",
    title="Nechronica",
    credit="Nechronica belongs to its authors and publisher. The rules follow the Nechronica Wiki "
    "Translation Project, and the hit locations follow BCDice and the Foundry system.",
    icon="skull",
    hue=345,
    rank=3,
    checks=(Action, Attack),
    reference=REFERENCE,
    sheet=SHEET,
)
