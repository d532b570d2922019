"""What a roll in Call of Cthulhu says."""

from oddsbones.dice import Outcome
from oddsbones.game import Hand, Look, Mark, Moment, Terms, Words
from oddsbones.game.verdicts import REROLLED
from oddsbones.games.cthulhu7 import rule
from oddsbones.games.cthulhu7.odds import needed_by

SHAKEN_FROM = 5
THEIR = "their "
MELEE = ("fighting", "brawl")
# The setting is folded away and stays from roll to roll, so the summary tells of it.
PURPOSES = {"combat": ", in combat", "luck": ", as a Luck or Sanity roll"}
EXTREMES: dict[str, Mark] = {"critical": "top", "fumble": "low"}
DIGITS = (*"123456789", "0")
TENS = tuple(f"{digit}0" for digit in DIGITS)
DICE = {
    "tens": Look("Tens", "tens", TENS),
    "units": Look("Units", "units", DIGITS),
    "their tens": Look("Their tens", "fear", TENS),
    "their units": Look("Their units", "fear", DIGITS),
    "loss": Look("Loss"),
}


def results_of(now: Moment, side: str = "") -> list[int]:
    units = now.dice(f"{side}units").total()
    return [rule.percentile(ten, units) for ten in now.dice(f"{side}tens").faces]


def result_of(now: Moment) -> int:
    return (min if now.terms.number("bonus", optional=True) >= 0 else max)(results_of(now))


def summary(now: Moment) -> str:
    terms, name = now.terms, now.scene.named("skill", "Skill")
    count = "a {} die" if abs(terms.bonus) == 1 else "two {} dice"
    extra = (
        f", with {count.format('bonus' if terms.bonus > 0 else 'penalty')}" if terms.bonus else ""
    )
    extra += PURPOSES.get(terms.text("purpose"), "")
    if terms.text("required") != "regular":
        return f"{name} {terms.skill}, {terms.text('required')}: needs {needed_by(terms)}{extra}"
    return f"{name} {terms.skill} (hard {terms.skill // 2}, extreme {terms.skill // 5}){extra}"


def reason(now: Moment) -> str:
    skill, needed = now.terms.skill, needed_by(now.terms)
    luck = sum(int(taken.way) for taken in now.took("luck"))
    rolled = f"{result_of(now):02}" + f" − {luck} Luck" * bool(luck)
    part = {"hard": f" · half is {skill // 2}", "extreme": f" · a fifth is {skill // 5}"}
    better = part.get(now.name, "") if now.name != now.terms.text("required") else ""
    return f"{rolled} against {needed}{better}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    # A push throws both again, although the rule asks for the tens first.
    if now.took("push") and now.wanted and now.wanted.name == "tens":
        return [REROLLED for _ in hand.faces]
    if not now.outcome or hand.name not in ("tens", "units"):
        return ["plain" for _ in hand.faces]
    marks: list[Mark] = ["dropped" for _ in hand.faces]
    kept = results_of(now).index(result_of(now)) if hand.name == "tens" else 0
    marks[kept] = EXTREMES.get(now.name, "hit" if now.passed else "miss")
    return marks


def notes(now: Moment) -> list[str]:
    dire = now.took("push") and now.failed
    return ["A pushed roll has failed: the Keeper’s threat comes true."] if dire else []


def sources(now: Moment) -> list[str]:
    bonus = now.terms.number("bonus", optional=True)
    return ["", *["Bonus" if bonus > 0 else "Penalty"] * abs(bonus)]


def sanity_summary(now: Moment) -> str:
    terms = now.terms
    return f"Sanity {terms.sanity}, to lose {terms.text('pass_loss')}/{terms.text('fail_loss')}"


def loss_line(terms: Terms, outcome: Outcome) -> str:
    return f"Lose {outcome.degree}" if outcome.degree else "No loss"


def sanity_notes(now: Moment) -> list[str]:
    if now.degree >= now.terms.sanity:
        return ["With no Sanity left, the investigator is permanently insane."]
    shaken = f"{SHAKEN_FROM} or more at once: roll INT. If it passes, a bout of madness follows."
    return [shaken] if now.degree >= SHAKEN_FROM else []


def loss_prompt(now: Moment) -> str:
    if now.wanted and now.wanted.name != "loss":
        return "Now the units die."
    passed = result_of(now) <= now.terms.sanity
    line = now.terms.text("pass_loss") if passed else now.terms.text("fail_loss")
    return f"{result_of(now):02} {'passes' if passed else 'fails'}. Now the loss, {line}."


def rival(now: Moment) -> str:
    return f"{now.scene.rival_name or 'the other side'}’s"


def opposed_summary(now: Moment) -> str:
    own, theirs = now.scene.named("skill", "Skill"), now.scene.named("other", "skill")
    return f"{own} {now.terms.skill} against {rival(now)} {theirs} {now.terms.other}"


def level_of(now: Moment, side: str = "") -> str:
    skill = now.terms.other if side else now.terms.skill
    return str(rule.level(results_of(now, side)[0], skill, skill))


def levels_tie(now: Moment) -> bool:
    return now.name not in ("", "neither") and level_of(now) == level_of(now, THEIR)


def opposed_reason(now: Moment) -> str:
    own, theirs = (f"{results_of(now, side)[0]:02}, {level_of(now, side)}" for side in ("", THEIR))
    by_skill = " · the higher skill wins" * (levels_tie(now) and now.name != "tie")
    return f"{own}, against {rival(now)} {theirs}{by_skill}"


def opposed_marks(now: Moment, hand: Hand) -> list[Mark]:
    """Each pair shows how it did against its own skill."""
    if not now.outcome:
        return ["plain"]
    level = level_of(now, THEIR * hand.name.startswith(THEIR))
    return [EXTREMES.get(level, "hit" if rule.RANKS[level] else "miss")]


def opposed_prompt(now: Moment) -> str:
    name = now.wanted.name if now.wanted else ""
    whose = rival(now) if name.startswith(THEIR) else "the"
    return f"Now {whose} {name.removeprefix(THEIR)} die."


def opposed_notes(now: Moment) -> list[str]:
    """Only the table knows who attacks."""
    names = (now.scene.named(side, "").casefold() for side in ("skill", "other"))
    if levels_tie(now) and any(name.startswith(MELEE) for name in names):
        return ["In melee, equal levels go instead to one who dodges, or else to the attacker."]
    return []


CHECK = Words(summary, reason, marks, notes=notes, dice=DICE, sources=sources)
SANITY = Words(
    sanity_summary,
    lambda now: f"{result_of(now):02} against {now.terms.sanity}",
    marks,
    loss_line,
    loss_prompt,
    sanity_notes,
    dice=DICE,
)
OPPOSED = Words(
    opposed_summary,
    opposed_reason,
    opposed_marks,
    prompt=opposed_prompt,
    notes=opposed_notes,
    dice=DICE,
)
