"""Runs the two brokers on loopback, for the tests and the benchmarks."""

import getpass
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from oddsbones.host.relay import free_port
from tools.browsers import find_mosquitto
from tools.environment import DIST, ROOT

PATIENCE_SECONDS = 60


class Broker:
    """A program that can be stopped, and started again on its port with nothing remembered."""

    command: list[str]
    address: str

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.output = folder / f"broker-{self.port}.log"

    def is_ready(self) -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    def start(self) -> None:
        environment = {**os.environ, "PYTHONPATH": str(ROOT / "py")}
        with self.output.open("w") as log:
            self.process = subprocess.Popen(self.command, env=environment, stdout=log, stderr=log)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The broker did not start: {self.output.read_text('utf-8')}")
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Served(Broker):
    """`serve --table`, with a build of the site."""

    def __init__(self, folder: Path, build: Path = DIST) -> None:
        super().__init__(folder)
        self.site = f"http://127.0.0.1:{self.port}/"
        self.address = f"ws://127.0.0.1:{self.port}/relay"
        options = ["--table", "--no-open", f"--port={self.port}"]
        self.command = [sys.executable, "-m", "oddsbones.host.server", str(build), *options]

    def is_ready(self) -> bool:
        return self.site in self.output.read_text("utf-8")


class Mosquitto(Broker):
    """With the manual's set-up, but for its ports and its certificate."""

    def __init__(self, folder: Path, login: tuple[str, str] | None = None) -> None:
        super().__init__(folder)
        self.address = f"wss://127.0.0.1:{self.port}/"
        self.certificate = folder / "fullchain.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out"
        names = ["-addext", "subjectAltName=IP:127.0.0.1"]
        making = ["openssl", *request.split(), self.certificate.name, *names]
        subprocess.run(making, cwd=folder, check=True, capture_output=True)
        manual = (ROOT / "docs/shared-table.md").read_text("utf-8")
        (setup,) = re.findall(r"(?s)```mosquitto\n(.*?)```", manual)
        for theirs, ours in (
            ("listener 1883", f"listener {free_port()}"),
            ("listener 8884", f"listener {self.port} 127.0.0.1\nsocket_domain ipv4"),
            ("/etc/mosquitto/certs", str(folder)),
        ):
            setup = setup.replace(theirs, ours)
        if login:
            passwords = folder / "passwords"
            subprocess.run(["mosquitto_passwd", "-b", "-c", passwords, *login], check=True)
            closed = f"allow_anonymous false\npassword_file {passwords}"
            setup = setup.replace("allow_anonymous true", closed)
        (folder / "mosquitto.conf").write_text(f"user {getpass.getuser()}\n{setup}", "utf-8")
        self.command = [find_mosquitto() or "mosquitto", "-c", str(folder / "mosquitto.conf")]
