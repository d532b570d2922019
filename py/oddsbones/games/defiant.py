"""Home Defiant: a pool of d6 against a Difficulty Class, with Defiance for its degrees."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb
from operator import add

from oddsbones.dice import Odds, Outcome, Play, Roll, Throw, binomial, chance_of_hits, ways_at_most
from oddsbones.errors import InputError
from oddsbones.game import Check, Dial, Game, Mark, Secret, Topic, Verdict
from oddsbones.layout import Chips, Gauge, Ladder, Panel, Pips, Rung, Stepper
from oddsbones.settings import Choice, Number
from oddsbones.sheet import Draw, Item, Scene, Section, Sheet
from oddsbones.words import dice_count, faces_count, numeral, plural, term

HITS = (4, 5, 6)
MOST_DICE = 300
SUCCESS, FAILURE = Outcome("success"), Outcome("failure")
MARKS: Mapping[int, Mark] = {1: "low", 2: "miss", 3: "miss", 4: "hit", 5: "hit", 6: "top"}
TIMESCALES = {"encounter": "Seconds", "danger": "Minutes", "default": "Hours", "downtime": "Days"}
TIME_STEPS = {timescale: step for step, timescale in enumerate(TIMESCALES)}
TIERS = (
    Rung("Routine", 0, 0),
    Rung("Simple", 1, 3),
    Rung("Standard", 4, 6),
    Rung("Formidable", 7, 9),
    Rung("Masterful", 10, 12),
    Rung("Heroic", 13, 15),
    Rung("Unfathomable", 16, MOST_DICE),
)
PARTY_TIER = Gauge("Party tier", {-1: "easy", 0: "fitting", 1: "much harder", 2: "not advised"})


def judge(dice: Throw, needed: int) -> Outcome:
    if dice.count(*HITS) >= needed:
        return Outcome("success", dice.count(6))
    return Outcome("failure", -dice.count(1))


def defiance_odds(won: Sequence[int], lost: Sequence[int], total: int) -> Odds:
    """`won[n]` counts the ways to win when `n` given dice are no 6 and the rest are. `lost[n]` does
    the same for losing, with 1s."""
    pool = len(won) - 1
    weights = {}
    for defiance, placings in enumerate(binomial(pool, 1, 1)):
        if ways := won[pool - defiance]:
            weights[Outcome("success", defiance)] = placings * ways
        if ways := lost[pool - defiance]:
            weights[Outcome("failure", -defiance)] = placings * ways
    return Odds(weights, total)


def ways_by_count(values: Sequence[int]) -> list[int]:
    """For each `n`, `values[k]` summed over all throws of `n` five-faced dice, of which `k` show
    one of three given faces.

    Scaled by powers of 2 and 3, those sums are rows of a Pascal's triangle: additions alone.
    """
    pool = len(values) - 1
    row = [value * 3**count << (pool - count) for count, value in enumerate(values)]
    sums = []
    for dice in range(pool + 1):
        sums.append(row[0] >> (pool - dice))
        row = list(map(add, row, row[1:]))
    return sums


def plain_pool(dice: int) -> dict[str, int]:
    """Settings that come to this many dice, with no advantage either way."""
    trained, talent = min(dice // 2, 99), min(dice - dice // 2, 99)
    technical = min(dice - trained - talent, 99)
    return {
        "trained": trained,
        "talent": talent,
        "technical": technical,
        "extra_dice": dice - trained - talent - technical,
        "advantages": 0,
        "disadvantages": 0,
    }


class PoolCheck(Check):
    trained = Number("Trained", -9, 99, start=1)
    talent = Number("Talent", -9, 99, start=2)
    technical = Number("Technical", -9, 99)
    extra_dice = Number("Dice from Skills", 0, 99)
    advantages = Number("Advantages", 0, 99)
    disadvantages = Number("Disadvantages", 0, 99)
    cap_order = Choice(
        "Capping advantage",
        {"cancel_first": "Cancel, then cap", "cap_first": "Cap, then cancel"},
        ruling="The text does not say whether advantages and disadvantages are capped before "
        "they cancel. Capping first pulls a lopsided pile toward no change in dice.",
    )
    cap_technical = Choice(
        "Technical and the cap",
        {True: "It counts", False: "It does not"},
        ruling="The cap is the highest attribute used, and Technical may not be meant. Leaving "
        "it out lowers the cap when it is the highest, so advantage moves the odds less.",
    )
    least_cap = Choice(
        "Lowest cap",
        {1: "At least 1", 0: "Can be 0"},
        ruling="With every attribute at 0 the cap is 0, yet help is said to lift an empty pool. "
        "At least 1 gives a helped novice one die; otherwise they always fail.",
    )

    verdicts = {
        "failure": Verdict("Failure", "bad", "Defiance"),
        "success": Verdict("Success", "good", "Defiance"),
    }
    chart = "diverging"
    dials = (Dial("pool", "Dice in the pool", 0, MOST_DICE, (1, 16), plain_pool),)
    draws = tuple(Draw(kind, (kind,)) for kind in ("trained", "talent", "technical"))

    @property
    def edge(self) -> int:
        """The dice that advantage adds, or disadvantage takes."""
        if self.advantages == self.disadvantages:
            return 0
        technical = self.technical if self.cap_technical else 0
        cap = max(self.trained, self.talent, technical, self.least_cap)
        if self.cap_order == "cap_first":
            return min(self.advantages, cap) - min(self.disadvantages, cap)
        return max(-cap, min(self.advantages - self.disadvantages, cap))

    @property
    def pool(self) -> int:
        return max(0, self.trained + self.talent + self.technical + self.extra_dice + self.edge)

    def validate(self) -> None:
        if self.pool > MOST_DICE:
            message = f"pool: {self.pool} dice is over the limit of {MOST_DICE}."
            raise InputError(message, field="pool")

    def marks(self, throw: Throw) -> list[Mark]:
        if throw.purpose == "defender":
            return ["hit" if face in HITS else "miss" for face in throw.faces]
        return [MARKS[face] for face in throw.faces]

    def pool_line(self, scene: Scene) -> str:
        line = " + ".join(
            f"{scene.named(name, self.declared[name].label)} {numeral(getattr(self, name))}"
            for name in ("trained", "talent", "technical")
            if name != "technical" or self.technical
        )
        line += term(self.extra_dice, "from Skills")
        net = self.advantages - self.disadvantages
        noun = "advantage" if net > 0 else "disadvantage"
        line += term(self.edge, noun if abs(self.edge) == 1 else f"{noun}s")
        if self.edge != net:
            line += (
                f" ({abs(net)}, capped)" if self.edge else f" ({plural(abs(net), noun)}, capped)"
            )
        return f"{line} = {dice_count(self.pool)}"


def defiance_reason(dice: Throw, against: str, outcome: Outcome) -> str:
    face = 6 if outcome.name == "success" else 1
    hits = plural(dice.count(*HITS), "hit")
    return f"{hits} against {against} · {faces_count(dice.count(face), face)}"


POOL_PANEL = Panel(
    (
        Pips("trained"),
        Pips("talent"),
        Pips("technical"),
        Stepper("advantages"),
        Stepper("disadvantages"),
    )
)


class AgainstDifficulty(PoolCheck):
    dc = Number("DC", 0, 300, start=2, usual=(1, 9), required=True)
    reasonable_time = Choice("Reasonable time", TIMESCALES, default="default")
    chosen_time = Choice[str | None]("Time taken", dict([(None, "Same"), *TIMESCALES.items()]))
    shift_dc = Choice("Time moves the DC", {True: "Yes", False: "No"})
    verdict = Choice("The Fate’s call", {"roll": "Roll it", "succeed": "Succeeds", "fail": "Fails"})
    information = Choice("Information", {"usual": "As usual", "more": "More", "less": "Less"})
    added_risk = Choice("Added risk on failure", {False: "No", True: "Yes"})

    id = "defiant.check"
    title = "Check"
    difficulty = "dc"
    study = ("pool", "dc")
    secret = Secret("dc", MOST_DICE)
    second_try = "New approach or new knowledge"
    panels = (
        POOL_PANEL,
        Panel((Ladder("dc", TIERS, PARTY_TIER),)),
        Panel(
            (
                Chips("reasonable_time"),
                Chips("chosen_time"),
                Chips("shift_dc"),
                Chips("verdict"),
                Chips("information"),
                Chips("added_risk"),
            ),
            fold="Extended Check",
        ),
        Panel((Stepper("extra_dice"),), fold="Skills"),
    )

    @property
    def steps_longer(self) -> int:
        chosen = self.chosen_time or self.reasonable_time
        return TIME_STEPS[chosen] - TIME_STEPS[self.reasonable_time]

    @property
    def needed(self) -> int:
        return max(0, self.dc - self.steps_longer) if self.shift_dc else self.dc

    def foregone(self) -> tuple[Outcome, str] | None:
        """The outcome and its reason, when no dice are thrown."""
        if self.verdict != "roll":
            return SUCCESS if self.verdict == "succeed" else FAILURE, "The Fate’s call"
        if self.needed == 0:
            return SUCCESS, "DC 0 is routine"
        return (FAILURE, "The pool is empty") if self.pool == 0 else None

    def resolve(self, roll: Roll) -> Outcome:
        foregone = self.foregone()
        return foregone[0] if foregone else judge(roll(self.pool, 6), self.needed)

    def odds(self) -> Odds:
        if self.foregone():
            return super().odds()
        pool, needed = self.pool, self.needed
        # Three of the five other faces miss beside the 6s, and three hit beside the 1s.
        won, lost = ways_at_most(pool - needed, pool, 3, 2), ways_at_most(needed - 1, pool, 3, 2)
        return defiance_odds(won, lost, 6**pool)

    def chance(self) -> Fraction:
        if self.verdict != "roll":
            return super().chance()
        return chance_of_hits(self.pool, self.needed, 1, 1)

    def chance_of(self, outcome: Outcome) -> Fraction:
        if self.foregone():
            return super().chance_of(outcome)
        passed = self.passes(outcome)
        extremes = outcome.degree if passed else -outcome.degree
        others = self.pool - extremes
        if extremes < 0 or others < 0:
            return Fraction(0)
        shown = Fraction(comb(self.pool, extremes) * 5**others, 6**self.pool)
        # Of the other five faces, two hit beside the 6s, and three beside the 1s.
        if passed:
            return shown * chance_of_hits(others, self.needed - extremes, 2, 3)
        return shown * (1 - chance_of_hits(others, self.needed, 3, 2))

    def setup_line(self, scene: Scene) -> str:
        if scene.hidden:
            return f"{self.pool_line(scene)}, against a hidden DC"
        shifted = f" ({self.dc} before the time taken)" if self.needed != self.dc else ""
        return f"{self.pool_line(scene)}, against DC {self.needed}{shifted}"

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        if foregone := self.foregone():
            return f"{foregone[1]} · no roll"
        return defiance_reason(throws[0], f"DC {self.needed}", outcome)

    def approach(self, scene: Scene) -> str:
        return f"{scene.named('trained', '')} + {scene.named('talent', '')}"

    def tally(self, throws: Sequence[Throw]) -> tuple[str, str]:
        if not throws:
            return "No roll", "The Fate will tell you"
        dice = throws[0]
        extremes = f"{faces_count(dice.count(6), 6)} · {faces_count(dice.count(1), 1)}"
        return plural(dice.count(*HITS), "hit"), extremes

    def notes(self, outcome: Outcome | None) -> list[str]:
        notes = []
        if steps := self.steps_longer:
            direction = "longer" if steps > 0 else "shorter"
            notes.append(f"Extended Check: {plural(abs(steps), 'timescale')} {direction}.")
        if self.information != "usual":
            notes.append(f"The Fate gives {self.information} information than usual.")
        if self.added_risk and outcome is None:
            notes.append("A failure will bring an added setback.")
        elif self.added_risk and outcome and not self.passes(outcome):
            notes.append("The added risk comes due: the Fate names a setback.")
        return notes


class Opposed(PoolCheck):
    defender_dice = Number("Defender’s dice", 0, MOST_DICE, start=3, usual=(1, 10))
    ties = Choice(
        "Ties when opposed",
        {"offender": "Offender wins", "defender": "Defender wins"},
        ruling="The text gives no procedure for opposed checks. When the defender wins ties, the "
        "offender needs one more hit: even pools fall from above 50% to below it.",
    )

    id = "defiant.opposed"
    title = "Opposed"
    difficulty = "defender_dice"
    study = ("pool", "defender_dice")
    purposes = {"offender": "Offender", "defender": "Defender"}
    panels = (
        POOL_PANEL,
        Panel((Pips("defender_dice"),)),
        Panel((Stepper("extra_dice"),), fold="Skills"),
    )

    @property
    def margin(self) -> int:
        """How far the offender's hits must exceed the defender's."""
        return int(self.ties == "defender")

    def resolve(self, roll: Roll) -> Outcome:
        if self.pool == 0:
            return FAILURE
        offence = roll(self.pool, 6, "offender")
        defence = roll(self.defender_dice, 6, "defender")
        return judge(offence, defence.count(*HITS) + self.margin)

    def odds(self) -> Odds:
        if self.pool == 0:
            return super().odds()
        fewer_than = [0, *accumulate(binomial(self.defender_dice, 1, 1))]
        last = len(fewer_than) - 1
        wins = [fewer_than[min(hits + 1 - self.margin, last)] for hits in range(self.pool + 1)]
        contests = fewer_than[last]
        won, lost = ways_by_count(wins[::-1]), ways_by_count([contests - ways for ways in wins])
        return defiance_odds(won, lost, 6**self.pool * contests)

    def chance(self) -> Fraction:
        if self.pool == 0:
            return super().chance()
        # A defender's miss is as likely as a hit, so count it for the offender in one big pool.
        needed = self.defender_dice + self.margin
        return chance_of_hits(self.pool + self.defender_dice, needed, 1, 1)

    def setup_line(self, scene: Scene) -> str:
        return f"{self.pool_line(scene)}, against the defender’s {self.defender_dice}"

    def prompt(self, play: Play) -> str:
        return f"{plural(play.throws[0].count(*HITS), 'hit')}. Now the defender rolls."

    def reason(self, throws: Sequence[Throw], outcome: Outcome) -> str:
        if not throws:
            return "The pool is empty · no roll"
        defence = sum(throw.count(*HITS) for throw in throws[1:])
        tie = f" (ties go to the {self.ties})" if defence == throws[0].count(*HITS) else ""
        return defiance_reason(throws[0], f"the defender’s {defence}{tie}", outcome)

    def notes(self, outcome: Outcome | None) -> list[str]:
        return ["A house rule: the text gives no procedure for opposed checks."]


def attributes(martial: int, survival: int, dexterity: int, might: int, focus: int) -> list[Item]:
    return [
        Item("trained", "Martial", martial),
        Item("trained", "Survival", survival),
        Item("talent", "Dexterity", dexterity),
        Item("talent", "Might", might),
        Item("talent", "Focus", focus),
    ]


SHEET = Sheet(
    "Defiant",
    (
        Section("trained", "Trained", "Trained attribute", "rating", -9, 99, 1)._replace(
            suggestions=("Martial", "Survival")
        ),
        Section("talent", "Talent", "Talent attribute", "rating", -9, 99, 1)._replace(
            suggestions=("Dexterity", "Might", "Focus")
        ),
        Section("technical", "Technical", "Technical attribute", "rating", -9, 99, 1),
    ),
    samples={
        "The Duellist": (*attributes(3, 1, 3, 2, 1), Item("technical", "Fencing", 2)),
        "The Scout": (*attributes(1, 3, 2, 1, 3), Item("technical", "Tracking", 1)),
        "The Locksmith": (*attributes(1, 2, 4, 1, 2), Item("technical", "Locks", 3)),
    },
)

REFERENCE = (
    Topic(
        "The pool",
        "Take one d6 for each point of a Trained and a Talent attribute, and of a Technical one "
        "if it applies. Each 4, 5 or 6 is a hit. You succeed with as many hits as the DC. "
        "DC 0 needs no roll, and with no dice you fail.",
    ),
    Topic(
        "Defiance",
        "A success has one point of Defiance for each 6. A failure has minus one for each 1. "
        "The two never offset each other.",
    ),
    Topic(
        "Advantage",
        "Each advantage adds a die and each disadvantage removes one. They cancel, and what is "
        "left cannot exceed your highest attribute in the check. Dice that a Skill adds directly "
        "are outside that cap.",
    ),
    Topic(
        "Tiers",
        "Pick DCs from the party’s tier. The tier below feels easy and the tier above is much "
        "harder. Two above is best avoided. The Fate may keep the DC secret.",
    ),
    Topic(
        "Extended Checks",
        "The Fate decides how long the task ought to take: seconds, minutes, hours, or days and "
        "weeks. Each step longer may lower the DC by 1, reveal more, or simply succeed. Each step "
        "shorter may raise it by 1, reveal less, add a risk, or simply fail.",
    ),
    Topic(
        "Trying again",
        "A failure against a fixed obstacle was your best effort. To roll the same check again "
        "you need a different approach or new knowledge.",
    ),
    Topic(
        "Opposed checks (house rule)",
        "Both sides roll, and the defender’s hits are the DC. Only the offender has advantage "
        "and Defiance.",
    ),
    Topic(
        "For the Fates",
        "Answer what the player is really after. Give advantage only for something that bears "
        "directly on the task. Say how long a task should take when the character would know.",
    ),
)

GAME = Game(
    id="defiant",
    title="Defiant",
    credit="Home Defiant belongs to its authors.",
    icon="flame",
    hue=45,
    rank=1,
    checks=(AgainstDifficulty, Opposed),
    reference=REFERENCE,
    sheet=SHEET,
)
