"""Pyodide's event loop, left out along with asyncio."""

from importlib import import_module

# Pyodide makes a snapshot only if Python holds the same JavaScript objects as it usually does.
schedule_callback = import_module("pyodide_js._api").scheduleCallback


def _initialize_event_loop() -> None:
    """There is none to start."""
