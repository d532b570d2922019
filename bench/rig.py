"""What the parts share: a server, a browser, and a stopwatch inside the page."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from tools.browsers import find_chromium
from tools.hosting import Host

CHECK = "defiant.check?trained=1&talent=2&dc=2"
DEVICE: dict[str, Any] = {"viewport": {"width": 1180, "height": 820}, "service_workers": "block"}
STOPWATCH = Path(__file__).with_name("stopwatch.js")
MEGABYTE = 1e6


class Row(NamedTuple):
    cells: dict[str, str]
    met: bool = True


class Rig(NamedTuple):
    browser: Browser
    host: Host
    folder: Path

    @contextmanager
    def blank_page(self) -> Iterator[Page]:
        """With empty caches and empty storage."""
        with self.browser.new_context(**DEVICE) as context:
            context.add_init_script(path=STOPWATCH)
            yield context.new_page()

    @contextmanager
    def blank_page_on_disk(self) -> Iterator[Page]:
        """The same, but its storage is on disk as a player's is, and not in memory."""
        launch = self.browser.browser_type.launch_persistent_context
        profile = tempfile.mkdtemp(dir=self.folder)
        with launch(profile, executable_path=find_chromium(), **DEVICE) as context:
            context.add_init_script(path=STOPWATCH)
            yield context.pages[0]

    def start(self, page: Page, address: str = CHECK) -> None:
        page.goto(f"{self.host.address()}#/{address}")
        page.evaluate("bench.until(bench.ready)")


def ms(milliseconds: float) -> str:
    if milliseconds >= 1000:
        return f"{milliseconds / 1000:.2f} s"
    return f"{milliseconds:.{2 if milliseconds < 1 else 1 if milliseconds < 100 else 0}f} ms"
