"""What a roll in D&D says."""

from oddsbones.dice import Outcome
from oddsbones.game import Look, Moment, Reason, Terms, Words
from oddsbones.game.line_settings import totals_of
from oddsbones.games.dnd5 import damage
from oddsbones.games.dnd5.rule import DEATH_SAVE_DC
from oddsbones.words import signed, term


def target(terms: Terms) -> str:
    """A death save has no setting for its DC."""
    dc = terms.settings.get("dc", DEATH_SAVE_DC)
    return f"AC {terms.ac}" if "ac" in terms.settings else f"DC {dc}"


def summary(now: Moment) -> str:
    terms = now.terms
    edge = {
        (True, False): ", with advantage",
        (False, True): ", with disadvantage",
        (True, True): " (advantage and disadvantage cancel)",
    }.get((bool(terms.advantage), bool(terms.disadvantage)), "")
    modifier = term(terms.modifier, now.scene.named("modifier", ""))
    line = terms.text("extra")
    extra = line and f" {'−' if line[0] in '-−' else '+'} {line.lstrip('+-− ')}"
    whose = f"{now.scene.rival_name}’s " * bool(now.scene.rival_name)
    return f"d20{modifier}{extra} against {whose}{target(terms)}{edge}{', Lucky' * terms.lucky}"


def natural(now: Moment) -> int:
    return (max if now.terms.advantage else min)(now.hands[0].faces)


def extra_of(now: Moment) -> int:
    hands = [hand for hand in now.hands if hand.name == "extra"]
    if hands:
        return int(hands[0].asked[0].answer) if hands[0].asked else 0
    totals = totals_of(now.terms.text("extra"))
    return next(iter(totals)) if len(totals) == 1 else 0


def score(now: Moment) -> tuple[int, int, int]:
    return natural(now), now.terms.modifier, extra_of(now)


def remarks(now: Moment) -> list[str]:
    """A check has no natural results: only an attack and a death save do."""
    face = natural(now)
    decides = "dc" not in now.terms.settings and (face in (1, 20) or now.name == "critical_hit")
    told = [f"a natural {face}"] if decides else []
    if now.passed and now.terms.number("roll_damage", optional=True):
        line = damage.line_of(now.terms, critical=now.name == "critical_hit")
        told.append(f"{line} = {now.degree}")
    return told


def damage_dealt(terms: Terms, outcome: Outcome) -> str:
    dealt = terms.number("roll_damage") and terms.passes(outcome)
    return f"{outcome.degree} damage" if dealt else ""


def prompt(now: Moment) -> str:
    name = now.wanted.name if now.wanted else ""
    if name != "damage":
        return f"Now add {now.terms.text('extra')}."
    doubled = ", doubled for the critical" * (natural(now) >= now.terms.critical_from)
    return f"A hit. Now the damage{doubled}."


def why_certain(now: Moment, passes: bool) -> str:
    face = "even a 1 reaches" if passes else "not even a 20 reaches"
    return f"At {signed(now.terms.modifier)}, {face} {target(now.terms)}."


def sources(now: Moment) -> list[str]:
    if now.terms.advantage == now.terms.disadvantage:
        return []
    return ["", "Advantage" if now.terms.advantage else "Disadvantage"]


DICE = {"damage": Look("Damage"), "extra": Look("Extra")}
REASON = Reason(score, target=lambda now: target(now.terms), remarks=remarks)
CHECK = Words(
    summary,
    REASON,
    prompt=prompt,
    reroll="Lucky",
    certainty=why_certain,
    dice=DICE,
    sources=sources,
)
ATTACK = CHECK._replace(
    detail=damage_dealt,
    dice={**DICE, "": Look("", marks={1: "low"})},
    blanks=lambda terms: {"damage": damage.line_of(terms)},
)
