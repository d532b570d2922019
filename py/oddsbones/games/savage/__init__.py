"""Savage Worlds: a trait die and a Wild Die, either of which can ace."""

from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Hand,
    Look,
    Mark,
    Moment,
    Screen,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late, spending
from oddsbones.game.verdicts import REROLLED
from oddsbones.games.savage import odds, rule
from oddsbones.layout import Chips, Panel, Stepper
from oddsbones.settings import Choice, Number, Switch
from oddsbones.sheet import Draw, Item, Section, Sheet, items
from oddsbones.words import plural, sum_of, term

DICE = {"trait": Look("Trait die"), "wild": Look("Wild Die", "wild")}


def better(now: Moment) -> str:
    return max(DICE, key=lambda name: now.dice(name).total())


def best_total(now: Moment) -> int:
    return now.dice(better(now)).total()


def standing(now: Moment) -> Moment:
    """With the dice of the best roll alone, or of the last if that is critical or unfinished."""
    rolls = now.attempts()
    judged = now.outcome and now.name != "critical_failure"
    return max(reversed(rolls), key=best_total) if judged else rolls[-1]


def summary(now: Moment) -> str:
    terms = now.terms
    dice = f"{now.scene.named('die', 'Trait')} d{terms.die}{' and the Wild Die' * terms.wild}"
    return f"{dice}{term(terms.modifier)} against {terms.target}"


def reason(now: Moment) -> str:
    if now.name == "critical_failure":
        return "Both dice show 1"
    kept = standing(now)
    best = kept.dice(better(kept))
    aces = f" ({' + '.join(map(str, best.faces))})" if len(best.faces) > 1 else ""
    total = sum_of(best.total(), now.terms.modifier)
    earlier = " · the earlier roll stands" * (now.hands[-1] not in kept.hands)
    return f"{DICE[best.name].caption}{aces}: {total} against {now.terms.target}{earlier}"


def marks(now: Moment, hand: Hand) -> list[Mark]:
    kept = standing(now)
    if hand not in kept.hands:
        return ["dropped" if hand in now.attempts()[-1].hands else REROLLED]
    if now.name == "critical_failure":
        return ["low"]
    if now.outcome and hand.name != better(kept):
        return ["dropped"]
    plain: Mark = "hit" if now.passed else "miss" if now.failed else "plain"
    return ["top" if hand.total() == hand.sides else plain]


def prompt(now: Moment) -> str:
    name = now.wanted.name if now.wanted else ""
    if name == "confirm":
        return "A 1. Throw a d6: another 1 makes it critical."
    if total := standing(now).dice(name).total():
        return f"An ace! The {DICE[name].caption} has {total}. Throw it again and add."
    return "Now the Wild Die."


BENNY = Offered(
    "benny",
    "Reroll",
    choice="Spend a Benny",
    allowance="bennies",
    price=spending("bennies", "Bennies", "1 Benny"),
    again=True,
)

TRAIT = CheckType(
    "savage.trait",
    "Trait roll",
    rule.trait,
    settings={
        "die": Choice(
            "Trait die",
            {sides: f"d{sides}" for sides in (4, 6, 8, 10, 12)},
            default=6,
            owner="character",
        ),
        "modifier": Number("Modifier", -6, 6, usual=(-4, 2), signed=True, owner="scene"),
        "target": Number("Target", 2, 12, default=4, usual=(2, 10), owner="scene"),
        "wild": Switch("Wild Die", default=True, owner="character"),
        "confirm": Switch("Confirm a lone 1", owner="scene"),
    },
    verdicts={
        "critical_failure": Verdict("Critical failure", "worst"),
        "failure": Verdict("Failure", "bad"),
        "success": Verdict("Success", "good", "Raises"),
    },
    screen=Screen(
        (
            Panel((Chips("die"), Stepper("modifier"), Stepper("target"), Chips("wild"))),
            Panel((Chips("confirm"),), fold="Without a Wild Die"),
        ),
        difficulty="modifier",
        study=("modifier", "die"),
        draws=(Draw("die", ("trait",)),),
    ),
    words=Words(
        summary,
        reason,
        marks,
        detail=lambda _, outcome: plural(outcome.degree, "raise") if outcome.degree else "",
        prompt=prompt,
        dice={**DICE, "confirm": Look("Confirm")},
    ),
    closed=ClosedForms(chance=odds.chance),
    offers=(BENNY, Late("modifier", "Modifier")),
    total=lambda now: best_total(standing(now)) + now.terms.number("modifier"),
)

GAME = Game(
    id="savage",
    title="Savage Worlds",
    short_title="Savage",
    credit="Savage Worlds belongs to Pinnacle Entertainment Group.",
    icon="spade",
    hue=55,
    checks=(TRAIT,),
    reference=(
        Topic(
            "Trait rolls",
            "Throw your trait die, and a d6 too if you are a Wild Card. Keep the better, add the "
            "modifier, and reach the target, which is usually 4.",
        ),
        Topic(
            "Aces and raises",
            "A die on its top face is thrown again and added, as often as that happens. Every full "
            "4 above the target is a raise. The app counts up to five.",
        ),
        Topic(
            "Bennies",
            "Spend one to throw all the dice again, and keep the better roll. Two 1s are a "
            "critical failure, which stands even then, and which no Benny mends.",
        ),
        Topic(
            "Without a Wild Die",
            "Where it matters whether a lone 1 is critical, throw a d6. Another 1 says that it is.",
        ),
    ),
    sheet=Sheet(
        "Wild Card",
        (
            Section("trait", "Traits, by their die", "trait", "rating", 4, 12, 6, step=2)._replace(
                suggestions=("Fighting", "Shooting", "Notice", "Athletics", "Spirit", "Vigor")
            ),
            Section("bennies", "Bennies", "pool", "rating", 0, 20, 3),
        ),
        starter=(Item("trait", "Notice", 4), Item("bennies", "Bennies", 3)),
        samples={
            "The Gunslinger": items("trait", {"Notice": 6, "Shooting": 10, "Spirit": 6}),
            "The Brawler": items("trait", {"Notice": 4, "Fighting": 10, "Vigor": 8}),
            "The Inventor": items("trait", {"Notice": 8, "Repair": 10, "Shooting": 4}),
        },
    ),
    tagline="A trait die and a Wild Die",
    aliases=("SWADE", "Deadlands"),
)
