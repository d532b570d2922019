"""Words that name a mechanic, such as "drop lowest" or "with advantage"."""

import re
from itertools import product

from oddsbones.notation.advice.rewriting import (
    STOP,
    Spelling,
    SpellingMatch,
    around_roll,
    onto_dice,
    with_extra_dice,
)
from oddsbones.words import SMALL_NUMBERS

NUMBER = rf"(?:(?<![\d+*])\d{{1,4}}(?![\dd])|{'|'.join(SMALL_NUMBERS[1:])})"
HIGH = r"high(?:est|er)?|best|better|top|largest|biggest|greatest|max"
LOW = r"low(?:est|er)?|worst|worse|bottom|smallest|min"
DROP = r"(?:drop|discard|remov|ignor|subtract|exclud|except|toss|omit)[a-z]{0,4}|minus|less|without"
KEEP = r"keep(?:s|ing)?|kept|take|taking|use|pick|choose"
# Without a verb, "1d20 high jump" is a label: the words must end the line, or lead to dice.
LAST = r"(?=\)?[.!]? *(?:$|[-+*/#]|\d*d\d|vs))"
BOUND = r"(?:imum)?\.? (?:of )?(\d+)"
DAMAGE = r"(?: damage| dmg)?"
OPERAND = r"(?= *(?:\d|d\d|\())"
ADVANTAGE = r"(?<!dis[- ])adv(?:[a-z]*ge)?|avantage|vantagem|ventaja|vorteil"
DISADVANTAGE = r"dis(?:[- ]?ad(?:v[a-z]*)?)?|dadv|d[eé]savantage|desvantagem|desventaja|nachteil"
TARGET = r"(?:hit )?(?:vs\.?|versus|against|v\.?)? *(?:dc|ac|tn|target(?: number)?|diff(?:iculty)?)"
UNDENIED = r"(?<!\bno )(?<!\bnot )(?<!without )"
# A label that matches this raises a doubt even if no notation can be offered for it.
RULE_LIKE = (
    r"\b(?:keep|drop|re-?roll|explod\w*|count|double)\b.*\d|^(?:plus|minus|times)\b|^reroll$"
    r"|[-+*] *(?:str|dex|con|int|wis|cha|prof|pb|mod|level)\b"
)


def phrase(words: str) -> str:
    """The words with what joins them to the roll, and any brackets around them."""
    joint = r"(?<![ ,;])[ ,;]*+(?P<open>\()?(?<![a-z])(?:(?:and|then|with|w/|at|to) ?)?"
    return rf"{joint}{UNDENIED}(?:{words}){STOP}(?(open)\))(?:[.!?]+(?= |$))?"


def _number(word: str | None) -> int:
    return 1 if not word else int(word) if word.isdigit() else SMALL_NUMBERS.index(word)


RANKED = phrase(
    rf"(?:(?:{DROP}|{KEEP})[- ]?|- ?)(?:the )?(?:{NUMBER} )?(?:{HIGH}|{LOW})(?: ?{NUMBER})?"
    rf"(?: (?:dic?e|rolls?))?(?: of)?|(?:drop|keep) ?{NUMBER}(?: dic?e)?{LAST}"
    rf"|(?:the )?(?:{NUMBER} )?(?!m)(?:{HIGH}|{LOW})(?: ?{NUMBER})?(?: of)?"
    rf"(?:(?: dic?e)?(?: is)? (?:{DROP}|{KEEP})|{LAST}|(?<=highest)|(?<=lowest))"
)


def _keep(likeliest: bool, action: str, end: str) -> Spelling:
    """With no verb that we know, both a keep and a drop are offered."""

    def write(found: SpellingMatch) -> str | None:
        words, line = found.match[0].lstrip(" ,;("), found.source.plain
        drop = bool(re.search(rf"^-|{DROP}", words))
        low = re.search(LOW, words) or (drop and not re.search(HIGH, words))
        sure = drop or re.search(KEEP, words)
        if not sure:  # Of three dice or more, the lowest is far more often dropped than kept.
            drop = bool(low and re.search(r"[a-z]{2}", found.put("")) and re.search("[3-9]d", line))
        if bool(low) != (end == "lowest") or (drop == (action == "Drop")) != likeliest:
            return None
        if not sure and not re.search(r"(?:[2-9]|\d\d)d", line) and found.match.end() < len(line):
            return None
        number = re.search(NUMBER, words)
        modifier = f"{action[0].lower()}{end[0]}{_number(number and number[0])}"
        return onto_dice(modifier)(found) if likeliest or not sure else None

    return Spelling(RANKED, write, f"{action} the {end}")


def _reroll(mark: str, meaning: str) -> Spelling:
    def modifier(found: SpellingMatch) -> str:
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
    pattern = phrase(rf"{words}(?: once)?") if mark == "ro" else phrase(words) + "(?! once)"
    return Spelling(pattern, onto_dice(modifier), meaning)


def _explosion(found: SpellingMatch) -> str:
    words = found.match[0]
    mark = "!!" if "compound" in words else "!p" if "penetrat" in words else "!"
    mark += "o" if "once" in words else ""
    face = re.search(r"\d+", words)
    return mark + (f"{'>=' if '+' in words else ''}{face[0]}" if face else "")


def _repeats(found: SpellingMatch) -> str | None:
    return around_roll(f"{_number(found.match[2] or 'two')}x @")(found)


MECHANICS = (
    Spelling(
        phrase(r"elven acc\w*|(?:super|double|triple) adv\w*|ea$"),
        with_extra_dice(2, "kh"),
        "Keep the highest of three",
    ),
    Spelling(phrase(rf"{ADVANTAGE}|(?<=d20)a|a$"), with_extra_dice(1, "kh"), "Roll with advantage"),
    Spelling(phrase(DISADVANTAGE), with_extra_dice(1, "kl"), "Roll with disadvantage"),
    Spelling(rf"^ *(?:{ADVANTAGE})(?=\()", with_extra_dice(1, "kh"), "Roll with advantage"),
    *(_keep(*kind) for kind in product((True, False), ("Keep", "Drop"), ("highest", "lowest"))),
    _reroll("ro", "Reroll once"),
    _reroll("rr", "Reroll until it no longer matches"),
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
        around_roll(r"@ vs \2"),
        "Test the total",
    ),
    Spelling(
        phrase(r"(?:diff(?:iculty)?|tn|target)[ :=]*(\d+)"),
        onto_dice(r"cs>=\2"),
        "Count the dice that reach it",
    ),
    Spelling(phrase(r"(?:under|below|at most) (\d+)"), around_roll(r"@ vs <=\2"), "Test the total"),
    Spelling(r" (?:versus|against|v\.?)(?= +\d*d\d)", " vs", "Roll against them"),
    Spelling(rf" *(?<![a-z])(?:plus|add|and){OPERAND} *", "+", "Add"),
    Spelling(rf" *(?<![a-z])(?:minus|subtract|less){OPERAND} *", "-", "Subtract"),
    Spelling(rf" *(?<![a-z])(?:times|multiplied by){OPERAND} *", "*", "Multiply"),
    Spelling(rf" *(?<![a-z])(?:divided by|div){OPERAND} *", "/", "Divide"),
    Spelling(phrase(f"hal(?:f|ved?){DAMAGE}") + LAST, around_roll("(@)/2"), "Halve the total"),
    Spelling(phrase(f"doubled?{DAMAGE}") + LAST, around_roll("(@)*2"), "Double the total"),
    Spelling(phrase(r"round(?:ed)? up"), around_roll("ceil(@)"), "Round up"),
    Spelling(phrase(f"min{BOUND}"), around_roll(r"max(@, \2)"), "Raise a lower total to it"),
    Spelling(phrase(f"max{BOUND}"), around_roll(r"min(@, \2)"), "Lower a higher total to it"),
    Spelling(phrase(rf"twice{LAST}|({NUMBER}) times"), _repeats, "Make separate rolls"),
    Spelling(
        rf"^ *({NUMBER}) +(?:d(\d+)(?:'?s)?|(\d+)[- ]sided dic?e)",
        lambda found: found.put(str(_number(found.match[1])) + found.expand(r"d\2\3")),
        "Write it as dice",
    ),
)
