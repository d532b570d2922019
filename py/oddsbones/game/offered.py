"""The words and the price of a choice that a game's rule holds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddsbones.game.options import (
    MOST_TIMES,
    NO,
    YES,
    Act,
    Price,
    Proposal,
    Reply,
    Way,
    always,
    never,
    proposal_at,
)
from oddsbones.game.terms import Moment
from oddsbones.words import spoken

MOST_ALLOWED = 99


def accepting(now: Moment, label: str, way: str = "", places: Sequence[int] = ()) -> Reply | None:
    """Yes to the rule's `may` with this label, if it is open."""
    keys = (each.key for each in now.choices if each.kind == "may" and each.label == label)
    return next((Reply(key, YES, tuple(places), way) for key in keys), None)


def declining(now: Moment) -> Reply | None:
    """No to every choice that is open."""
    return Reply(now.choices[-1].key, NO) if now.choices else None


class Offered(NamedTuple):
    """Shows the rule's `may(choice)` as one tap, with any `may_reroll` or `choose` after it.

    - `allowance` is the rule's parameter that counts how often it may ask. At the table that is set
      to its highest, and the `price` decides.
    - `holding` gives how much of it a character has, where the price cannot say. `resource` is
      its name on screen, if not the parameter's.
    - `when` is a condition beyond the rule's own. `offered` is one that may read the sheets: it is
      not checked again when a stored roll is replayed.
    - `planned` names a setting that says before the roll how often it will be taken.
    - `ways` lets the player pick a number. That answers the `choose`, becomes the value of the
      setting named in `sets`, and fills the {} in `done`.
    - `done` is what the log says of it.
    - `anew` says whether the odds after it are those of a new roll, which are quicker to find.
    - `again` says that the dice which follow are a new attempt.
    """

    id: str
    title: str
    choice: str
    allowance: str
    price: Price = Price()
    when: Callable[[Moment], bool] = always
    offered: Callable[[Moment], bool] = always
    planned: str = ""
    text: str = ""
    button: str = ""
    quiet: Callable[[Moment], bool] = lambda now: now.passed
    done: str = "Rerolled"
    anew: Callable[[Moment], bool] = never
    again: bool = False
    ways: Callable[[Moment], list[Way]] | None = None
    sets: str = ""
    holding: Callable[[Moment], int] | None = None
    resource: str = ""

    def is_open(self, now: Moment) -> bool:
        asked = accepting(now, self.choice) is not None
        return asked and len(now.took(self.id)) < MOST_TIMES and self.when(now)

    def propose(self, now: Moment) -> Proposal | None:
        if not self.is_open(now) or not self.offered(now):
            return None
        words = Proposal([], self.title, text=self.text, quiet=self.quiet(now))
        if self.ways is None:
            button = self.button or self.title
            return proposal_at(self.price, now, words, button, bool(self.planned))
        return words._replace(ways=ways) if (ways := self.ways(now)) else None

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        if not self.is_open(now) or (self.ways and not (way.isdecimal() and len(way) < 3)):
            return None
        title = f"{self.title} ({way})" if self.ways else self.title
        told = self.price.paid_for(self.done.format(way))
        settings = {self.sets: int(way)} if self.sets else {}
        answer = accepting(now, self.choice, way, places)
        return Act(title, settings, told=told, answer=answer, again=self.again)

    def allowance_label(self, is_switch: bool) -> str:
        """An allowance that is on or off has its offer's title."""
        return self.title if is_switch else self.resource or spoken(self.allowance)

    def is_refundable(self, paid: bool) -> bool:
        return bool(self.ways) or (paid and not self.planned)

    def affordable(self, now: Moment) -> int:
        """How much of its allowance the character's sheet has. What is free counts as none."""
        if not self.offered(now):
            return 0
        if self.holding:
            return max(0, min(self.holding(now), MOST_ALLOWED))
        return self.price.times_payable(now, MOST_ALLOWED) or 0
