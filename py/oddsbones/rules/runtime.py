"""The names that guarded code can use. It has no other built-in functions."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NoReturn

from oddsbones.rules.arithmetic import Arithmetic
from oddsbones.rules.asking import checked_deck
from oddsbones.rules.containers import Containers
from oddsbones.rules.guards import Guards
from oddsbones.rules.limits import MAX_CALL_DEPTH
from oddsbones.rules.methods import Methods
from oddsbones.rules.values import Members, MisuseError, key_of, size_of

TOO_MANY_CALLS = (
    f"This can call itself more than {MAX_CALL_DEPTH} deep. "
    "Make sure that the calls come to an end, or repeat with a while loop."
)
CALL_STEPS = 20
LINE_STEPS = 25_000
MOST_ITEMS_REMEMBERED = 300_000


class Recursion:
    """Guards recursive calls. `depth` is what each call adds to the stack."""

    def __init__(self, guards: Guards) -> None:
        self.guards = guards
        self.results: dict[Hashable, tuple[Any, object]] = {}
        self.items = 0

    def call(self, function: Callable[..., Any], depth: int, /, **arguments: Any) -> Any:
        guards = self.guards
        if guards.depth + depth > MAX_CALL_DEPTH:
            raise MisuseError(TOO_MANY_CALLS)
        guards.step(CALL_STEPS)
        guards.depth += depth
        try:
            return function(**arguments)
        finally:
            guards.depth -= depth

    def recall(self, function: Callable[..., Any], depth: int, /, **arguments: Any) -> Any:
        """A function that throws no dice is run once for each list of arguments."""
        key = (function, *arguments, *map(key_of, arguments.values()))
        before = self._size(*arguments.values())
        if key in self.results:
            return self.results[key][0]
        result = self.call(function, depth, **arguments)
        self.items += 10 + before + self._size(result)
        if self.items > MOST_ITEMS_REMEMBERED:
            self.results, self.items = {}, 0
        # The arguments are kept, so that no other throw takes the identity of one in the key.
        self.results[key] = result, arguments
        return result

    def _size(self, *values: Any) -> int:
        """Charge for hashing the values, and return their size."""
        boxes = [v for v in values if type(v) is not int and isinstance(v, tuple | dict | Members)]
        size = sum([size_of(box)[0] for box in boxes]) if boxes else 0
        self.guards.step(3 + size)
        return size


class LineFunctions:
    """Reading a line is slow, so each is charged for once."""

    def __init__(self, guards: Guards) -> None:
        self.guards = guards
        self.results: dict[tuple[str, str], Any] = {}

    def most(self, text: Any) -> Any:
        return self.guards.number(self._result("most", text))

    def doubled(self, text: Any) -> Any:
        return self._result("doubled", text)

    def _result(self, name: str, text: Any) -> Any:
        if type(text) is not str or (name, text) not in self.results:
            from oddsbones.rules.lines import of_line

            self.guards.step(LINE_STEPS)
            self.results[name, text] = of_line(name, text)
        return self.results[name, text]


def runtime_names(guards: Guards, fractions: bool) -> dict[str, Any]:
    containers, recursion, lines = Containers(guards), Recursion(guards), LineFunctions(guards)
    return {
        "__builtins__": {},
        "_min": min,
        "_max": max,
        "_abs": abs,
        "_len": len,
        "_any": any,
        "_all": all,
        "_bool": bool,
        "_zip": zip,
        "_enumerate": enumerate,
        "_begin": guards.begin,
        "_step": guards.step,
        "_each": guards.each,
        "_whole": guards.whole,
        "_unpacked": guards.unpacked,
        "_sized": guards.sized,
        "_within": guards.within,
        "_made": guards.made,
        "_derived": guards.derived,
        "_deck": partial(checked_deck, guards),
        "_most": lines.most,
        "_doubled": lines.doubled,
        "_recur": recursion.call,
        "_recall": recursion.recall,
        "_no_result": _no_result,
        **containers.names(),
        **Arithmetic(guards, containers, fractions).names(),
        **Methods(guards, containers).names(),
    }


def _no_result() -> NoReturn:
    raise MisuseError("The function can get past this line with no result. Add a return after it.")
