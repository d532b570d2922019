"""Offers for a rule that has no `may` of its own."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddsbones.game.options import Act, Proposal, Way, always
from oddsbones.game.terms import Moment


def lowest_die(now: Moment) -> list[int]:
    hand = now.hands[0]
    return [hand.places[hand.faces.index(min(hand.faces))]]


class Bargain(NamedTuple):
    """Sets a parameter of the rule, once, to a number that depends on the roll and the sheet.

    That number is the id of each of its `ways`, and fills the {} in `done`, the log's note.
    The `parameter` is named as the offer is, unless it is given.
    """

    id: str
    title: str
    ways: Callable[[Moment], list[Way]]
    when: Callable[[Moment], bool] = always
    quiet: Callable[[Moment], bool] = lambda now: now.passed
    done: str = "Paid for {}"
    parameter: str = ""

    def propose(self, now: Moment) -> Proposal | None:
        ways = self.ways(now) if self.act(now, "0", ()) else []
        return Proposal(ways, self.title, quiet=self.quiet(now)) if ways else None

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        if now.took(self.id) or not (way.isdecimal() and len(way) < 4 and self.when(now)):
            return None
        return Act(
            f"{self.title} ({way})",
            {self.parameter or self.id: int(way)},
            told=self.done.format(way),
        )

    def is_refundable(self, paid: bool) -> bool:
        return True
