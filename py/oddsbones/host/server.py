"""A static file server for the site."""

import argparse
import errno
import os
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

DEFAULT_PORT = 8642
PORTS_TRIED = 50


class SiteHandler(SimpleHTTPRequestHandler):
    # Browsers refuse modules and WebAssembly of the wrong type, and systems' own tables vary.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html; charset=utf-8",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".py": "text/plain; charset=utf-8",
        ".svg": "image/svg+xml",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
        ".webmanifest": "application/manifest+json",
        ".woff2": "font/woff2",
    }

    def end_headers(self) -> None:
        if "/v-" not in self.path:  # Those folders are named by their content.
            self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each file would bury the address."""


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would share a port that is busy.
    request_queue_size = 64  # A page opens many connections at once; a dropped one costs a second.

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Browsers hang up on downloads that they no longer want."""


def bind(site: Path, host: str, port: int) -> SiteServer:
    """A server on the first free port from `port` up."""
    handler = partial(SiteHandler, directory=str(site))
    for candidate in range(port, min(port + PORTS_TRIED, 2**16)):
        try:
            return SiteServer((host, candidate), handler)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SystemExit(f"Cannot serve on {host}:{candidate}: {error.strerror}.") from None
    raise SystemExit(f"No port from {port} on is free. Choose another with --port.")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", help="address to bind (default: %(default)s)"
    )
    parser.add_argument("--port", type=port_number, default=DEFAULT_PORT, help="first port to try")
    parser.add_argument("--no-open", action="store_true", help="do not open the browser")


def serve(site: Path, options: argparse.Namespace) -> None:
    with bind(site, options.host, options.port) as server:
        host = "127.0.0.1" if options.host == "0.0.0.0" else options.host
        address = f"http://{host}:{server.server_port}/"
        if options.port not in (0, server.server_port):
            print(f"Port {options.port} was busy. Browsers keep a separate log for each port.")
        print(f"Oddsbones is at {address} (Ctrl+C stops it)", flush=True)
        if not options.no_open:
            # A text-mode browser would block here, and nothing would be served.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
