"""A static file server for the site, which also proxies to its broker if it has one."""

import argparse
import errno
import json
import os
import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from oddsbones.host import relay

DEFAULT_PORT = 8642
PORTS_TRIED = 50
EVERY_NETWORK = "0.0.0.0"
RELAY_PATH = "/relay"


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

    server: "SiteServer"

    def do_GET(self) -> None:
        if self.server.broker and self.path == RELAY_PATH:
            self.proxy_websocket(self.server.broker)
        elif self.server.broker and self.path == f"/{relay.NOTICE}":
            self.send_notice()
        else:
            super().do_GET()

    def proxy_websocket(self, broker: int) -> None:
        # Any page in a browser may open a WebSocket to any address, so ours must be told apart.
        if urlsplit(self.headers["Origin"] or "").netloc != self.headers["Host"]:
            self.protocol_version = "HTTP/1.1"  # A WebSocket client reads no other.
            self.send_error(403, "The broker is for this site alone")
            return
        lines = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items())]
        relay.connect(self.connection, "\r\n".join([*lines, "", ""]).encode("latin-1"), broker)

    def send_notice(self) -> None:
        site, *others = shared_sites(self.server) or [""]
        notice = json.dumps({"relay": RELAY_PATH, "site": site or None, "others": others}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(notice)

    def end_headers(self) -> None:
        if "/v-" not in self.path:  # Those folders are named by their content.
            self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Logs nothing, since a line for each file would scroll the site's address out of sight."""


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would share a port that is busy.
    request_queue_size = 64  # A page opens many connections at once; a dropped one costs a second.
    broker: int | None = None
    """The broker's port."""

    def __init__(self, address: tuple[str, int], handler: Any) -> None:
        super().__init__(address, handler)
        self.host = address[0]  # As it was given, which may be a name.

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
    parser.add_argument("--table", action="store_true", help="run a broker, for a shared table")


def is_private(server: SiteServer) -> bool:
    return str(server.server_address[0]).startswith("127.")


def shared_sites(server: SiteServer) -> list[str]:
    """Where other devices find the site now, the likeliest first. A laptop may change networks."""
    if is_private(server):
        return []
    hosts = relay.room_addresses() if server.host == EVERY_NETWORK else [server.host]
    return [f"http://{host}:{server.server_port}/" for host in hosts]


def open_table(server: SiteServer) -> None:
    server.broker = relay.start_broker()
    if is_private(server):
        print(f"Only this computer can join. To let phones in, add: --host {EVERY_NETWORK}")
    elif sites := shared_sites(server):
        relay.print_code(sites[0])
        print(f"Other devices on this network find it at {sites[0]}")
        if sites[1:]:
            print(f"If they cannot open that, try: {', '.join(sites[1:])}")
    else:
        print("No network was found. Give this computer’s address on it with --host.")
    print("On the game master’s device, open Party and tap “Start a table”.")


def serve(site: Path, options: argparse.Namespace) -> None:
    with bind(site, options.host, options.port) as server:
        host = "127.0.0.1" if options.host == EVERY_NETWORK else options.host
        address = f"http://{host}:{server.server_port}/"
        if options.port not in (0, server.server_port):
            print(f"Port {options.port} was busy. Browsers keep a separate log for each port.")
        if options.table:
            open_table(server)
        print(f"Oddsbones is at {address} (Ctrl+C stops it)", flush=True)
        if not options.no_open:
            # A text-mode browser would block here, and nothing would be served.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


if __name__ == "__main__":
    command = argparse.ArgumentParser()
    command.add_argument("site", type=Path)
    add_options(command)
    given = command.parse_args()
    serve(given.site, given)
