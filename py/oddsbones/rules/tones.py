"""A guess at how good an outcome is, from the words of its name."""

import re
from collections.abc import Iterator

from oddsbones.tones import Tone

# Each pattern must match a whole word. Of several tones in one name, the first here is taken.
WORDS: dict[Tone, str] = {
    "worst": r"fumble[sd]?|botch(e[sd])?|disast(ers?|rous)|catastroph(es?|ic)|critfail(ure)?",
    "bad": r"fail(s|ed|ing|ures?)?|miss(e[sd])?|los(e[sr]?|t|s|ses|ing)|defeat(s|ed)?|dead|deaths?"
    r"|die[sd]|dying|bust(s|ed)?|banes?|unfinished|bad|worst|false",
    "mixed": r"partial(ly)?|weak|mixed|tie[sd]?|draw[sn]?|graze[sd]?|complicat(ions?|ed)"
    r"|cost(s|ly)?|glitch(e[sd])?|but",
    "best": r"crit(s|icals?|ically)?|triumph(s|ant)?|boons?|perfect|exceptional|best",
    "good": r"succe(ss(es|ful)?|eds?|eded)|pass(e[sd])?|hits?|wins?|winner|won|victor(y|ious)|yes",
}
NEGATIONS = r"no|not|non|none|nothing|never|neither|nor|without|cannot|almost|nearly|\w+n't"


def guessed_tone(name: str) -> Tone:
    """Guess a tone from the words in a name. With no known word, it is "good"."""
    return worded_tone(name) or "good"


def worded_tone(name: str) -> Tone | None:
    if name == "total":
        return "mixed"
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower().replace("’", "'")
    clauses = re.split(r"[,;:.()/]|\b(?=(?:and|but)\b)", spaced)
    found = {tone for index, c in enumerate(clauses) for tone in _tones_in(c, first=not index)}
    if found >= {"bad", "best"} and re.search(r"\bcrit", spaced):
        return "worst"
    return next((tone for tone in WORDS if tone in found), None)


def _tones_in(clause: str, first: bool) -> Iterator[Tone]:
    """A negated good word is bad, and any other negated word has no tone.

    A first clause with a negation and no known word is bad too.
    """
    negated, said = False, not first
    for word in re.findall(r"[^\W\d]+(?:'t)?", clause):
        tone = _tone_of(word)
        if not tone and word.startswith("un") and (tone := _tone_of(word[2:])):
            negated = not negated
        if tone and not negated:
            yield tone
        elif tone == "good":
            yield "bad"
        if tone:
            negated, said = False, True
        elif re.fullmatch(NEGATIONS, word):
            negated = True
    if negated and not said:
        yield "bad"


def _tone_of(word: str) -> Tone | None:
    return next((tone for tone, words in WORDS.items() if re.fullmatch(words, word)), None)
