"""Which variables will still be read. All others are forgotten, so that states can merge."""

from collections.abc import Sequence
from typing import TypeAlias

from oddsbones.rules.code import (
    CONTINUE,
    NEXT,
    NOTHING,
    RETURN,
    Assign,
    For,
    If,
    Jump,
    Loop,
    Names,
    Stmt,
)

# What is live after each way out: next, break, continue and return.
LiveSets: TypeAlias = tuple[Names, Names, Names, Names]
NONE_LIVE: LiveSets = (NOTHING, NOTHING, NOTHING, NOTHING)
RESULT = "t_result"


def then(live: Names, lives: LiveSets) -> LiveSets:
    """The live sets for a statement that is followed by code in which `live` is live."""
    return live, lives[1], lives[2], lives[3]


def inside_loop(head: Names, lives: LiveSets) -> LiveSets:
    """The live sets for a loop's body, given those at the loop's top and after it."""
    return head, lives[NEXT], head, lives[RETURN]


def live_before(block: Sequence[Stmt], lives: LiveSets) -> Names:
    live = lives[NEXT]
    for stmt in reversed(block):
        if type(stmt) is Jump:
            live = (
                lives[stmt.way] - {RESULT} | stmt.reads if stmt.way > CONTINUE else lives[stmt.way]
            )
        elif type(stmt) is If:
            after = then(live, lives)
            otherwise = live_before(stmt.otherwise, after) if stmt.otherwise else live
            live = stmt.test.reads | live_before(stmt.body, after) | otherwise
        elif type(stmt) is For:
            live = loop_head(stmt, then(live, lives)) | stmt.items.reads
        elif type(stmt) is Loop:
            live = loop_head(stmt, then(live, lives))
        else:
            live = live - stmt.sets | stmt.reads | stmt.adds
    return live


def loop_head(loop: For | Loop, lives: LiveSets) -> Names:
    """The variables live at the top of a loop.

    One pass finds them all: whatever a later turn reads before setting it, the first can too.
    """
    body = live_before(loop.body, inside_loop(NOTHING, lives))
    return body - loop.target.names | lives[NEXT] if isinstance(loop, For) else body


def without_idle(block: Sequence[Stmt], idle: Names, spare: str) -> list[Stmt]:
    """Remove additions to variables that are never read, which would give a loop endless states.

    Each sum is still evaluated into `spare`, so that one that raises an error still does.
    """
    kept: list[Stmt] = []
    for stmt in block:
        node = stmt.node
        if idle.isdisjoint(stmt.adds):
            kept.append(stmt)
        elif isinstance(stmt, Assign):
            target = stmt.target._replace(text=spare, names=frozenset((spare,)))
            kept.append(Assign(node, target, stmt.value))
        elif isinstance(stmt, If):
            branches = (without_idle(branch, idle, spare) for branch in (stmt.body, stmt.otherwise))
            kept.append(If(node, stmt.test, *branches))
        elif isinstance(stmt, For):
            kept.append(For(node, stmt.target, stmt.items, without_idle(stmt.body, idle, spare)))
        elif isinstance(stmt, Loop):
            kept.append(Loop(node, without_idle(stmt.body, idle, spare)))
    return kept
