"""The worker's entry point."""

import gc

from js import postMessage

from oddsbones.api import answer

gc.freeze()  # What is loaded stays, so later collections need not walk it.


def ask(request: str) -> str:
    return answer(request, postMessage)


__export__ = ["ask"]
