"""The broker that `serve --table` runs beside the site, and how a page learns of a broker."""

import argparse
import asyncio
import json
import logging
import re
import socket
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit
from zlib import crc32

NOTICE = "table.json"
"""The page reads this file when a table is started, and never before."""
ANY_BROKER = " wss:;"
"""How the policy's `connect-src` ends, in a site that names no broker."""
LOGIN = re.compile(r"(?<=://)[^:/]*(:.*)?@")
"""A password may hold any character, so it runs to the last @. The page reads it likewise."""
# An address that is reserved for examples, so that only the default route leads to it; and, for a
# hotspot that has no such route, a broadcast.
DESTINATIONS = ("192.0.2.1", "255.255.255.255")
MISSING = 'A table needs the extra “table”. In a clone, run: pip install ".[table]"'


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def start_broker() -> int:
    """Runs until the program ends. Its port is on loopback: devices come through the site's."""
    try:
        from amqtt.broker import Broker
    except ImportError:
        raise SystemExit(MISSING) from None
    # It reports each phone that falls asleep as an error.
    for name in ("amqtt", "websockets", "transitions", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    port = free_port()
    config = {
        "listeners": {"default": {"type": "ws", "bind": f"127.0.0.1:{port}"}},
        "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
    }
    started: Future[None] = Future()

    async def run() -> None:
        try:
            await Broker(config).start()
        except Exception as error:
            started.set_exception(SystemExit(f"The broker did not start: {error}"))
            return
        started.set_result(None)
        await asyncio.Event().wait()

    Thread(target=asyncio.run, args=(run(),), daemon=True).start()
    started.result()
    return port


def forward(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


def connect(device: socket.socket, request: bytes, port: int) -> None:
    """Hands a device's WebSocket over to the broker, until either hangs up."""
    with socket.create_connection(("127.0.0.1", port)) as broker:
        for end in (device, broker):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        broker.sendall(request)
        Thread(target=forward, args=(broker, device), daemon=True).start()
        forward(device, broker)


def address_toward(destination: str) -> str | None:
    """Connecting a UDP socket only looks its route up. Nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        probe.connect((destination, 9))
        return str(probe.getsockname()[0])
    return None


def room_addresses() -> list[str]:
    """This computer's addresses on its networks, that of the default route first."""
    import psutil

    working = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    others = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    found = dict.fromkeys([*map(address_toward, DESTINATIONS), *others])
    return [address for address in found if address and not address.startswith("127.")]


def print_code(address: str) -> None:
    import segno

    with suppress(UnicodeEncodeError):  # Some terminals have no block characters.
        segno.make(address, micro=False).terminal(compact=True, border=2)


def has_login(address: str) -> bool:
    return bool(LOGIN.search(address))


def without_login(address: str) -> str:
    return LOGIN.sub("", address, count=1)


def broker_address(text: str) -> str:
    scheme, separator, rest = text.strip().partition("://")
    address = scheme.lower() + separator + rest
    with suppress(ValueError):
        parts = urlsplit(without_login(address))
        host = parts.hostname or ""
        plain = host.isascii() and host.replace(".", "").replace("-", "").isalnum()
        if parts.scheme in ("ws", "wss") and plain and parts.port != 0:
            return address
    raise argparse.ArgumentTypeError("a broker’s address looks like wss://broker.example:8884/mqtt")


def name_broker(site: Path, address: str) -> None:
    """Has an exported site use this broker, and forbids it any other."""
    parts, page = urlsplit(without_login(address)), site / "index.html"
    origin = f"{parts.scheme}://{parts.netloc}"
    text = page.read_text("utf-8").replace(ANY_BROKER, f" {origin};")
    page.write_text(text, "utf-8", newline="")
    # Devices keep the page, and so its policy, until the version changes.
    version = text.partition('data-version="')[2].partition('"')[0]
    for path in (page, site / "sw.js"):
        renamed = f"{version}-{crc32(origin.encode()):x}"
        path.write_bytes(path.read_bytes().replace(version.encode(), renamed.encode()))
    (site / NOTICE).write_text(json.dumps({"relay": address}), "utf-8")
