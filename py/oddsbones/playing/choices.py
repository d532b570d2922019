"""A choice that a rule puts to its player."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from oddsbones.errors import InputError
from oddsbones.words import numeral, spoken

# A choice's label, and which occurrence of that label it is in the play, from 1.
ChoiceKey: TypeAlias = tuple[str, int]
# One of a prompt's options or, for a reroll, a tuple of them.
Answer: TypeAlias = Any


class Prompt(NamedTuple):
    """`labels` has the words for each of the `options`.

    The options of a reroll are the positions of its dice, from 0. Up to `most` of them may be
    picked. `origins` has the throw that each came from, and its position in that.
    """

    kind: Literal["may", "choose", "reroll"]
    label: str
    options: tuple[Any, ...]
    labels: tuple[str, ...] = ()
    most: int = 1
    origins: tuple[tuple[int, int], ...] = ()
    number: int = 0

    @property
    def key(self) -> ChoiceKey:
        return self.label, self.number

    @property
    def first(self) -> Answer:
        """No to a `may`, the first option of a `choose`, and no dice for a reroll."""
        return () if self.kind == "reroll" else self.options[0]


class Unanswered:
    """What a `Chooser` returns to stop the rule at a choice.

    None is not used: it can be an option.
    """


Chooser: TypeAlias = Callable[[Prompt], Answer | type[Unanswered]]


def first_option(prompt: Prompt) -> Answer:
    return prompt.first


def no_answer(prompt: Prompt) -> Answer:
    return Unanswered


def labels_of(options: Iterable[Any]) -> list[str]:
    """A dictionary's values are the labels of its keys."""
    if isinstance(options, Mapping):
        return [each if isinstance(each, str) else _label(each) for each in options.values()]
    return [*map(_label, options)]


def _label(option: Any) -> str:
    if isinstance(option, bool):
        return "Yes" if option else "No"
    if isinstance(option, int):
        return numeral(option)
    if isinstance(option, str):
        return spoken(option) or "Nothing"
    if isinstance(option, Iterable):
        return ", ".join(map(_label, option)) or "Nothing"
    return "Nothing" if option is None else str(option)


def given_answers(answers: Iterable[Answer]) -> Chooser:
    """A chooser that gives these in order, each checked against its prompt, and then stops."""
    numbered = enumerate(answers, 1)

    def chooser(prompt: Prompt) -> Answer:
        for number, given in numbered:
            return _checked(prompt, given, f"answers: answer {number}")
        return Unanswered

    return chooser


def _checked(prompt: Prompt, given: Answer, where: str) -> Answer:
    if prompt.kind == "reroll":
        listed = isinstance(given, list | tuple) and all(type(at) is int for at in given)
        if listed and len({*given} & {*prompt.options}) == len(given) <= prompt.most:
            return tuple(given)
        cause = f"list up to {prompt.most} of the positions 0 to {len(prompt.options) - 1}"
    else:
        for option in prompt.options:
            if option == (tuple(given) if isinstance(given, list) else given):
                return option
        cause = f"be one of {', '.join(map(repr, prompt.options))[:200]}"
    raise InputError(f"{where}, to “{prompt.label}”, must {cause}.", field="answers")
