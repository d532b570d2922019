"""Find where the notation stops and a trailing label starts."""

import re

from oddsbones.notation.syntax.source import LineText

# A [tag], a comment, a word after a gap, or emoji or a script that is written without gaps.
LANDMARK = re.compile(r"""\[[^\]]*\]?|\#|(?<=[ \]])["'“‘「]?[^\W\d_]+|[\u3041-\ud7a3🌀-🫸]+|【""")
KEYWORDS = re.compile(
    r"(df)?([kd][hl]?)*(r[or]?|min|max|cs|t|f|vs|floor|ceil|n[ca])?",
)
# These are ordinary words too, and start a label if another word follows: "max damage".
PROSE = re.compile(r"(min|max|floor|ceil) +[^\W\d_]{3}")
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


def split_label(source: LineText) -> tuple[int, str]:
    """Where the notation ends, and the label."""
    typed, plain = source
    for found in LANDMARK.finditer(plain):
        word, start = found.group(), found.start()
        end = len(plain[:start].rstrip())
        if word == "#":
            return end, typed[start + 1 :].strip()
        if end and word == "【":
            return end, typed[start:].strip()
        if word in ("abs", "round") and _is_function(plain[:end], plain[found.end() :]):
            continue
        if end and _starts_label(word, plain[start:]):
            _refuse_hidden_notation(source, start)
            return end, typed[start:].strip()
    return len(plain.rstrip()), ""


def _is_function(before: str, after: str) -> bool:
    return before.endswith((*"-+*/({,<>=≥≤≠", "vs", "vs.")) and after.lstrip().startswith("(")


def _starts_label(word: str, rest: str) -> bool:
    if not word.lstrip("\"'“‘「").isalpha() and word[0] < "🌀":
        return False
    return not KEYWORDS.fullmatch(word) or bool(PROSE.match(rest))


def _refuse_hidden_notation(source: LineText, start: int) -> None:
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
    cause = f"{source.quote((start, stop))} could be a label, but part of it looks like notation"
    raise source.refusal(cause, (start, stop), *fixes)
