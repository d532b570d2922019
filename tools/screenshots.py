"""Retakes the README's pictures from the built site."""

from typing import Literal, NamedTuple

from playwright.sync_api import Page

from tools.driving import load_dice, open_site
from tools.environment import ROOT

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
        (5, 1, 4),
    ),
    "dice": Picture("dice?text=2d20kh1+5 vs 15", "light", ("Roll",), (7, 18)),
    "lab": Picture("lab/sweep?of=defiant.check", "light"),
}


def stage(page: Page, site: str, picture: Picture) -> None:
    page.goto(f"{site}#/{picture.address}")
    page.locator("html[data-engine=ready]").wait_for()
    load_dice(page, picture.faces)
    for name in picture.taps:
        page.wait_for_timeout(SETTLE_MS)
        page.get_by_role("button", name=name, exact=True).tap()
    page.wait_for_timeout(SETTLE_MS)


def main() -> None:
    with open_site() as (browser, host, _):
        for name, picture in PICTURES.items():
            with browser.new_page(
                viewport={"width": 1180, "height": 820},
                color_scheme=picture.theme,
                has_touch=True,
                service_workers="block",
            ) as page:
                stage(page, host.address(), picture)
                page.screenshot(path=ROOT / f"docs/pictures/{name}.png")


if __name__ == "__main__":
    main()
