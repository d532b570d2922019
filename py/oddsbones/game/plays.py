"""The latest plays of a written rule. One that meets the same dice again is not run again.

A verdict, its offers and every later command each go through the roll from its first throw.
"""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from oddsbones.dice.questions import Die
from oddsbones.game.hands import Asked, Dealer, Hand, Run, Wanted
from oddsbones.pace import Allowance
from oddsbones.settings import Value

if TYPE_CHECKING:
    from oddsbones import rules

MOST_PLAYS_KEPT = 32
# Beside those of the latest play.
MOST_HANDS_KEPT = 2_000


class Played(NamedTuple):
    """`wanted` has each throw that was asked for, and `work` what came before each and the end."""

    arguments: Mapping[str, Value]
    wanted: list[Wanted]
    work: list[int]
    run: Run

    def shows(self, at: int, faces: Sequence[int] | None) -> bool:
        """Whether this throw had these faces or, for None, whether the play was stopped there."""
        hands = self.run.hands
        return (hands[at].faces if at < len(hands) else None) == (faces and tuple(faces))

    def again(self) -> Run:
        """With hands of its own, since the referee writes their places on them."""
        return self.run._replace(hands=tuple(map(copy, self.run.hands)))


def _told(hand: Hand, thrown: "rules.Thrown") -> Iterator[Hand]:
    """What was asked of several throws as one is told once, after the last of them."""
    if thrown.asked_alone:
        alone = copy(hand)
        alone.asked = hand.asked[: len(thrown.asked_alone)]
        yield alone
    for joint, start in thrown.joints:
        if start + len(thrown.shown) == len(joint.shown):
            name = thrown.name if all(p.name == thrown.name for p in joint.parts) else "together"
            whole = Hand(Die(joint.shown), name, range(1, len(joint.shown) + 1))
            whole.asked = [Asked(*asked) for asked, _ in joint.asked]
            yield whole


class Plays:
    def __init__(self, checked: "rules.Rule") -> None:
        self.checked = checked
        self.kept: deque[Played] = deque(maxlen=MOST_PLAYS_KEPT)

    def run(self, arguments: Mapping[str, Value], deal: Dealer, allowance: Allowance | None) -> Run:
        """A play with an `allowance` only asks "what if", and is not kept.

        It is charged the same whether it is run or remembered.
        """
        meter = allowance or Allowance(inf)
        start = meter.spent
        dealt: list[Sequence[int] | None] = []
        alike = [played for played in self.kept if played.arguments == arguments]
        while alike:
            played, at = alike[0], len(dealt)
            meter.spend(start + played.work[at] - meter.spent)
            if at == len(played.wanted):
                return played.again()
            dealt.append(deal(played.wanted[at]))
            if dealt == [None]:
                return Run((), None, played.wanted[0])
            alike = [played for played in alike if played.shows(at, dealt[-1])]
        meter.spent = start
        played = self.play(arguments, dealt, deal, meter)
        if not allowance:
            self.kept.append(played)
            while sum(len(each.run.hands) for each in self.kept) > MOST_HANDS_KEPT + len(
                played.wanted
            ):
                self.kept.popleft()
        return played.again()

    def play(
        self,
        arguments: Mapping[str, Value],
        dealt: Sequence[Sequence[int] | None],
        deal: Dealer,
        meter: Allowance,
    ) -> Played:
        start, wanted, work = meter.spent, list[Wanted](), list[int]()

        def supply(need: Any) -> Sequence[int] | None:
            wanted.append(Wanted(need.count, need.die, need.name).after(need.unread))
            work.append(meter.spent - start)
            return dealt[len(wanted) - 1] if len(wanted) <= len(dealt) else deal(wanted[-1])

        play: Any = self.checked.follow(arguments, (), supply, meter)
        hands = tuple(Hand(thrown.die, thrown.name, thrown.faces) for thrown in play.throws)
        for hand, thrown in zip(hands, play.throws, strict=True):
            hand.asked = [Asked(*asked) for asked in thrown.asked]
            if thrown.joints:
                hand.told = [*_told(hand, thrown)]
        run = Run(hands, play.outcome, play.need and wanted[-1])
        return Played(arguments, wanted, [*work, meter.spent - start], run)
