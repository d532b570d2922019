"""BCDice's commands for the two Nechronica checks."""

from typing import Any

from oddsbones.notation.parsed import LabelledTerm, Numeral
from oddsbones.notation.syntax.state import ParseState, span_of
from oddsbones.notation.tree import DiceTerm

MAX_DICE = 4
MAX_MODIFIER = 20


def read_command(state: ParseState, parts: list[Any]) -> tuple[str, dict[str, int]]:
    """The check that the command opens, and its settings."""
    source, (count, name, *rest) = state.source, parts
    number = 1 if count is None else state.number(count, "Number of dice")
    signed = [token for token in rest if token.type != "TAG"]
    modifier = 0
    for sign, digits in zip(signed[::2], signed[1::2], strict=True):
        state.numbers.append(Numeral(span_of(digits), int(sign + digits), "Modifier"))
        state.signs[span_of(digits)] = sign.start_pos
        modifier += int(sign + digits)
    if name == "na" and number != 1:
        fix = source.fix(span_of(count), "", "Attack with one die")
        raise source.refusal("A Nechronica attack throws one die", span_of(count), fix)
    if not 1 <= number <= MAX_DICE:
        nearest = min(max(number, 1), MAX_DICE)
        fix = source.fix(span_of(count), str(nearest), f"Throw {nearest}")
        raise source.refusal(f"A Nechronica check throws 1 to {MAX_DICE} dice", span_of(count), fix)
    if abs(modifier) > MAX_MODIFIER:
        cause = f"A Nechronica modifier is at most {MAX_MODIFIER} either way"
        raise source.refusal(cause, (signed[0].start_pos, signed[-1].end_pos))
    state.terms.append(LabelledTerm(DiceTerm(number, range(1, 11)), f"{number}d10", ""))
    if name == "na":
        return "nechronica.attack", {"modifier": modifier}
    return "nechronica.action", {"bonus_dice": number - 1, "modifier": modifier}
