"""Words that name a mechanic, such as "drop lowest" or "with advantage"."""

import re

from oddsbones.notation.advice.rewriting import (
    STOP,
    Found,
    Spelling,
    around_roll,
    as_test,
    onto_dice,
    with_extra_dice,
)
from oddsbones.words import SMALL_NUMBERS

NUMBER = rf"(?:(?<![\d+*])\d{{1,4}}(?![\dd])|{'|'.join(SMALL_NUMBERS[1:])})"
HIGH = r"high(?:est|er)?|best|better|top|largest|biggest|greatest|max"
LOW = r"low(?:est|er)?|worst|worse|bottom|smallest|min"
DROP = r"drop(?:ping)?|discard|remove|ignore|minus|less|without"
KEEP = r"keep(?:ing)?|take|taking|use|pick|choose"
# Without a verb, "1d20 high jump" is a label: the words must end the line, or lead to dice.
LAST = r"(?=\)? *(?:$|[-+*/#]|\d*d\d|vs))"
OPERAND = r"(?= *(?:\d|d\d|\())"
ADVANTAGE = r"adv(?:[a-z]*ge)?|avantage|vantagem|ventaja|vorteil"
DISADVANTAGE = r"dis(?:ad(?:v[a-z]*)?)?|dadv|d[eé]savantage|desvantagem|desventaja|nachteil"
TARGET = r"(?:vs\.?|versus|against|v\.?)? *(?:dc|ac|tn|target(?: number)?|diff(?:iculty)?)"
# With no way to write it, such a label is doubted all the same.
RULE_LIKE = (
    r"\b(?:keep|drop|re-?roll|explod\w*|count|double)\b.*\d|^(?:plus|minus|times)\b|^reroll$"
    r"|[-+*] *(?:str|dex|con|int|wis|cha|prof|pb|mod|level)\b"
)


def phrase(words: str) -> str:
    """The words with what joins them to the roll, and any brackets around them."""
    joint = r"(?<![ ,;])[ ,;]*+(?P<open>\()?(?<![a-z])(?:(?:and|then|with|w/|at|to) ?)?"
    return rf"{joint}(?:{words}){STOP}(?(open)\))"


def _number(word: str | None) -> int:
    return 1 if not word else int(word) if word.isdigit() else SMALL_NUMBERS.index(word)


def _keep(found: Found) -> str:
    words = found.match[0]
    drop = re.search(DROP, words) is not None
    low = re.search(LOW, re.sub(DROP, "", words)) or (drop and not re.search(HIGH, words))
    number = re.search(NUMBER, words)
    return f"{'d' if drop else 'k'}{'l' if low else 'h'}{_number(number and number[0])}"


def _reroll(mark: str) -> Spelling:
    def modifier(found: Found) -> str:
        words = found.match[0]
        faces = [_number(word) for word in re.findall(NUMBER, words)]
        if re.search(r"(?:below|under|than|<) *\d", words):
            return f"{mark}<={faces[0] - 1}"
        several = len(faces) > 1 or re.search(r"or (?:less|lower|below)|<=", words)
        return f"{mark}{'<=' if several else ''}{max(faces)}"

    face = rf"{NUMBER}(?:'?s)?"
    faces = (
        rf"(?:on |all |any |below |under |less than |<=? ?)?{face}(?:(?:[ ,&/-]|and|or)+{face})*+"
    )
    words = rf"re-?roll(?:ing)? *{faces}(?: or (?:less|lower|below))?"
    if mark == "ro":
        return Spelling(phrase(rf"{words}(?: once)?"), onto_dice(modifier), "Reroll once")
    return Spelling(
        phrase(words) + "(?! once)", onto_dice(modifier), "Reroll until it no longer matches"
    )


def _explosion(found: Found) -> str:
    words = found.match[0]
    mark = "!!" if "compound" in words else "!p" if "penetrat" in words else "!"
    mark += "o" if "once" in words else ""
    face = re.search(r"\d+", words)
    return mark + (f"{'>=' if '+' in words else ''}{face[0]}" if face else "")


def _counted_dice(found: Found) -> str:
    return found.put(f"{_number(found.match[1])}d{found.match[2] or found.match[3]}")


MECHANICS = (
    Spelling(
        phrase(r"elven acc\w*|(?:super|double|triple) adv\w*|ea$"),
        with_extra_dice(2, "kh"),
        "Keep the highest of three",
    ),
    Spelling(phrase(rf"{ADVANTAGE}|(?<=d20)a|a$"), with_extra_dice(1, "kh"), "Roll with advantage"),
    Spelling(phrase(DISADVANTAGE), with_extra_dice(1, "kl"), "Roll with disadvantage"),
    Spelling(rf"^ *(?:{ADVANTAGE})(?=\()", with_extra_dice(1, "kh"), "Roll with advantage"),
    Spelling(
        phrase(
            rf"(?:{DROP}|{KEEP})[- ]?(?:the )?(?:{NUMBER} )?(?:{HIGH}|{LOW})(?: ?{NUMBER})?"
            r"(?: (?:dic?e|rolls?))?(?: of)?"
            rf"|(?:drop|keep) ?{NUMBER}(?: dic?e)?{LAST}"
            rf"|(?:the )?(?:{NUMBER} )?(?!m)(?:{HIGH}|{LOW})(?: ?{NUMBER})?(?: of)?{LAST}"
        ),
        onto_dice(_keep),
        "Keep or drop the dice",
    ),
    _reroll("ro"),
    _reroll("rr"),
    Spelling(
        phrase(
            r"(?:explod(?:e|es|ing)|exp(?=l?$)l?|acing|aces?$|open[- ]ended"
            r"|compound(?:ing)?$|penetrat(?:e|ing)$)"
            r"(?: dice)?(?: (?:on )?\d+(?:'?s|\+)?)?(?: once)?"
        ),
        onto_dice(_explosion),
        "Explode",
    ),
    Spelling(
        phrase(
            r"(?:count(?:ing)?|success(?:es)?|hits?) (?:on |at |>= ?)?(\d+)"
            r"(?:\+| or (?:more|higher|better))"
        ),
        onto_dice(r"cs>=\2"),
        "Count the dice that reach it",
    ),
    Spelling(
        phrase(r"count(?:ing)? (\d+)(?:'?s)?"), onto_dice(r"cs=\2"), "Count the dice that show it"
    ),
    Spelling(
        phrase(rf"(?:{TARGET}|versus|against|v\.?|beats?|needs?|at least)[ :=]*(\d+)\+?"),
        as_test(r"\2"),
        "Test the total",
    ),
    Spelling(
        phrase(r"(?:diff(?:iculty)?|tn|target)[ :=]*(\d+)"),
        onto_dice(r"cs>=\2"),
        "Count the dice that reach it",
    ),
    Spelling(phrase(r"(?:under|below|at most) (\d+)"), as_test(r"<=\2"), "Test the total"),
    Spelling(r" (?:versus|against|v\.?)(?= +\d*d\d)", " vs", "Roll against them"),
    Spelling(rf" *(?<![a-z])(?:plus|add|and){OPERAND} *", "+", "Add"),
    Spelling(rf" *(?<![a-z])(?:minus|subtract|less){OPERAND} *", "-", "Subtract"),
    Spelling(rf" *(?<![a-z])(?:times|multiplied by){OPERAND} *", "*", "Multiply"),
    Spelling(rf" *(?<![a-z])(?:divided by|div){OPERAND} *", "/", "Divide"),
    Spelling(phrase(r"hal(?:f|ved)") + LAST, around_roll("(@)/2"), "Halve the total"),
    Spelling(phrase(r"doubled?") + LAST, around_roll("(@)*2"), "Double the total"),
    Spelling(phrase(r"round(?:ed)? up"), around_roll("ceil(@)"), "Round up"),
    Spelling(
        phrase(r"min(?:imum)?\.? (?:of )?(\d+)"),
        around_roll(r"max(@, \2)"),
        "Raise a lower total to it",
    ),
    Spelling(
        phrase(r"max(?:imum)?\.? (?:of )?(\d+)"),
        around_roll(r"min(@, \2)"),
        "Lower a higher total to it",
    ),
    Spelling(phrase(r"twice") + LAST, around_roll("2x @"), "Make separate rolls"),
    Spelling(
        phrase(rf"({NUMBER}) times"),
        lambda found: around_roll(f"{_number(found.match[2])}x @")(found),
        "Make separate rolls",
    ),
    Spelling(
        rf"^ *({NUMBER}) +(?:d(\d+)(?:'?s)?|(\d+)[- ]sided dic?e)",
        _counted_dice,
        "Write it as dice",
    ),
)
