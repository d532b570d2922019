"""The referee of a game's check, or of a house rule."""

from collections.abc import Sequence
from fractions import Fraction

from oddsbones.errors import InputError
from oddsbones.game import CheckType, Moment
from oddsbones.game.options import Effect
from oddsbones.game.verdicts import TOTAL
from oddsbones.games import find_check
from oddsbones.pace import Pace, SlowError
from oddsbones.protocol.rolls import (
    Advice,
    Decision,
    Group,
    OddsData,
    Offer,
    Preview,
    Settings,
    SheetItem,
    Situation,
    Spendable,
    Story,
    Trial,
    VerdictData,
)
from oddsbones.referee import Judgement, Owed, Start
from oddsbones.referee.advice import Adviser
from oddsbones.referee.check_odds import (
    chances_by_secret,
    changed_rulings,
    mean_of,
    spread_of,
    verdict_of,
    within_allowance,
)
from oddsbones.referee.choices import choices_note
from oddsbones.referee.offers import Offers, sheet_change, worded
from oddsbones.referee.previews import preview_of, quick_odds, require_sound
from oddsbones.referee.prospects import odds_on
from oddsbones.referee.replay import Replay
from oddsbones.referee.supply import Supply
from oddsbones.settings import in_plain_words
from oddsbones.sheet import Item, Scene
from oddsbones.words import Figure, figure, numeral

HIDDEN: VerdictData = {
    "name": "hidden",
    "degree": 0,
    "label": "",
    "detail": "",
    "tone": "plain",
    "passed": None,
}


def items_of(items: Sequence[SheetItem]) -> tuple[Item, ...]:
    return tuple(Item(i["kind"], i["name"], i["value"], i["group"], i["id"]) for i in items)


def read(situation: Situation) -> Moment:
    check = find_check(situation["check"], situation.get("rule"))
    items, rival = situation["items"], situation["rival"]
    scene = Scene(
        items=None if items is None else items_of(items),
        picks={name: items_of(picked) for name, picked in situation["picks"].items()},
        hidden=bool(situation["hidden"] and check.secret),
        rival=None if rival is None else items_of(rival),
        rival_name=situation.get("rivalName", ""),
        before=items_of(situation["before"]) if "before" in situation else None,
        is_foe="roller" in situation.get("foes", ()),
        rival_is_foe="rival" in situation.get("foes", ()),
    )
    settings = situation["settings"]
    if scene.hidden and check.secret:
        # The real value never reaches a referee before it is revealed, so nothing can leak it.
        settings = {**settings, check.secret.setting: check.secret.stand_in}
    require_usable_picks(check, settings, scene)
    with in_plain_words():
        return Moment(check(settings), scene)


def require_usable_picks(check: CheckType, settings: Settings, scene: Scene) -> None:
    """Nobody typed a number that comes from a sheet, so its range would explain nothing."""
    for draw in check.screen.draws:
        name, setting = draw.setting, check.declared[draw.setting]
        try:
            if name in scene.picks:
                setting.read(settings[name])
        except InputError as error:
            if not scene.picks[name]:
                message = f"{setting.label}: this sheet has no such rating. Tap one that it has."
            elif draw.too_low and not settings[name]:
                message = draw.too_low.format(scene.named(name, ""))
            else:
                message = f"{scene.named(name, '')} cannot be used. {error.plain}"
            raise InputError(message, field=name) from None


def admitted(situation: Situation) -> tuple[Moment, list[str]]:
    """Ready to roll, with no more retries planned than its character can pay for."""
    now = read(situation)
    check = now.terms.check
    if not check.screen.for_foes and (now.scene.is_foe or now.scene.rival_is_foe):
        raise InputError(f"Foes have no part in a {check.title} check.")
    if check.admit and not situation.get("order"):
        check.admit(now)
    require_sound(now.terms)
    if retry := check.retry:
        planned = now.terms.number(retry.planned)
        paid = retry.price.times_payable(now, planned)
        if paid is not None and paid < planned:
            note = f"{retry.title}s are held to {paid}. {retry.price.unaffordable}"
            return now._replace(terms=now.terms.but({retry.planned: paid})), [note]
    return now, []


def start(situation: Situation) -> Start:
    now, _ = admitted(situation)
    check, settings = now.terms.check, dict(now.terms.settings)
    if now.scene.hidden and check.secret:
        del settings[check.secret.setting]
    return Start(settings, approach=check.second_try.approach(now) if check.second_try else None)


def preview(situation: Situation) -> Preview:
    """A house rule's odds are left out if they are slow."""
    return preview_of(*admitted(situation), None)


def patient_preview(situation: Situation, pace: Pace) -> Preview:
    """With its odds however slow, or `SlowError` if the pace has no time for them."""
    shown = preview_of(*admitted(situation), pace)
    if shown.get("slow"):
        raise SlowError
    return shown


def merit(situation: Situation) -> tuple[Fraction, str]:
    """The chance to pass, or its sum over all values of a secret, and the set-up in a line."""
    now, _ = admitted(situation)
    secret, summary = now.terms.check.secret, now.terms.check.words.summary(now)
    if secret and now.scene.hidden:
        return sum(chances_by_secret(now.terms, secret.setting).values(), Fraction()), summary
    return now.terms.chance(), summary


def mean_cost(situation: Situation) -> tuple[Fraction, str] | None:
    """For a check that only decides a cost: its mean, and that as text."""
    now, _ = admitted(situation)
    cost = now.terms.check.cost
    if cost is None:
        return None
    odds = now.terms.odds()
    total = sum(cost.amount(outcome) * weight for outcome, weight in odds.weights.items())
    return Fraction(total, odds.total), mean_of(odds, cost.amount)


def judge(situation: Situation, supply: Supply, decisions: list[Decision]) -> Judgement:
    replay = Replay(read(situation), supply, decisions)
    check, need = replay.check, replay.next_throw()
    now = replay.now._replace(terms=replay.as_planned(replay.now.terms, replay.planned))
    told = now._replace(outcome=None) if need or now.scene.hidden else now
    plan = (
        {check.retry.planned: replay.start.terms.number(check.retry.planned)} if check.retry else {}
    )
    story: Story = {
        "summary": check.words.summary(replay.start._replace(terms=now.terms.but(plan))),
        "throws": supply.used,
        "groups": replay.marked_groups(),
        "decisions": replay.decisions,
        "verdict": None,
        "reason": "",
        "notes": [
            *choices_note(replay.chosen),
            *replay.notes(),
            *check.words.notes(told),
            *changed_rulings(now.terms),
        ],
        "changes": [change for decision in replay.decisions for change in decision["changes"]],
        "trial": None,
        "total": None,
    }
    if need or not now.outcome:
        return Judgement(story, need)
    if check.total and situation.get("order"):
        return Judgement(as_total(story, now, check.total(now) if now.hands else 0), None)
    if now.scene.hidden and check.secret:
        label, story["reason"] = check.secret.tally(now)
        story["verdict"] = {**HIDDEN, "label": label}
        return Judgement(story, None)
    story["verdict"] = verdict = verdict_of(now.terms, now.outcome)
    story["reason"] = check.words.reason(now)
    if verdict["passed"] is None:
        story["total"] = None if check.entries else verdict["degree"]
    else:
        story["trial"] = trial_of(replay.first)
    story["notes"] += replay.debts()
    if replay.waived:
        story["notes"] += [f"Waived: {change.text}" for change in replay.harm()]
    else:
        story["changes"] += map(sheet_change, replay.harm())
    return Judgement(story, None)


def as_total(story: Story, now: Moment, total: int) -> Story:
    """Nothing passes or fails, so no die is a hit or a miss."""
    check = now.terms.check
    own = [each for each in check.declared.values() if check.owners[each.name] == "character"]
    told = (
        f"{now.scene.named(each.name, each.label)} {each.describe(now.terms.settings[each.name])}"
        for each in own
        if each.name in now.scene.picks or now.terms.settings[each.name] != each.default
    )
    verdict: VerdictData = {**HIDDEN, "name": TOTAL, "degree": total, "label": numeral(total)}
    groups: list[Group] = [
        {**group, "marks": [mark if "dropped" in mark else "plain" for mark in group["marks"]]}
        for group in story["groups"]
    ]
    summary = " · ".join(["For order", *told])
    return {
        **story,
        "summary": summary,
        "groups": groups,
        "verdict": verdict,
        "total": total,
        "notes": [],
    }


def trial_of(first: Moment) -> Trial | None:
    """What comes after the first result is chosen, so it would bias a test of luck."""
    terms = first.terms
    if not first.hands or not first.outcome or (terms.check.is_house and terms.check.has_choices):
        return None
    if not terms.check.is_house:
        return {"passed": first.passed, "p": float(terms.chance())}
    odds = quick_odds(terms)
    if isinstance(odds, str | InputError):
        return None
    return {"passed": first.passed, "p": float(odds.chance(terms.passes))}


def replay_of(situation: Situation, story: Story) -> Replay:
    return Replay(read(situation), Supply(story["throws"], steps=0), story["decisions"])


def odds_from(situation: Situation, story: Story) -> OddsData | None:
    replay = replay_of(situation, story)
    if replay.now.scene.hidden or not (story["throws"] or story["decisions"]):
        return None
    terms = within_allowance(replay.as_planned(replay.now.terms, replay.planned))
    try:
        return spread_of(terms, odds_on(terms, replay.fallen, replay.replies), midway=True)
    except (InputError, SlowError):  # The check goes on without them.
        return None


def reopened(situation: Situation, settings: Settings) -> Situation:
    check = find_check(situation["check"], situation.get("rule"))
    late = {name: settings[name] for name in check.screen.still_open if name in settings}
    if not late:
        return situation
    try:
        check({**situation["settings"], **late})
    except InputError:  # A line is half typed, and the screen says so.
        return situation
    return {**situation, "settings": {**situation["settings"], **late}}


def offers(situation: Situation, story: Story) -> list[Offer]:
    if situation.get("order"):
        return []
    found = Offers(replay_of(situation, story))
    return found.blind() if found.now.scene.hidden else found.all()


def debts(situation: Situation, story: Story) -> list[Owed]:
    replay = replay_of(situation, story)
    now, found = replay.now, []
    for effect in replay.check.offers.values():
        if isinstance(effect, Effect) and now.outcome and not now.scene.hidden:
            proposal = effect.propose(now)
            if proposal and proposal.owed:
                on_rival = effect.on_rival or proposal.by == "rival"
                found.append(Owed(worded(effect.id, proposal), effect.notes(now)[0], on_rival))
    return found


def after_correction(situation: Situation, story: Story) -> list[Decision]:
    """What was bought to mend the wrong result is given back, unless dice were thrown for it."""
    options, decisions = (
        find_check(situation["check"], situation.get("rule")).offers,
        story["decisions"],
    )
    ends = [*(decision["after"] for decision in decisions), len(story["throws"])][1:]

    def is_refunded(decision: Decision, end: int) -> bool:
        refundable = getattr(options.get(decision["offer"]), "is_refundable", None)
        return bool(
            refundable and refundable(bool(decision["changes"])) and end == decision["after"]
        )

    return [each for each, end in zip(decisions, ends, strict=True) if not is_refunded(each, end)]


def chance_with(
    situation: Situation, story: Story, offer: str, places: list[int], pace: Pace
) -> Figure | None:
    """The chance of an offer's goal if it is taken on these dice, unless that cannot be said."""
    replay = replay_of(situation, story)
    return (
        None
        if replay.now.scene.hidden
        else Adviser(replay, pace.progress).chance_with(offer, places)
    )


def advice(situation: Situation, story: Story, offers: list[str], pace: Pace) -> dict[str, Advice]:
    replay = replay_of(situation, story)
    adviser = Adviser(replay, pace.progress)
    return {} if replay.now.scene.hidden else {name: adviser.advice(name) for name in offers}


def best_chance(spendable: Spendable, pace: Pace) -> Figure:
    """The chance to pass with the best use of what a character can spend."""
    terms = find_check(spendable["check"])(spendable["settings"]).watched(pace.progress)
    return figure(terms.spending(spendable["amounts"]).chance())
