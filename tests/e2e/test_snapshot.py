"""The copy of Python's memory that later visits start from."""

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import TABLET, watched
from tests.e2e.steps import crash_engine
from tools.worker_python import WorkerPython, wait_for_snapshot

CHECK = "defiant.check?trained=1&talent=2&dc=2"
SECRET = "Quillon Vexbarrow"
# Only the worker that makes the snapshot leaves this name behind.
IS_RESTORED = "import __main__; hasattr(__main__, 'PACKAGES')"
# Runs some code on the snapshot's bytes and headers, and keeps what it leaves.
WITH_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  const [request] = await cache.keys();
  const kept = await cache.match(request);
  let [bytes, headers] = [new Uint8Array(await kept.arrayBuffer()), new Headers(kept.headers)];
  let result;
  %s;
  await cache.put(request, new Response(bytes, { headers }));
  return result;
}"""
DAMAGE = {
    "one bit flipped": "bytes[bytes.length >> 1] ^= 1",
    "cut off": "bytes = bytes.slice(0, 1001)",
    "another browser's": "headers.set('Seal', headers.get('Seal').replace('Chrome', 'Other'))",
}
COUNT_MAKERS_AND_KEEP_TAPPING = """
window.makers = 0;
window.Worker = class extends Worker {
  constructor(address, options) {
    super(address, options);
    makers += `${address}`.endsWith("make-snapshot.js");
  }
};
window.tapping = setInterval(() => dispatchEvent(new Event("pointerdown")), 1000);
"""
WATCH_FOR_FAILURE = """new MutationObserver(() => {
  window.everFailed ||= document.documentElement?.dataset.engine === "failed";
}).observe(document, { subtree: true, attributes: true })"""


@pytest.fixture(scope="module")
def device(browser, site_url):
    """One for all the tests, each of which leaves it with a sound snapshot."""
    with watched(browser.new_context(**TABLET, service_workers="block"), site_url) as app:
        app.python = WorkerPython(app.page)
        app.open(CHECK)
        app.first_start_was_restored = app.python.run(IS_RESTORED)
        app.python.run("import __main__; __main__.name_in_play = name", name=SECRET)
        yield app


@pytest.fixture
def app(device):
    wait_for_snapshot(device.page)
    return device


def rolls(app):
    app.open(CHECK).load_dice(6, 4, 1)
    app.roll()
    expect(app.status).to_contain_text("Success")


def starts_plainly_and_then_from_a_new_snapshot(app):
    app.wait_for_engine()
    assert not app.python.run(IS_RESTORED)
    rolls(app)
    wait_for_snapshot(app.page, at_rest=False)
    app.python.spoil = ""
    app.reload()
    assert app.python.run(IS_RESTORED)


def test_a_second_visit_starts_with_everything_imported(app):
    assert not app.first_start_was_restored
    app.reload()
    assert app.python.run(IS_RESTORED)
    loaded = set(app.python.run("import sys; list(sys.modules)"))
    assert {"lark", "oddsbones.notation", "oddsbones.lab.sweep", "pyscript"} <= loaded
    rolls(app)
    app.open("dice?text=2d6%20vs%207")
    expect(app.chance).to_contain_text("58.3%")


def test_it_holds_nothing_that_a_working_engine_was_told(app):
    holds = "result = new TextDecoder('latin1').decode(bytes).includes(%r)"
    assert app.page.evaluate(WITH_SNAPSHOT % (holds % "oddsbones.notation"))
    assert not app.page.evaluate(WITH_SNAPSHOT % (holds % SECRET))


def test_the_second_worker_and_a_restart_use_it_too(app):
    with app.page.expect_worker() as second:
        app.open("dice?text=200d30kh100%20vs%202270")
    restored = """async () => {
      while (!self.pyodide) await new Promise((go) => setTimeout(go, 20));
      return Boolean(pyodide._api.config._loadSnapshot);
    }"""
    assert second.value.evaluate(restored)
    app.open(CHECK).reload()
    crash_engine(app, "crash")
    app.button("Restart").click()
    app.wait_for_engine()
    assert app.python.run(IS_RESTORED)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_snapshot_is_replaced(app, damage):
    app.page.evaluate(WITH_SNAPSHOT % DAMAGE[damage])
    app.page.reload()
    starts_plainly_and_then_from_a_new_snapshot(app)


def test_a_snapshot_whose_python_fails_is_replaced_without_a_word(app):
    app.allow_error("")
    app.python.spoil = "pyodide.runPython('import oddsbones.api as api; del api.answer')"
    app.page.add_init_script(WATCH_FOR_FAILURE)
    app.reload()
    assert app.page.evaluate("everFailed") is False
    starts_plainly_and_then_from_a_new_snapshot(app)


def test_a_snapshot_that_takes_the_tab_down_twice_is_not_tried_again(app):
    app.python.spoil = "console.info('stuck'); await new Promise(() => {})"
    for _ in range(2):
        with app.page.expect_console_message(lambda message: message.text == "stuck"):
            app.page.reload()
    app.page.reload()
    starts_plainly_and_then_from_a_new_snapshot(app)


def test_it_is_made_only_when_nobody_is_tapping(new_app):
    app = new_app()
    app.page.clock.install()
    app.page.add_init_script(COUNT_MAKERS_AND_KEEP_TAPPING)
    app.open(CHECK)
    app.page.clock.run_for(20_000)
    assert app.page.evaluate("caches.keys().then(() => makers)") == 0
    app.page.evaluate("clearInterval(tapping)")
    app.page.clock.run_for(20_000)
    app.page.wait_for_function("makers === 1")
