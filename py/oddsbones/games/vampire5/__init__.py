"""Vampire: The Masquerade, fifth edition: a pool of d10, of which some are Hunger."""

from oddsbones.game import (
    CheckType,
    ClosedForms,
    Game,
    Harm,
    Insight,
    Look,
    Moment,
    Reason,
    Screen,
    Topic,
    Verdict,
    Words,
)
from oddsbones.game.offered import Offered
from oddsbones.game.options import Late, spending
from oddsbones.games.vampire5 import odds, rule
from oddsbones.layout import Panel, Pips, Stepper
from oddsbones.settings import Number
from oddsbones.sheet import Change, Draw, Item, Section, Sheet, items
from oddsbones.words import dice_count, plural

MOST_HUNGER = 5
BEAST = {"messy_critical": "a 10 on a Hunger die", "bestial_failure": "a 1 on a Hunger die"}
NOTES = {
    "messy_critical": ["You win, but the Beast shows in how."],
    "bestial_failure": ["The Beast takes the failure out on somebody."],
}


def summary(now: Moment) -> str:
    terms, named = now.terms, now.scene.named("pool", "")
    hunger = f", {min(terms.hunger, terms.pool)} of them Hunger," if terms.hunger else ""
    pool = f"{named}: " * bool(named) + dice_count(terms.pool)
    return f"{pool}{hunger} against Difficulty {terms.difficulty}"


def successes(now: Moment) -> int:
    return int(rule.successes(now.dice("ordinary"), now.dice("hunger")))


def remarks(now: Moment) -> list[str]:
    pairs = now.dice("ordinary", "hunger").count(10) // 2
    return [f"{plural(pairs, 'pair')} of 10s" if pairs else "", BEAST.get(now.name, "")]


def insights(now: Moment) -> list[Insight]:
    beast = now.terms.odds().chance(lambda outcome: outcome.name in BEAST)
    return [Insight("Risk that the Beast shows", beast)] if now.terms.hunger else []


def hunger_gained(now: Moment) -> list[Change]:
    picked = now.scene.picks.get("hunger", ()) if now.failed else ()
    return [
        Change(item.id, 1, f"Hunger rises to {item.value + 1}")
        for item in picked
        if item.value < MOST_HUNGER
    ]


def rouse_notes(now: Moment) -> list[str]:
    if now.failed and now.terms.hunger >= MOST_HUNGER:
        return ["Hunger is at 5 already: test against a hunger frenzy."]
    return ["Gain 1 Hunger."] if now.failed and not now.scene.picks.get("hunger") else []


HUNGER = Draw("hunger", ("hunger",), item="Hunger")
WILLPOWER = Offered(
    "willpower",
    "Reroll",
    choice="Spend Willpower",
    allowance="willpower",
    price=spending("willpower", "Willpower", "1 Willpower"),
    text="Hunger dice stay.",
    quiet=lambda now: now.passed and now.name not in BEAST,
)

TEST = CheckType(
    "vampire5.test",
    "Test",
    rule.dice_pool,
    settings={
        "pool": Number("Pool", 1, 20, start=6, usual=(1, 12), required=True, owner="character"),
        "hunger": Number("Hunger", 0, 5, start=1, owner="character"),
        "difficulty": Number("Difficulty", 1, 10, start=3, required=True, owner="scene"),
    },
    verdicts={
        "bestial_failure": Verdict("Bestial failure", "worst"),
        "total_failure": Verdict("Total failure", "bad"),
        "failure": Verdict("Failure", "bad"),
        "messy_critical": Verdict("Messy critical", "mixed", "Margin"),
        "success": Verdict("Success", "good", "Margin"),
        "critical": Verdict("Critical win", "best", "Margin"),
    },
    screen=Screen(
        (Panel((Stepper("pool"), Pips("hunger"), Pips("difficulty"))),),
        difficulty="difficulty",
        study=("pool", "difficulty"),
        draws=(
            Draw("pool", ("attribute", "skill"), summed=True),
            HUNGER,
        ),
    ),
    words=Words(
        summary,
        Reason(lambda now: [successes(now)], ("success", "successes"), remarks=remarks),
        prompt=lambda _: "Now the ordinary dice.",
        notes=lambda now: NOTES.get(now.name, []),
        dice={"hunger": Look("Hunger", "hunger", marks={1: "low"}), "ordinary": Look("Ordinary")},
        insights=insights,
    ),
    closed=ClosedForms(chance=odds.chance),
    offers=(WILLPOWER, Late("pool", "Dice", (1, 2))),
    total=successes,
)

ROUSE = CheckType(
    "vampire5.rouse",
    "Rouse",
    rule.rouse,
    settings={"hunger": TEST.declared["hunger"]},
    verdicts={"failure": Verdict("Hungrier", "bad"), "success": Verdict("No hungrier", "good")},
    screen=Screen(draws=(HUNGER,)),
    words=Words(
        lambda _: "One d10, which passes from 6",
        Reason(),
        notes=rouse_notes,
        dice={"hunger": Look("", "hunger")},
    ),
    harm=Harm(hunger_gained, "Leave the Hunger as it was", routine=True),
)


def kindred(values: tuple[int, ...], **skills: int) -> tuple[Item, ...]:
    attributes = dict(zip(("Strength", "Dexterity", "Charisma", "Wits"), values, strict=True))
    return (*items("attribute", attributes), *items("skill", skills))


SHEET = Sheet(
    "vampire",
    (
        Section("attribute", "Attributes", "attribute", "rating", 1, 10, 2)._replace(
            suggestions=("Stamina", "Manipulation", "Composure", "Intelligence", "Resolve")
        ),
        Section("skill", "Skills and Disciplines", "skill", "rating", 0, 10, 1),
        Section("hunger", "Hunger", "track", "track", 0, 5, 1, "Ravenous"),
        Section("willpower", "Willpower left", "pool", "rating", 0, 10, 5),
    ),
    starter=(
        *kindred((2, 2, 2, 2)),
        Item("hunger", "Hunger", 1),
        Item("willpower", "Willpower", 5),
    ),
    samples={
        "The Agitator": kindred((4, 2, 3, 2), Brawl=3, Intimidation=3, Streetwise=2),
        "The Socialite": kindred((1, 3, 4, 3), Persuasion=3, Insight=3, Etiquette=2),
        "The Lurker": kindred((3, 4, 1, 3), Stealth=4, Awareness=2, Larceny=2),
    },
)

GAME = Game(
    id="vampire5",
    title="Vampire: The Masquerade",
    short_title="Vampire",
    credit="Vampire: The Masquerade belongs to Paradox Interactive.",
    icon="droplet",
    hue=10,
    checks=(TEST, ROUSE),
    reference=(
        Topic(
            "Tests (fifth edition)",
            "Each d10 that shows 6 or more is a success, and you need as many as the Difficulty. "
            "Two 10s count as four, and make a win critical.",
        ),
        Topic(
            "Hunger",
            "One die of the pool is a Hunger die for each point of Hunger. A critical with a 10 on "
            "one of them is messy. A failure with a 1 on one of them is bestial.",
        ),
        Topic("Rousing the Blood", "Throw one d10. Below 6, your Hunger rises by 1."),
        Topic(
            "Willpower",
            "Spend a point to throw up to three dice of your choice again, once. Hunger dice stay "
            "as they fell.",
        ),
    ),
    sheet=SHEET,
    tagline="A pool of d10, with Hunger dice",
    aliases=("V5", "VtM", "World of Darkness"),
)
