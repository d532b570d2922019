"""Retakes the README's pictures from the built site."""

import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from playwright.sync_api import Page, sync_playwright

from tools.browsers import find_chromium
from tools.environment import DIST, ROOT
from tools.hosting import Host

# A die shows its lowest face plus its random word.
LOAD_DICE = """(faces) => {
  const draw = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (words) =>
    words instanceof Uint32Array && faces.length ? words.fill(faces.shift() - 1) : draw(words);
}"""
SETTLE_MS = 1500


class Picture(NamedTuple):
    address: str
    theme: Literal["light", "dark"]
    taps: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()


PICTURES = {
    "defiant": Picture(
        "defiant.check",
        "dark",
        ("Try a sample party", "Martial 3", "Dexterity 3", "DC 3", "Roll"),
        (6, 2, 4, 1, 6, 5),
    ),
    "nechronica": Picture(
        "nechronica.action?modifier=-2",
        "dark",
        ("Try a sample party", "Jaw", "Music box", "Roll"),
        (5, 7, 4),
    ),
    "dice": Picture("dice?text=4d6kh3 vs 13", "light", ("Roll",), (5, 2, 6, 4)),
    "lab": Picture("lab/sweep?of=defiant.check", "light"),
}


def stage(page: Page, site: str, picture: Picture) -> None:
    page.goto(f"{site}#/{picture.address}")
    page.locator("html[data-engine=ready]").wait_for()
    page.evaluate(LOAD_DICE, list(picture.faces))
    for name in picture.taps:
        page.wait_for_timeout(SETTLE_MS)
        page.get_by_role("button", name=name, exact=True).tap()
    page.wait_for_timeout(SETTLE_MS)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        host = Host(Path(folder))
        site = host.publish(DIST)
        for name, picture in PICTURES.items():
            with browser.new_page(
                viewport={"width": 1180, "height": 820},
                color_scheme=picture.theme,
                has_touch=True,
                service_workers="block",
            ) as page:
                stage(page, site, picture)
                page.screenshot(path=ROOT / f"docs/pictures/{name}.png")
        host.stop()


if __name__ == "__main__":
    main()
