"""A check written as a function of a `Roll`, played on the faces that fell."""

from collections.abc import Callable, Hashable, Sequence

from oddsbones.dice.throws import Need, Outcome, Play, Throw, check_faces


class _OutOfThrowsError(Exception):
    def __init__(self, need: Need, purpose: str) -> None:
        self.need = need
        self.purpose = purpose


class Roll:
    """Hands a rule the throws that it asks for, from the faces that fell."""

    def __init__(self, known: Sequence[Sequence[int]]) -> None:
        self.known = known
        self.used: list[Throw] = []

    def __call__(self, count: int, sides: int, purpose: str = "") -> Throw:
        if count == 0:
            return Throw(sides, purpose)
        if len(self.used) == len(self.known):
            return self._unknown(count, sides, purpose)
        faces = self.known[len(self.used)]
        check_faces(faces, count, sides, f"throws: throw {len(self.used) + 1}")
        self.used.append(Throw(sides, purpose, faces))
        return self.used[-1]

    def then(self, rule: Callable[..., Outcome], *arguments: Hashable) -> Outcome:
        """`rule(roll, *arguments)`. Its odds are worked out once, so reroll chains are cheap."""
        return rule(self, *arguments)

    def _unknown(self, count: int, sides: int, purpose: str) -> Throw:
        raise _OutOfThrowsError(Need(count, sides), purpose)


Rule = Callable[[Roll], Outcome]


def follow(rule: Rule, throws: Sequence[Sequence[int]]) -> Play:
    """Play a rule for as long as it wants throws. Any that are left over go unread."""
    roll = Roll(throws)
    try:
        return Play(rule(roll), None, tuple(roll.used))
    except _OutOfThrowsError as stop:
        return Play(None, stop.need, tuple(roll.used), stop.purpose)
