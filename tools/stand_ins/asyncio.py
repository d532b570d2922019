"""The worker answers one call at a time and awaits nothing, so it needs no event loop.

Pyodide and PyScript import the real package as they start, and with it sockets and subprocesses.
"""

from typing import NoReturn


def get_event_loop() -> NoReturn:
    raise RuntimeError("The page's Python has no event loop.")
