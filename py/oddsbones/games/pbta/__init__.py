"""Powered by the Apocalypse: two d6 and a stat, against 7 and 10."""

from oddsbones.game import CheckType, Game, Moment, Reason, Screen, Topic, Verdict, Words
from oddsbones.game.options import Late
from oddsbones.games.pbta import rule
from oddsbones.layout import Ladder, Panel, rungs
from oddsbones.settings import Number
from oddsbones.sheet import Draw, Item, Section, Sheet, items
from oddsbones.words import term

STATS = {-2: "Dire", -1: "Weak", 0: "Plain", 1: "Good", 2: "Strong", 3: "Best"}
BANDS = {"miss": "6 or less", "weak_hit": "7 to 9", "strong_hit": "10 or more"}
NOTES = {"miss": ["The game master makes a move."], "weak_hit": ["You do it, at a price."]}


def summary(now: Moment) -> str:
    named = now.scene.named("stat", "")
    return f"2d6{term(now.terms.stat, named) or f' + 0 {named}' * bool(named)}"


def score(now: Moment) -> tuple[int, int]:
    return now.hands[0].total(), now.terms.stat


MOVE = CheckType(
    "pbta.move",
    "Move",
    rule.move,
    settings={
        "stat": Number("Stat", -5, 5, start=1, usual=(-2, 4), signed=True, owner="character")
    },
    verdicts={
        "miss": Verdict("Miss", "bad"),
        "weak_hit": Verdict("Weak hit", "mixed"),
        "strong_hit": Verdict("Strong hit", "good"),
    },
    screen=Screen((Panel((Ladder("stat", rungs(STATS)),)),), draws=(Draw("stat", ("stat",)),)),
    words=Words(
        summary,
        Reason(score, remarks=lambda now: [BANDS[now.name]]),
        notes=lambda now: NOTES.get(now.name, []),
    ),
    offers=(Late("stat", "Help", (1, 2)), Late("stat", "Interfere", (-1, -2))),
    total=lambda now: sum(score(now)),
)


def stats(*values: int) -> tuple[Item, ...]:
    return items("stat", dict(zip(("Cool", "Hard", "Hot", "Sharp", "Weird"), values, strict=True)))


GAME = Game(
    id="pbta",
    title="Powered by the Apocalypse",
    short_title="PbtA",
    credit="Powered by the Apocalypse comes from Apocalypse World, by D. Vincent Baker and Meguey "
    "Baker.",
    icon="zap",
    hue=95,
    checks=(MOVE,),
    reference=(
        Topic(
            "Moves",
            "Add a stat to two d6. From 10 you get what you wanted. On 7 to 9 you get it with a "
            "catch, or only in part. Below that, the game master says what happens.",
        ),
        Topic(
            "Help and interference",
            "Another character can move your total after you have rolled. In many of these games "
            "help gives +1 and interference −2.",
        ),
        Topic("Your own game", "Rename the stats on a sheet to fit the game that you play."),
    ),
    sheet=Sheet(
        "character",
        (Section("stat", "Stats", "stat", "rating", -5, 5),),
        starter=stats(0, 0, 0, 0, 0),
        samples={
            "The Courier": stats(2, 0, 1, 1, -1),
            "The Enforcer": stats(1, 2, -1, 1, 0),
            "The Seer": stats(0, -1, 1, 1, 2),
        },
    ),
    tagline="Two d6 and a stat",
    aliases=("PbtA", "Apocalypse World", "Dungeon World", "Monster of the Week", "Masks"),
)
