"""What a Defiant check says."""

from collections.abc import Mapping

from oddsbones.game import Look, Mark, Moment, Reason, Words
from oddsbones.game.reasons import HITS, faces_counted, hits_in
from oddsbones.game.telling import certainty
from oddsbones.games.defiant import rule
from oddsbones.games.defiant.odds import pool_of
from oddsbones.words import dice_count, faces_count, numeral, plural, term

ATTRIBUTES = ("trained", "talent", "technical")
DEFIANCE: Mapping[int | str, Mark] = {1: "low", 6: "top"}


def attribute_name(now: Moment, kind: str) -> str:
    return now.scene.named(kind, kind.capitalize())


def pool_line(now: Moment) -> str:
    terms = now.terms
    used = (kind for kind in ATTRIBUTES if kind != "technical" or terms.technical)
    line = " + ".join(f"{attribute_name(now, kind)} {numeral(terms.number(kind))}" for kind in used)
    net, edge = terms.advantages - terms.disadvantages, terms.work_out(rule.edge)
    noun = "advantage" if net > 0 else "disadvantage"
    line += term(terms.extra_dice, "from Skills") + term(edge, noun + "s" * (abs(edge) != 1))
    if edge != net:
        line += f" ({abs(net)}, capped)" if edge else f" ({plural(abs(net), noun)}, capped)"
    return f"{line} = {dice_count(pool_of(terms))}"


def sources(now: Moment) -> list[str]:
    terms = now.terms
    own = [attribute_name(now, kind) for kind in ATTRIBUTES for _ in range(terms.number(kind))]
    added = ["Skill"] * terms.number("extra_dice") + ["Advantage"] * int(terms.work_out(rule.edge))
    return [*own, *added][: pool_of(terms)]


def no_roll(now: Moment) -> str:
    """Why no dice are thrown, if none are."""
    if now.terms.settings.get("verdict", "roll") != "roll":
        return "The Fate’s call"
    if "dc" in now.terms.settings and not now.terms.work_out(rule.hits_needed):
        return "DC 0 is routine"
    return "" if pool_of(now.terms) else "The pool is empty"


def check_summary(now: Moment) -> str:
    if now.scene.hidden:
        return f"{pool_line(now)}, against a hidden DC"
    dc, needed = now.terms.dc, now.terms.work_out(rule.hits_needed)
    shifted = f" ({dc} before the time taken)" if needed != dc else ""
    return f"{pool_line(now)}, against DC {needed}{shifted}"


def dc_needed(now: Moment) -> str:
    return f"DC {now.terms.work_out(rule.hits_needed)}"


def out_of_reach(now: Moment) -> str:
    pool, needed = pool_of(now.terms), now.terms.work_out(rule.hits_needed)
    if now.scene.hidden or no_roll(now) or pool >= needed:
        return ""
    return f"{dice_count(pool)} cannot reach DC {needed}. The roll still decides the Defiance."


def why_certain(now: Moment, passes: bool) -> str:
    if cause := no_roll(now):
        return f"{cause}, so there is no roll."
    return out_of_reach(now) if "dc" in now.terms.settings else certainty(now, passes)


def check_notes(now: Moment) -> list[str]:
    terms, notes = now.terms, [out_of_reach(now)]
    chosen = terms.text("chosen_time") or terms.text("reasonable_time")
    if steps := rule.TIMESCALES[chosen] - rule.TIMESCALES[terms.text("reasonable_time")]:
        direction = "longer" if steps > 0 else "shorter"
        notes.append(f"Extended Check: {plural(abs(steps), 'timescale')} {direction}.")
    if terms.text("information") != "usual":
        notes.append(f"The Fate gives {terms.text('information')} information than usual.")
    if terms.added_risk and not now.outcome:
        notes.append("A failure will bring an added setback.")
    elif terms.added_risk and now.failed:
        notes.append("The added risk comes due: the Fate names a setback.")
    return list(filter(None, notes))


def tally(now: Moment) -> tuple[str, str]:
    if not now.hands:
        return "No roll", "The Fate will tell you"
    dice = now.hands[0]
    extremes = f"{faces_count(dice.count(6), 6)} · {faces_count(dice.count(1), 1)}"
    return plural(hits_in([dice]), "hit"), extremes


def defender(now: Moment) -> str:
    return f"{now.scene.rival_name or 'the defender'}’s"


def opposed_summary(now: Moment) -> str:
    picks = now.scene.picks.get("defender_dice", ())
    attributes = " + ".join(f"{item.name} {numeral(item.value)}" for item in picks)
    dice = now.terms.defender_dice
    pool = f"{attributes} = {dice_count(dice)}" if picks else dice
    return f"{pool_line(now)}, against {defender(now)} {pool}"


def defence(now: Moment) -> str:
    own, theirs = hits_in(now.hands[:1]), hits_in(now.hands[1:])
    tie = f" (ties go to the {now.terms.text('ties')})" if own == theirs else ""
    return f"{defender(now)} {theirs}{tie}"


def opposed_prompt(now: Moment) -> str:
    who = now.scene.rival_name or "the defender"
    return f"{plural(hits_in(now.hands), 'hit')}. Now {who} rolls."


REASON = Reason(unit=HITS, target=dc_needed, remarks=faces_counted, no_roll=no_roll)
CHECK = Words(
    check_summary,
    REASON,
    dice={"": Look("", marks=DEFIANCE)},
    notes=check_notes,
    certainty=why_certain,
    sources=sources,
)
OPPOSED = Words(
    opposed_summary,
    REASON._replace(target=defence),
    prompt=opposed_prompt,
    notes=lambda _: ["A house rule: the text gives no procedure for opposed checks."],
    certainty=why_certain,
    dice={"offender": Look("Offender", marks=DEFIANCE), "defender": Look("Defender")},
    sources=sources,
)
