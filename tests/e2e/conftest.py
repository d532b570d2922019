from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.harness import CHROMIUM_FLAGS, PATIENCE_MS, TABLET, watched
from tools.browsers import find_chromium
from tools.environment import DIST
from tools.hosting import Host

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def site_url(tmp_path_factory):
    assert (DIST / "index.html").exists(), "Build the site first: python3 build.py"
    host = Host(tmp_path_factory.mktemp("host"))
    yield host.publish(DIST)
    host.stop()


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="session")
def browser(chromium):
    with chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS) as launched:
        yield launched


@pytest.fixture
def new_app(browser, site_url):
    """Makes a device with its own storage. Options go to Playwright's `new_context`."""
    with ExitStack() as stack:

        def make(url=site_url, **options):
            context = browser.new_context(**TABLET | {"service_workers": "block"} | options)
            return stack.enter_context(watched(context, url))

        yield make


@pytest.fixture
def app(new_app):
    return new_app()
