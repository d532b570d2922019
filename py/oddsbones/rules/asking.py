"""Check what a running rule throws, and what it asks of a throw."""

from fractions import Fraction
from typing import Any

from oddsbones.dice.questions import KEEPS, Die, Question
from oddsbones.rules.guards import Guards
from oddsbones.rules.limits import MAX_DICE, MAX_ITEMS, MAX_SIDES
from oddsbones.rules.values import NUMBERS, TOO_MANY_ITEMS, Deck, Dice, Members, MisuseError


def checked_count(count: Any) -> int:
    if not isinstance(count, int):
        raise MisuseError("The number of dice must be a whole number, as in roll(2, 6).")
    if count < 0:
        raise MisuseError("The number of dice can be below 0 here. Write max(0, …) around it.")
    if count > MAX_DICE:
        raise MisuseError(f"A throw has at most {MAX_DICE:,} dice. Throw fewer.")
    return int(count)


def checked_die(sides: Any, guards: Guards) -> Die:
    if type(sides) is Deck:
        return sides.die
    if isinstance(sides, int):
        if not 1 <= sides <= MAX_SIDES:
            raise MisuseError(f"A die has from 1 to {MAX_SIDES:,} sides. Give it that many.")
        return Die(range(1, sides + 1))
    kinds = set(map(type, guards.whole(sides))) if type(sides) in (tuple, range) else set()
    if kinds == {str}:
        guards.step(sum(map(len, sides)) // 10)
        return Die(tuple([" ".join(face.split()) for face in sides]))
    if not kinds or not kinds <= NUMBERS:
        examples = 'roll(2, 6), roll(2, [0, 0, 1, 2]) or roll(2, ["", "hit"])'
        raise MisuseError(f"A die has sides, numbers or symbols. Write {examples}.")
    faces = _numbers(sides)
    run = range(faces[0], faces[0] + len(faces))
    return Die(run if faces == tuple(run) else faces)


def checked_deck(guards: Guards, cards: Any) -> Deck:
    """From a number of cards, a list of them, or a dictionary of how many there are of each."""
    if isinstance(cards, dict):
        if not all(isinstance(number, int) and number >= 0 for number in cards.values()):
            raise MisuseError('Say how many there are of each card, as in {"ace": 4, "other": 48}.')
        if sum(cards.values()) > MAX_ITEMS:
            raise MisuseError(TOO_MANY_ITEMS)
        cards = tuple([card for card, number in cards.items() for _ in range(number)])
    elif isinstance(cards, int) and cards > MAX_ITEMS:
        raise MisuseError(TOO_MANY_ITEMS)
    try:
        return Deck(checked_die(tuple(cards) if type(cards) is Members else cards, guards))
    except MisuseError as error:
        if "A die" not in str(error):
            raise
        examples = 'deal(2, [1, 1, 2, 3]) or deal(5, {"ace": 4, "other": 48})'
        raise MisuseError(
            f"A deck has cards, all numbers or all words. Write {examples}."
        ) from None


def check_enough_cards(count: int, deck: Deck) -> None:
    if count > deck.die.sides:
        raise MisuseError(f"The deck can have fewer than {count} cards here. Deal fewer.")


def _numbers(faces: Any) -> tuple[int, ...]:
    # Huge numbers can be chosen to share one hash, which makes a set of them slow.
    if len(faces) > 100 and max(map(abs, faces)) > 10**9:
        raise MisuseError("So many faces must each be within 10 ** 9. Use smaller numbers.")
    return tuple(map(int, faces))


def checked_question(name: str, arguments: Any, die: Die) -> Question:
    """The question in a canonical form, so that equal questions compare equal."""
    symbolic = die.symbolic
    if symbolic and name not in ("count", "largest_set", "sorted"):
        raise MisuseError('Symbol dice have no numbers. Count a symbol, as in throw.count("hit").')
    if name == "count":
        if len(arguments) == 1 and type(arguments[0]) in (tuple, range, Members):
            arguments = arguments[0]
        if not symbolic and NUMBERS.issuperset(map(type, arguments)):
            return Question(name, tuple(sorted(set(_numbers(arguments)))))
        if symbolic and all(type(word) is str and len(word.split()) < 2 for word in arguments):
            return Question(name, tuple(sorted({word.strip() for word in arguments})))
        if symbolic:
            raise MisuseError('Count symbols one word at a time, as in throw.count("hit", "boon").')
        raise MisuseError("These dice show numbers. Count those, as in throw.count(5, 6).")
    wanted = int(name in KEEPS or name in ("at_least", "at_most"))
    if not arguments:
        if name in KEEPS or not wanted:
            return Question(name, (1,) * wanted)
    elif len(arguments) == wanted and isinstance(arguments[0], int):
        if name in KEEPS and arguments[0] < 0:
            raise MisuseError("The number of dice can be below 0 here. Write max(0, …) around it.")
        return Question(name, (int(arguments[0]),))
    example = f"throw.{name}({'2' * wanted})"
    raise MisuseError(f"The values in these brackets do not fit. Write {example}.")


def checked_throw(throw: Any, name: str) -> Dice:
    if isinstance(throw, int | Fraction):
        raise MisuseError(f"This is a number already, and not a throw. Leave .{name}() out.")
    if not isinstance(throw, Dice):
        raise MisuseError("Only a throw can be asked this. Write roll(2, 6) before the dot.")
    return throw


def ask(guards: Guards, throw: Any, name: str, arguments: Any) -> Any:
    dice = checked_throw(throw, name)
    question = checked_question(name, arguments, dice.die)
    guards.step(5 + len(question.arguments))
    return dice.answer(question)


def check_throw_name(name: Any) -> None:
    if not isinstance(name, str):
        raise MisuseError('A throw\'s name is a text, as in roll(2, 10, "hunger").')
