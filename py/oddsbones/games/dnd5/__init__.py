"""Dungeons & Dragons, fifth edition: a d20 and a modifier."""

from oddsbones.game import CheckType, ClosedForms, Game, Screen, Topic, Verdict
from oddsbones.game.options import Late
from oddsbones.games.dnd5 import damage, dying, odds, rule, words
from oddsbones.games.dnd5.boons import BOON_WIDGETS, BOONS, INSPIRATION
from oddsbones.layout import Chips, Ladder, LineBox, Panel, Stepper, rungs
from oddsbones.settings import Number, Settings, Switch
from oddsbones.sheet import COUNTERS, Draw, Item, Move, Section, Sheet, items

ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
MODIFIER = Number("Modifier", -10, 30, start=3, usual=(-1, 10), signed=True, owner="character")
EDGES: Settings = {
    "advantage": Switch("Advantage", owner="scene"),
    "disadvantage": Switch("Disadvantage", owner="scene"),
}
EDGE_CHIPS = tuple(map(Chips, EDGES))
BOONS_PANEL = Panel(BOON_WIDGETS, fold="Bless, Bane and luck")
DIFFICULTIES = {
    5: "Very easy",
    10: "Easy",
    15: "Medium",
    20: "Hard",
    25: "Very hard",
    30: "Nearly impossible",
}


LATE = Late("modifier", "Modifier", (-2, -1, 1, 2, 3, 4), damage.not_rolled)

CHECK = CheckType(
    "dnd5.check",
    "Check",
    rule.check,
    settings={
        "modifier": MODIFIER,
        "dc": Number("DC", 1, 40, start=15, usual=(8, 22), required=True, owner="scene"),
        **EDGES,
        **BOONS,
    },
    verdicts={"failure": Verdict("Failure", "bad"), "success": Verdict("Success", "good")},
    screen=Screen(
        (
            Panel((Stepper("modifier"), *EDGE_CHIPS)),
            Panel((Ladder("dc", rungs(DIFFICULTIES)),)),
            BOONS_PANEL,
        ),
        conditions=tuple(BOONS),
        draws=(Draw("modifier", ("ability", "skill")),),
    ),
    words=words.CHECK,
    closed=ClosedForms(odds.check, odds.to_pass),
    offers=(INSPIRATION, LATE),
    total=lambda now: sum(words.score(now)),
)

ATTACK = CheckType(
    "dnd5.attack",
    "Attack",
    rule.attack,
    settings={
        "modifier": MODIFIER,
        "ac": Number("AC", 1, 40, start=15, usual=(10, 20), required=True, owner="scene"),
        **EDGES,
        "critical_from": Number(
            "Critical from", 18, 20, default=20, usual=(18, 20), owner="character"
        ),
        **BOONS,
        **damage.SETTINGS,
    },
    verdicts={
        "miss": Verdict("Miss", "bad"),
        "hit": Verdict("Hit", "good"),
        "critical_hit": Verdict("Critical hit", "best"),
    },
    screen=Screen(
        (
            Panel((Stepper("modifier"), Stepper("ac"), *EDGE_CHIPS)),
            Panel((LineBox("damage"),)),
            BOONS_PANEL,
            Panel((Stepper("critical_from"),), fold="Critical range"),
        ),
        draws=(Draw("modifier", ("attack",), personal=True),),
        rival="Target",
        still_open=tuple(damage.SETTINGS),
        conditions=tuple(BOONS),
        retired=tuple(damage.PARTS),
    ),
    words=words.ATTACK,
    closed=ClosedForms(odds.attack, odds.to_hit),
    offers=(damage.Damage(), damage.DEALT, INSPIRATION, LATE),
    mean=damage.MEAN,
)


def hero(scores: tuple[int, ...], attacks: dict[str, int], **skills: int) -> tuple[Item, ...]:
    abilities = items("ability", dict(zip(ABILITIES, scores, strict=True)))
    return (*abilities, *items("skill", skills), *items("attack", attacks))


def weapon(bonus: str, line: str, name: str = "") -> tuple[Move, ...]:
    return (Move(name or bonus, ATTACK.id, {"damage": line}, {"modifier": bonus}),)


SHEET = Sheet(
    "character",
    (
        Section("ability", "Ability modifiers", "ability", "rating", -5, 10),
        Section("skill", "Skills and saves", "skill", "rating", -10, 30, 2)._replace(
            suggestions=("Perception", "Stealth", "Athletics", "Insight", "Persuasion", "Arcana")
        ),
        Section("attack", "Attack bonuses", "attack", "rating", -10, 30, 5),
        Section("inspiration", "Inspiration", "pool", "rating", 0, 9, 1),
        dying.SAVES,
        COUNTERS._replace(suggestions=("Hit points", "Temporary hit points", "Spell slots")),
    ),
    starter=(
        *hero((0,) * 6, {}),
        Item("inspiration", "Inspiration", 1),
        Item(COUNTERS.kind, "Hit points", 10),
        *items(dying.SAVES.kind, dict.fromkeys(dying.COUNTS.values(), 0)),
    ),
    foe_starter=(*hero((0,) * 6, {}), Item(COUNTERS.kind, "Hit points", 10)),
    status=dying.status,
    resets=dying.healed,
    moves={
        "The Fighter": weapon("Longsword", "1d8+3"),
        "The Rogue": (*weapon("Shortbow", "1d6+3"), *weapon("Shortbow", "2d6+3", "Sneak attack")),
        "The Wizard": weapon("Spell", "1d10", "Fire bolt"),
    },
    samples={
        "The Fighter": hero((3, 1, 2, 0, 1, -1), {"Longsword": 5}, Athletics=5, Perception=3),
        "The Rogue": hero((-1, 3, 1, 1, 0, 2), {"Shortbow": 5}, Stealth=7, Perception=2),
        "The Wizard": hero((-1, 2, 1, 3, 1, 0), {"Spell": 5}, Arcana=5, Perception=1),
    },
)

GAME = Game(
    id="dnd5",
    title="Dungeons & Dragons",
    short_title="D&D",
    credit="Dungeons & Dragons belongs to Wizards of the Coast.",
    icon="swords",
    hue=25,
    checks=(CHECK, ATTACK, dying.DEATH_SAVE),
    reference=(
        Topic(
            "Checks and saves (fifth edition)",
            "Add your modifier to a d20, and succeed if that reaches the DC. Neither a 1 nor a 20 "
            "is special here.",
        ),
        Topic(
            "Advantage",
            "Throw two d20 and keep the higher, or with disadvantage the lower. Having both leaves "
            "one plain die.",
        ),
        Topic(
            "Attacks",
            "Reach the AC to hit. A die that shows 1 always misses, and one in your critical range "
            "always hits, with twice as many damage dice.",
        ),
        Topic(
            "Bless, Bane and luck",
            "Extra dice are added to the d20, or with a minus taken from it. A Lucky character "
            "throws one natural 1 again, and the new face stands.",
        ),
        Topic(
            "Death saves",
            "A save against DC 10, with no ability added. Three successes leave you stable, and "
            "three failures dead. A natural 1 counts as two failures, and a natural 20 wakes you "
            "with 1 hit point. Healing puts both counts back to 0.",
        ),
        Topic("Inspiration", "Spend it to throw the lower d20 again. The new face stands."),
    ),
    sheet=SHEET,
    tagline="A d20, with advantage",
    aliases=("D&D 5e", "DnD", "fifth edition"),
)
