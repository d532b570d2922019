"""What one check comes to: its odds, its next throw, its verdict and its offers.

It knows nothing of a campaign, and remembers nothing.
"""

from importlib import import_module
from typing import NamedTuple, Protocol, cast

from oddsbones.protocol.rolls import (
    LINE,
    Decision,
    NeedData,
    OddsData,
    Offer,
    Preview,
    Settings,
    Situation,
    Story,
)
from oddsbones.referee.supply import Supply


class Start(NamedTuple):
    """How a roll would begin.

    `settings` may be held to what the character can pay for. `label` is the check's own. Two tries
    at one obstacle are the same if they have one `approach`; None is for a check that may be tried
    any number of times.
    """

    settings: Settings
    label: str = ""
    approach: str | None = None


class Judgement(NamedTuple):
    """The roll so far, with only the throws and decisions that still apply, and the next throw."""

    story: Story
    need: NeedData | None


class Owed(NamedTuple):
    """A debt: the offer that settles it, its `note` in the story, and whether the rival owes it."""

    offer: Offer
    note: str
    on_rival: bool


class Referee(Protocol):
    """Each raises `InputError` for a situation that cannot be rolled."""

    def start(self, situation: Situation) -> Start: ...

    def preview(self, situation: Situation) -> Preview: ...

    def judge(self, situation: Situation, supply: Supply, decisions: list[Decision]) -> Judgement:
        """Play for as long as the supply has dice."""

    def reopened(self, situation: Situation, settings: Settings) -> Situation:
        """The roll's situation, with the screen's values of the settings that are `still_open`."""

    def offers(self, situation: Situation, story: Story) -> list[Offer]: ...

    def debts(self, situation: Situation, story: Story) -> list[Owed]: ...

    def after_correction(self, situation: Situation, story: Story) -> list[Decision]:
        """The decisions that outlast a corrected die."""

    def odds_from(self, situation: Situation, story: Story) -> OddsData | None:
        """The odds in mid-check."""


def referee_of(check: str) -> Referee:
    # The notation's referee brings in its parser, so each waits until it is wanted.
    return cast(Referee, import_module(f"{__name__}.{'lines' if check == LINE else 'checks'}"))
