"""The Year Zero Engine: three colours of d6, where a 6 succeeds and a push has its price."""

from collections import Counter
from fractions import Fraction

from oddsbones.dice import Odds, Outcome, binomial
from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Hand,
    Harm,
    Insight,
    Look,
    Mark,
    Moment,
    Screen,
    Terms,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late
from oddsbones.game.verdicts import REROLLED
from oddsbones.games.yearzero import rule
from oddsbones.layout import Chips, Panel, Pips
from oddsbones.settings import Number, Switch
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items
from oddsbones.words import dice_count, faces_count, listed, numeral, plural

KINDS = ("base", "skill", "gear")
COSTS = {"base": "harm", "gear": "wear"}
DICE = {
    **{kind: Look(kind.capitalize(), kind) for kind in KINDS},
    **{f"{kind} again": Look(f"Push · {kind.capitalize()}", kind) for kind in KINDS},
}


def odds(terms: Terms) -> Odds | None:
    """Of the 30 ways for a die to miss and be pushed, 5 end on a 6. Where a 1 stays, 4 do."""
    if terms.skill < 0:
        return None
    pool = terms.base + terms.skill + terms.gear
    ways = Counter({sixes: n * 6**pool for sixes, n in enumerate(binomial(pool, 1, 5))})
    if terms.push:
        del ways[0]
        for some, risky in enumerate(binomial(terms.base + terms.gear, 4, 26)):
            for more, safe in enumerate(binomial(terms.skill, 5, 25)):
                ways[some + more] += risky * safe
    weights = {Outcome("success", n - 1) if n else Outcome("failure"): ways[n] for n in ways}
    return Odds(weights, 36**pool)


def cancelling(now: Moment, *names: str) -> int:
    """The 6s of skill dice that were thrown for a skill below 0."""
    return now.dice(*names).count(6) if now.terms.skill < 0 else 0


def total(now: Moment) -> int:
    return now.dice(*KINDS).count(6) - 2 * cancelling(now, "skill")


def is_pushed(now: Moment) -> bool:
    missed = total(now) <= 0
    return bool(now.took("push") or (now.terms.push and missed))


def banes(now: Moment, kind: str) -> int:
    return now.dice(kind, f"{kind} again").count(1) if now.outcome and is_pushed(now) else 0


def summary(now: Moment) -> str:
    counts = {kind: now.terms.number(kind) for kind in KINDS}
    told = (f"{now.scene.named(k, k.capitalize())} {numeral(n)}" for k, n in counts.items() if n)
    plan = ", pushing a failure" if now.terms.push else ""
    return f"{' + '.join(told)} = {dice_count(sum(map(abs, counts.values())))}{plan}"


def reason(now: Moment) -> str:
    against = cancelling(now, "skill", "skill again")
    sixes = faces_count(now.dice(*DICE).count(6) - against, 6).capitalize()
    sixes += f", less {against} for the skill dice" * bool(against)
    costs = [f"{banes(now, kind)} {cost}" for kind, cost in COSTS.items() if banes(now, kind)]
    return f"{sixes} · pushed, for {listed(costs) or 'no harm'}" if is_pushed(now) else sixes


def marks(now: Moment, hand: Hand) -> list[Mark]:
    all_in = len(now.dice(*KINDS).faces) == sum(abs(now.terms.number(kind)) for kind in KINDS)
    miss: Mark = REROLLED if hand.name in KINDS and all_in and is_pushed(now) else "miss"
    one: Mark = miss if hand.name.startswith("skill") else "low"
    six: Mark = "low" if hand.name.startswith("skill") and now.terms.skill < 0 else "top"
    return [six if face == 6 else one if face == 1 else miss for face in hand.faces]


def extra_sixes(terms: Terms, outcome: Outcome) -> str:
    return plural(outcome.degree, "extra 6") if outcome.degree else ""


def harm(now: Moment) -> list[Change]:
    return [
        Change(item.id, -banes(now, kind), f"{banes(now, kind)} {cost} to {item.name}")
        for kind, cost in COSTS.items()
        for item in now.scene.picks.get(kind, ())
        if banes(now, kind)
    ]


def insights(now: Moment) -> list[Insight]:
    terms = now.terms
    # A die is spared by a 6, or by a 2 to 5 and then anything but a 1.
    risk = Insight("Risk of harm in a push", 1 - Fraction(26, 36) ** terms.number("base"))
    pushing = Insight("Pass with a push", terms.but({"push": True}).chance())
    return [risk] if terms.push else [pushing, risk]


def prompt(now: Moment) -> str:
    name = now.wanted.name if now.wanted else ""
    if name in KINDS:
        return f"Now the {name} dice."
    return f"The push: throw the {name.split()[0]} dice that are still free."


ROLL = CheckType(
    "yearzero.roll",
    "Roll",
    rule.pool,
    settings={
        "base": Number("Base dice", 1, 10, start=3, required=True, owner="character"),
        "skill": Number("Skill dice", -10, 10, start=2, owner="character"),
        "gear": Number("Gear dice", 0, 10, start=1, owner="character"),
        "push": Switch("Push a failure", owner="roll"),
    },
    verdicts={
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good", "Extra 6s"),
    },
    screen=Screen(
        (Panel(tuple(map(Pips, KINDS))), Panel((Chips("push"),), fold="Pushing")),
        draws=(
            Draw(
                "base",
                ("base",),
                too_low="Broken: {} is at 0, and cannot be rolled until it recovers.",
            ),
            Draw("skill", ("skill",)),
            Draw("gear", ("gear",)),
        ),
    ),
    words=Words(summary, reason, marks, extra_sixes, prompt=prompt, dice=DICE, insights=insights),
    closed=ClosedForms(odds),
    offers=(
        Offered(
            "push",
            "Push",
            choice="Push",
            allowance="can_push",
            done="Pushed the roll",
            text="Each 1 on a base or gear die then costs you.",
        ),
        Late(
            "skill", "Skill dice", (1, 2), lambda now: now.terms.skill >= 0 and not is_pushed(now)
        ),
    ),
    harm=Harm(harm, "Waive the harm"),
    total=total,
)


def survivor(values: tuple[int, ...], gear: dict[str, int], **skills: int) -> tuple[Item, ...]:
    attributes = dict(zip(("Strength", "Agility", "Wits", "Empathy"), values, strict=True))
    return (*items("base", attributes), *items("skill", skills), *items("gear", gear))


SHEET = Sheet(
    "character",
    (
        Section("base", "Attributes", "attribute", "rating", 0, 10, 3),
        Section("skill", "Skills", "skill", "rating", 0, 10, 1),
        Section("gear", "Gear", "piece of gear", "rating", 0, 10, 1),
    ),
    starter=survivor((3, 3, 3, 3), {}),
    samples={
        "The Scavenger": survivor((2, 4, 5, 3), {"Binoculars": 2}, Scout=3, Sneak=2),
        "The Raider": survivor((5, 3, 3, 3), {"Crowbar": 2}, Fight=3, Force=2),
        "The Trader": survivor((2, 3, 4, 5), {"Old pistol": 1}, Barter=3, Shoot=1),
    },
    status=lambda own: "Broken" * any(item.kind == "base" and not item.value for item in own),
)

GAME = Game(
    id="yearzero",
    title="Year Zero Engine",
    short_title="Year Zero",
    credit="The Year Zero Engine belongs to Free League Publishing.",
    icon="radiation",
    hue=120,
    checks=(ROLL,),
    reference=(
        Topic(
            "The pool",
            "Throw base dice for your attribute, skill dice and gear dice together. One 6 "
            "succeeds, and each further 6 buys something more. If penalties take the skill below "
            "0, throw that many skill dice, and each of their 6s cancels another.",
        ),
        Topic(
            "Pushing",
            "Once for each roll, pass or fail, you may throw again every die that is not a 6. The "
            "1s of base and gear dice stay where they are.",
        ),
        Topic(
            "The price",
            "After a push, each 1 on a base die is a point of harm to the attribute, and each on a "
            "gear die a point of wear. An attribute at 0 leaves you Broken.",
        ),
    ),
    sheet=SHEET,
    tagline="A pool of d6 that you can push",
    aliases=("YZE", "Mutant: Year Zero", "Forbidden Lands"),
)
