"""What may be done about a roll, each with its price and the chance that it turns the result."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbones.dice import Odds, Outcome
from oddsbones.errors import InputError
from oddsbones.game import Terms
from oddsbones.game.options import WAIVE, Act, Amend, Late, Option, Proposal
from oddsbones.game.verdicts import TOTAL
from oddsbones.pace import SlowError
from oddsbones.protocol.rolls import Offer, SheetChange, Way
from oddsbones.referee.check_odds import hurried, verdict_of
from oddsbones.referee.prospects import odds_on
from oddsbones.referee.replay import STOP, Replay
from oddsbones.sheet import Change
from oddsbones.words import Figure, figure

TO_PASS, TO_BETTER = "to pass", "to do better"


def sheet_change(change: Change) -> SheetChange:
    return {"item": change.item, "by": change.by, "text": change.text}


def free(label: str) -> list[Way]:
    return [{"id": "", "label": label, "changes": []}]


class Offers:
    """A house rule's offers share one short allowance of time, and then go without a chance."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.now = replay.now
        self.terms: Terms = hurried(replay.now.terms)
        self.outcome = Outcome(self.now.name, self.now.degree)

    def all(self) -> list[Offer]:
        replay, check = self.replay, self.replay.check
        if not self.now.outcome:
            return []
        found = [offer for option in check.offers.values() if (offer := self.offer(option))]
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

    def offer(self, option: Option) -> Offer | None:
        proposal = option.propose(self.now)
        if proposal is None:
            return None
        chosen = proposal.chosen
        suggested = chosen.suggested(self.now) if chosen else []
        places = (suggested or [*chosen.faces(self.now)][:1]) if chosen else []
        ways = [way.id for way in proposal.ways] or [""]
        acts = [act for way in ways if (act := self.replay.act_of(option.id, way, places))]
        if not acts and (not proposal.close_call or self.replay.due):
            return None
        offer = worded(option.id, proposal)
        if option is self.replay.check.retry:
            offer["due"] = option is self.replay.due
        if chosen:
            eligible = sorted(chosen.faces(self.now))
            most = min(chosen.most, len(eligible))
            offer["dice"] = {"places": eligible, "most": most, "suggested": suggested}
        if proposal.weighed and proposal.ways:
            offer["goal"] = self.goal(option.id)
            if suggested or not chosen:
                self.weigh(offer, acts)
        hopeless = offer.get("goal") == TO_BETTER and offer.get("chance") == figure(Fraction(0))
        return None if hopeless and not chosen else offer

    def weigh(self, offer: Offer, acts: list[Act]) -> None:
        if isinstance(self.replay.check.offers[offer["id"]], Amend):  # Its ways differ in price.
            if odds := self.odds_after(offer["id"], acts[0]):
                offer["chance"] = figure(self.chance(odds, offer["goal"]))
            return
        for way, act in zip(offer["ways"], acts, strict=True):
            if odds := self.odds_after(offer["id"], act):
                way["chance"] = figure(self.chance(odds, offer["goal"]))
            if odds and len(odds.weights) == 1:
                verdict = verdict_of(self.terms.but(act.settings), *odds.weights)
                way["result"] = ", ".join(filter(None, (verdict["label"], verdict["detail"])))

    def goal(self, name: str) -> str:
        """Who pays after a pass hopes for more. A modifier may go either way."""
        again = not isinstance(self.replay.check.offers[name], Late)
        cannot_fail = self.now.name == TOTAL or self.replay.check.cost
        return TO_BETTER if cannot_fail or (self.now.passed and again) else TO_PASS

    def odds_after(self, name: str, act: Act) -> Odds | None:
        replay = self.replay
        further = replay.planned - 1 if replay.due and replay.due.id == name else 0
        terms = replay.as_planned(self.terms.but(act.settings), further)
        try:
            return odds_on(terms, replay.fallen_after(act))
        except (InputError, SlowError):  # It can be taken all the same.
            return None

    def chance(self, odds: Odds, goal: str) -> Fraction:
        standing = self.replay.check.standing
        if goal == TO_PASS:
            return odds.chance(self.terms.passes)
        if cost := self.replay.check.cost:
            return odds.chance(lambda outcome: cost.amount(outcome) < cost.amount(self.outcome))
        now = standing(self.outcome)
        return odds.chance(lambda outcome: standing(outcome) > now)

    def chance_with(self, name: str, places: Sequence[int]) -> Figure | None:
        act = self.replay.act_of(name, "", sorted(set(places))) if self.now.outcome else None
        odds = act and self.odds_after(name, act)
        return figure(self.chance(odds, self.goal(name))) if act and odds else None


def worded(name: str, proposal: Proposal) -> Offer:
    ways: list[Way] = [
        {"id": way.id, "label": way.label, "changes": [*map(sheet_change, way.changes)]}
        for way in proposal.ways
    ]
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
