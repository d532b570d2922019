"""The `oddsbones` command."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

from oddsbones.host import relay, server

SITE = Path(__file__).parent.parent / "site"
PUBLIC_LOGIN = (
    f"Warning: the broker’s name and password are in {relay.NOTICE}, where any visitor to the site "
    "can read them. Use a login that is good for nothing but the topics oddsbones/#."
)


def export(site: Path, folder: Path, broker: str | None = None) -> None:
    """Write the site into a new or empty folder, or over an export that holds nothing else."""
    if folder.exists() and not folder.is_dir():
        raise SystemExit(f"{folder} is a file. Name a new or empty folder.")
    if folder.resolve().is_relative_to(site.resolve()):
        raise SystemExit(f"{folder} belongs to this install. Name a new or empty folder.")
    listing = folder / "oddsbones-files.txt"
    files = listing.read_text("utf-8", "replace").splitlines() if listing.is_file() else []
    folders = {parent.as_posix() for name in files for parent in Path(name).parents}
    present = sorted(folder.rglob("*"))
    for path in present:
        ours = folders if path.is_dir() else files
        if path.is_symlink() or path.relative_to(folder).as_posix() not in ours:
            raise SystemExit(f"Nothing was written: {path} is not part of an earlier export.")
    for path in reversed(present):
        if path.is_dir():
            path.rmdir()
        else:
            path.unlink()
    # pip compiles the site's main.py as it installs it.
    shutil.copytree(site, folder, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    if broker:
        relay.name_broker(folder, broker)
    print(f"The site is in {folder}. Any static host can serve it, from any path.")
    if broker and relay.has_login(broker):
        print(PUBLIC_LOGIN)


def export_or_exit(site: Path, options: argparse.Namespace) -> None:
    try:
        export(site, options.folder, options.relay)
    except OSError as error:
        raise SystemExit(f"Cannot write to {options.folder}: {error.strerror or error}.") from None


def add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--relay",
        type=relay.broker_address,
        metavar="ADDRESS",
        help="the broker for shared tables; any visitor can read a password in it",
    )


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("oddsbones", description="Dice and exact odds for the table.")
    commands = parser.add_subparsers(dest="command", required=True)
    server.add_options(commands.add_parser("serve", help="serve the app and open it"))
    add_export_options(commands.add_parser("export", help="write the static site"))
    options = parser.parse_args(arguments)
    if not SITE.is_dir():
        raise SystemExit("This install has no built site. In a clone, run: python3 build.py serve")
    if options.command == "serve":
        server.serve(SITE, options)
    else:
        export_or_exit(SITE, options)
