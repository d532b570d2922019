"""The small parts that a check may list, apart from its words and its offers."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from oddsbones.dice import Odds, Outcome
from oddsbones.dice.throws import Known
from oddsbones.game.terms import Moment, Terms
from oddsbones.layout import Panel
from oddsbones.settings import Value
from oddsbones.sheet import Change, Draw


class Dial(NamedTuple):
    """A number that is no setting but can be swept like one, by the settings that produce it.

    `reading` gives the number that some terms come to.
    """

    name: str
    label: str
    low: int
    high: int
    usual: tuple[int, int]
    settings: Callable[[int], Mapping[str, Value]]
    reading: Callable[[Terms], int] | None = None


class Screen(NamedTuple):
    """With no `panels`, each setting gets a widget of its kind.

    `difficulty` is the setting that a game master turns to make the check fair. `study` has the one
    or two settings or dials that the lab opens with, and that the Rules page tabulates. `rival` is
    what the other character is called, in a check that names one. The offers read the settings
    that are `still_open` as the screen has them now, and not as they were at the roll.

    `conditions` are a character's settings that her moves leave alone, such as a blessing. Those
    that are `retired` still work in links and programs, but have no widget. A check that is not
    `for_foes` is neither rolled by a foe nor aimed at one.
    """

    panels: tuple[Panel, ...] = ()
    difficulty: str = ""
    study: tuple[str, ...] = ()
    chart: Literal["bars", "diverging", "list"] = "bars"
    dials: tuple[Dial, ...] = ()
    draws: tuple[Draw, ...] = ()
    rival: str = ""
    still_open: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    retired: tuple[str, ...] = ()
    for_foes: bool = True


class ClosedForms(NamedTuple):
    """Quicker ways to the rule's own odds. One that gives None leaves that case to the rule.

    Sweeps ask for `chance`, which is the chance to pass, thousands of times. `odds_after` is for
    a check of which some throws are known.
    """

    odds: Callable[[Terms], Odds | None] | None = None
    chance: Callable[[Terms], Fraction | None] | None = None
    chance_of: Callable[[Terms, Outcome], Fraction | None] | None = None
    odds_after: Callable[[Terms, Known], Odds | None] | None = None


class Secret(NamedTuple):
    """A setting that can be kept from the player. Any `stand_in` value must throw the dice.

    `tally` gives the headline and the detail that the player may see of them.
    """

    setting: str
    stand_in: int
    tally: Callable[[Moment], tuple[str, str]] = lambda _: ("Rolled", "The verdict is hidden")


class Cost(NamedTuple):
    """For a check that always passes: the `amount` that each outcome costs.

    Its mean takes the place of the chance to pass, under this `label`.
    """

    label: str
    amount: Callable[[Outcome], int]


class Mean(NamedTuple):
    """A number that a check deals, such as damage. Its mean stands beside the chance to pass."""

    label: str
    of: Callable[[Terms], Fraction]


class SecondTry(NamedTuple):
    """What a character `needs` to repeat an `approach` that failed on a named obstacle."""

    needs: str
    approach: Callable[[Moment], str]


class Harm(NamedTuple):
    """What an outcome does to the sheets at once, unless the game master takes the `waiver`.

    The sheets that it sees may show these changes already. `Scene.untouched` has them without.
    """

    changes: Callable[[Moment], list[Change]]
    waiver: str = "Waive the damage"
    routine: bool = False
    """Whether it comes with most rolls, so that its waiver is folded away."""
    is_price: bool = False
    """Whether it was chosen before the roll, so that a sheet which cannot pay refuses the roll."""
