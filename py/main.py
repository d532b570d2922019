"""The worker's entry point."""

import gc
import sys

from js import postMessage

sys.path.insert(0, "app.zip")

from oddsbones.api import answer

gc.freeze()  # What is loaded stays, so later collections need not walk it.


def ask(request: str) -> str:
    return answer(request, postMessage)


__export__ = ["ask"]
