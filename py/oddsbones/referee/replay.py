"""A check played from its first throw, through each decision that was made about it."""

from collections.abc import Sequence
from itertools import groupby
from typing import cast

from oddsbones.dice import Outcome
from oddsbones.game import Moment, Terms
from oddsbones.game.offered import Offered
from oddsbones.game.options import WAIVE, Act, Amend, Effect, all_dice
from oddsbones.game.telling import captioned_dice
from oddsbones.game.terms import Taken
from oddsbones.game.verdicts import REROLLED
from oddsbones.playing import Wanted
from oddsbones.protocol.rolls import Decision, DiceChoice, Group, NeedData
from oddsbones.referee import choices
from oddsbones.referee.check_odds import verdict_of
from oddsbones.referee.fallen import Fallen, need_of
from oddsbones.referee.reading import Reading, Replies
from oddsbones.referee.supply import OutOfDiceError, Supply
from oddsbones.sheet import Change
from oddsbones.words import plural

STOP = "stop"
NO_DICE: NeedData = {"count": 0, "sides": 1, "low": 1}
MOST_PAUSES = 8
"""After this many throws the rest of a long rule falls at once, and not tap by tap."""


class Replay:
    """Plays for as long as the supply has dice, and keeps only the decisions that still apply.

    Retries that were planned are taken one at a time like any other offer, so `now` has none.
    """

    def __init__(self, start: Moment, supply: Supply, decisions: Sequence[Decision]) -> None:
        self.start = start
        self.check = start.terms.check
        self.supply = supply
        self.fallen = Fallen()
        self.groups: list[Group] = []
        self.marks: dict[int, str] = {}
        self.decisions: list[Decision] = []
        self.told: list[tuple[str, str]] = []
        self.chosen: list[str] = []
        self.replies: Replies = {}
        self.need: NeedData | None = None
        self.act = Act()
        self.waived = False
        retry = self.check.retry
        self.planned = start.terms.number(retry.planned) if retry else 0
        opened = {**self.check.allowances, **({retry.planned: 0} if retry else {})}
        self.now = start._replace(terms=start.terms.but(opened)) if opened else start
        self.play()
        self.first = self.now
        for decision in decisions:
            self.take_planned(before=decision["after"])
            at_rest = self.now.outcome or self.reading.waiting
            if at_rest and decision["after"] == len(supply.used):
                self.decide(decision)
        self.take_planned(before=len(supply.known))

    @property
    def due(self) -> Amend | Offered | None:
        """A retry that was planned, and is next."""
        retry = self.check.retry
        wanted = retry and self.planned and self.now.hands and retry.is_open(self.now)
        return retry if wanted else None

    def as_planned(self, terms: Terms, planned: int) -> Terms:
        """With so many more retries in the rule's own loop, which weighs them all at once."""
        retry = self.check.retry
        return terms.but({retry.planned: terms.number(retry.planned) + planned}) if retry else terms

    def harm(self) -> list[Change]:
        harm = self.check.harm
        return harm.changes(self.now) if harm and self.now.outcome and not self.due else []

    def notes(self) -> list[str]:
        """What was done about the roll, with one note for the same thing done again."""
        notes = []
        for told, run in groupby(self.told, key=lambda pair: pair[0]):
            labels = [label for _, label in run]
            results = ", then ".join(label for label, _ in groupby(labels))
            several = len(labels) > 1
            times = "twice" if len(labels) == 2 else f"{len(labels)} times"
            done = f"{told}, {times}." if several else f"{told}."
            before = "results before that were" if several else "result before that was"
            if several and results == labels[0]:
                before = "result before each was"
            notes.append(f"{done} The {before} {results}." if results else done)
        return notes

    def debts(self) -> list[str]:
        """What the result has yet to do to a sheet, and what of that was waived."""
        effects = (option for option in self.check.offers.values() if isinstance(option, Effect))
        return [note for effect in effects for note in effect.notes(self.now)]

    def take_planned(self, before: int) -> None:
        """Takes a planned retry for each stored throw that no stored decision accounts for."""
        for _ in range(self.planned):
            if (retry := self.due) and len(self.supply.used) < min(before, len(self.supply.known)):
                self.decide(self.unpaid(retry))

    def decide(self, decision: Decision) -> None:
        name = decision["offer"]
        if name == STOP and self.due:
            self.planned = 0
        elif name == WAIVE and self.harm() and not self.waived:
            self.waived = True
        elif act := self.act_of(name, decision["way"], decision["places"]):
            self.amend(act, decision)
        else:
            return
        self.decisions.append(decision)

    def act_of(self, name: str, way: str, places: Sequence[int]) -> Act | None:
        if name.startswith(choices.PREFIX):
            return choices.act_of(self.reading, name, way, places)
        option = self.check.offers.get(name)
        act = option.act(self.now, way, places) if option and self.now.outcome else None
        if act is None or (act.final and self.due):
            return None
        if act.answer:
            dice = self.dice_for(act)
            picked = (
                {*places} <= {*dice["places"]} and 0 < len(places) <= dice["most"] if dice else True
            )
            if not picked or self.trying(act).waiting:
                return None
        return act if act.final or (self.now.hands and not self.act.final) else None

    def trying(self, act: Act, terms: Terms | None = None) -> Reading:
        """How far the rule would get after this, with no new dice."""
        terms = (terms or self.now.terms).but(act.settings)
        return Reading(terms, self.fallen_after(act), self.reading.replies_after(act))

    def dice_for(self, act: Act) -> DiceChoice | None:
        """The dice that the rule lets the player pick from, once a `may` is accepted."""
        if act.answer is None:
            return None
        tried = self.trying(act._replace(answer=act.answer._replace(places=())))
        rerolls = [each for each in tried.asked.get(act.answer.key, ()) if each.kind == "reroll"]
        places = sorted(place for each in rerolls for place in tried.places_of(each.origins))
        return {"places": places, "most": sum(each.most for each in rerolls)} if places else None

    def amend(self, act: Act, decision: Decision) -> None:
        changes = tuple(
            Change(c["item"], c["by"], c["text"], c.get("floor", False))
            for c in decision["changes"]
        )
        taken = (*self.now.taken, Taken(decision["offer"], decision["way"], changes))
        self.act = act
        if act.final:
            self.now = self.now._replace(taken=taken)
            return
        if decision["offer"].startswith(choices.PREFIX):
            self.chosen.append(act.told)
        elif act.told:
            self.told.append((act.told, "" if self.now.scene.hidden else self.label()))
        if self.planned and self.check.offers.get(decision["offer"]) is self.check.retry:
            self.planned -= 1
        self.waived = False
        self.marks |= dict.fromkeys(act.lifted, REROLLED)
        self.replies = self.reading.replies_after(act)
        self.fallen = self.fallen_after(act)
        self.now = self.now._replace(terms=self.now.terms.but(act.settings), taken=taken)
        self.play()

    def fallen_after(self, act: Act) -> Fallen:
        """Rerolling everything also sweeps away dice that the rule had stopped reading."""
        if act.lifted and {*act.lifted} >= {*all_dice(self.now)}:
            return Fallen(self.fallen.faces)
        return self.fallen.without(act.lifted)

    def label(self) -> str:
        return verdict_of(self.now.terms, Outcome(self.now.name, self.now.degree))["label"]

    def play(self) -> None:
        thrown = len(self.groups)

        def throw(wanted: Wanted, lacking: int, earlier: int) -> list[int] | None:
            """Throws fall together until the rule has looked at them."""
            first = len(self.groups) == thrown
            need = self.need_for(wanted, lacking, first)
            try:
                step = first or (earlier < MOST_PAUSES and not wanted.unread)
                faces = self.supply.take(need, step=step)
            except OutOfDiceError:
                self.need = need
                return None
            self.groups.append(group_of(need, faces, len(self.fallen.faces)))
            return faces

        self.reading = reading = Reading(self.now.terms, self.fallen, self.replies, throw)
        run = reading.run
        self.now = self.now._replace(
            hands=run.hands,
            outcome=run.outcome,
            wanted=run.wanted,
            choices=tuple(reading.open),
            counters=run.counters,
        )
        if run.outcome:
            self.marks = {at: m if m == REROLLED else "dropped" for at, m in self.marks.items()}
        for hand in run.hands:
            self.marks |= zip(hand.places, self.check.words.marks(self.now, hand), strict=True)
        picked = (place for reply in self.replies.values() for place in reply.places)
        self.marks |= dict.fromkeys((*reading.lifted, *(() if run.outcome else picked)), REROLLED)

    def need_for(self, wanted: Wanted, lacking: int, first: bool) -> NeedData:
        """Once a reroll has begun, the rule's own words say why each further throw is wanted."""
        need = need_of(self.check, wanted._replace(dice=lacking))
        caption, added = need.get("label", ""), lacking < wanted.dice
        again = self.act.lifted or self.act.again or wanted.replaces
        title = self.act.title or self.check.words.reroll
        if added or again:
            need["label"] = " · ".join(filter(None, (title, caption)))
        if added or wanted.replaces or (first and again):
            need["prompt"] = f"{title}: throw {captioned_dice(lacking, caption)}."
        return need

    def next_throw(self) -> NeedData | None:
        if retry := self.due:
            return self.planned_throw(retry)
        if self.reading.waiting:
            return {**NO_DICE, "prompt": "The roll waits for a choice."}
        if self.need is None or "prompt" in self.need:
            return self.need
        told = self.now._replace(terms=self.as_planned(self.now.terms, self.planned))
        prompt = self.check.words.prompt(told) if self.groups else ""
        # The page goes on with a sentence of its own.
        return {**self.need, "prompt": prompt + "." * (prompt[-1:] not in ".!?…")}

    def planned_throw(self, retry: Amend | Offered) -> NeedData | None:
        decisions = [*self.decisions, self.unpaid(retry)]
        ahead = Replay(self.start, Supply(self.supply.used, steps=0), decisions)
        need = ahead.next_throw()
        if need and (ahead.act.lifted or ahead.act.answer):
            left = plural(self.planned, f"planned {retry.title.lower()}")
            need["prompt"] = f"Failed so far. {left} left."
        return need

    def unpaid(self, retry: Amend | Offered) -> Decision:
        after = len(self.supply.used)
        return {"offer": retry.id, "way": "", "after": after, "places": [], "changes": []}

    def marked_groups(self) -> list[Group]:
        return [
            {**group, "marks": [self.marks.get(at, "plain") for at in group["places"]]}
            for group in self.groups
        ]


def group_of(need: NeedData, faces: list[int], first: int) -> Group:
    die = {key: value for key, value in need.items() if key not in ("count", "prompt")}
    places = list(range(first, first + len(faces)))
    return cast(Group, {"label": "", **die, "faces": list(faces), "marks": [], "places": places})
