"""What each option of an offer is worth, and the best dice to reroll. No verdict waits for it."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from oddsbones.game import Terms
from oddsbones.game.options import NO, YES, Act
from oddsbones.game.rules import arguments_of
from oddsbones.pace import Progress
from oddsbones.playing import Answer, Prompt
from oddsbones.protocol.rolls import Advice
from oddsbones.referee import choices
from oddsbones.referee.check_odds import in_hundredths
from oddsbones.referee.offers import Offers
from oddsbones.referee.replay import Replay
from oddsbones.words import Figure, exact, figure

Picks = list[tuple[list[int], Fraction]]


class Adviser:
    """A rule's own choice is weighed at the best play from there on.

    A game's offer is weighed with nothing more spent, since its chance stands beside one price.
    """

    def __init__(self, replay: Replay, progress: Progress) -> None:
        self.replay, self.reading = replay, replay.reading
        self.terms: Terms = replay.now.terms.watched(progress)
        self.offers = Offers(replay, self.terms)
        self.checked = replay.check.rule.checked

    def advice(self, name: str) -> Advice:
        prompt = choices.open_prompt(self.reading, name)
        if prompt is None:
            return best_of([*self.picks(name)], figure)
        options = self.options(prompt)
        if prompt.kind == "reroll":
            places = self.reading.places_of(prompt.origins)
            picks = [(sorted(places[at] for at in pick), value) for pick, value in options]
            return {**best_of(picks, self.figure), "ways": {NO: self.figure(options[0][1])}}
        ids = [NO, YES] if prompt.kind == "may" else [repr(option) for option, _ in options]
        figures = (self.figure(value) for _, value in options)
        return {"ways": dict(zip(ids, figures, strict=True)), "suggested": [], "chance": None}

    def options(self, prompt: Prompt) -> list[tuple[Answer, Fraction]]:
        if self.checked is None:
            return []
        settings, answers = (
            arguments_of(self.checked, self.terms),
            self.reading.answers_before(prompt),
        )
        return self.checked.advise(settings, self.reading.known, answers, self.terms.progress)

    def figure(self, payoff: Fraction) -> Figure:
        aim = self.checked.aim if self.checked else "pass"
        if aim == "pass" and 0 <= payoff <= 1:
            return figure(payoff)
        mean = -payoff if aim == "low" else payoff
        return {"p": 0, "text": in_hundredths(mean), "exact": exact(mean)}

    def picks(self, name: str) -> Iterator[tuple[list[int], Fraction]]:
        """Of a game's offer, from the fewest dice to the most."""
        option = self.replay.check.offers.get(name)
        act = option.act(self.replay.now, "", ()) if option and self.replay.now.outcome else None
        dice = act and self.replay.dice_for(act)
        if not (act and act.answer and dice and self.checked):
            return
        yield [], Fraction(0)
        tried, meets = self.replay.trying(act), self.offers.meets(name)
        first, *others = tried.asked[act.answer.key]
        if others:  # Dice of several throws are picked together, and they are few.
            sizes = range(1, dice["most"] + 1)
            for pick in (pick for size in sizes for pick in combinations(dice["places"], size)):
                yield [*pick], self.value(name, self.replay.act_of(name, "", pick)) or Fraction(0)
            return
        places, settings = tried.places_of(first.origins), arguments_of(self.checked, self.terms)
        for pick, chance in self.checked.advise(
            settings, tried.known, tried.answers[:-1], self.terms.progress, payoff=meets, best=False
        ):
            yield sorted(places[at] for at in pick), chance

    def value(self, name: str, act: Act | None) -> Fraction | None:
        odds = act and self.offers.odds_after(name, act)
        return odds.chance(self.offers.meets(name)) if odds else None

    def chance_with(self, name: str, places: Sequence[int]) -> Figure | None:
        """If these dice are thrown again."""
        prompt, picked = choices.open_prompt(self.reading, name), sorted(set(places))
        act = self.replay.act_of(name, YES if prompt else "", picked)
        if not (act and prompt and self.checked):
            chance = self.value(name, act)
            return None if chance is None else figure(chance)
        lying = self.reading.places_of(prompt.origins)
        answers = [*self.reading.answers_before(prompt), [*map(lying.index, picked)]]
        weights, total = self.terms.played(best=True).odds(self.reading.known, answers)
        ended = {o: weight for o, weight in weights.items() if o.name != "unfinished"}
        payoff = sum(self.checked.payoff(outcome) * weight for outcome, weight in ended.items())
        return self.figure(Fraction(payoff) / total)


def best_of(picks: Picks, shown: Callable[[Fraction], Figure]) -> Advice:
    """Among equals the first, which has the fewest dice."""
    places, value = max(picks, key=lambda pick: pick[1], default=([], Fraction(0)))
    return {"ways": {}, "suggested": places, "chance": shown(value) if places else None}
