"""Nechronica: a d10 and up to three more, bought with a Doll's Parts and rerolled with Madness."""

from oddsbones.game import CheckType, Game, Harm, Moment, Screen, Verdict
from oddsbones.game.options import MOST_TIMES, Appeal, Option
from oddsbones.games.nechronica import damage, odds, offers, rule, words
from oddsbones.games.nechronica.reference import REFERENCE
from oddsbones.games.nechronica.sheet import SHEET
from oddsbones.layout import Ladder, Panel, Pips, Rung, Stepper
from oddsbones.settings import Choice, Number, Owner, Settings
from oddsbones.sheet import Draw

FAILURES = {
    "critical_failure": Verdict("Critical Failure", "worst"),
    "failure": Verdict("Failure", "bad"),
}
MODIFIERS = Ladder(
    "modifier",
    tuple(
        Rung(name, step, step)
        for step, name in zip(
            range(2, -4, -1),
            ("Very simple", "Simple", "Slightly risky", "Difficult", "Unlikely", "Near hopeless"),
            strict=True,
        )
    ),
)
PLANNED_REROLLS = Panel((Stepper("rerolls"),), fold="Planned rerolls")


def modifier(owner: Owner) -> Number:
    """A check's comes from its difficulty, and an attack's from the weapon."""
    return Number("Modifier", -20, 20, start=0, usual=(-3, 2), signed=True, owner=owner)


ANY_CHECK: Settings = {
    "modifier": modifier("scene"),
    "rerolls": Number("Rerolls planned", 0, MOST_TIMES, usual=(0, 3), owner="roll"),
}
WITH_BONUS_DICE: Settings = {
    **ANY_CHECK,
    "bonus_dice": Number("Bonus dice", 0, 3, owner="roll"),
    "critical_from": Choice(
        "Critical Success",
        {12: "From 12", 11: "From 11"},
        ruling="The English text wants more than 11, while BCDice and the Foundry system count 11 "
        "itself. From 11, one more face of each die is critical at +1 or better.",
    ),
    "reroll": Choice(
        "A reroll throws",
        {"check": "All the dice", "die": "The lowest die"},
        ruling="The text does not say what a Madness Point rerolls. With bonus dice, rerolling "
        "only the lowest passes less often, and can leave a second 1 on the table.",
    ),
}


def best_result(now: Moment) -> int:
    return now.hands[0].highest() + now.terms.number("modifier")


def action_like(name: str, *own: Option, rival: str = "") -> CheckType:
    def admit(now: Moment) -> None:
        offers.require_whole_parts(now)
        if rival:
            offers.require_open_heart(now)

    return CheckType(
        f"nechronica.{name}",
        name.capitalize(),
        rule.action,
        settings=WITH_BONUS_DICE,
        verdicts={
            **FAILURES,
            "success": Verdict("Success", "good"),
            "critical_success": Verdict("Critical Success", "best"),
        },
        screen=Screen(
            (Panel((Pips("bonus_dice", 3), MODIFIERS)), PLANNED_REROLLS),
            difficulty="modifier",
            study=("modifier", "bonus_dice"),
            draws=(Draw("bonus_dice", ("part", "memory"), counted=True),),
            rival=rival,
            for_foes=name == "action",
        ),
        words=words.ACTIONS[name],
        closed=odds.ACTION,
        offers=(*own, Appeal(words.exactly_11), *offers.SUPPORT_AND_HINDER),
        harm=Harm(offers.parts_damaged),
        admit=admit,
        total=best_result if name == "action" else None,
    )


ACTION = action_like("action", offers.REROLL)
MADNESS = action_like("madness", offers.MADNESS_REROLL, offers.MADNESS)
CONVERSATION = action_like("conversation", offers.REROLL, offers.COMFORT, rival="Sister")

ATTACK = CheckType(
    "nechronica.attack",
    "Attack",
    rule.attack,
    settings={
        **ANY_CHECK,
        "modifier": modifier("character"),
        "damage": Number("Damage", 0, 20, start=1, owner="character"),
    },
    verdicts={
        **FAILURES,
        "defender_chooses": Verdict("Defender chooses", "mixed"),
        "legs": Verdict("Legs", "good"),
        "torso": Verdict("Torso", "good"),
        "arms": Verdict("Arms", "good"),
        "head": Verdict("Head", "good"),
        "attacker_chooses": Verdict("Attacker chooses", "best", "Damage"),
    },
    screen=Screen(
        (Panel((Stepper("modifier"), Stepper("damage"))), PLANNED_REROLLS),
        difficulty="modifier",
        study=("modifier", "rerolls"),
        rival="Target",
    ),
    words=words.ATTACK,
    closed=odds.ATTACK,
    offers=(
        offers.REROLL,
        damage.LOCATION,
        damage.PARTS_LOST,
        damage.OFF_A_COUNTER,
        *offers.SUPPORT_AND_HINDER,
    ),
    mean=damage.MEAN,
)

GAME = Game(
    id="nechronica",
    title="Nechronica",
    credit="Nechronica belongs to its authors and publisher. The rules follow the Nechronica Wiki "
    "Translation Project, and the hit locations follow BCDice and the Foundry system.",
    icon="skull",
    hue=345,
    rank=3,
    checks=(ACTION, ATTACK, MADNESS, CONVERSATION),
    reference=REFERENCE,
    sheet=SHEET,
    tagline="A d10, Parts and Madness",
)
