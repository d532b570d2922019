"""A game's check before its roll: its dice, its odds, and what is worth knowing."""

from functools import lru_cache

from oddsbones import dice
from oddsbones.errors import InputError, TooCostly
from oddsbones.game import CheckType, Moment, Terms
from oddsbones.game.offered import Offered
from oddsbones.pace import Pace, SlowError
from oddsbones.playing import Wanted
from oddsbones.playing.choices import no_answer
from oddsbones.protocol.rolls import NeedData, Preview, Spendable
from oddsbones.referee.check_odds import chances_by_secret, spread_of, within_allowance
from oddsbones.referee.fallen import need_of
from oddsbones.referee.replay import MOST_PAUSES
from oddsbones.settings import Value
from oddsbones.words import figure, listed

SLOW = "These odds take a while to work out. You can roll without them."
UNFINISHED = "The rule can go on without end. Its odds leave that sliver as “Unfinished”."

Weighed = dice.Odds | str | InputError


def first_throws(now: Moment) -> list[NeedData]:
    """All that fall before the rule looks at any of them."""
    needs: list[NeedData] = []

    def deal(wanted: Wanted) -> list[int] | None:
        if wanted.unread < len(needs) or len(needs) == MOST_PAUSES:
            return None
        if not wanted.replaces:  # Only these made-up faces may have called for a reroll.
            needs.append(need_of(now.terms.check, wanted))
        return [1] * wanted.dice

    try:
        now.terms.run(deal, no_answer)
    except InputError:  # A house rule may fail on these faces, which need not come up.
        if not needs:
            raise
    if needs and any(sources := now.terms.check.words.sources(now)):
        needs[0]["sources"] = sources
    return needs


def odds_or_why(terms: Terms) -> Weighed:
    """An error is a mistake in the rule, which some faces would run into."""
    try:
        return terms.odds()
    except SlowError:
        return SLOW
    except TooCostly as error:
        return str(error)
    except InputError as error:
        return error.with_traceback(None)


def require_sound(terms: Terms) -> None:
    """Rolls that ran into a mistake would be lost, and so bias those that are logged."""
    if terms.check.is_house and isinstance(fault := quick_odds(terms), InputError):
        raise fault.with_traceback(None)


@lru_cache(maxsize=8)
def _quick_odds(check: CheckType, settings: tuple[tuple[str, Value], ...]) -> Weighed:
    return odds_or_why(within_allowance(Terms(check, dict(settings))))


def quick_odds(terms: Terms) -> Weighed:
    """The odds, or why they cannot be had at once. That is kept too, so a roll never waits."""
    return _quick_odds(terms.check, tuple(terms.settings.items()))


def spendable_by(now: Moment) -> Spendable | None:
    terms, retry = now.terms, now.terms.check.retry
    amounts, names = {}, {}
    for offer in terms.check.offers.values() if now.scene.items else ():
        if isinstance(offer, Offered):
            planned = terms.number(offer.planned) if offer is retry else 0
            if (amount := offer.affordable(now) - planned) > 0:
                amounts[offer.allowance] = amount
                is_switch = terms.check.allowances[offer.allowance] is True
                name = offer.allowance_label(is_switch)
                names[offer.allowance] = f"“{name}”" if is_switch else name
    if not amounts:
        return None
    label = f"With the best use of {listed([*names.values()])}"
    return {"label": label, "check": terms.check.id, "settings": terms.settings, "amounts": amounts}


def preview_of(now: Moment, notes: list[str], pace: Pace | None) -> Preview:
    terms, words = now.terms, now.terms.check.words
    notes = [*words.notes(now), *notes]
    shown: Preview = {"summary": words.summary(now), "notes": notes, "dice": first_throws(now)}
    if now.scene.hidden and (secret := terms.check.secret):
        chances = chances_by_secret(terms, secret.setting).items()
        return {**shown, "bySecret": [{"value": value, **figure(p)} for value, p in chances]}
    odds = odds_or_why(terms.watched(pace.progress)) if pace and pace.report else quick_odds(terms)
    if terms.check.is_house:
        from oddsbones.game.house import checked_rule, guess_note  # Games start without it.

        notes += filter(None, [guess_note(checked_rule(terms.check.source), odds)])
    if isinstance(odds, str | InputError):
        return {**shown, "notes": [*notes, str(odds)], "slow": odds == SLOW}
    spread = spread_of(terms, odds)
    if spread["chance"]["exact"] in ("0", "1") and (terms.check.cost or "mean" not in spread):
        notes.append(words.certainty(now, spread["chance"]["exact"] == "1"))
    if dice.Outcome("unfinished") in odds.weights:
        notes.append(UNFINISHED)
    if spread["chance"]["exact"] != "1" and (spendable := spendable_by(now)):
        shown["spendable"] = spendable
    return {
        **shown,
        "notes": list(dict.fromkeys(filter(None, notes))),
        "odds": spread,
        "faces": [{"label": label, "tone": tone} for label, tone in words.faces(terms)],
        "cell": dict(words.cell(terms)),
        "blanks": dict(words.blanks(terms)),
        "insights": [{"label": label, **figure(chance)} for label, chance in words.insights(now)],
    }
