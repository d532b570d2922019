"""How the engine starts, fails and starts again, and what the site promises its host."""

import json
import re
from itertools import takewhile
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import INSECURE_HOST
from tests.e2e.steps import crash_engine
from tools.environment import DIST
from tools.worker_python import WorkerPython

CHECK = "defiant.check?trained=1&talent=2&dc=2"
SLOW_LINE = "dice?text=" + quote("300d100kh150 vs 11000")
# Runs in the worker before the interpreter module, and counts Pyodide's two wasm-gc helpers.
FAKE_PLATFORM = """
Object.defineProperty(navigator, "platform", { value: %s, configurable: true });
self.helpers = 0;
const { compile, Module } = WebAssembly;
const usesGc = (bytes) => bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14);
const counted = (bytes) => ((self.helpers += usesGc(new Uint8Array(bytes))), bytes);
WebAssembly.compile = (bytes) => compile(counted(bytes));
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(counted(bytes)) });
"""


class Gate:
    """Holds back the download of one file."""

    def __init__(self, app, name):
        self.app, self.held = app, []
        app.page.route(f"**/{name}", lambda route: self.held.append(route))

    def open(self):
        while not self.held:
            self.app.page.wait_for_timeout(20)
        self.held.pop().continue_()


def rolls_a_success(app):
    app.load_dice(6, 4, 1)
    app.roll()
    expect(app.status).to_contain_text("Success")


def stopped(app):
    app.wait_for_engine("failed")
    return app.page.get_by_role("alert").filter(has_text="The rules engine stopped").first


def restarts(app):
    app.button("Restart").click()
    app.wait_for_engine()
    expect(app.chance).to_contain_text("50")
    rolls_a_success(app)


def test_it_starts_from_a_sub_path_and_fetches_each_file_once(app):
    asked = []
    app.context.on("request", lambda request: asked.append(request.url))
    app.open(CHECK)
    expect(app.chance).to_contain_text("50")
    rolls_a_success(app)
    files = [url for url in asked if url.startswith("http")]
    assert all(url.startswith(app.url) for url in files)
    # On a slow machine, the snapshot's worker may have started too.
    until_then = takewhile(lambda url: not url.endswith("make-snapshot.js"), files)
    versioned = [url for url in until_then if "/v-" in url]
    assert any(url.endswith(".wasm") for url in versioned)
    assert len(versioned) == len(set(versioned))


def test_the_controls_work_before_the_engine_and_an_early_roll_waits_for_it(app):
    gate = Gate(app, "pyodide.asm.wasm")
    app.open(CHECK, wait=False)
    app.button("Raise DC").click()
    expect(app.page).to_have_url(re.compile("dc=3"))
    app.load_dice(6, 4, 5, 1, 1, 1)
    app.roll()
    expect(app.page.locator("html")).to_have_attribute("data-engine", "loading")
    gate.open()
    app.wait_for_engine()
    expect(app.status).to_contain_text("3 hits against DC 3")


def test_progress_follows_the_bytes_that_have_come(app):
    library, program = Gate(app, "library.pack"), Gate(app, "pyodide.asm.wasm")
    app.open(CHECK, wait=False)
    bar = app.page.get_by_role("progressbar", name="Loading the rules").element_handle()
    library.open()
    sizes = [path.stat().st_size for path in DIST.rglob("*") if path.suffix in (".pack", ".wasm")]
    share = 1 - max(sizes) / sum(sizes)
    app.page.wait_for_function("([bar, x]) => Math.abs(bar.position - x) < 0.05", arg=[bar, share])
    program.open()
    app.wait_for_engine()
    expect(app.page.get_by_role("progressbar", name="Loading the rules")).to_be_hidden()


@pytest.mark.parametrize(
    ("name", "answer", "cause"),
    [
        ("core.js", {"status": 404}, "core.js"),
        ("interpreter.js", {"status": 404}, "interpreter.js"),
        ("pyodide.asm.js", {"status": 503}, "pyodide.asm.js"),
        ("pyodide.asm.wasm", {"status": 404}, "pyodide.asm.wasm: the server answered 404"),
        ("pyodide.asm.wasm", {"body": "\0asm", "content_type": "application/wasm"}, "WebAssembly"),
        ("library.pack", {"status": 500}, "library.pack: the server answered 500"),
        ("library.pack", {"body": "cut off"}, "library.pack"),
        ("app.pack", {"body": "cut off"}, "app.pack"),
    ],
)
def test_a_failed_load_is_reported_and_can_be_restarted(app, name, answer, cause):
    app.allow_error("")
    app.page.route(f"**/{name}", lambda route: route.fulfill(**answer))
    app.open(CHECK, wait=False)
    expect(stopped(app)).to_contain_text(cause)
    app.page.unroute_all()
    restarts(app)


@pytest.mark.parametrize("served_as", ["application/octet-stream", "text/plain"])
def test_a_host_need_not_know_the_type_of_webassembly(app, served_as):
    [program] = DIST.rglob("*.wasm")
    app.page.route("**/*.wasm", lambda route: route.fulfill(path=program, content_type=served_as))
    rolls_a_success(app.open(CHECK))


def test_a_crash_is_reported_and_can_be_restarted(app):
    app.open(CHECK)
    crash_engine(app, "out of memory")
    expect(stopped(app)).to_contain_text("out of memory")
    restarts(app)


def test_an_exception_in_python_is_reported_by_its_cause(app):
    python = WorkerPython(app.page)
    app.open(CHECK)
    python.run("from oddsbones import api; api.OPERATIONS['run'] = lambda *_: 1 / 0")
    app.roll()
    expect(stopped(app)).to_contain_text("ZeroDivisionError")
    restarts(app)


def test_a_worker_that_dies_in_silence_is_noticed(app):
    app.page.clock.install()
    app.open(CHECK)
    expect(app.chance).to_contain_text("50")
    with app.page.workers[0].expect_event("close"):
        app.page.workers[0].evaluate("setTimeout(close)")
    app.roll()
    app.page.clock.run_for(12_000)
    expect(stopped(app)).to_contain_text("It stopped answering")
    restarts(app)


def test_long_work_has_a_worker_of_its_own_which_goes_when_the_work_is_dropped(app):
    app.open(CHECK)
    with app.page.expect_worker() as second:
        app.open(SLOW_LINE)
    expect(app.page.get_by_label("Working out the odds")).to_have_attribute(
        "value", re.compile(".")
    )
    app.load_dice(*[7] * 400)
    app.roll()
    expect(app.status).to_contain_text(re.compile("1,?050"))
    with second.value.expect_event("close"):
        app.open(CHECK)
    rolls_a_success(app)


@pytest.mark.parametrize(
    ("platform", "helpers"), [("MacIntel", 0), ("iPad", 0), ("iPhone", 0), ("Linux x86_64", 2)]
)
def test_what_may_be_an_ipad_is_spared_wasm_gc(app, platform, helpers):
    fake = "/fake-platform.js"
    for path, body in {
        fake: FAKE_PLATFORM % json.dumps(platform),
        "/interpreter.js": f'import ".{fake}"; export * from "./interpreter.js?real";',
    }.items():
        script = {"body": body, "content_type": "text/javascript"}
        app.page.route(f"**{path}", lambda route, _, script=script: route.fulfill(**script))
    app.open(CHECK)
    assert app.page.workers[0].evaluate("helpers") == helpers
    rolls_a_success(app)


@pytest.mark.parametrize(
    "lack",
    [
        "delete Array.fromAsync",
        "delete window.WebAssembly",
        "CSS.supports = (feature) => !feature.includes(':has')",
    ],
)
def test_a_browser_that_is_too_old_gets_a_plain_message(app, lack):
    app.page.add_init_script(lack)
    app.open(CHECK, wait=False)
    app.wait_for_engine("failed")
    expect(app.page.get_by_text("This browser is too old")).to_contain_text("16.4, Firefox 121")
    assert app.page.workers == []


def test_a_page_opened_from_a_file_says_why_it_cannot_run(browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((DIST / "index.html").as_uri())
        expect(page.get_by_text("cannot run from a file")).to_be_visible()


def test_it_runs_without_https_and_says_that_it_will_not_work_offline(new_app, site_url):
    app = new_app(site_url.replace("127.0.0.1", INSECURE_HOST), service_workers="allow")
    app.open(CHECK)
    assert app.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    rolls_a_success(app)
    app.open("settings")
    expect(app.page.get_by_text("will not work offline").first).to_be_visible()


def test_the_policy_permits_no_other_origin(app):
    app.open(CHECK)
    policy = app.page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    rules = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert rules["default-src"] == ["'self'"]
    sources = {source for listed in rules.values() for source in listed}
    assert {source for source in sources if source[0] != "'"} == {"blob:", "data:", "wss:"}
    # A shared table's broker is the game master's choice. `export --relay` narrows this to one.
    assert [name for name in rules if "wss:" in rules[name]] == ["connect-src"]
    # The test's own server under another name is another origin.
    other = app.url.replace("127.0.0.1", INSECURE_HOST) + "icon.svg"
    attempt = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'sent', () => 'refused')"
    app.expect_error("Content Security Policy")
    assert app.page.evaluate(attempt, other) == "refused"
