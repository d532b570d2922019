"""A rule played once, on the dice that lie in the tray and the answers that have been given."""

from collections.abc import Callable, Mapping, Sequence

from oddsbones.game import Terms
from oddsbones.game.options import NO, YES, Act, Reply
from oddsbones.playing import Answer, ChoiceKey, Origin, Prompt, Wanted
from oddsbones.playing.choices import Unanswered
from oddsbones.referee.fallen import Fallen, Slot, Slots

MOST_OPEN = 50

Replies = Mapping[ChoiceKey, Reply]
Thrower = Callable[[Wanted, int, int], Sequence[int] | None]
"""Given a throw, how many dice it lacks and how many throws came before, gives those or None."""


class Reading:
    """A choice that has no reply is declined, and listed in `open`.

    `waiting` is true if the rule cannot end until the first open choice is answered. `short` is the
    throw that lacks dice, if one does. `answers` has every answer before the open choices. `asked`
    has, for each accepted `may`, the later choices that the same reply answered.
    """

    def __init__(
        self, terms: Terms, fallen: Fallen, replies: Replies, throw: Thrower | None = None
    ) -> None:
        self.fallen, self.replies, self.throw = fallen, replies, throw
        self.slots = Slots()
        self.dealt: dict[Slot, list[int]] = {}
        self.places: list[list[int]] = []
        self.open: list[Prompt] = []
        self.answers: list[Answer] = []
        self.asked: dict[ChoiceKey, list[Prompt]] = {}
        self.leading: Reply | None = None
        self.waiting = False
        self.short: Slot | None = None
        self.run = terms.run(self._deal, self._choose)
        for hand in self.run.hands:
            hand.places = self.places_of(hand.origins)

    def places_of(self, origins: Sequence[Origin]) -> list[int]:
        return [self.places[throw][at] for throw, at in origins]

    @property
    def known(self) -> list[list[int]]:
        return [[self.fallen.faces[at] for at in places] for places in self.places]

    @property
    def lifted(self) -> set[int]:
        """The dice that the rule has thrown again, or is about to."""
        standing = {place for hand in self.run.hands for place in hand.places}
        going = self.run.wanted.replaces if self.run.wanted and not self.waiting else ()
        thrown = {place for places in self.places for place in places}
        return thrown - standing | {*self.places_of(going)}

    def _deal(self, wanted: Wanted) -> list[int] | None:
        slot = self.slots.of(wanted)
        faces: Sequence[int] | None = ()
        if lacking := self.fallen.places(slot, wanted.dice).count(None):
            self.waiting = bool(self.open)
            throw = None if self.waiting else self.throw
            faces = throw and throw(wanted, lacking, len(self.places))
        if faces is None:
            self.short = None if self.waiting else slot
            return None
        self.dealt[slot] = self.fallen.fill(slot, wanted.dice, faces)
        self.places.append(self.dealt[slot])
        return [self.fallen.faces[at] for at in self.dealt[slot]]

    def _choose(self, prompt: Prompt) -> Answer:
        reply = self.replies.get(prompt.key)
        if prompt.kind == "may":
            self.leading = reply if reply and reply.further is not None else None
        elif self.leading:
            self.asked.setdefault(self.leading.key, []).append(prompt)
            reply = self.leading._replace(way=self.leading.further or "")
        answer = self._answer(prompt, reply) if reply else Unanswered
        if answer is not Unanswered:
            self.answers += [*(each.first for each in self.open), answer]
            self.open.clear()
            return answer
        self.open.append(prompt)
        self.waiting = prompt.kind == "choose" or len(self.open) > MOST_OPEN
        return Unanswered if self.waiting else prompt.first

    def _answer(self, prompt: Prompt, reply: Reply) -> Answer:
        """A reply that no longer fits, as after a corrected die, is no answer."""
        if prompt.kind == "may":
            return reply.way == YES
        if prompt.kind == "choose":
            return next((each for each in prompt.options if repr(each) == reply.way), Unanswered)
        places = self.places_of(prompt.origins)
        return tuple([at for at in prompt.options if places[at] in reply.places][: prompt.most])

    def answers_before(self, prompt: Prompt) -> list[Answer]:
        declined = self.open[: self.open.index(prompt)]
        return [*self.answers, *(each.first for each in declined)]

    def replies_after(self, act: Act) -> Replies:
        """To answer an open choice is to decline those before it."""
        if act.answer is None:
            return self.replies
        keys = [prompt.key for prompt in self.open]
        declined = {key: Reply(key, NO) for key in keys[: keys.index(act.answer.key)]}
        return {**self.replies, **declined, act.answer.key: act.answer}
