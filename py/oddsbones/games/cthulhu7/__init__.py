"""Call of Cthulhu, seventh edition: percentile dice under a skill."""

from fractions import Fraction

from oddsbones.errors import InputError
from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Harm,
    Mean,
    Moment,
    Screen,
    Terms,
    Topic,
    Verdict,
    most,
)
from oddsbones.game.line_settings import refusal
from oddsbones.game.offered import Offered
from oddsbones.game.options import Way, always
from oddsbones.games.cthulhu7 import odds, rule, words
from oddsbones.layout import Chips, Ladder, LineBox, Panel, Stepper, rungs
from oddsbones.settings import Choice, LineSetting, Number
from oddsbones.sheet import COUNTERS, Change, Draw, Item, Section, Sheet, items

SKILLS = {10: "Novice", 25: "Dabbler", 40: "Capable", 50: "Practised", 65: "Seasoned", 80: "Expert"}
MOST_SKILL = 200
SKILL = Number("Skill", 1, MOST_SKILL, start=50, usual=(30, 70), required=True, owner="character")
COMBAT = (*words.MELEE, "firearms", "handgun", "rifle", "shotgun", "dodge")
UNSKILLED = "{} is at 0, so the roll fails."
PURPOSES = {"skill": "A skill", "combat": "Combat", "luck": "Luck or Sanity"}


def purpose_of(now: Moment) -> str:
    """By the name of what was picked, unless the set-up says."""
    name = now.scene.named("skill", "").casefold()
    if name in ("luck", "sanity", "san"):
        return "luck"
    return (
        "combat"
        if name.startswith(COMBAT) and now.terms.text("purpose") == "skill"
        else now.terms.text("purpose")
    )


def luck_held(now: Moment) -> int:
    luck = now.scene.find("luck", "Luck")
    return luck.value if luck else 0


def luck_ways(now: Moment) -> list[Way]:
    """With no sheet to say how much there is, any amount can be paid."""
    luck, result = now.scene.find("luck", "Luck"), words.result_of(now)
    skill, needed = now.terms.skill, odds.needed_by(now.terms)
    return [
        Way(
            str(cost),
            f"{cost} Luck for {rule.level(result - cost, skill, needed)}",
            (Change(luck.id, -cost, f"{cost} Luck spent"),) if luck else (),
        )
        for cost in rule.luck_costs(result, skill, needed, luck.value if luck else result)
    ]


def require_plain_losses(terms: Terms) -> None:
    for name in ("pass_loss", "fail_loss"):
        # Books print both losses as "1/1d6", which notation would divide. "1d6/2" is meant so.
        before, slash, after = terms.text(name).casefold().partition("/")
        if slash and ("d" in after or "d" not in before):
            cause = "Each loss has its own box. For 1/1d6, put 1 above and 1d6 below."
            raise refusal(terms.check.declared[name], cause)
    try:
        most(terms.text("fail_loss"))
    except InputError as error:
        message = f"A fumble costs the most that the loss can be. {error}"
        raise InputError(f"fail_loss: {message}", field="fail_loss", plain=message) from None


def sanity_lost(now: Moment) -> list[Change]:
    picked = now.scene.picks.get("sanity", ())
    return [
        Change(item.id, -now.degree, f"{now.degree} Sanity lost") for item in picked if now.degree
    ]


CHECK = CheckType(
    "cthulhu7.check",
    "Check",
    rule.check,
    settings={
        "skill": SKILL,
        "bonus": Number("Bonus or penalty", -2, 2, usual=(-2, 2), signed=True, owner="scene"),
        "required": Choice(
            "Difficulty", {level: level.capitalize() for level in rule.PARTS}, owner="scene"
        ),
        "purpose": Choice("Rolled for", PURPOSES, owner="scene"),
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
        (
            # The skills come last, because a full sheet's would push the rest out of sight.
            Panel((Chips("required"), Stepper("bonus"), Ladder("skill", rungs(SKILLS)))),
            Panel((Chips("purpose"),), fold="What cannot be pushed"),
        ),
        difficulty="skill",
        study=("bonus", "skill"),
        draws=(Draw("skill", ("skill", "luck"), too_low=UNSKILLED),),
    ),
    words=words.CHECK,
    closed=ClosedForms(odds.odds, odds.chance),
    offers=(
        Offered(
            "push",
            "Push the roll",
            choice="Push the roll",
            allowance="can_push",
            anew=always,
            text="If it fails again, something dire follows.",
            done="Pushed the roll",
            offered=lambda now: purpose_of(now) == "skill",
        ),
        Offered(
            "luck",
            "Spend Luck",
            choice="Spend Luck",
            allowance="luck",
            ways=luck_ways,
            holding=luck_held,
            offered=lambda now: purpose_of(now) != "luck" and not now.scene.is_foe,
            quiet=lambda _: True,
            done="Spent {} Luck",
        ),
    ),
    total=lambda now: now.terms.skill - words.result_of(now),
)

SANITY = CheckType(
    "cthulhu7.sanity",
    "Sanity",
    rule.sanity_roll,
    settings={
        "sanity": Number(
            "Sanity", 1, 99, start=50, usual=(30, 70), required=True, owner="character"
        ),
        "pass_loss": LineSetting("Loss if it passes", "0", start="1", owner="scene"),
        "fail_loss": LineSetting("Loss if it fails", "0", start="1d6", owner="scene"),
    },
    verdicts={
        "fumble": Verdict("Fumble", "worst", "Loss"),
        "failure": Verdict("Failure", "bad", "Loss"),
        "success": Verdict("Success", "good", "Loss"),
    },
    screen=Screen(
        (Panel((Stepper("sanity"), LineBox("pass_loss", "0"), LineBox("fail_loss", "0"))),),
        # A sheet from before there was a pool of Sanity has it among the skills.
        draws=(
            Draw("sanity", ("sanity", "skill"), item="Sanity", too_low="{} is at 0, for good."),
        ),
        for_foes=False,
    ),
    words=words.SANITY,
    closed=ClosedForms(chance=lambda terms: Fraction(terms.sanity, 100)),
    harm=Harm(sanity_lost, "Leave the Sanity as it was", routine=True),
    mean=Mean("Mean loss", odds.mean_loss),
    validate=require_plain_losses,
)

OPPOSED = CheckType(
    "cthulhu7.opposed",
    "Opposed",
    rule.opposed,
    settings={
        "skill": SKILL,
        "other": Number(
            "Their skill", 1, MOST_SKILL, start=50, usual=(30, 70), required=True, owner="scene"
        ),
    },
    verdicts={
        "lose": Verdict("You lose", "bad"),
        "neither": Verdict("Both fail", "bad"),
        "tie": Verdict("Tie", "bad"),
        "win": Verdict("You win", "good"),
    },
    screen=Screen(
        draws=(
            Draw("skill", ("skill",), too_low=UNSKILLED),
            Draw("other", ("skill",), rival=True, too_low=UNSKILLED),
        ),
        rival="Opponent",
    ),
    words=words.OPPOSED,
    closed=ClosedForms(odds.opposed),
)


def investigator(spot: int, listen: int, luck: int, sanity: int, **skills: int) -> tuple[Item, ...]:
    known = {"Spot Hidden": spot, "Listen": listen, **skills}
    pools = (
        Item("luck", "Luck", luck),
        Item("sanity", "Sanity", sanity),
        Item(COUNTERS.kind, "Hit points", 11),
    )
    return (*items("skill", known), *pools)


SHEET = Sheet(
    "investigator",
    (
        Section(
            "skill", "Skills and characteristics", "skill", "rating", 0, MOST_SKILL, 50
        )._replace(
            suggestions=("INT", "DEX", "Library Use", "Dodge", "Fighting", "Psychology", "Stealth")
        ),
        Section("luck", "Luck", "pool", "counter", 0, 99, 50, for_foes=False),
        Section(
            "sanity",
            "Sanity",
            "pool",
            "counter",
            0,
            99,
            50,
            suggestions=("Sanity",),
            for_foes=False,
        ),
        COUNTERS._replace(suggestions=("Hit points", "Magic points")),
    ),
    starter=investigator(25, 20, 50, 50),
    foe_starter=(
        *items("skill", {"Fighting": 50, "Dodge": 25}),
        Item(COUNTERS.kind, "Hit points", 11),
    ),
    samples={
        "The Professor": investigator(45, 30, 45, 65, History=70, Occult=50, INT=85),
        "The Reporter": investigator(60, 55, 60, 55, Persuade=65, Psychology=50, INT=70),
        "The Detective": investigator(70, 45, 40, 50, Firearms=55, Fighting=60, INT=65),
    },
)

GAME = Game(
    id="cthulhu7",
    title="Call of Cthulhu",
    short_title="Cthulhu",
    credit="Call of Cthulhu belongs to Chaosium.",
    icon="eye",
    hue=150,
    checks=(CHECK, SANITY, OPPOSED),
    reference=(
        Topic(
            "Skill rolls (seventh edition)",
            "Read a tens die and a units die as 1 to 100. At or under your skill succeeds; at or "
            "under half of it is hard, and a fifth extreme. 01 is critical.",
        ),
        Topic(
            "Difficulty and fumbles",
            "A hard task needs half your skill, and an extreme one a fifth. 100 is always a "
            "fumble. When you need a number under 50, so is anything from 96.",
        ),
        Topic(
            "Bonus and penalty dice",
            "Each is one more tens die. With a bonus you keep the lowest result that they make, "
            "and with a penalty the highest.",
        ),
        Topic(
            "Pushing, and Luck",
            "After a plain failure you may say how you try harder and roll once more, at a risk. "
            "Instead, if your table allows it, each point of Luck takes 1 off the result. Neither "
            "undoes a fumble, or helps a Luck or Sanity roll. Combat cannot be pushed.",
        ),
        Topic(
            "Sanity",
            "Roll at or under your Sanity. You lose the first amount if you pass and the second "
            "if you fail, or on a fumble the most that the second can be.",
        ),
        Topic(
            "Opposed rolls",
            "The better level of success wins, and between equals the higher skill. Neither side "
            "may push. In melee, equal levels go instead to one who dodges, or else to the "
            "attacker.",
        ),
    ),
    sheet=SHEET,
    tagline="Percentile dice under a skill",
    aliases=("CoC", "d100", "seventh edition"),
)
