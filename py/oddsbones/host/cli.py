"""The `oddsbones` command."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

from oddsbones.host import server

SITE = Path(__file__).parent.parent / "site"


def export(site: Path, folder: Path) -> None:
    """Write the site into a new or empty folder, or over an export that holds nothing else."""
    if folder.exists() and not folder.is_dir():
        raise SystemExit(f"{folder} is a file. Name a new or empty folder.")
    listing = folder / "oddsbones-files.txt"
    ours = set(listing.read_text("utf-8").splitlines()) if listing.is_file() else set()
    present = sorted(path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    for path in present:
        if path.relative_to(folder).as_posix() not in ours:
            raise SystemExit(f"Nothing was written: {path} is not part of an earlier export.")
    for path in present:
        path.unlink()
    for version in folder.glob("v-*"):
        shutil.rmtree(version)
    shutil.copytree(site, folder, dirs_exist_ok=True)
    print(f"The site is in {folder}. Any static host can serve it, from any path.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("oddsbones", description="Dice and exact odds for the table.")
    commands = parser.add_subparsers(dest="command", required=True)
    server.add_options(commands.add_parser("serve", help="serve the app and open it"))
    commands.add_parser("export", help="write the static site").add_argument("folder", type=Path)
    options = parser.parse_args(arguments)
    if not SITE.is_dir():
        raise SystemExit("This install has no built site. In a clone, run: python3 build.py serve")
    if options.command == "serve":
        server.serve(SITE, options)
        return
    try:
        export(SITE, options.folder)
    except OSError as error:
        raise SystemExit(f"Cannot write to {options.folder}: {error.strerror or error}.") from None
