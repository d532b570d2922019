"""Serves builds of the site to the tests and the benchmarks."""

import shutil
import threading
from pathlib import Path

from oddsbones.host import server

SUB_PATH = "games/oddsbones"


class Host:
    """The product's own server, over a folder that builds are published to."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = 0
        self.start()

    def address(self, path: str = SUB_PATH) -> str:
        return f"http://127.0.0.1:{self.port}/{path}/"

    def publish(self, build: Path, path: str = SUB_PATH) -> str:
        """Replaces whatever is at the path with a copy of the build, and returns its address."""
        shutil.rmtree(self.folder / path, ignore_errors=True)
        shutil.copytree(build, self.folder / path)
        return self.address(path)

    def start(self) -> None:
        self.server = server.bind(self.folder, "127.0.0.1", self.port)
        assert self.port in (0, self.server.server_port), "something else took the port"
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()
