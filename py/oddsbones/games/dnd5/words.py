"""What a roll in D&D says."""

from oddsbones.dice import Outcome
from oddsbones.game import Hand, Look, Mark, Moment, Terms, Words
from oddsbones.words import signed, sum_of, term


def target(terms: Terms) -> str:
    return f"DC {terms.dc}" if "dc" in terms.settings else f"AC {terms.ac}"


def summary(now: Moment) -> str:
    terms = now.terms
    edge = {
        (True, False): ", with advantage",
        (False, True): ", with disadvantage",
        (True, True): " (advantage and disadvantage cancel)",
    }.get((terms.advantage, terms.disadvantage), "")
    modifier = term(terms.modifier, now.scene.named("modifier", ""))
    return f"d20{modifier} against {target(terms)}{edge}"


def natural(now: Moment) -> int:
    return int(now.hands[0].asked[0].answer)


def reason(now: Moment) -> str:
    face, damage = natural(now), now.dice("damage")
    line = f"{sum_of(face, now.terms.modifier)} against {target(now.terms)}"
    if now.name == "critical_hit" or (now.name == "miss" and face == 1):
        line = f"A natural {face}"
    if damage.faces:
        line += f" · damage {sum_of(damage.total(), now.terms.damage_bonus)}"
    return line


def marks(now: Moment, hand: Hand) -> list[Mark]:
    if hand.name == "damage":
        return ["plain" for _ in hand.faces]
    marks: list[Mark] = ["dropped" for _ in hand.faces]
    face, attack = natural(now), "ac" in now.terms.settings
    kept: Mark = "miss" if now.failed else "hit"
    if attack and (face == 1 or face >= now.terms.critical_from):
        kept = "low" if face == 1 else "top"
    marks[hand.faces.index(face)] = kept
    return marks


def damage_dealt(terms: Terms, outcome: Outcome) -> str:
    dealt = terms.number("roll_damage") and terms.passes(outcome)
    return f"{outcome.degree} damage" if dealt else ""


def damage_prompt(now: Moment) -> str:
    doubled = ", doubled for the critical" * (natural(now) >= now.terms.critical_from)
    return f"A hit. Now the damage{doubled}."


def why_certain(now: Moment, passes: bool) -> str:
    face = "even a 1 reaches" if passes else "not even a 20 reaches"
    return f"At {signed(now.terms.modifier)}, {face} {target(now.terms)}."


def sources(now: Moment) -> list[str]:
    if now.terms.advantage == now.terms.disadvantage:
        return []
    return ["", "Advantage" if now.terms.advantage else "Disadvantage"]


CHECK = Words(summary, reason, marks, certainty=why_certain, sources=sources)
ATTACK = CHECK._replace(detail=damage_dealt, prompt=damage_prompt, dice={"damage": Look("Damage")})
