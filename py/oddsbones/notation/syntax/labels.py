"""Find where the notation stops and a trailing label starts."""

import re

from oddsbones.notation.syntax.source import Source

# A [tag], a comment, a word after a gap, or emoji or a script that is written without gaps.
LANDMARK = re.compile(r"""\[[^\]]*\]?|\#|(?<=[ \]])["'“‘「]?[^\W\d_]+|[\u3041-\ud7a3🌀-🫸]+""")
KEYWORDS = re.compile(
    r"(df)?([kd][hl]?)*(r[or]?|min|max|cs|t|f|vs|floor|ceil|n[ca])?",
)
# These are ordinary words too, and another word after them settles it: "max damage".
PROSE = re.compile(r"(min|max|floor|ceil) +[^\W\d_]{3}")
RULE_WORDS = re.compile(
    r"\d|[-+*/] |\b(keep|drop|reroll|explod|adv|disadv|plus|minus|times|m(in|ax)\b)"
)
LIKE_NOTATION = re.compile(
    r"""
    (?<![a-z0-9]) [0-9]* d ([0-9]+ | % | f\b)
    | [0-9] \s* d \s* [0-9]
    | [+*/<>=≥≤] \s* [0-9(]
    | (?<![\u3041-\u30ff]) - \s* [0-9(]  # After kana, a dash is a long vowel.
    | \b (vs\.? | x) \s* [0-9]
    | \b ([kd][hl]? | r[or]? | min | max | cs | t | f) [0-9]
    | \b [kd][hl] \b
    | ^ [a-z]{1,2} \s* [0-9]
    """,
    re.VERBOSE,
)


def split_label(source: Source) -> tuple[int, str, bool]:
    """Where the notation ends, the label, and whether a `#` made it one."""
    typed, plain = source
    for found in LANDMARK.finditer(plain):
        word, start = found.group(), found.start()
        end = len(plain[:start].rstrip())
        if word == "#":
            return end, typed[start + 1 :].strip(), True
        if end and _starts_label(word, plain[start:]):
            _refuse_hidden_notation(source, start)
            return end, typed[start:].strip(), False
    return len(plain.rstrip()), "", False


def sounds_like_a_rule(label: str) -> bool:
    """Whether someone could expect these words to change the roll."""
    return RULE_WORDS.search(label) is not None


def _starts_label(word: str, rest: str) -> bool:
    if not word.lstrip("\"'“‘「").isalpha() and word[0] < "🌀":
        return False
    return not KEYWORDS.fullmatch(word) or bool(PROSE.match(rest))


def _refuse_hidden_notation(source: Source, start: int) -> None:
    words = source.plain[start:].partition("#")[0]
    found = LIKE_NOTATION.search(words)
    if not found:
        return
    stop = start + len(words.rstrip())
    fixes = [source.label_from(start)]
    if found.start():
        split = start + found.start()
        tag = f"[{source.typed[start:split].strip()}] "
        fixes.append(source.fix((start, split), tag, "Keep the words as a label, and read on"))
    elif words.startswith("x"):
        fixes.insert(0, source.fix((start, start + 1), "*", "Multiply"))
    elif words.startswith(("dc", "ac", "tn")):
        versus = "" if source.plain[:start].rstrip(". ").endswith("vs") else "vs "
        number = start + len(words) - len(words[2:].lstrip())
        fixes.insert(0, source.fix((start, number), versus, "Test the total"))
    cause = f"{source.quote((start, stop))} could be a label, but part of it looks like notation"
    raise source.refusal(cause, (start, stop), *fixes)
