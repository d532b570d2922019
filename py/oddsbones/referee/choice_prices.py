"""What an answer to a house rule's choice does to its counters, before any new dice."""

import re
from collections.abc import Mapping
from typing import NamedTuple, cast

from oddsbones.errors import InputError
from oddsbones.game import Terms
from oddsbones.game.house_counters import newly_overdrawn
from oddsbones.game.options import Act
from oddsbones.pace import SlowError
from oddsbones.playing import Prompt
from oddsbones.playing.choices import Unanswered
from oddsbones.referee.replay import Replay
from oddsbones.settings import Number
from oddsbones.words import listed, signed


class AnswerCost(NamedTuple):
    """The `price` in words, and the counters that the sheet no longer has enough of."""

    price: str = ""
    lacking: tuple[str, ...] = ()


def counters_at(replay: Replay, terms: Terms, prompt: Prompt) -> Mapping[str, int]:
    """As they stand when the rule asks."""
    reading = replay.reading
    throws, answers = iter(reading.known), iter(reading.answers_before(prompt))
    return terms.run(lambda _: next(throws), lambda _: next(answers, Unanswered)).counters


def cost_of(replay: Replay, terms: Terms, prompt: Prompt, act: Act | None) -> AnswerCost:
    """What the rule does only once the offer is declined, such as the harm of a miss, is no part of
    its price."""
    now = replay.now
    if not (act and now.counters):
        return AnswerCost()
    try:
        asked, tried = counters_at(replay, terms, prompt), replay.trying(act, terms).run
    except (InputError, SlowError):
        return AnswerCost()
    before = asked if now.outcome and not tried.outcome else now.counters
    amounts = []
    for name, left in tried.counters.items():
        number = cast(Number, replay.check.declared[name])
        was, then = (max(number.low, min(n, number.high)) for n in (before[name], left))
        if left != asked[name] and was != then:
            amounts.append(f"{was - then if was > then else signed(then - was)} {number.label}")
    return AnswerCost(
        listed(amounts or [""]), newly_overdrawn(now, now._replace(counters=tried.counters))
    )


def says_price(label: str, price: str) -> bool:
    """Whether the rule's own words have it, as “Spend Grit” and “Burn 2 Oil” do."""
    label = re.sub(r"\b(spend|pay|burn|use) (an? |one )?(?!\d)", "1 ", label.casefold())
    return re.search(rf"(?<!\w){re.escape(price.casefold())}(?!\w)", label) is not None


def priced(label: str, price: str) -> str:
    """The label of one option among several. A bare number becomes the price that it is."""
    if not price or says_price(label, price):
        return label
    return price if price.startswith(f"{label} ") else f"{label} for {price}"
