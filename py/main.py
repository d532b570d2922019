"""The worker's entry point."""

import sys

from js import postMessage

sys.path.insert(0, "app.zip")

from oddsbones.api import answer


def ask(request: str) -> str:
    return answer(request, postMessage)


__export__ = ["ask"]
