import json
import re
import sys
from types import SimpleNamespace
from urllib.request import urlopen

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
            assert json.load(notice) == {"relay": "/relay", "site": None}
        options = {"subprotocols": ["mqtt"], "proxy": None}
        with connect(served.address, origin=served.site.rstrip("/"), **options) as line:
            line.send(CONNECT)
            assert line.recv(30) == ACCEPTED
        with pytest.raises(InvalidStatus, match="403"):
            connect(served.address, origin="https://elsewhere.example", **options)


@pytest.mark.parametrize(
    ("found", "said"),
    [("192.0.2.7", "find it at http://192.0.2.7:8642/"), (None, "No network was found")],
)
def test_on_a_network_it_prints_the_address_and_its_code(monkeypatch, capsys, found, said):
    monkeypatch.setattr(relay, "start_broker", lambda: 1)
    monkeypatch.setattr(relay, "room_address", lambda: found)
    bound = SimpleNamespace(server_address=("0.0.0.0", 8642), server_port=8642)
    server.open_table(bound, "0.0.0.0")
    printed = capsys.readouterr().out
    assert (said in printed, "█" in printed) == (True, bool(found))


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


@pytest.mark.parametrize("address", ["broker", "mqtt://a", "wss://", "wss://a;b", "wss://a:x"])
def test_a_bad_address_is_refused(tmp_path, capsys, address):
    with pytest.raises(SystemExit):
        cli.main(["export", str(tmp_path / "out"), "--relay", address])
    assert "looks like wss://" in capsys.readouterr().err
