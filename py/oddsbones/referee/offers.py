"""What may be done about a roll, each with its price and the chance that it turns the result."""

from collections.abc import Callable
from fractions import Fraction

from oddsbones.dice import Odds, Outcome
from oddsbones.errors import InputError
from oddsbones.game import Terms
from oddsbones.game.offered import Offered
from oddsbones.game.options import WAIVE, YES, Act, Amend, Late, Option, Proposal
from oddsbones.game.verdicts import TOTAL
from oddsbones.pace import SlowError
from oddsbones.playing import Prompt
from oddsbones.protocol.rolls import Offer, SheetChange, WayData
from oddsbones.referee import choices
from oddsbones.referee.check_odds import verdict_of, within_allowance
from oddsbones.referee.choice_prices import cost_of, priced, says_price
from oddsbones.referee.prospects import odds_on
from oddsbones.referee.replay import STOP, Replay
from oddsbones.sheet import Change
from oddsbones.words import figure, listed

TO_PASS, TO_BETTER, ON_AVERAGE = "to pass", "to do better", "on average"
GOALS = {"pass": TO_PASS, "worth": "mean worth"}


def sheet_change(change: Change) -> SheetChange:
    data: SheetChange = {"item": change.item, "by": change.by, "text": change.text}
    return {**data, "floor": True} if change.floor else data


def free(label: str) -> list[WayData]:
    return [{"id": "", "label": label, "changes": []}]


class Offers:
    """A house rule's offers share one short allowance of work, and then go without a chance.

    Advice gives its own `terms`, which may take longer.
    """

    def __init__(self, replay: Replay, terms: Terms | None = None) -> None:
        self.replay = replay
        self.now = replay.now
        self.terms: Terms = terms or within_allowance(replay.now.terms)
        self.outcome = Outcome(self.now.name, self.now.degree)

    def all(self) -> list[Offer]:
        replay, check = self.replay, self.replay.check
        worded_by_game = {getattr(option, "choice", None) for option in check.offers.values()}
        prompts = [p for p in choices.on_offer(replay.reading) if p.label not in worded_by_game]
        found = [*map(self.choice, prompts)] if self.now.outcome or replay.reading.waiting else []
        if not self.now.outcome:
            return found
        found += [offer for option in check.offers.values() if (offer := self.offer(option))]
        if replay.due:
            found.append({"id": STOP, "by": "player", "ways": free("Stop here")})
        if check.harm and replay.harm() and not replay.waived:
            waiver: Offer = {"id": WAIVE, "by": "master", "ways": free(check.harm.waiver)}
            found.append({**waiver, "quiet": True} if check.harm.routine else waiver)
        # A debt holds up the next roll, so it must not be the offer that a short tray cuts off.
        return sorted(found, key=lambda offer: ("owed" not in offer, "quiet" in offer))

    def blind(self) -> list[Offer]:
        """While a setting is hidden there is no verdict to go by, so only late modifiers."""
        check = self.replay.check
        secret = check.secret and check.secret.setting
        late = [o for o in check.offers.values() if isinstance(o, Late) and o.setting != secret]
        proposals = {o.id: o.propose(self.now) for o in late if self.now.outcome and self.now.hands}
        return [worded(name, proposal) for name, proposal in proposals.items() if proposal]

    def choice(self, prompt: Prompt) -> Offer:
        """Its chances are left to a request of their own, so that the verdict need not wait."""
        replay, reading, name = self.replay, self.replay.reading, choices.id_of(prompt)
        places = reading.places_of(prompt.origins)
        ways, price, lacking = [], "", dict[str, None]()
        for way in choices.ways_of(prompt, reading.waiting):
            cost = cost_of(replay, self.terms, prompt, replay.act_of(name, way.id, places[:1]))
            if cost.lacking:
                lacking |= dict.fromkeys(cost.lacking)
            elif prompt.kind == "choose":
                ways.append(way._replace(label=priced(way.label, cost.price)))
            else:
                ways.append(way)
                if way.id == YES and not says_price(prompt.label, cost.price):
                    price = cost.price
        text = f"Too little {listed([*lacking])} left." if lacking else ""
        if not ways:
            return worded(name, Proposal([], text=text, quiet=not reading.waiting))
        offer = worded(name, Proposal(ways, prompt.label, price=price, text=text))
        checked = replay.check.rule.checked
        offer["goal"] = GOALS.get(checked.aim, ON_AVERAGE) if checked else ON_AVERAGE
        offer["advised"] = True
        if places:
            offer["dice"] = {"places": sorted(places), "most": prompt.most}
        return offer

    def offer(self, option: Option) -> Offer | None:
        proposal = option.propose(self.now)
        if proposal is None:
            return None
        chosen = proposal.chosen
        suggested = chosen.suggested(self.now) if chosen else []
        ways = [way.id for way in proposal.ways] or [""]
        accepted = isinstance(option, Offered) and option.act(self.now, ways[0], ())
        dice = self.replay.dice_for(accepted) if accepted else None
        if chosen:
            eligible = sorted(chosen.faces(self.now))
            most = min(chosen.most, len(eligible))
            dice = {"places": eligible, "most": most, "suggested": suggested}
        places = (suggested or dice["places"][:1]) if dice else []
        acts = [act for way in ways if (act := self.replay.act_of(option.id, way, places))]
        if not acts and (not proposal.close_call or self.replay.due):
            return None
        offer = worded(option.id, proposal)
        if option is self.replay.check.retry:
            offer["due"] = option is self.replay.due
        if dice and proposal.ways:
            offer["dice"] = dice
            if not chosen:
                offer["advised"] = True
        if proposal.weighed and proposal.ways:
            offer["goal"] = self.goal(option.id)
            if suggested or not dice:
                self.weigh(offer, acts)
        hopeless = offer.get("goal") == TO_BETTER and offer.get("chance") == figure(Fraction(0))
        return None if hopeless and not dice else offer

    def weigh(self, offer: Offer, acts: list[Act]) -> None:
        option = self.replay.check.offers[offer["id"]]
        # Such an offer's ways differ only in their price.
        if isinstance(option, Amend) or (isinstance(option, Offered) and not option.ways):
            if odds := self.odds_after(offer["id"], acts[0]):
                offer["chance"] = figure(odds.chance(self.meets(offer["id"])))
            return
        for way, act in zip(offer["ways"], acts, strict=True):
            if odds := self.odds_after(offer["id"], act):
                way["chance"] = figure(odds.chance(self.meets(offer["id"])))
            if odds and len(odds.weights) == 1:
                verdict = verdict_of(self.terms.but(act.settings), *odds.weights)
                way["result"] = ", ".join(filter(None, (verdict["label"], verdict["detail"])))

    def goal(self, name: str) -> str:
        """After a pass, a reroll is taken to do better. A modifier can lose the pass."""
        again = not isinstance(self.replay.check.offers[name], Late)
        cannot_fail = self.now.name == TOTAL or self.replay.check.cost
        return TO_BETTER if cannot_fail or (self.now.passed and again) else TO_PASS

    def odds_after(self, name: str, act: Act) -> Odds | None:
        replay = self.replay
        further = replay.planned - 1 if replay.due and replay.due.id == name else 0
        terms = replay.as_planned(self.terms.but(act.settings), further)
        option = replay.check.offers[name]
        if isinstance(option, Offered) and option.anew(self.now):
            return terms.odds()
        try:
            return odds_on(terms, replay.fallen_after(act), replay.reading.replies_after(act))
        except (InputError, SlowError):  # It can be taken all the same.
            return None

    def meets(self, name: str) -> Callable[[Outcome], bool]:
        """Whether an outcome is what the offer is taken for."""
        check = self.replay.check
        if self.goal(name) == TO_PASS:
            return self.terms.passes
        if cost := check.cost:
            return lambda outcome: cost.amount(outcome) < cost.amount(self.outcome)
        # A win with a catch is not mended by a wider margin.
        clean = (
            isinstance(check.offers[name], Offered)
            and check.verdicts[self.now.name].tone == "mixed"
        )
        parts = 1 if clean else None
        now = check.standing(self.outcome)[:parts]
        return lambda outcome: check.standing(outcome)[:parts] > now


def worded(name: str, proposal: Proposal) -> Offer:
    ways: list[WayData] = [
        {"id": way.id, "label": way.label, "changes": [*map(sheet_change, way.changes)]}
        for way in proposal.ways
    ]
    for way, data in zip(proposal.ways, ways, strict=True):
        if way.usual:
            data["usual"] = True
    if call := proposal.close_call:
        ways[0]["ruling"] = {"name": call.setting, "value": call.value}
    offer: Offer = {"id": name, "by": proposal.by, "ways": ways, "text": proposal.text}
    if proposal.title:
        offer["title"] = proposal.title
    if proposal.price:
        offer["price"] = proposal.price
    if proposal.owed:
        offer["owed"] = True
    if proposal.quiet:
        offer["quiet"] = True
    return offer
