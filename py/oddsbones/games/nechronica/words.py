"""What a Nechronica check says."""

from oddsbones.dice import Outcome
from oddsbones.game import CloseCall, Hand, Insight, Mark, Moment, Words, each_face
from oddsbones.game.marking import tone_mark
from oddsbones.game.options import MOST_TIMES
from oddsbones.games.nechronica import damage, offers
from oddsbones.games.nechronica.rule import PASS_FROM
from oddsbones.games.nechronica.sheet import FULL_FETTER, of_kind
from oddsbones.words import dice_count, listed, numeral, plural, signed, sum_of

FUMBLE = "a failure is critical at 1 or less"
faces = each_face(bonus_dice=0, rerolls=0)


def marks(now: Moment, hand: Hand) -> list[Mark]:
    """Each die as it would read alone."""
    lone, verdicts = now.terms.but({"bonus_dice": 0, "rerolls": 0}), now.terms.check.verdicts
    outcomes = (lone.run_on([[face]]).outcome for face in hand.faces)
    return [tone_mark(verdicts[outcome.name].tone) for outcome in outcomes if outcome]


def result_line(now: Moment) -> str:
    return sum_of(now.hands[-1].highest(), now.terms.modifier)


def terms_line(now: Moment) -> str:
    terms = now.terms
    rerolls = f", with up to {plural(terms.rerolls, 'reroll')}" if terms.rerolls else ""
    return (f" at {signed(terms.modifier)}" if terms.modifier else "") + rerolls


def action_summary(now: Moment) -> str:
    bonus = now.terms.bonus_dice
    aids = now.scene.named("bonus_dice", f"{bonus} bonus")
    dice = f"1 + {aids} = {dice_count(1 + bonus)}" if bonus else "1 die"
    toward = f", toward {now.scene.rival_name}" if now.scene.rival_name else ""
    return dice + terms_line(now) + toward


def sources(now: Moment) -> list[str]:
    aids = [aid.name for aid in now.scene.picks.get("bonus_dice", ())]
    return ["", *(aids or ["Bonus"] * now.terms.bonus_dice)] if now.terms.bonus_dice else []


def action_reason(now: Moment) -> str:
    dice = now.hands[-1]
    alone = len(dice.faces) == 1
    line = f"{'Result' if alone else 'Best result'} {result_line(now)}"
    if now.name == "critical_failure":
        lowest = numeral(dice.lowest() + now.terms.modifier)
        return f"{line} · {FUMBLE if alone else f'none passed, and one result is {lowest}'}"
    return (
        f"{line} · needs {now.terms.critical_from if now.name == 'critical_success' else PASS_FROM}"
    )


def exactly_11(now: Moment) -> CloseCall | None:
    if now.hands[-1].highest() + now.terms.modifier != 11:
        return None
    other = 11 if now.terms.critical_from == 12 else 12
    text = "Exactly 11: tables differ on whether that is critical."
    return CloseCall(text, "critical_from", other, f"Play criticals from {other}")


def one_more_reroll(now: Moment) -> list[Insight]:
    rerolls, fetters = now.terms.rerolls, of_kind("fetter", now.scene.items)
    room = sum(FULL_FETTER - fetter.value for fetter in fetters) if fetters else MOST_TIMES
    if now.scene.is_foe or rerolls >= min(room, MOST_TIMES):
        return []
    label = "Pass with one more reroll" if rerolls else "Pass with a reroll"
    return [Insight(label, now.terms.but({"rerolls": rerolls + 1}).chance())]


def action_insights(now: Moment) -> list[Insight]:
    terms, insights = now.terms, []
    if parts := offers.parts_used(now):
        risk = terms.chance_of(Outcome("critical_failure"))
        insights.append(Insight(f"Risk of losing {listed([part.name for part in parts])}", risk))
    if terms.bonus_dice < 3:
        more_dice = terms.but({"bonus_dice": terms.bonus_dice + 1})
        insights.append(Insight("Pass with one more die", more_dice.chance()))
    return insights + one_more_reroll(now)


def why_certain(now: Moment, passes: bool) -> str:
    modifier = signed(now.terms.modifier)
    return (
        f"At {modifier}, {'even a 1 reaches' if passes else 'not even a 10 reaches'} {PASS_FROM}."
    )


def madness_notes(now: Moment) -> list[str]:
    untracked = now.failed and offers.madness_ways(now) is None
    return ["She takes a Madness Point on a Fetter with room."] if untracked else []


def conversation_notes(now: Moment) -> list[str]:
    untracked = now.passed and offers.madness_ways(now) is None
    return ["She takes a Madness Point off her Fetter toward that sister."] if untracked else []


def attack_summary(now: Moment) -> str:
    target = f" on {now.scene.rival_name}" if now.scene.rival_name else ""
    return f"Attack{target} with 1 die{terms_line(now)}"


def attack_reason(now: Moment) -> str:
    missed = FUMBLE if now.name == "critical_failure" else f"needs {PASS_FROM}"
    return f"Result {result_line(now)} · {'a hit' if now.passed else missed}"


def attack_notes(now: Moment) -> list[str]:
    dealt = damage.dealt(now) if now.terms.damage else 0
    chosen = "".join(f", at the {at}" for at in damage.LOCATION.chosen(now))
    return [f"{plural(dealt, 'Part')} of damage{chosen}."] if dealt else []


ATTACK = Words(
    attack_summary,
    attack_reason,
    marks,
    notes=attack_notes,
    certainty=why_certain,
    insights=one_more_reroll,
    faces=faces,
)
ACTION = ATTACK._replace(
    summary=action_summary,
    reason=action_reason,
    notes=lambda _: [],
    sources=sources,
    insights=action_insights,
)
ACTIONS = {
    "action": ACTION,
    "madness": ACTION._replace(notes=madness_notes),
    "conversation": ACTION._replace(notes=conversation_notes),
}
