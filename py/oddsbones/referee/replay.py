"""A check played from its first throw, through each decision that was made about it."""

from collections.abc import Sequence
from typing import cast

from oddsbones.dice import Outcome
from oddsbones.game import Moment, Terms
from oddsbones.game.hands import Wanted
from oddsbones.game.options import WAIVE, Act, Amend, Effect, all_dice
from oddsbones.game.telling import captioned_dice
from oddsbones.game.terms import Taken
from oddsbones.game.verdicts import REROLLED
from oddsbones.protocol.rolls import Decision, Group, Need
from oddsbones.referee.check_odds import verdict_of
from oddsbones.referee.fallen import Fallen, Slots, need_of
from oddsbones.referee.supply import OutOfDiceError, Supply
from oddsbones.sheet import Change
from oddsbones.words import plural

STOP = "stop"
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
        self.notes: list[str] = []
        self.need: Need | None = None
        self.act = Act()
        self.waived = False
        retry = self.check.retry
        self.planned = start.terms.number(retry.planned) if retry else 0
        self.now = start._replace(terms=start.terms.but({retry.planned: 0})) if retry else start
        self.play()
        self.first = self.now
        for decision in decisions:
            self.take_planned(before=decision["after"])
            if self.now.outcome and decision["after"] == len(supply.used):
                self.decide(decision)
        self.take_planned(before=len(supply.known))

    @property
    def due(self) -> Amend | None:
        """A retry that was planned, and is next."""
        retry = self.check.retry
        wanted = retry and self.planned and self.now.hands and retry.is_open(self.now)
        return retry if wanted else None

    def as_planned(self, terms: Terms, planned: int) -> Terms:
        """For the rule's own loop of retries, which weighs them all at once."""
        retry = self.check.retry
        return terms.but({retry.planned: terms.number(retry.planned) + planned}) if retry else terms

    def harm(self) -> list[Change]:
        harm = self.check.harm
        return harm.changes(self.now) if harm and self.now.outcome and not self.due else []

    def debts(self) -> list[str]:
        """What the result has yet to do to a sheet, and what of that was waived."""
        effects = (option for option in self.check.offers.values() if isinstance(option, Effect))
        return [note for effect in effects for note in effect.notes(self.now)]

    def take_planned(self, before: int) -> None:
        """Throws that are known already show that the plan went ahead."""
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
        option = self.check.offers.get(name)
        act = option.act(self.now, way, places) if option else None
        if act is None or (act.final and self.due):
            return None
        return act if act.final or (self.now.hands and not self.act.final) else None

    def amend(self, act: Act, decision: Decision) -> None:
        changes = tuple(Change(c["item"], c["by"], c["text"]) for c in decision["changes"])
        taken = (*self.now.taken, Taken(decision["offer"], decision["way"], changes))
        self.act = act
        if act.final:
            self.now = self.now._replace(taken=taken)
            return
        if act.told:
            before = "" if self.now.scene.hidden else f" The result before that was {self.label()}."
            self.notes.append(f"{act.told}.{before}")
        if self.planned and self.check.offers[decision["offer"]] is self.check.retry:
            self.planned -= 1
        self.waived = False
        self.marks |= dict.fromkeys(act.lifted, REROLLED)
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
        slots, terms = Slots(), self.now.terms
        dealt: list[list[int]] = []
        thrown = len(self.groups)

        def is_step(wanted: Wanted) -> bool:
            """Throws fall together until the rule has looked at them."""
            return len(self.groups) == thrown or (len(dealt) < MOST_PAUSES and not wanted.unread)

        def deal(wanted: Wanted) -> list[int] | None:
            slot = slots.of(wanted)
            lacking = wanted._replace(dice=self.fallen.places(slot, wanted.dice).count(None))
            faces: list[int] = []
            if lacking.dice:
                need = self.need_for(
                    lacking, lacking.dice < wanted.dice, len(self.groups) == thrown
                )
                try:
                    faces = self.supply.take(need, step=is_step(wanted))
                except OutOfDiceError:
                    self.need = need
                    return None
                self.groups.append(group_of(need, faces, len(self.fallen.faces)))
            dealt.append(self.fallen.fill(slot, wanted.dice, faces))
            return [self.fallen.faces[at] for at in dealt[-1]]

        hands, outcome, wanted = terms.run(deal)
        self.now = self.now._replace(hands=hands, outcome=outcome, wanted=wanted)
        if outcome:
            self.marks = {at: m if m == REROLLED else "dropped" for at, m in self.marks.items()}
        for hand, places in zip(hands, dealt, strict=True):
            hand.places = places
        for hand in hands:
            self.marks |= zip(hand.places, self.check.words.marks(self.now, hand), strict=True)

    def need_for(self, lacking: Wanted, added: bool, first: bool) -> Need:
        """Once a reroll has begun, the rule's own words say why each further throw is wanted."""
        need = need_of(self.check, lacking)
        caption = need.get("label", "")
        if added or self.act.lifted:
            need["label"] = " · ".join(filter(None, (self.act.title, caption)))
        if added or (first and self.act.lifted):
            need["prompt"] = f"{self.act.title}: throw {captioned_dice(lacking.dice, caption)}."
        return need

    def next_throw(self) -> Need | None:
        if retry := self.due:
            return self.planned_throw(retry)
        if self.need is None or "prompt" in self.need:
            return self.need
        told = self.now._replace(terms=self.as_planned(self.now.terms, self.planned))
        prompt = self.check.words.prompt(told) if self.groups else ""
        # The page goes on with a sentence of its own.
        return {**self.need, "prompt": prompt + "." * (prompt[-1:] not in ".!?…")}

    def planned_throw(self, retry: Amend) -> Need | None:
        decisions = [*self.decisions, self.unpaid(retry)]
        ahead = Replay(self.start, Supply(self.supply.used, steps=0), decisions)
        need = ahead.next_throw()
        if need and ahead.act.lifted:
            left = plural(self.planned, f"planned {retry.title.lower()}")
            need["prompt"] = f"Failed so far. {left} left."
        return need

    def unpaid(self, retry: Amend) -> Decision:
        after = len(self.supply.used)
        return {"offer": retry.id, "way": "", "after": after, "places": [], "changes": []}

    def marked_groups(self) -> list[Group]:
        return [
            {**group, "marks": [self.marks.get(at, "plain") for at in group["places"]]}
            for group in self.groups
        ]


def group_of(need: Need, faces: list[int], first: int) -> Group:
    die = {key: value for key, value in need.items() if key not in ("count", "prompt")}
    places = list(range(first, first + len(faces)))
    return cast(Group, {"label": "", **die, "faces": list(faces), "marks": [], "places": places})
