"""Rules with choices, made at random, and their best play by trying every path in plain Python."""

from fractions import Fraction
from itertools import combinations, product
from random import Random

from tests.rules.twin import Throw, TooManyPathsError, outcome

QUESTIONS = "total()", "highest()", "lowest()", "count(1)", "at_least(2)", "largest_set()"
STEPS = (
    "hand = hand.may_reroll()",
    "hand = hand.may_reroll(up_to=1)",
    "hand = hand.reroll(1)",
    "hand = hand.reroll(up_to=1)",
    "score += hand.{question}",
    "score -= roll(1, 2).total()",
    "score += choose([0, 1, 2]) * (roll(1, 3).total() - 2)",
    "score += choose({{1: 'Near', -1: 'Far'}}) * (hand.{question} - 2)",
    "if may('Swap'):\n        hand, other = roll(2, 3), hand",
    "if hand.{question} < 3 and may('Pay'):\n        score, hand = score - 1, hand.may_reroll()",
    "while tries and may('Again'):\n        tries -= 1\n        score += roll(1, [-1, 2]).total()",
    "if may('Stop'):\n        return {result}",
    "score += (hand + other).{question}",
    "other = roll(1, 3).may_reroll()",
)
GOALS = (
    ("", "score + hand.{question} >= 4", lambda name, degree: name == "success"),
    ("", "score + hand.{question}", lambda name, degree: degree),
    ("GOAL = 'low'", "score * hand.{question}", lambda name, degree: -degree),
    (
        "GOAL = {'win': 3, 'tie': 1, 'loss': -2}",
        "['loss', 'tie', 'win'][(score + hand.{question}) % 3]",
        lambda name, degree: {"win": 3, "tie": 1, "loss": -2}[name],
    ),
)


def random_rule(seed):
    """Its text, and what each of its outcomes is worth."""
    random = Random(seed)
    heading, result, worth = random.choice(GOALS)
    result = result.format(question=random.choice(QUESTIONS))
    lines = ["score, tries, hand, other = 0, 2, roll(2, 3), roll(0, 3)"]
    for step in random.sample(STEPS, random.randint(1, 3)):
        lines.append(step.format(question=random.choice(QUESTIONS), result=result))
    body = "".join(f"    {line}\n" for line in [*lines, f"return {result}"])
    return f"{heading}\ndef f():\n{body}", worth


class ForkError(Exception):
    """Has `max` or `mean`, and the branches."""


def mean(values):
    return Fraction(sum(values), len(values))


def best_value(source, worth, *, declining=False, most=4_000):
    script, plays = [], iter(range(most))

    def branch(combine, options):
        if not script:
            raise ForkError(combine, options[:1] if declining and combine is max else options)
        return script.pop(0)

    class Hand(Throw):
        def again(self, picked):
            new = iter(roll(len(picked), self.sides).faces)
            faces = [next(new) if at in picked else face for at, face in enumerate(self.faces)]
            return hand_of(faces, self.sides)

        def may_reroll(self, up_to=9):
            places = range(len(self.faces))
            picks = [pick for size in range(up_to + 1) for pick in combinations(places, size)]
            return self.again(branch(max, picks))

        def reroll(self, *faces, up_to=9):
            places = [at for at, face in enumerate(self.faces) if face in faces or not faces]
            return self.again(sorted(places, key=self.faces.__getitem__)[:up_to])

    def hand_of(faces, sides):
        hand = Hand(list(faces))
        hand.sides = sides
        return hand

    def roll(count, sides):
        faces = range(1, sides + 1) if type(sides) is int else sides
        return hand_of(branch(mean, [*product(faces, repeat=count)]) if count else (), sides)

    names = {
        "roll": roll,
        "may": lambda label: branch(max, [False, True]),
        "choose": lambda options: branch(max, [*options]),
    }
    exec(source, names)

    def value(path):
        if next(plays, None) is None:
            raise TooManyPathsError
        script[:] = path
        try:
            return worth(*outcome(names["f"]()))
        except ForkError as fork:
            combine, options = fork.args
        return combine([value([*path, option]) for option in options])

    return value([])
