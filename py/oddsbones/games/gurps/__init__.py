"""GURPS: three d6 under a skill."""

from oddsbones.game import CheckType, Game, Moment, Reason, Screen, Topic, Verdict, Words
from oddsbones.game.offered import Offered
from oddsbones.game.options import Amend, Late, all_dice, always, never
from oddsbones.games.gurps import rule
from oddsbones.layout import Panel, Stepper
from oddsbones.settings import Number
from oddsbones.sheet import Draw, Item, Section, Sheet, items


def summary(now: Moment) -> str:
    return f"3d6 against {now.scene.named('skill', 'skill')} {now.terms.skill}"


def total_of(now: Moment) -> int:
    return min(*(hand.total() for hand in now.hands), now.terms.number("best_so_far") or 18)


def margin(now: Moment) -> str:
    total, skill = total_of(now), now.terms.skill
    if now.passed != (total <= skill):
        return f"{total} always {'succeeds' if now.passed else 'fails'}"
    by = f"by {abs(skill - total)}" if total != skill else "exactly"
    return f"{'made' if now.passed else 'missed'} {by}"


def remarks(now: Moment) -> list[str]:
    earlier = "the earlier roll stands" * (total_of(now) < now.hands[0].total())
    return [margin(now), "the best of three" if now.took("best of three") else earlier]


REASON = Reason(
    lambda now: [total_of(now)], target=lambda now: str(now.terms.skill), remarks=remarks
)

SUCCESS = CheckType(
    "gurps.success",
    "Success roll",
    rule.success_roll,
    settings={
        "skill": Number(
            "Effective skill", 3, 25, start=12, usual=(6, 17), required=True, owner="character"
        )
    },
    verdicts={
        "critical_failure": Verdict("Critical failure", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good"),
        "critical_success": Verdict("Critical success", "best"),
    },
    screen=Screen((Panel((Stepper("skill"),)),), draws=(Draw("skill", ("attribute", "skill")),)),
    words=Words(summary, REASON),
    offers=(
        Late("skill", "Skill", (-4, -2, -1, 1, 2, 4)),
        Offered(
            "best of three",
            "Luck",
            choice="Use Luck",
            allowance="luck",
            quiet=always,
            text="Roll twice more, and the best of the three stands.",
            button="Use Luck",
            done="Used Luck",
        ),
        # Stored rolls have Luck as one reroll at a time.
        Amend(
            "luck",
            "Reroll",
            all_dice,
            keeps=lambda now: {"best_so_far": total_of(now)},
            times=2,
            offered=never,
        ),
    ),
    total=lambda now: now.terms.skill - total_of(now),
)


def character(values: tuple[int, ...], **skills: int) -> tuple[Item, ...]:
    attributes = dict(zip(("ST", "DX", "IQ", "HT"), values, strict=True))
    return (*items("attribute", attributes), *items("skill", skills))


GAME = Game(
    id="gurps",
    title="GURPS",
    credit="GURPS belongs to Steve Jackson Games.",
    icon="drafting-compass",
    hue=195,
    checks=(SUCCESS,),
    reference=(
        Topic(
            "Success rolls",
            "Add up three d6, and succeed at or under your skill with its modifiers. However good "
            "you are, 17 and 18 fail.",
        ),
        Topic(
            "Critical success",
            "3 and 4 are always critical. At skill 15, 5 is too, and from skill 16 so is 6.",
        ),
        Topic(
            "Critical failure",
            "18 is always critical, and 17 unless your skill is 16 or more. So is missing by ten.",
        ),
    ),
    sheet=Sheet(
        "character",
        (
            Section("attribute", "Attributes", "attribute", "rating", 3, 25, 10),
            Section("skill", "Skills", "skill", "rating", 3, 25, 12),
        ),
        starter=character((10, 10, 10, 10)),
        samples={
            "The Soldier": character((12, 12, 10, 12), Guns=14, Stealth=12),
            "The Surgeon": character((9, 11, 14, 10), Surgery=15, Diplomacy=13),
            "The Smuggler": character((10, 13, 12, 10), Piloting=14, Stealth=13),
        },
    ),
    tagline="Three d6 under a skill",
    aliases=("3d6",),
)
