"""Try out a house rule that is being written."""

from functools import lru_cache
from itertools import count

from oddsbones.errors import InputError
from oddsbones.game.hands import Dealer, Wanted
from oddsbones.game.house import check_from_source, checked_rule
from oddsbones.referee.previews import quick_odds

MOST_THROWS_TRIED = 100


def _stand_in_dice() -> Dealer:
    """Faces that go round in order, so that every try of one text is the same."""
    throws, faces = iter(range(MOST_THROWS_TRIED)), count()

    def deal(wanted: Wanted) -> list[int] | None:
        if next(throws, None) is None:
            return None
        return [next(faces) % wanted.die.sides + 1 for _ in range(wanted.dice)]

    return deal


@lru_cache(maxsize=8)
def fault_in_draft(check_id: str, text: str) -> InputError | None:
    """The first mistake that shows in the text, or with every setting at its default."""
    try:
        terms = check_from_source(check_id, text)({})
        checked_rule(text).require_listed()
        odds = quick_odds(terms)
        if isinstance(odds, InputError):
            return odds
        if isinstance(odds, str):  # With no odds to go by, one play still shows most slips.
            terms.run(_stand_in_dice())
    except InputError as fault:
        return fault.with_traceback(None)
    return None
