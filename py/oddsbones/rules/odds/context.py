"""The state that all the steps share while a rule's odds are worked out once."""

from collections import defaultdict
from typing import Any

from oddsbones.dice.answers import Pool
from oddsbones.dice.budget import Budget, rows_bytes
from oddsbones.dice.questions import Die
from oddsbones.dice.sums import JointOdds
from oddsbones.dice.throws import Known, check_faces
from oddsbones.rules.guards import Guards
from oddsbones.rules.odds.keys import whole_numbers
from oddsbones.rules.program import Program
from oddsbones.rules.source import Node

# The throws that have already fallen. A face of None is a die that is still to fall.

# Stands for a variable that has no value yet.
UNSET = object()


class Context:
    """A loop is cut off once less than the fraction `cutoff` of its probability is still in it."""

    def __init__(self, program: Program, budget: Budget, known: Known, cutoff: float) -> None:
        self.budget, self.known, self.cutoff = budget, known, cutoff
        # The statement that an error is reported at.
        self.near: Node = program.node
        self.guards = Guards(budget)
        self.names = program.namespace(self.guards)
        self.names |= {"_unset": UNSET, "_locals": locals, "_bag": _bag}
        # Cached odds, by what they are the odds of and then by its arguments.
        self.memory: defaultdict[Any, dict[Any, JointOdds]] = defaultdict(dict)
        # The memoized steps that raised an error, and now run without their cache.
        self.failed: set[object] = set()
        # How often each step has run without being compiled.
        self.uncompiled_runs: defaultdict[object, int] = defaultdict(int)

    def kept(self, odds: JointOdds) -> JointOdds:
        """Charge the budget for caching these odds, and reduce them if that is cheap."""
        bits = odds.total.bit_length()
        self.budget.hold(rows_bytes(len(odds.weights), len(odds.columns), bits) / 3)
        return odds.reduced() if bits < 3_000 else odds

    def pool(self, count: int, die: Die, at: int) -> tuple[Pool, int]:
        if at >= len(self.known) or not count:
            return Pool(die, count), at
        faces = self.known[at]
        stand_ins = [1 if f is None else f for f in faces] if isinstance(faces, list | tuple) else 0
        check_faces(stand_ins, count, die.sides, f"throws: throw {at + 1}")
        kept = sorted([die.faces[face - 1] for face in faces if face is not None])
        return Pool(die, count - len(kept), tuple(kept)), at + 1


def _bag(items: Any) -> Any:
    return tuple(sorted(items)) if type(items) is tuple and whole_numbers(items) else items
