"""What a roll in D&D says."""

from oddsbones.dice import Outcome
from oddsbones.game import Hand, Look, Mark, Moment, Terms, Words
from oddsbones.game.line_settings import totals_of
from oddsbones.game.telling import asked_marks
from oddsbones.games.dnd5 import damage
from oddsbones.words import signed, sum_of, term


def target(terms: Terms) -> str:
    """A death save has no setting for its DC."""
    return f"AC {terms.ac}" if "ac" in terms.settings else f"DC {terms.settings.get('dc', 10)}"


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


def total(now: Moment) -> int:
    return natural(now) + now.terms.number("modifier") + extra_of(now)


def reason(now: Moment) -> str:
    face = natural(now)
    line = f"{sum_of(face, now.terms.modifier, extra_of(now))} against {target(now.terms)}"
    if now.name == "critical_hit" or (now.name == "miss" and face == 1):
        line = f"A natural {face}"
    if now.passed and now.terms.number("roll_damage", optional=True):
        line += (
            f" · {damage.line_of(now.terms, critical=now.name == 'critical_hit')} = {now.degree}"
        )
    return line


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if hand.name in ("damage", "extra"):
        return (
            asked_marks(now, hand)
            if hand.asked and hand.asked[0].question == "line"
            else ["plain"] * len(hand.faces)
        )
    face, attack = natural(now), "ac" in now.terms.settings
    kept: Mark = "miss" if now.failed else "hit"
    if attack and (face == 1 or face >= now.terms.critical_from):
        kept = "low" if face == 1 else "top"
    counts = hand.faces.index(face)
    return [kept if at == counts else "dropped" for at in range(len(hand.faces))]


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
CHECK = Words(
    summary, reason, marks, prompt=prompt, certainty=why_certain, dice=DICE, sources=sources
)
ATTACK = CHECK._replace(detail=damage_dealt, blanks=lambda terms: {"damage": damage.line_of(terms)})
