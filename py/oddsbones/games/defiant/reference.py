"""Defiant's tiers, and its Rules page."""

from oddsbones.game import Topic
from oddsbones.layout import Rung

MOST_DICE = 300
TIERS = (
    Rung("Routine", 0, 0, "open an unlatched gate"),
    Rung("Simple", 1, 3, "haggle down the price of a room"),
    Rung("Standard", 4, 6, "slip past a watchful sentry"),
    Rung("Formidable", 7, 9, "hold a bridge against a patrol"),
    Rung("Masterful", 10, 12, "steer a ship through a reef by night"),
    Rung("Heroic", 13, 15, "talk two armies out of a battle"),
    Rung("Unfathomable", 16, MOST_DICE, "wrestle a river from its bed"),
)


def span_of(tier: Rung) -> str:
    if tier.high == MOST_DICE:
        return f"{tier.low} and up"
    return f"{tier.low} to {tier.high}" if tier.high > tier.low else str(tier.low)


REFERENCE = (
    Topic(
        "The pool",
        "Take one d6 for each point of a Trained and a Talent attribute, and of a Technical one "
        "if it applies. Each 4, 5 or 6 is a hit. You succeed with as many hits as the DC. "
        "DC 0 needs no roll, and with no dice you fail.",
    ),
    Topic(
        "Defiance",
        "A success has one point of Defiance for each 6. A failure has minus one for each 1. "
        "The two never offset each other.",
    ),
    Topic(
        "Advantage",
        "Each advantage adds a die and each disadvantage removes one. They cancel, and what is "
        "left cannot exceed your highest attribute in the check. Dice that a Skill adds directly "
        "are outside that cap.",
    ),
    Topic(
        "Tiers",
        "Pick DCs from the party’s tier. The tier below feels easy and the tier above is much "
        "harder. Two above is best avoided. The Fate may keep the DC secret.",
    ),
    Topic(
        "A task for each tier",
        " ".join(f"{tier.name} (DC {span_of(tier)}): {tier.example}." for tier in TIERS),
    ),
    Topic(
        "Extended Checks",
        "The Fate decides how long the task ought to take: seconds, minutes, hours, or days and "
        "weeks. Each step longer may lower the DC by 1, reveal more, or simply succeed. Each step "
        "shorter may raise it by 1, reveal less, add a risk, or simply fail.",
    ),
    Topic(
        "Trying again",
        "A failure against a fixed obstacle was your best effort. To roll the same check again "
        "you need a different approach or new knowledge.",
    ),
    Topic(
        "Opposed checks (house rule)",
        "Both sides roll, and the defender’s hits are the DC. Only the offender has advantage "
        "and Defiance. Choose a character for each side, or give the defender a number of dice.",
    ),
    Topic(
        "A bonus after the roll",
        "When a Skill or an advantage is remembered late, its dice are thrown and join those that "
        "lie there. The DC can be moved in the same way.",
    ),
    Topic(
        "For the Fates",
        "Answer what the player is really after. Give advantage only for something that bears "
        "directly on the task. Say how long a task should take when the character would know.",
    ),
)
