import argparse
import socket
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from oddsbones.host import server


def options(*words):
    parser = argparse.ArgumentParser()
    server.add_options(parser)
    return parser.parse_args(words)


@pytest.fixture
def get(tmp_path):
    """Requests a path from a server of `tmp_path`, and gives the response."""

    def request(path):
        with closing(HTTPConnection(*running.server_address, timeout=30)) as connection:
            connection.request("GET", path)
            return connection.getresponse()

    with server.bind(tmp_path, "127.0.0.1", 0) as running:
        Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield request
        running.shutdown()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.wasm", "application/wasm"),
        ("a.mjs", "text/javascript"),
        ("a.js", "text/javascript"),
        ("a.webmanifest", "application/manifest+json"),
    ],
)
def test_types(tmp_path, get, name, kind):
    (tmp_path / name).touch()
    assert get(f"/{name}").getheader("Content-Type") == kind


def test_only_files_named_by_their_content_may_be_cached(tmp_path, get):
    (tmp_path / "v-1").mkdir()
    (tmp_path / "v-1/app.js").touch()
    (tmp_path / "index.html").touch()
    assert get("/").getheader("Cache-Control") == "no-cache"
    assert get("/v-1/app.js").getheader("Cache-Control") is None
    assert get("/v-2/app.js").status == 404


def test_it_binds_to_loopback_unless_told_otherwise(tmp_path):
    with server.bind(tmp_path, options().host, 0) as bound:
        assert bound.socket.getsockname()[0] == "127.0.0.1"
    assert options("--host", "0.0.0.0").host == "0.0.0.0"


def test_it_moves_on_from_a_busy_port(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with server.bind(tmp_path, "127.0.0.1", port) as bound:
            assert port < bound.server_port < port + 50
        monkeypatch.setattr(server, "PORTS_TRIED", 1)
        with pytest.raises(SystemExit, match="Choose another with --port"):
            server.bind(tmp_path, "127.0.0.1", port)


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_bad_port_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        options(f"--port={port}")
    assert "from 0 to 65535" in capsys.readouterr().err
