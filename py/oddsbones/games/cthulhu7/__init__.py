"""Call of Cthulhu, seventh edition: percentile dice under a skill."""

from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Hand,
    Look,
    Mark,
    Moment,
    Screen,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.options import Amend, Bargain, Way, all_dice
from oddsbones.games.cthulhu7 import odds, rule
from oddsbones.layout import Ladder, Panel, rungs
from oddsbones.settings import Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items

SKILLS = {10: "Novice", 25: "Dabbler", 40: "Capable", 50: "Practised", 65: "Seasoned", 80: "Expert"}
BONUSES = {-1: "Penalty die", 0: "Neither", 1: "Bonus die"}
DIGITS = (*"123456789", "0")
DICE = {
    "tens": Look("Tens", "tens", tuple(f"{digit}0" for digit in DIGITS)),
    "units": Look("Units", "units", DIGITS),
}


def results_of(now: Moment) -> list[int]:
    return [rule.percentile(ten, now.dice("units").total()) for ten in now.dice("tens").faces]


def result_of(now: Moment) -> int:
    return (min if now.terms.bonus >= 0 else max)(results_of(now))


def summary(now: Moment) -> str:
    skill, bonus = now.terms.skill, now.terms.bonus
    count = "a {} die" if abs(bonus) == 1 else "two {} dice"
    extra = f", with {count.format('bonus' if bonus > 0 else 'penalty')}" if bonus else ""
    levels = f"hard {skill // 2}, extreme {skill // 5}"
    return f"{now.scene.named('skill', 'Skill')} {skill} ({levels}){extra}"


def reason(now: Moment) -> str:
    skill, luck = now.terms.skill, now.terms.number("luck")
    rolled = f"{result_of(now):02}" + f" − {luck} Luck" * bool(luck)
    part = {"hard": f" · half is {skill // 2}", "extreme": f" · a fifth is {skill // 5}"}
    return f"{rolled} against {skill}{part.get(now.name, '')}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    marks: list[Mark] = ["dropped" if now.outcome else "plain" for _ in hand.faces]
    if now.outcome:
        extremes: dict[str, Mark] = {"critical": "top", "fumble": "low"}
        kept = results_of(now).index(result_of(now)) if hand.name == "tens" else 0
        marks[kept] = extremes.get(now.name, "hit" if now.passed else "miss")
    return marks


def notes(now: Moment) -> list[str]:
    dire = now.took("push") and now.failed
    return ["A pushed roll has failed: the Keeper’s threat comes true."] if dire else []


def sources(now: Moment) -> list[str]:
    bonus = now.terms.number("bonus")
    return ["", *["Bonus" if bonus > 0 else "Penalty"] * abs(bonus)]


def luck_ways(now: Moment) -> list[Way]:
    luck, ways = now.scene.find("luck", "Luck"), []
    for level, part in (("regular", 1), ("hard", 2), ("extreme", 5)):
        reach = now.terms.skill // part
        cost = result_of(now) - reach
        if reach > 1 and 0 < cost <= (luck.value if luck else cost):
            paid = (Change(luck.id, -cost, f"{cost} Luck spent"),) if luck else ()
            ways.append(Way(str(cost), f"{cost} Luck for {level}", paid))
    return ways


CHECK = CheckType(
    "cthulhu7.check",
    "Check",
    rule.check,
    settings={
        "skill": Number("Skill", 1, 99, start=50, usual=(30, 70), required=True, owner="character"),
        "bonus": Number("Bonus dice", -2, 2, usual=(-2, 2), signed=True, owner="scene"),
    },
    verdicts={
        "fumble": Verdict("Fumble", "worst"),
        "failure": Verdict("Failure", "bad"),
        "regular": Verdict("Regular success", "good"),
        "hard": Verdict("Hard success", "good"),
        "extreme": Verdict("Extreme success", "best"),
        "critical": Verdict("Critical success", "best"),
    },
    screen=Screen(
        (Panel((Ladder("skill", rungs(SKILLS)), Ladder("bonus", rungs(BONUSES)))),),
        difficulty="skill",
        study=("bonus", "skill"),
        draws=(Draw("skill", ("skill",)),),
    ),
    words=Words(summary, reason, marks, notes=notes, dice=DICE, sources=sources),
    closed=ClosedForms(odds.odds, odds.chance),
    offers=(
        Amend(
            "push",
            "Push the roll",
            all_dice,
            when=lambda now: now.name == "failure" and not now.took("luck"),
            text="If it fails again, something dire follows.",
            done="Pushed the roll",
        ),
        Bargain(
            "luck",
            "Spend Luck",
            luck_ways,
            when=lambda now: now.name != "fumble" and not now.took("push"),
            quiet=lambda _: True,
            done="Spent {} Luck",
        ),
    ),
)


def investigator(spot: int, listen: int, luck: int, **skills: int) -> tuple[Item, ...]:
    known = {"Spot Hidden": spot, "Listen": listen, **skills}
    return (*items("skill", known), Item("luck", "Luck", luck))


SHEET = Sheet(
    "investigator",
    (
        Section("skill", "Skills and characteristics", "skill", "rating", 1, 99, 50)._replace(
            suggestions=("Sanity", "Library Use", "Dodge", "Psychology", "Stealth", "Persuade")
        ),
        Section("luck", "Luck", "pool", "rating", 0, 99, 50),
    ),
    starter=investigator(25, 20, 50),
    samples={
        "The Professor": investigator(45, 30, 45, Sanity=65, History=70, Occult=50),
        "The Reporter": investigator(60, 55, 60, Sanity=55, Persuade=65, Psychology=50),
        "The Detective": investigator(70, 45, 40, Sanity=50, Firearms=55, Stealth=50),
    },
)

GAME = Game(
    id="cthulhu7",
    title="Call of Cthulhu",
    short_title="Cthulhu",
    credit="Call of Cthulhu belongs to Chaosium.",
    icon="eye",
    hue=150,
    checks=(CHECK,),
    reference=(
        Topic(
            "Skill rolls (seventh edition)",
            "Read a tens die and a units die as 1 to 100. At or under your skill succeeds; at or "
            "under half of it is hard, and a fifth extreme. 01 is critical.",
        ),
        Topic("Fumbles", "100 is always a fumble. With a skill under 50, so is anything from 96."),
        Topic(
            "Bonus and penalty dice",
            "Each is one more tens die. With a bonus you keep the lowest result that they make, "
            "and with a penalty the highest.",
        ),
        Topic(
            "Pushing, and Luck",
            "After a plain failure you may say how you try harder and roll once more, at a risk. "
            "Instead, if your table allows it, each point of Luck takes 1 off the result. Neither "
            "undoes a fumble.",
        ),
    ),
    sheet=SHEET,
    tagline="Percentile dice under a skill",
    aliases=("CoC", "d100", "seventh edition"),
)
