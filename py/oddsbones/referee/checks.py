"""The referee of a game's check."""

from contextlib import suppress
from fractions import Fraction

from oddsbones.dice import Play, weigh
from oddsbones.errors import InputError
from oddsbones.game import RETRY, Check
from oddsbones.games import find_check
from oddsbones.protocol.rolls import (
    Decision,
    Group,
    Need,
    Odds,
    Offer,
    Preview,
    SheetChange,
    SheetItem,
    Situation,
    Story,
    Trial,
    Way,
)
from oddsbones.referee import Judgement, Start
from oddsbones.referee.check_odds import chances_by_secret, changed_rulings, spread_of, verdict_of
from oddsbones.referee.supply import OutOfDiceError, Supply
from oddsbones.sheet import Change, Item, Scene
from oddsbones.words import figure

STOP, WAIVE = "stop", "waive"


def items_of(items: list[SheetItem]) -> tuple[Item, ...]:
    return tuple(Item(i["kind"], i["name"], i["value"], i["group"], i["id"]) for i in items)


def read(situation: Situation) -> tuple[Check, Scene]:
    kind = find_check(situation["check"])
    items = situation["items"]
    scene = Scene(
        items=None if items is None else items_of(items),
        picks={name: items_of(picked) for name, picked in situation["picks"].items()},
        hidden=bool(situation["hidden"] and kind.secret),
    )
    settings = situation["settings"]
    if scene.hidden and kind.secret:
        # The real value never reaches a referee before it is revealed, so nothing can leak it.
        settings = {**settings, kind.secret.setting: kind.secret.stand_in}
    check = kind(settings)
    check.admit(scene)
    return check, scene


def affordable(check: Check, scene: Scene) -> Check:
    """With no more retries planned than its character can pay for."""
    if check.retry and scene.items is not None:
        for paid in range(getattr(check, check.retry.setting)):
            prices = check.prices(scene)
            if not prices:
                return check.but({check.retry.setting: paid})
            scene = scene.after(prices[0][1])
    return check


def start(situation: Situation) -> Start:
    check, scene = read(situation)
    settings = affordable(check, scene).settings
    if scene.hidden and check.secret:
        del settings[check.secret.setting]
    return Start(settings, approach=check.approach(scene) if check.second_try else None)


def need_of(play: Play) -> Need | None:
    return play.need and {"count": play.need.count, "sides": play.need.sides, "low": 1}


def preview(situation: Situation) -> Preview:
    planned, scene = read(situation)
    check = affordable(planned, scene)
    notes = check.notes(None)
    if check is not planned and (retry := check.retry):
        held = getattr(check, retry.setting)
        notes = [*notes, f"{retry.name}s are held to {held}. {retry.unaffordable}"]
    need = need_of(check.play([]))
    shown: Preview = {
        "summary": check.setup_line(scene),
        "notes": notes,
        "dice": [need] if need else [],
    }
    if scene.hidden:
        chances = chances_by_secret(check).items()
        return {**shown, "bySecret": [{"value": value, **figure(p)} for value, p in chances]}
    return {
        **shown,
        "odds": spread_of(check, check.odds()),
        "faces": [{"label": label, "tone": tone} for label, tone in check.faces()],
        "cell": dict(check.cell()),
        "insights": [{"label": label, **figure(chance)} for label, chance in check.insights(scene)],
    }


def merit(situation: Situation) -> tuple[Fraction, str]:
    """The chance to pass, or its sum over all values of a secret, and the set-up in a line."""
    planned, scene = read(situation)
    check = affordable(planned, scene)
    chance = sum(chances_by_secret(check).values(), Fraction()) if scene.hidden else check.chance()
    return chance, check.setup_line(scene)


def taken(decisions: list[Decision], offer: str) -> list[Decision]:
    return [decision for decision in decisions if decision["offer"] == offer]


def as_decided(check: Check, decisions: list[Decision]) -> Check:
    """With the retries that were taken, and those that are still planned."""
    if not check.retry:
        return check
    planned = 0 if taken(decisions, STOP) else getattr(check, check.retry.setting)
    return check.but({check.retry.setting: max(planned, len(taken(decisions, RETRY)))})


def retries_in(play: Play) -> int:
    return sum(throw.purpose == RETRY for throw in play.throws)


def judge(situation: Situation, supply: Supply, decisions: list[Decision]) -> Judgement:
    planned, scene = read(situation)
    check = as_decided(planned, decisions)
    with suppress(OutOfDiceError):
        while need := need_of(play := check.play(supply.used)):
            supply.take(need, step=True)
    throws = supply.used
    # A retry is paid for before its dice are thrown.
    paid = taken(decisions, RETRY)[: retries_in(play) + (play.next_purpose == RETRY)]
    stops = [stop for stop in taken(decisions, STOP) if stop["after"] <= len(throws)]
    story: Story = {
        "summary": planned.setup_line(scene),
        "throws": throws,
        "groups": groups_of(check, play),
        "decisions": paid + stops,
        "verdict": None,
        "reason": "",
        "notes": [*check.notes(None if scene.hidden else play.outcome), *changed_rulings(check)],
        "changes": [change for decision in paid for change in decision["changes"]],
        "trial": None,
        "total": None,
    }
    if need:
        return Judgement(story, {**need, "prompt": check.prompt(play) if throws else ""})
    if scene.hidden:
        label, story["reason"] = check.tally(play.throws)
        story["verdict"] = {
            "name": "hidden",
            "degree": 0,
            "label": label,
            "detail": "",
            "tone": "plain",
            "passed": None,
        }
        return Judgement(story, None)
    assert play.outcome
    story["verdict"] = verdict_of(check, play.outcome)
    story["reason"] = check.reason(play.throws, play.outcome)
    story["trial"] = trial_of(check, throws)
    harm = check.consequences(scene, play.outcome)
    waivers = [waiver for waiver in taken(decisions, WAIVE) if waiver["after"] == len(throws)]
    if harm and waivers:
        story["decisions"] += waivers
        story["notes"] += [f"Waived: {change.text}" for change in harm]
    else:
        story["changes"] += map(sheet_change, harm)
    return Judgement(story, None)


def sheet_change(change: Change) -> SheetChange:
    return {"item": change.item, "by": change.by, "text": change.text}


def groups_of(check: Check, play: Play) -> list[Group]:
    groups: list[Group] = []
    thrown = 0
    for throw in play.throws:
        groups.append(
            {
                "label": check.purposes.get(throw.purpose, ""),
                "sides": throw.sides,
                "low": 1,
                "faces": list(throw.faces),
                "marks": list(check.marks(throw)),
                "places": list(range(thrown, thrown + len(throw.faces))),
            }
        )
        thrown += len(throw.faces)
    return groups


def trial_of(check: Check, throws: list[list[int]]) -> Trial | None:
    """Retries are chosen, so they would bias a test of luck."""
    first = check.but({check.retry.setting: 0}) if check.retry else check
    outcome = first.play(throws).outcome
    if not throws or outcome is None:
        return None
    return {"passed": check.passes(outcome), "p": float(first.chance())}


def odds_from(situation: Situation, story: Story) -> Odds | None:
    planned, scene = read(situation)
    check = as_decided(planned, story["decisions"])
    if scene.hidden or not story["throws"]:
        return None
    return spread_of(check, weigh(check.resolve, story["throws"]))


def free(name: str, label: str) -> Way:
    return {"id": name, "label": label, "changes": []}


def offers(situation: Situation, story: Story) -> list[Offer]:
    planned, scene = read(situation)
    check = as_decided(planned, story["decisions"])
    play = check.play(story["throws"])
    if scene.hidden:
        return []
    found = retry_offers(check, scene, play, len(taken(story["decisions"], RETRY)))
    if not play.outcome:
        return found
    if check.consequences(scene, play.outcome) and not taken(story["decisions"], WAIVE):
        found.append({"id": WAIVE, "by": "master", "ways": [free("", "Waive the damage")]})
    if call := check.close_call(play.throws):
        way: Way = {**free("", call.action), "ruling": {"name": call.setting, "value": call.value}}
        found.append({"id": "ruling", "by": "master", "text": call.text, "ways": [way]})
    return found


def retry_offers(check: Check, scene: Scene, play: Play, paid: int) -> list[Offer]:
    """A retry that was planned and is not yet paid for, or one more after a failure."""
    retry = check.retry
    due = play.next_purpose == RETRY and paid == retries_in(play)
    if not retry or not (due or (play.outcome and not check.passes(play.outcome))):
        return []
    try:
        count = check.declared[retry.setting]
        retrying = check if due else check.but({count.name: count.read(paid + 1)})
    except InputError:  # The setting is at its limit.
        return []
    ways = [free("", f"Take the {retry.name.lower()}")]
    if scene.items is not None:
        ways = [
            {"id": change.item, "label": label, "changes": [sheet_change(change)]}
            for label, change in check.prices(scene)
        ]
    offer: Offer = {"id": RETRY, "by": "player", "ways": ways, "due": due}
    if ways:
        odds = weigh(retrying.resolve, [throw.faces for throw in play.throws])
        offer["title"], offer["price"], offer["goal"] = retry.name, retry.price, "to pass"
        offer["chance"] = figure(odds.chance(check.passes))
        offer["text"] = "" if scene.items is None else "Put it on:"
    else:
        offer["text"] = retry.unaffordable
    stop: Offer = {"id": STOP, "by": "player", "ways": [free("", "Stop here")]}
    return [offer, stop] if due else [offer]
