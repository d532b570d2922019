"""Play a checked rule, with every value that it hands the player checked and charged for."""

from collections.abc import Sequence
from typing import Any

from oddsbones.dice.budget import Budget, CallbackError
from oddsbones.dice.questions import Die, Question, answer
from oddsbones.dice.throws import check_faces
from oddsbones.playing import (
    Answer,
    Chooser,
    Dealer,
    Hand,
    JoinedHands,
    Player,
    Prompt,
    Run,
    Wanted,
)
from oddsbones.playing.choices import labels_of
from oddsbones.rules import choosing
from oddsbones.rules.asking import (
    check_enough_cards,
    check_throw_name,
    checked_count,
    checked_die,
    checked_throw,
)
from oddsbones.rules.faults import FAULTS
from oddsbones.rules.guards import Guards
from oddsbones.rules.outcomes import outcome_of
from oddsbones.rules.program import Program
from oddsbones.rules.settings import Value
from oddsbones.rules.values import Deck, Dice, MisuseError

THROW_STEPS = 50
CHOICE_STEPS = 50
LINE_STEPS = 500


class PlayedThrow(Dice):
    """The value of `roll` or `deal` in a play: one throw, or several joined."""

    __slots__ = ("cards", "die", "guards", "parts", "size", "whole")

    def __init__(self, guards: Guards, die: Die, parts: Sequence[Hand], cards: bool) -> None:
        self.guards, self.die, self.cards = guards, die, cards
        self.parts = [part for part in parts if part.faces]
        self.size = sum([len(part.faces) for part in parts])
        self.whole: Hand | JoinedHands | None = self.parts[0] if len(self.parts) == 1 else None

    def joined(self, other: "PlayedThrow") -> "PlayedThrow":
        return PlayedThrow(
            self.guards, self.die, [*self.parts, *other.parts], self.cards or other.cards
        )

    def answer(self, question: Question) -> Any:
        self.whole = self.whole or JoinedHands(self.parts)
        answers, shown = self.whole.answers, self.whole.shown
        if question not in answers:
            words = self.die.symbolic and len("".join({*shown})) // 20
            self.guards.step(20 + len(shown) + 10 * len(self.parts) + words)
            answers[question] = answer(question, shown)
        return answers[question]


class GuardedPlay:
    """What a rule's code calls for its dice and its choices."""

    def __init__(self, deal: Dealer, choose: Chooser, budget: Budget) -> None:
        self.deal, self.chooser = deal, choose
        self.guards = Guards(budget)
        self.player = Player(self._dealt, self._chosen)

    def run(self, program: Program, values: Sequence[Value]) -> Run:
        counters: dict[str, Any] = {}
        try:
            names = program.namespace(self.guards)
            names |= {"_roll": self.roll, "_line": self.line, "_counted": counters.update}
            names |= {"_may": self.may, "_choose": self.choose}
            names |= {"_may_reroll": self.may_reroll, "_reroll": self.reroll}
            exec(program.playable, names)
            run = self.player.run(lambda: outcome_of(names[program.rule.name](*values)))
            self.guards.budget.check()
            return run._replace(counters=choosing.checked_counters(counters))
        except FAULTS as error:
            raise program.explained(error, program.node) from None

    def _dealt(self, wanted: Wanted) -> Sequence[int] | None:
        self.guards.step(THROW_STEPS + 2 * wanted.dice)
        faces: Sequence[int] | None = self._called(self.deal, wanted)
        if faces is not None:
            where = f"throws: throw {len(self.player.throws) + 1}"
            check_faces(faces, wanted.dice, wanted.die.sides, where)
        return faces

    def _chosen(self, prompt: Prompt) -> Answer:
        self.guards.step(CHOICE_STEPS + 5 * len(prompt.options))
        return self._called(self.chooser, prompt)

    def _called(self, function: Any, argument: object) -> Any:
        self.guards.budget.check()
        try:
            return function(argument)
        except Exception as error:
            raise CallbackError(error) from None

    def roll(self, count: Any, sides: Any, name: Any) -> PlayedThrow:
        count, die = checked_count(count), checked_die(sides, self.guards)
        if type(sides) is Deck:
            check_enough_cards(count, sides)
        check_throw_name(name)
        if type(sides) is Deck:
            return PlayedThrow(self.guards, die, self._cards(count, die, name), cards=True)
        self.guards.step(0 if count else THROW_STEPS)
        return PlayedThrow(self.guards, die, [self.player.throw(count, die, name)], cards=False)

    def _cards(self, count: int, deck: Die, name: str) -> list[Hand]:
        """Each card is a throw of one die, whose faces are the cards that are left."""
        drawn, left = [], deck
        for _ in range(count):
            self.guards.step(left.sides // 4)
            drawn.append(self.player.throw(1, left, name))
            cards: list[Any] = [*left.faces]
            del cards[drawn[-1].faces[0] - 1]
            left = Die(tuple(cards))
        return drawn

    def line(self, text: Any, name: Any) -> int:
        # Imported late, because it loads the notation.
        from oddsbones.rules.lines import checked_line

        self.guards.step(LINE_STEPS)
        line = checked_line(text)
        check_throw_name(name)
        return self.player.line(line, text, name)

    def may(self, label: Any) -> bool:
        return self.player.may(choosing.checked_label(label))

    def choose(self, options: Any, title: Any) -> Any:
        listed = choosing.checked_options(options, self.guards)
        return self.player.choose(listed, labels_of(options), choosing.checked_label(title))

    def may_reroll(self, throw: Any, most: Any) -> PlayedThrow:
        dice, most = self._rerollable(throw, "may_reroll"), choosing.checked_most(most)
        return PlayedThrow(
            self.guards, dice.die, self.player.may_reroll(dice.parts, most), cards=False
        )

    def reroll(self, throw: Any, faces: Any, most: Any) -> PlayedThrow:
        dice, most = self._rerollable(throw, "reroll"), choosing.checked_most(most)
        parts = self.player.reroll(dice.parts, choosing.checked_faces(faces, dice.die), most)
        return PlayedThrow(self.guards, dice.die, parts, cards=False)

    def _rerollable(self, throw: Any, name: str) -> PlayedThrow:
        dice: Any = checked_throw(throw, name)
        if dice.cards:
            raise MisuseError(choosing.CARDS_STAY)
        self.guards.step(20 + 2 * dice.size)
        return dice  # type: ignore[no-any-return]
