import json
import re
import sys
from socket import AF_INET
from types import SimpleNamespace
from urllib.request import urlopen

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from oddsbones.host import cli, relay, server
from tools.brokers import Served
from tools.environment import DIST

CONNECT = b"\x10\x0d\x00\x04MQTT\x04\x02\x00\x00\x00\x01a"
ACCEPTED = b"\x20\x02\x00\x00"


def test_the_site_and_its_broker_share_a_port_on_loopback(tmp_path):
    with Served(tmp_path) as served:
        assert "To let phones in, add: --host 0.0.0.0" in served.output.read_text("utf-8")
        with urlopen(f"{served.site}table.json") as notice:
            assert json.load(notice) == {"relay": "/relay", "site": None, "others": []}
        options = {"subprotocols": ["mqtt"], "proxy": None}
        with connect(served.address, origin=served.site.rstrip("/"), **options) as line:
            line.send(CONNECT)
            assert line.recv(30) == ACCEPTED
        with pytest.raises(InvalidStatus, match="403"):
            connect(served.address, origin="https://elsewhere.example", **options)


@pytest.fixture
def network(monkeypatch):
    """A laptop with a virtual adapter, which takes its broadcasts, and one that is unplugged."""
    adapters = {
        "lo": "127.0.0.1",
        "virtual": "198.51.100.1",
        "wifi": "192.0.2.7",
        "off": "10.0.0.1",
    }
    routes = {"192.0.2.1": "wifi", "255.255.255.255": "virtual"}
    monkeypatch.setattr(relay, "address_toward", lambda to: adapters.get(routes.get(to)))
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "off") for n in adapters}
    )
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {n: [SimpleNamespace(family=AF_INET, address=a)] for n, a in adapters.items()},
    )
    monkeypatch.setattr(relay, "start_broker", lambda: 1)
    bound = SimpleNamespace(server_address=("0.0.0.0", 8642), server_port=8642, host="0.0.0.0")
    return SimpleNamespace(adapters=adapters, routes=routes, server=bound)


def test_it_prints_the_default_routes_address_and_code_and_lists_the_others(network, capsys):
    server.open_table(network.server)
    printed = capsys.readouterr().out
    assert "█" in printed
    assert "find it at http://192.0.2.7:8642/\n" in printed
    assert "try: http://198.51.100.1:8642/\n" in printed


def test_the_address_follows_the_network(network, capsys):
    network.adapters["wifi"] = "192.0.2.99"
    assert server.shared_sites(network.server)[0] == "http://192.0.2.99:8642/"
    network.routes.clear()
    del network.adapters["virtual"]
    assert server.shared_sites(network.server) == ["http://192.0.2.99:8642/"]
    del network.adapters["wifi"]
    server.open_table(network.server)
    assert "No network was found" in capsys.readouterr().out


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "amqtt.broker", None)
    with pytest.raises(SystemExit, match=r"pip install .*\[table\]"):
        relay.start_broker()


def test_an_export_may_name_one_broker(tmp_path, monkeypatch):
    monkeypatch.setattr(cli, "SITE", DIST)
    cli.main(["export", str(tmp_path), "--relay", " WSS://ann:word@broker.example:8884/mqtt "])
    page, notice = ((tmp_path / name).read_text("utf-8") for name in ("index.html", "table.json"))
    assert "connect-src 'self' blob: wss://broker.example:8884;" in page
    assert json.loads(notice) == {"relay": "wss://ann:word@broker.example:8884/mqtt"}
    # Devices that keep the earlier page must take this one for an update.
    (version,) = re.findall('data-version="(.*?)"', page)
    assert version in (tmp_path / "sw.js").read_text("utf-8")
    assert version not in (DIST / "sw.js").read_text("utf-8")
    cli.main(["export", str(tmp_path)])
    assert (tmp_path / "table.json").read_text("utf-8") == "{}"


@pytest.mark.parametrize("login", ["", "ann:word@", "ann:100%#/?@[x@", "ann@home.example:a:b@"])
def test_a_password_may_hold_anything_and_is_said_to_be_public(tmp_path, capsys, login):
    address = f"wss://{login}broker.example:8884/mqtt"
    cli.export(DIST, tmp_path, relay.broker_address(address))
    assert json.loads((tmp_path / "table.json").read_bytes()) == {"relay": address}
    assert "blob: wss://broker.example:8884;" in (tmp_path / "index.html").read_text("utf-8")
    assert ("any visitor" in capsys.readouterr().out) == bool(login)


@pytest.mark.parametrize("address", ["broker", "mqtt://a", "wss://", "wss://a;b", "wss://a:x"])
def test_a_bad_address_is_refused(tmp_path, capsys, address):
    with pytest.raises(SystemExit):
        cli.main(["export", str(tmp_path / "out"), "--relay", address])
    assert "looks like wss://" in capsys.readouterr().err
