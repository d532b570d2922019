"""Opens the built site in Chromium and loads its dice, for the tests, benchmarks and pictures."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tools.browsers import find_chromium
from tools.environment import DIST
from tools.hosting import Host

# A die takes one 32-bit word, and shows its lowest face plus the word modulo its sides.
LOAD_DICE = """(words) => {
  if (!window.loadedWords) {
    const draw = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) =>
      array instanceof Uint32Array && loadedWords.length
        ? array.fill(loadedWords.shift())
        : draw(array);
  }
  window.loadedWords = words;
}"""


def load_dice(page: Page, faces: Iterable[int], low: int = 1) -> None:
    """The next dice show these faces, in place of any loaded before, until a reload.

    A line of notation draws spare dice of each kind, so load one kind at a time.
    """
    page.evaluate(LOAD_DICE, [face - low for face in faces])


@contextmanager
def open_site() -> Iterator[tuple[Browser, Host, Path]]:
    """A browser, a host that serves the build, and a folder that lasts as long as they do."""
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        host = Host(Path(folder, "host"))
        host.publish(DIST)
        yield browser, host, Path(folder)
        host.stop()
