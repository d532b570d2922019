#!/usr/bin/env python3
"""Builds, serves, tests and benchmarks Oddsbones, installing whatever that needs."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Oddsbones needs Python 3.11 or later.")

sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))

from oddsbones.host import cli, server
from tools import browsers
from tools.environment import DIST, PYTHON, prepare, run, run_node_tool

PYTEST = (PYTHON, "-m", "pytest", "-n", "auto", "--maxprocesses", "4")


def write_types() -> None:
    run(PYTHON, "-m", "tools.protocol_types")


def build(out: Path = DIST) -> None:
    write_types()
    run(PYTHON, "-m", "tools.site", out.resolve())


def serve(options: argparse.Namespace) -> None:
    if options.table:
        # The broker is installed in the project's environment, so the server runs there.
        prepare("table")
        words = sys.argv[sys.argv.index("serve") + 1 :]
        with suppress(KeyboardInterrupt):
            run(PYTHON, "-m", "oddsbones.host.server", options.out.resolve(), *words)
    else:
        server.serve(options.out, options)


def lint() -> None:
    run(PYTHON, "-m", "ruff", "check")
    run(PYTHON, "-m", "ruff", "format", "--check")
    run(PYTHON, "-m", "mypy")
    run_node_tool("@biomejs/biome/bin/biome", "ci", "--error-on-warnings")
    run_node_tool("typescript/bin/tsc", "-p", "static")
    run_node_tool("typescript/bin/tsc", "-p", "static/workers")


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DIST, help=argparse.SUPPRESS)
    commands = parser.add_subparsers(dest="command", title="commands (none: build dist/)")
    server.add_options(commands.add_parser("serve", help="build, serve and open the app"))
    cli.add_export_options(commands.add_parser("export", help="build, and write the static site"))
    commands.add_parser("test", help="lint, check types and test; further words go to pytest")
    commands.add_parser("check", help="the same, but only the tests that need no browser")
    commands.add_parser("smoke", help="try the app in Chromium, Firefox and WebKit")
    commands.add_parser("bench", help="run the benchmarks, or only those named")
    commands.add_parser("pictures", help="retake the README's screenshots")
    options, rest = parser.parse_known_args()
    if rest and options.command in (None, "serve", "export", "pictures"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return options, rest


def main() -> None:
    options, rest = parse_arguments()
    if options.command in (None, "serve", "export"):
        prepare("site")
        build(options.out)
        if options.command == "serve":
            serve(options)
        elif options.command == "export":
            cli.export_or_exit(options.out, options)
        return
    prepare("site", "table", "test")
    if options.command == "check":
        write_types()
        lint()
        run(*PYTEST, "--ignore", "tests/e2e", "--ignore", "tests/host", *rest)
        return
    browsers.provide_chromium()
    if options.command == "test":
        browsers.provide_mosquitto()
    build()
    if options.command == "test":
        lint()
        run(*PYTEST, *rest)
    elif options.command == "smoke":
        browsers.provide_other_engines()
        run(PYTHON, "-m", "pytest", "-v", "tests/smoke", *rest)
    elif options.command == "pictures":
        run(PYTHON, "-m", "tools.screenshots")
    else:
        run(PYTHON, "-m", "bench", *rest)


if __name__ == "__main__":
    main()
