"""What may be done about a roll once it is seen.

Each comes to the same thing: a choice of the rule is answered, some settings change or some dice
are lifted, and the rule is played again on the dice that still lie there. Only those that it then
lacks are thrown.
"""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from oddsbones.errors import InputError
from oddsbones.game.terms import Moment, Terms
from oddsbones.game.verdicts import CloseCall
from oddsbones.playing import ChoiceKey
from oddsbones.settings import Value
from oddsbones.sheet import Change
from oddsbones.words import signed

MOST_TIMES = 20
WAIVE = "waive"
YES, NO = "yes", "no"


class Reply(NamedTuple):
    """An answer to the choice with this key: `YES`, `NO`, or an option as `repr` spells it.

    `places` are dice to reroll. A `may` with `further` answers the choices that follow it too: each
    reroll with those places, and a `choose` with that option.
    """

    key: ChoiceKey
    way: str
    places: tuple[int, ...] = ()
    further: str | None = None


class Act(NamedTuple):
    """What taking an offer does. One that is `final` is an effect, after which the dice stand.

    `told` is what the log says of it. `answer` replies to one of the rule's choices. `again` says
    that the dice which follow are a new attempt.
    """

    title: str = ""
    settings: Mapping[str, Value] = {}
    lifted: Sequence[int] = ()
    final: bool = False
    told: str = ""
    answer: Reply | None = None
    again: bool = False


class Way(NamedTuple):
    """A planned retry is paid the `usual` way, or else the first, when the player just rolls on."""

    id: str
    label: str
    changes: tuple[Change, ...] = ()
    usual: bool = False


class Chosen(NamedTuple):
    """The player picks up to `most` of the dice in the throws of these `names`, or in any.

    Dice with a face that is `poor` are suggested, the lowest first.
    """

    most: int
    names: tuple[str, ...] = ()
    poor: Callable[[int], bool] = lambda _: False

    def faces(self, now: Moment) -> dict[int, int]:
        hands = (hand for hand in now.hands if hand.name in self.names or not self.names)
        return {
            at: face for hand in hands for at, face in zip(hand.places, hand.faces, strict=True)
        }

    def suggested(self, now: Moment) -> list[int]:
        faces = self.faces(now)
        poor = sorted((at for at in faces if self.poor(faces[at])), key=faces.__getitem__)
        return sorted(poor[: self.most])


class Proposal(NamedTuple):
    """An offer as it stands now. The page folds away one that is `quiet`.

    `owed` names what an effect has yet to do to a sheet, such as "2 Parts".
    """

    ways: Sequence[Way]
    title: str = ""
    price: str = ""
    text: str = ""
    quiet: bool = False
    by: Literal["player", "plea", "rival", "master"] = "player"
    chosen: Chosen | None = None
    weighed: bool = True
    close_call: CloseCall | None = None
    owed: str = ""


class Option(Protocol):
    @property
    def id(self) -> str: ...

    def propose(self, now: Moment) -> Proposal | None: ...

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        """None if it is not open now. A roll is replayed after its price has been paid, so this
        must not go by the sheets."""


class Price(NamedTuple):
    """`ways` gives each way to pay, or None if no sheet keeps count.

    `choosing` introduces them, where the player has a choice.
    """

    text: str = ""
    ways: Callable[[Moment], list[Way] | None] = lambda _: None
    unaffordable: str = ""
    choosing: str = ""

    def times_payable(self, now: Moment, most: int) -> int | None:
        """How often in a row the sheet can pay it, up to `most`. None if no sheet keeps count."""
        for paid in range(most):
            if not (ways := self.ways(now)):
                return None if ways is None else paid
            for change in ways[0].changes:
                now = now._replace(scene=now.scene.after(change))
        return most

    def paid_for(self, done: str) -> str:
        return f"{done} for {self.text}" if self.text else done


def spending(kind: str, name: str, text: str) -> Price:
    """One point of the sheet's item of this kind and name."""

    def ways(now: Moment) -> list[Way] | None:
        item = now.scene.find(kind, name)
        if item is None:
            return None
        way = Way(item.id, f"{item.value} left", (Change(item.id, -1, f"{text} spent"),))
        return [way] if item.value > 0 else []

    return Price(text, ways, f"No {name} left.")


def all_dice(now: Moment) -> list[int]:
    return [place for hand in now.hands for place in hand.places]


def always(now: Moment) -> bool:
    return True


def never(now: Moment) -> bool:
    return False


def failed(now: Moment) -> bool:
    return now.failed


def proposal_at(price: Price, now: Moment, words: Proposal, button: str, planned: bool) -> Proposal:
    """An offer with these `words`, and a way for each means of paying."""
    ways = price.ways(now)
    if ways == []:
        return Proposal([], text=price.unaffordable, quiet=words.quiet or not planned)
    if ways and not price.choosing:
        ways = [way._replace(label=f"{button} ({way.label})") for way in ways]
    text = (ways and price.choosing) or words.text
    return words._replace(ways=ways or [Way("", button)], price=price.text, text=text)


class Amend(NamedTuple):
    """A reroll, a push or a bonus that the rule knows nothing of, so many `times` at most.

    It `lifts` dice, and `adds` to parameters of the rule, a switch being turned on by True. It
    `keeps` in other parameters whatever the rule must remember of the result that it replaces.
    `planned` names a setting that says before the roll how often it will be taken. `done` is
    what the log says of it. Unlike `when`, `offered` may go by the sheets: it only decides whether
    the offer is made now, and a roll that took it still stands.
    """

    id: str
    title: str
    lifts: Callable[[Moment], list[int]] | Chosen | None = None
    adds: Mapping[str, int] = {}
    keeps: Callable[[Moment], Mapping[str, int]] = lambda _: {}
    price: Price = Price()
    when: Callable[[Moment], bool] = always
    times: int = 1
    planned: str = ""
    text: str = ""
    button: str = ""
    quiet: Callable[[Moment], bool] = lambda now: now.passed
    done: str = ""
    offered: Callable[[Moment], bool] = always

    def is_open(self, now: Moment) -> bool:
        has_dice = not isinstance(self.lifts, Chosen) or self.lifts.faces(now)
        return bool(has_dice) and len(now.took(self.id)) < self.times and self.when(now)

    def propose(self, now: Moment) -> Proposal | None:
        if not self.is_open(now) or not self.offered(now):
            return None
        words = Proposal([], self.title, text=self.text, quiet=self.quiet(now))
        found = proposal_at(self.price, now, words, self.button or self.title, bool(self.planned))
        picks = found.ways and isinstance(self.lifts, Chosen)
        return found._replace(chosen=cast(Chosen, self.lifts)) if picks else found

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        if not self.is_open(now):
            return None
        if not isinstance(self.lifts, Chosen):
            places = self.lifts(now) if self.lifts else ()
        elif not (0 < len(places) <= self.lifts.most and {*places} <= {*self.lifts.faces(now)}):
            return None
        settings = {
            name: step if step is True else now.terms.number(name) + step
            for name, step in self.adds.items()
        }
        done = self.done or ("Rerolled" if self.lifts else f"Took {self.title}")
        told = self.price.paid_for(done)
        return Act(self.title, {**settings, **self.keeps(now)}, places, told=told)

    def is_refundable(self, paid: bool) -> bool:
        return paid and not self.lifts and not self.planned


class Late(NamedTuple):
    """A modifier that arrives after the dice have fallen. If it adds dice, they are thrown.

    Where a cap can swallow it, `effect` gives what it should change, and it is not offered for
    nothing.
    """

    setting: str
    title: str
    steps: tuple[int, ...] = (-2, -1, 1, 2)
    when: Callable[[Moment], bool] = always
    effect: Callable[[Terms], object] = lambda terms: terms.settings

    @property
    def id(self) -> str:
        return f"late {self.setting} {self.steps[0]}"

    def propose(self, now: Moment) -> Proposal | None:
        ways, effects = [], [self.effect(now.terms)]
        for way in map(str, self.steps):
            act = self.act(now, way, ())
            if act and (effect := self.effect(now.terms.but(act.settings))) not in effects:
                ways.append(Way(way, act.title))
                effects.append(effect)
        return Proposal(ways, self.title, quiet=True, by="plea") if ways else None

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        if way not in map(str, self.steps) or not self.when(now):
            return None
        setting = now.terms.check.declared[self.setting]
        try:
            settings = {self.setting: setting.read(now.terms.number(self.setting) + int(way))}
            now.terms.but(settings)
        except InputError:  # It would take the check past a limit.
            return None
        title = f"{self.title} {signed(int(way))}"
        return Act(title, settings, told=f"{title} came after the roll")


class Effect(NamedTuple):
    """What an outcome does to a sheet when somebody must say where, so many `times`.

    Until that is done or waived it is a debt, and `still` is the heading of its note. The roller
    owes it, or with `on_rival` the other character. `fits` says whether a choice is still valid,
    so that a corrected face can take it back.
    """

    id: str
    times: Callable[[Moment], int]
    proposal: Callable[[Moment], Proposal | None]
    still: str = "Still owed"
    waiver: str = "Waive it"
    fits: Callable[[Moment, str], bool] = lambda now, way: True
    on_rival: bool = False

    def chosen(self, now: Moment) -> list[str]:
        return [taken.way for taken in now.took(self.id) if taken.way != WAIVE]

    def is_waived(self, now: Moment) -> bool:
        return any(taken.way == WAIVE for taken in now.took(self.id))

    def undone(self, now: Moment) -> Proposal | None:
        return self.proposal(now) if len(self.chosen(now)) < self.times(now) else None

    def notes(self, now: Moment) -> list[str]:
        undone, heading = self.undone(now), "Waived" if self.is_waived(now) else self.still
        return [f"{heading}: {undone.owed}"] if undone and undone.owed else []

    def propose(self, now: Moment) -> Proposal | None:
        proposal = None if self.is_waived(now) else self.undone(now)
        if proposal and proposal.owed:
            proposal = proposal._replace(ways=[*proposal.ways, Way(WAIVE, self.waiver)])
        return proposal and proposal._replace(weighed=False)

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        is_open = len(self.chosen(now)) < self.times(now) and not self.is_waived(now)
        return Act(final=True) if is_open and self.fits(now, way) else None


class Appeal(NamedTuple):
    """Offers the other ruling on a result that a ruling decided. That replaces the entry."""

    close_call: Callable[[Moment], CloseCall | None]
    id: str = "ruling"

    def propose(self, now: Moment) -> Proposal | None:
        call = self.close_call(now)
        if call is None:
            return None
        way = Way("", call.action)
        return Proposal([way], text=call.text, by="master", weighed=False, close_call=call)

    def act(self, now: Moment, way: str, places: Sequence[int]) -> Act | None:
        return None


def __getattr__(name: str) -> object:
    if name in ("Bargain", "lowest_die"):
        return getattr(import_module("oddsbones.compat.offers"), name)
    raise AttributeError(name)
