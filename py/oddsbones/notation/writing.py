"""Parts of a syntax tree, written back as notation."""

from oddsbones.notation.tree import Braces, Condition, DiceTerm, Explode, Keep, SuccessCount


def versus(test: Condition) -> str:
    return f" vs {'' if test.relation == '>=' else test.relation}{test.target}"


def write_modifiers(node: DiceTerm | Braces, count: str) -> str:
    """All that follows the dice or the braces. A tally opens with `count`, which may be empty."""
    if isinstance(node, Braces):
        return "".join(map(write_keep, node.keeps)) + _tally(node.tally, count)
    text = ("ro" if node.reroll.once else "rr") + _trigger(node.reroll.when) if node.reroll else ""
    text += "" if node.least is None else f"min{node.least}"
    text += "" if node.most is None else f"max{node.most}"
    for step in node.steps:
        text += write_keep(step) if isinstance(step, Keep) else _explosion(step, node.faces[-1])
    return text + _tally(node.tally, "cs" if text.endswith(("!", "o", "p")) else count)


def write_keep(keep: Keep) -> str:
    return f"{'d' if keep.drop else 'k'}{'h' if keep.highest else 'l'}{keep.number}"


def _explosion(explosion: Explode, top: int) -> str:
    mark = "!!" if explosion.compound else "!"
    mark += "o" if explosion.once else "p" if explosion.penalty else ""
    return mark if explosion.when == ("=", top) else mark + _trigger(explosion.when)


def _trigger(when: Condition) -> str:
    plain = when.relation == "=" and when.target >= 0
    return f"{'' if plain else when.relation}{when.target}"


def _tally(tally: SuccessCount | None, count: str) -> str:
    if tally is None:
        return ""
    miss = ""
    if tally.miss:
        miss = "f1" if tally.miss == ("=", 1) else f"f{tally.miss.relation}{tally.miss.target}"
    return f"{count}{tally.hit.relation}{tally.hit.target}{miss}"
