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
    proposal_at,
)
from oddsbones.game.terms import Moment

MOST_ALLOWED = 99


def accepting(now: Moment, label: str, way: str = "", places: Sequence[int] = ()) -> Reply | None:
    """Yes to the rule's `may` with this label, if it is open."""
    keys = (each.key for each in now.choices if each.kind == "may" and each.label == label)
    return next((Reply(key, YES, tuple(places), way) for key in keys), None)


def declining(now: Moment) -> Reply | None:
    """No to every choice that is open."""
    return Reply(now.choices[-1].key, NO) if now.choices else None


class Offered(NamedTuple):
    """The rule's `may(choice)`, with any `may_reroll` or `choose` that follows, as one tap.

    The rule asks only while its parameter `allowance` is above 0. At the table that is always so,
    and the `price` decides. `holding` says how much of it a character has, if her price cannot,
    and `resource` names it, if the parameter's own name will not do.
    With `ways`, the player picks a number: an option of that `choose`, and the new value of any
    parameter that it `sets`. The number fills the {} in `done`, its word in the story.

    `when` limits it further than the rule does. `offered` may go by the sheets too: it only decides
    whether the offer is made now, and a roll that took it still stands. `planned` names a setting
    that says before the roll how often it will be taken. With `again`, the dice that it leads to
    take the place of all before them.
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
        told = self.done.format(way) + f" for {self.price.text}" * bool(self.price.text)
        settings = {self.sets: int(way)} if self.sets else {}
        answer = accepting(now, self.choice, way, places)
        return Act(title, settings, told=told, answer=answer, again=self.again)

    def affordable(self, now: Moment) -> int:
        """How much of its allowance the character's sheet has. What is free counts as none."""
        if not self.offered(now):
            return 0
        if self.holding:
            return max(0, min(self.holding(now), MOST_ALLOWED))
        for paid in range(MOST_ALLOWED):
            if not (ways := self.price.ways(now)):
                return paid
            for change in ways[0].changes:
                now = now._replace(scene=now.scene.after(change))
        return MOST_ALLOWED
