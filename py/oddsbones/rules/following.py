"""A rule played from Python, on lists of throws and answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from oddsbones import playing
from oddsbones.dice import Need, Play
from oddsbones.dice.questions import Die
from oddsbones.playing import Answer, Chooser, Dealer, Hand, Prompt, Run
from oddsbones.playing.choices import Unanswered, given_answers


class NamedNeed(Need):
    """A throw that the rule needs. As a tuple it is `(count, sides)`.

    `unread` counts the latest throws that the rule has not asked a question yet.
    """

    die: Die
    name: str
    unread: int


# Gives the faces of a throw, each as its position from 1, or None to stop there.
Supply: TypeAlias = Callable[[NamedNeed], Sequence[int] | None]


class RulePlay(Play):
    """It may wait at a `choice`. `hands` are the throws as they lie after any rerolls."""

    choice: Prompt | None
    hands: tuple[Hand, ...]
    counters: Mapping[str, int]
    answered: int


def _need_of(wanted: playing.Wanted) -> NamedNeed:
    need = NamedNeed(wanted.dice, wanted.die.sides)
    need.die, need.name, need.unread = wanted.die, wanted.name, wanted.unread
    return need


def followed(
    run: Callable[[Dealer, Chooser], Run],
    throws: Sequence[Sequence[int]],
    supply: Supply | None,
    answers: Sequence[Answer],
) -> RulePlay:
    known, given, used = iter(throws), given_answers(answers), []

    def deal(wanted: playing.Wanted) -> Sequence[int] | None:
        for faces in known:
            return () if faces is None else faces
        return supply(_need_of(wanted)) if supply else None

    def choose(prompt: Prompt) -> Answer:
        if (answer := given(prompt)) is not Unanswered:
            used.append(answer)
        return answer

    found = run(deal, choose)
    need = found.wanted and _need_of(found.wanted)
    play = RulePlay(found.outcome, need, found.throws, need.name if need else "")
    play.choice, play.hands, play.counters = found.choice, found.hands, found.counters
    play.answered = len(used)
    return play
