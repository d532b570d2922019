"""Feed awkward text to the core with little memory and a short stack. Run as a program."""

import random
import resource
import sys

from oddsbones import notation
from oddsbones.errors import InputError

WORDS = """
    0 1 2 3 6 20 100 9999 1000000 99999999999999999999 d d6 4d6 2d20 10d10 dF d% 9999d 1d1000000
    kh kl3 dl1 dh k d1 ro1 rr<2 r ! !! !>=5 min2 max5 >=4 <3 =1 cs t4 f1 vs NC na
    + + - * / ( ) { } , floor( ceil( [ ] [x] # fire . ² − ≥ ６ 攻 İ
    !o !p != <> d{0,1} d( 2x abs( max( x e W l O -L cf adv drop lowest reroll @{a} [[ ]] /r
"""
PIECES = [*WORDS.split(), *" \n\0\u200b\ud800"]
LONG_LINES = [
    "1" + "+1" * 499,
    "-" * 998 + "d6",
    "d6" + "*1" * 499,
    "d2" + "+d2" * 332,
    "(" * 50 + "d6" + ")" * 50,
    "-(1+1*" * 50 + "d6" + ")" * 50,
    "1/(" * 50 + "d2" + ")" * 50,
    "{1," * 50 + "d6" + "}kh1" * 50,
    "{" + "d2," * 300 + "d3}kh1",
    "9d6" + "k" * 990,
    "9" * 1000,
    "(" * 40 + "d2" + ")d1" * 40,
    "d6" + " adv" * 240,
    "d6*" + "9" * 990,
    "d6/" + "9" * 990,
    "d6min" + "9" * 990,
    "{d6min" + "9" * 900 + "+d6+d4}kh2>=3",
    "{d6*" + "9" * 900 + ",d6,d4}kh2",
]
SHORT_STACK = 100


def check_refusal(text: str, error: InputError) -> None:
    start, end = error.place
    assert 0 <= start <= end <= len(text), ascii(text)
    assert all(notation.parse(fix.text).reading for fix in error.fixes), ascii(text)


def exercise(text: str) -> bool:
    """Whether the text has odds. Anything but a result or an InputError escapes."""
    try:
        line = notation.parse(text)
    except InputError as error:
        check_refusal(text, error)
        return False
    assert line.reading
    assert all(notation.parse(fix.text) for doubt in line.doubts for fix in doubt.fixes), ascii(
        text
    )
    hash(line.tree)
    try:
        if sum(count for count, _ in line.dice) < 500:
            assert isinstance(notation.roll(text).total, int), ascii(text)
        if notation.estimate(line) < 0.1:
            assert notation.line_odds(line).denominator > 0, ascii(text)
    except InputError:
        return False
    return True


def main(count: int) -> None:
    notation.parse("1")
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20, 400 * 2**20))
    sys.setrecursionlimit(SHORT_STACK)
    for text in LONG_LINES:
        assert exercise(text), text
    for text in [
        "(" * 51 + "1" + ")" * 51,
        "(" * 1000,
        "1" * 1001,
        "d6 " * 10**6,
        "d6r1+" * 199 + "1",
    ]:
        assert not exercise(text), text[:60]
    assert len(notation.distribution("1d1000000")) == 1_000_000
    generator = random.Random(1)
    for _ in range(count):
        start = generator.choice(["", "4d6", "d20", "{3d8+2d1000", "9999d1000000"])
        exercise(start + "".join(generator.choices(PIECES, k=generator.randint(0, 5))))
    print("survived")


if __name__ == "__main__":
    main(int(sys.argv[1]))
