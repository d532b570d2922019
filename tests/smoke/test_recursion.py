"""A rule's deepest recursion fits WebKit's stack, the smallest that a worker has."""

from urllib.parse import quote

from tests.smoke import engines
from tests.smoke.test_smoke import ENGINE, ROLL, go, text_of, wait_for
from tools.environment import DIST
from tools.hosting import Host

RULE = """def plain(n):
    return n and 1 + plain(n - 1)

def keyed(n):
    return n and sorted([n], key=lambda k: keyed(k - 1))[0]

def thrown(n):
    return n and sum(roll(n == 1, 2).total() + thrown(n - 1) for _ in [1])

def deep():
    return plain(99) + keyed(49) + thrown(49) == 150
"""


def test_the_deepest_recursion_is_weighed_and_rolled(tmp_path):
    host = Host(tmp_path / "host")
    with engines.webkit(tmp_path) as tab:
        try:
            tab.visit(f"{host.publish(DIST)}#/games")
            wait_for(tab, ENGINE, "ready")
            go(tab, f"rule?source={quote(RULE)}")
            wait_for(tab, text_of("[data-testid=chance]"), r"50(\.0)?%")
            tab.click(ROLL)
            wait_for(tab, text_of("[role=status]"), "Success|Failure")
        finally:
            host.stop()
