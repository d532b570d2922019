"""The latest plays of a written rule. One that meets the same dice again is not run again.

A verdict, its offers and every later command each go through the roll from its first throw.
"""

from collections import deque
from collections.abc import Mapping
from copy import copy
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from oddsbones.pace import Allowance
from oddsbones.playing import Chooser, Dealer, Prompt, Run, Wanted
from oddsbones.settings import Value

if TYPE_CHECKING:
    from oddsbones import rules

MOST_PLAYS_KEPT = 32
# Beside those of the latest play.
MOST_REQUESTS_KEPT = 2_000


class Played(NamedTuple):
    """Each throw and choice that was asked for, its reply, and the work before each and the end."""

    arguments: Mapping[str, Value]
    requests: list[Wanted | Prompt]
    replies: list[Any]
    work: list[int]
    run: Run

    def again(self) -> Run:
        """With hands of its own, since the referee writes their places on them."""
        return self.run._replace(hands=tuple(map(copy, self.run.hands)))


def _reply(request: Wanted | Prompt, deal: Dealer, choose: Chooser) -> Any:
    if isinstance(request, Prompt):
        return choose(request)
    faces = deal(request)
    return faces and tuple(faces)


class Plays:
    def __init__(self, checked: "rules.Rule") -> None:
        self.checked = checked
        self.kept: deque[Played] = deque(maxlen=MOST_PLAYS_KEPT)

    def run(
        self,
        arguments: Mapping[str, Value],
        deal: Dealer,
        choose: Chooser,
        allowance: Allowance | None,
    ) -> Run:
        """A play with an `allowance` only asks "what if", and is not kept.

        It is charged the same whether it is run or remembered.
        """
        meter = allowance or Allowance(inf)
        start = meter.spent
        replies: list[Any] = []
        alike = [played for played in self.kept if played.arguments == arguments]
        while alike:
            played, at = alike[0], len(replies)
            meter.spend(start + played.work[at] - meter.spent)
            if at == len(played.requests):
                return played.again()
            request = played.requests[at]
            replies.append(_reply(request, deal, choose))
            if replies == [None] and isinstance(request, Wanted) and not played.run.counters:
                return Run((), None, request, ())
            alike = [played for played in alike if played.replies[at] == replies[-1]]
        meter.spent = start
        played = self.play(arguments, replies, deal, choose, meter)
        if not allowance:
            self.kept.append(played)
            most = MOST_REQUESTS_KEPT + len(played.requests)
            while sum(len(each.requests) for each in self.kept) > most:
                self.kept.popleft()
        return played.again()

    def play(
        self,
        arguments: Mapping[str, Value],
        replies: list[Any],
        deal: Dealer,
        choose: Chooser,
        meter: Allowance,
    ) -> Played:
        """The first `replies` have been given already."""
        start, requests, work = meter.spent, list[Wanted | Prompt](), list[int]()

        def reply(request: Wanted | Prompt) -> Any:
            requests.append(request)
            work.append(meter.spent - start)
            if len(requests) > len(replies):
                replies.append(_reply(request, deal, choose))
            return replies[len(requests) - 1]

        run = self.checked.run(arguments, reply, reply, meter)
        return Played(arguments, requests, replies, [*work, meter.spent - start], run)
