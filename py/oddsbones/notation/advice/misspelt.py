"""Finds a mechanic whose words are misspelt."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from oddsbones.errors import Fix
from oddsbones.notation.advice.mechanics import MECHANICS
from oddsbones.notation.advice.rewriting import guesses, masked

RULE_WORDS = "advantage disadvantage highest lowest drop keep reroll explode exploding half double"
# Ordinary words that are one letter from a rule's word. They are never corrected.
ORDINARY = ("explor", "doable", "vantage", "slowest")


def _nearest(word: str) -> str:
    alike = [each for each in RULE_WORDS.split() if abs(len(each) - len(word)) <= len(each) // 4]
    shuffled = [each for each in alike if sorted(each) == sorted(word) and each[0] == word[0]]
    near = shuffled or get_close_matches(word, alike, 1, 0.8)
    return near[0] if near and not word.startswith(ORDINARY) else word


def mechanics_in(text: str, start: int = 0) -> Iterator[Fix]:
    """A word is corrected only where that completes a mechanic, so a label stays as typed."""
    corrected, slips = text, []
    for word in [*re.compile(r"[a-z]{3,}").finditer(masked(text).plain, start)][11::-1]:
        if (meant := _nearest(word[0])) != word[0]:
            corrected = corrected[: word.start()] + meant + corrected[word.end() :]
            slips.append((meant, text[word.start() : word.end()]))
    for line, meaning in guesses(corrected, MECHANICS, start):
        for meant, typed in slips:
            line = re.sub(rf"\b{meant}\b", typed, line, count=1)
        yield Fix(line, meaning)
