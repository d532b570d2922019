"""Steps at a shared table, and a stand-in between the devices and their broker."""

import json
import random
import re
import ssl
import subprocess
import time
from contextlib import suppress
from threading import Event, Lock, Thread, Timer

from playwright.sync_api import expect
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.sync.server import serve

from tests.e2e.steps import box, enter, tap, write
from tools.environment import ROOT

PHONE = {"viewport": {"width": 390, "height": 844}}
PUBLISH = 3
LONG_MS = 90_000
VERSION = int(
    re.search(r"VERSION = (\d+)", (ROOT / "static/sync/messages.js").read_text("utf-8"))[1]
)


def link_of(master):
    """As the code holds it. Outside HTTPS there is no clipboard to copy it to."""
    expect(master.page.get_by_role("img", name="QR code")).to_be_visible()
    return master.page.evaluate(
        "JSON.parse(localStorage[`oddsbones ${location.pathname} table`]).link"
    )


def start_over_the_internet(master, address, name="", password=""):
    tap(master, "Over the internet")
    for label, text in (("Address (wss://…)", address), ("Name", name), ("Password", password)):
        write(box(master, label), text)
    tap(master, "Start")


def knock(phone, link, name):
    phone.page.goto(link)
    enter(phone, "Your name", name)


def seat(master, phone, link, name, character):
    knock(phone, link, name)
    expect(master.page.get_by_text(f"{name} asks to join.")).to_be_visible()
    tap(master, "Admit")
    phone.page.get_by_role("button", name=character).tap()
    expect(phone.button("Roll")).to_be_visible()
    return phone


def connection(app):
    return app.page.get_by_test_id("connection")


def all_answered(phone):
    none_waits = "() => !Object.keys(localStorage).some((key) => key.includes(' command '))"
    phone.page.wait_for_function(none_waits, polling=100, timeout=LONG_MS)


def change_stored(app, key, change):
    """`change` is a script that is given the stored value, and returns the next."""
    name = f"`oddsbones ${{location.pathname}} {key}`"
    kept = f"JSON.parse(localStorage[{name}] ?? 'null')"
    app.page.evaluate(f"localStorage[{name}] = JSON.stringify(({change})({kept}))")


def all_that_it_holds(app):
    """The page, its address, and its storage of every kind."""
    stored = app.context.storage_state(indexed_db=True)
    return (
        f"{app.page.content()} {app.page.url} {stored} {app.page.evaluate('({...sessionStorage})')}"
    )


def sealed(invitation, call):
    """A new device's topic and message, made by the page's own code."""
    script = """
      const keys = await import("./static/sync/keys.js");
      const [invitation, own] = [process.argv[1], keys.newPrivateKey()];
      const topic = `${keys.roomOf(invitation)}/call/${keys.publicKeyOf(own)}`;
      const key = keys.seatKey(invitation, own, keys.masterOf(invitation));
      console.log(topic);
      process.stdout.write(keys.seal(key, topic, keys.encode(JSON.parse(process.argv[2]))));
    """
    node = ["node", "--input-type=module", "-e", script, "--", invitation, json.dumps(call)]
    return subprocess.check_output(node, cwd=ROOT).split(b"\n", 1)


def packets(buffer):
    """Takes the whole MQTT packets off the front of a buffer, each with where its body starts."""
    while True:
        length = 0
        for start, byte in enumerate(buffer[1:5], 2):
            length |= (byte & 127) << 7 * (start - 2)
            if byte < 128:
                break
        else:
            return
        if len(buffer) < start + length:
            return
        yield bytes(buffer[: start + length]), start
        del buffer[: start + length]


def publication(topic, payload):
    body, head = len(topic).to_bytes(2) + topic + payload, [PUBLISH << 4]
    left = len(body)
    while left > 127:
        head.append(left & 127 | 128)
        left >>= 7
    return bytes([*head, left]) + body


class Meddler:
    """Records a broker's traffic, and drops, repeats, delays or alters a share of its messages.

    It listens on one path. It can also be slow, or hold back all that the devices send.
    """

    def __init__(self, broker, seed=0, path="/"):
        self.bytes_per_second, self.flowing = float("inf"), Event()
        self.flowing.set()
        self.broker, self.random, self.lock = broker, random.Random(seed), Lock()
        self.share, self.faults = 0, set()
        self.traffic, self.messages, self.devices = bytearray(), [], []
        self.server = serve(
            self.relay,
            "127.0.0.1",
            0,
            subprotocols=["mqtt"],
            max_size=None,
            process_request=lambda line, asked: (
                None if asked.path == path else line.respond(404, "")
            ),
        )
        self.address = f"ws://127.0.0.1:{self.server.socket.getsockname()[1]}/"

    def __enter__(self):
        Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.flowing.set()
        self.server.shutdown()

    def dial(self):
        certificate = getattr(self.broker, "certificate", None)
        trust = certificate and ssl.create_default_context(cafile=certificate)
        origin = f"http://127.0.0.1:{self.broker.port}"
        options = {"subprotocols": ["mqtt"], "max_size": None, "proxy": None}
        return connect(self.broker.address, ssl=trust, origin=origin, **options)

    def relay(self, device):
        with suppress(OSError, WebSocketException), self.dial() as broker:
            self.devices.append(device)
            Thread(target=self.deliver, args=(broker, device), daemon=True).start()
            for data in device:
                self.traffic += data
                self.flowing.wait()
                time.sleep(len(data) / self.bytes_per_second)
                broker.send(data)

    def deliver(self, broker, device):
        buffer = bytearray()
        with suppress(OSError, WebSocketException):
            for data in broker:
                self.traffic += data
                buffer += data
                time.sleep(len(data) / self.bytes_per_second)
                for packet, start in packets(buffer):
                    if packet[0] >> 4 == PUBLISH:
                        end = start + 2 + int.from_bytes(packet[start : start + 2])
                        self.messages.append((packet[start + 2 : end], packet[end:]))
                        self.meddle(device, packet)
                    else:
                        device.send(packet)
        device.close()

    def meddle(self, device, packet):
        def send(data=packet):
            with suppress(OSError, WebSocketException):
                device.send(data)

        with self.lock:
            struck, delay = self.random.random() < self.share, self.random.uniform(0.05, 2)
            fault = self.random.choice(["drop", "repeat", "delay", "alter"]) if struck else None
            place = -1 - self.random.randrange(500)
        self.faults.add(fault)
        if fault in (None, "repeat"):
            send()
        if fault in ("repeat", "delay"):
            Timer(delay, send).start()
        if fault == "alter":
            altered = bytearray(packet)
            altered[place] ^= 1
            send(bytes(altered))

    def retained(self):
        """The topics for which the broker holds a message."""
        buffer = bytearray()
        with self.dial() as broker, suppress(TimeoutError):
            broker.send(b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x00\x00\x01a")
            broker.recv(30)
            broker.send(b"\x82\x10\x00\x01\x00\x0boddsbones/#\x00")
            buffer += broker.recv(30)
            while True:
                buffer += broker.recv(0.5)
        return {
            packet[start + 2 :][: int.from_bytes(packet[start : start + 2])]
            for packet, start in packets(buffer)
            if packet[0] == PUBLISH << 4 | 1
        }

    def inject(self, topic, payload):
        """To every device, as a broker might that kept to no rules."""
        for device in self.devices:
            with suppress(OSError, WebSocketException):
                device.send(publication(topic, payload))
