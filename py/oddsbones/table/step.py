"""A check in play: the next throw and the odds from here, or the verdict and what it costs."""

from oddsbones.dice import Outcome, Play, weigh
from oddsbones.errors import InputError
from oddsbones.game import RETRY, Check
from oddsbones.sheet import Change, Scene
from oddsbones.table import Json
from oddsbones.table.preview import spread_of
from oddsbones.table.setup import Setup, changed_rulings
from oddsbones.words import figure


def verdict_of(check: Check, outcome: Outcome) -> Json:
    verdict = check.verdicts[outcome.name]
    return {
        "name": outcome.name,
        "degree": outcome.degree,
        "label": verdict.label,
        "detail": check.degree_line(outcome),
        "tone": verdict.tone,
        "passed": verdict.passed,
    }


def step(request: Json) -> Json:
    setup = Setup(request)
    check = setup.check
    play = check.play(request["throws"])
    throws = [list(throw.faces) for throw in play.throws]
    retries = sum(throw.purpose == RETRY for throw in play.throws)
    # A retry is paid for before its dice are thrown.
    chosen = request.get("payments", [])[: retries + (play.next_purpose == RETRY)]
    unchosen = [None] * (retries - len(chosen))
    scene, paid = pay(check, setup.scene, chosen + unchosen)
    payments = [change.item for change in paid]
    reply: Json = {
        "settings": setup.shown_settings(rulings=False),
        "rulings": setup.shown_settings(rulings=True),
        "summary": check.setup_line(scene),
        "throws": throws,
        "groups": groups_of(check, play),
        "payments": payments,
        "attempt": setup.attempt,
        "notes": [*check.notes(None if scene.hidden else play.outcome), *changed_rulings(check)],
        "changes": [change._asdict() for change in paid],
        "retry": retry_offer(check, scene, play, retries) if len(payments) <= retries else None,
    }
    if play.need:
        prompt = check.prompt(play) if throws else ""
        need = {"count": play.need.count, "sides": play.need.sides, "low": 1, "prompt": prompt}
        odds = spread_of(check, weigh(check.resolve, throws)) if throws else None
        return reply | {"need": need, "odds": odds}
    if scene.hidden:
        label, reason = check.tally(play.throws)
        verdict = {"name": "hidden", "degree": 0, "label": label, "detail": "", "tone": "plain"}
        return reply | {"verdict": verdict | {"passed": None}, "reason": reason}
    assert play.outcome
    harm = check.consequences(scene, play.outcome)
    waived = request.get("waived", False)
    close_call = check.close_call(play.throws)
    return reply | {
        "verdict": verdict_of(check, play.outcome),
        "reason": check.reason(play.throws, play.outcome),
        "changes": [change._asdict() for change in (paid if waived else paid + harm)],
        "waivable": bool(harm) and not waived,
        "notes": [*reply["notes"], *(f"Waived: {change.text}" for change in harm if waived)],
        "closeCall": close_call and close_call._asdict(),
        "trial": trial_of(check, throws),
    }


def groups_of(check: Check, play: Play) -> list[Json]:
    groups = []
    thrown = 0
    for throw in play.throws:
        groups.append(
            {
                "label": check.purposes.get(throw.purpose, ""),
                "sides": throw.sides,
                "low": 1,
                "faces": throw.faces,
                "marks": check.marks(throw),
                "places": list(range(thrown, thrown + len(throw.faces))),
            }
        )
        thrown += len(throw.faces)
    return groups


def pay(check: Check, scene: Scene, items: list[str | None]) -> tuple[Scene, list[Change]]:
    """Pay for a retry at each of these items, or for None at the cheapest."""
    paid: list[Change] = []
    if scene.items is None or not check.retry:
        return scene, paid
    for item in items:
        prices = (price for _, price in check.prices(scene) if item in (price.item, None))
        change = next(prices, None)
        if change is None:
            message = f"{check.retry.price} cannot be paid there any more."
            raise InputError(message, field=check.retry.setting)
        scene = scene.after(change)
        paid.append(change)
    return scene, paid


def retry_offer(check: Check, scene: Scene, play: Play, used: int) -> Json | None:
    """A retry that the player may take now: one that was planned, or one more after a failure."""
    retry = check.retry
    planned = play.next_purpose == RETRY
    if not retry or not (planned or (play.outcome and not check.passes(play.outcome))):
        return None
    try:
        count = check.declared[retry.setting]
        retrying = check if planned else check.but({count.name: count.read(used + 1)})
    except InputError:  # The setting is at its limit.
        return None
    prices = [] if scene.items is None else check.prices(scene)
    odds = weigh(retrying.resolve, [throw.faces for throw in play.throws])
    return {
        "name": retry.name,
        "price": retry.price,
        "chance": figure(odds.chance(check.passes)),
        "options": [{"label": label, "item": change.item} for label, change in prices],
        "refusal": retry.unaffordable if scene.items is not None and not prices else "",
        "take": {retry.setting: getattr(retrying, retry.setting)},
        "decline": {retry.setting: used} if planned else None,
    }


def trial_of(check: Check, throws: list[list[int]]) -> Json | None:
    """The first attempt's chance and result. Retries are chosen, so would bias a test of luck."""
    first = check.but({check.retry.setting: 0}) if check.retry else check
    outcome = first.play(throws).outcome
    if not throws or outcome is None:
        return None
    return {"passed": check.passes(outcome), "p": float(first.chance())}
