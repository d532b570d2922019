"""Turn what goes wrong in a running rule into an error that gives the line and some advice."""

import re
from collections.abc import Mapping, Sequence

from oddsbones.dice.budget import CallbackError, OverBudgetError
from oddsbones.errors import InputError, TooCostly
from oddsbones.rules.guards import TOO_MANY_STEPS
from oddsbones.rules.source import TOO_DEEP, Node, Source
from oddsbones.rules.values import TOO_LARGE, MisuseError

NATIVE = (TypeError, ValueError, ArithmeticError, LookupError, NameError)
FAULTS = (*NATIVE, MisuseError, OverBudgetError, CallbackError, RecursionError, MemoryError)
# Advice, keyed by a part of Python's own error message.
ADVICE = {
    "by zero": "This can divide by zero. Test for 0 first, or divide by max(1, …).",
    "NoneType": "This can be None here. Test for that first, or give it another value.",
    "not in": "This can look for an item that is not there. Test for it first with `in`.",
    "not found": "This can look for a text that is not there. Test for it first with `in`.",
    "as an integer": "This needs a whole number. Divide with //, or write round(…) around it.",
    "out of range": "This can ask for an item that is not there. Check the position with len(…).",
    "index-sized": "This can ask for an item that is not there. Check the position with len(…).",
    "empty": "This can get an empty list. Add default=0 inside the brackets.",
    "unpack": "The names on the left do not match the values. Give one name to each.",
    "not iterable": "A number is not a list. To repeat something n times, write range(n).",
    "has no len": "A number is not a list. Put the values in brackets, as in [a, b].",
    "indices": "A position in a list is a whole number, as in items[0].",
    "'Members' object is not sub": "A set has no positions. Write sorted(items)[0].",
    "not subscriptable": "A number is not a list. Leave the [ ] out.",
    "unhashable": "This cannot be a key, or be in a set. Use a number or a word.",
    "must not be zero": "The step can be 0 here. Use 1 or −1.",
    "zip()": "The lists differ in length. Leave strict=True out.",
    "int()": "This is not a whole number. Give int a number, True or False.",
    "": "This mixes values that do not go together, such as a number and a word or a list. "
    "Check what each name holds here.",
}


def explained(
    error: Exception,
    source: Source,
    files: Mapping[str, Sequence[Node]],
    near: Node,
    cheaper: str = "",
) -> Exception:
    """The error to show the user, at the line of the rule that raised it.

    `files` has the origin of each line of guarded code, and `near` is used for an error outside
    that. While odds are worked out, `cheaper` says how they could cost less.
    """
    if isinstance(error, CallbackError):
        return error.raised
    if isinstance(error, InputError):
        return error
    origins, trace = [], error.__traceback__
    while trace:
        if (name := trace.tb_frame.f_code.co_filename) in files:
            origins.append(files[name][trace.tb_lineno - 1])
        trace = trace.tb_next
    node = origins[-1] if origins else near
    if isinstance(error, OverBudgetError | MemoryError):
        reason = str(error) or "need too much memory"
        if cheaper:
            cause = f"at line {node.lineno} they would {reason}. {cheaper}"
            return TooCostly(cause, "The rule", place=source.span(node))
        memory = "This needs too much memory. Make fewer or shorter lists."
        return source.error(node, memory if "memory" in reason else TOO_MANY_STEPS)
    if isinstance(error, NATIVE) and not origins:
        return error  # A bug in the engine, and not in the rule.
    return source.error(node, _advice(error))


def _advice(error: Exception) -> str:
    if isinstance(error, MisuseError):
        return str(error)
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, ZeroDivisionError):
        return ADVICE["by zero"]
    if isinstance(error, OverflowError):
        return TOO_LARGE
    if isinstance(error, KeyError):
        key = repr(error.args[0])[:40]
        return f"The dictionary or set has no {key}. Add it, or test for it first with `in`."
    if isinstance(error, NameError):
        name = found[1] if (found := re.search(r"'\w+?_(.+?)'", str(error))) else "A name"
        return f"{name} can be used here before it has a value. Give it one further up."
    return next(advice for cause, advice in ADVICE.items() if cause in str(error))
