"""Try out a house rule that is being written."""

import re
import textwrap
from functools import lru_cache
from itertools import count

from oddsbones.errors import InputError
from oddsbones.game.house import check_from_source, checked_rule, guessed_names
from oddsbones.game.source import bracketed, spelt
from oddsbones.playing import Chooser, Dealer, Wanted
from oddsbones.playing.choices import Unanswered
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


def _stand_in_answers() -> Chooser:
    """Each choice's last option for a while, so that the lines behind a yes are tried too."""
    asked = count()
    return lambda prompt: (
        Unanswered
        if next(asked) > MOST_THROWS_TRIED
        else prompt.options[: prompt.most]
        if prompt.kind == "reroll"
        else prompt.options[-1]
    )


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
            terms.run(_stand_in_dice(), _stand_in_answers())
    except InputError as fault:
        return fault.with_traceback(None)
    return None


def outcomes_to_write(check_id: str, text: str) -> str:
    """OUTCOMES with the tones that were guessed, at the text's margin, or "" if none were."""
    terms, checked = check_from_source(check_id, text)({}), checked_rule(text)
    if not (names := guessed_names(checked, quick_odds(terms))):
        return ""
    tones = bracketed("OUTCOMES = {", (f'{spelt(n)}: "{checked.tone(n)}"' for n in names), "}")
    about = "# From worst to best. A tone is worst, bad, mixed, good or best. The last three pass."
    margin = re.search(r"(?m)^[ \t]*(?=[^\s#])", text)
    return textwrap.indent(f"{about}\n{tones}\n\n", margin[0] if margin else "")
