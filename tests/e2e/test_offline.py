"""Offline use and updates, with two real builds."""

import json
import re
import shutil
import struct

import pytest
from playwright.sync_api import expect

from oddsbones.games import GAMES
from tests.builds import build_in, copy_source
from tests.e2e.harness import TABLET, watched
from tests.e2e.steps import crash_engine, downloaded, offer_backup, shows, tap
from tools.browsers import find_chromium
from tools.environment import DIST
from tools.hosting import SUB_PATH, Host
from tools.worker_python import wait_for_snapshot

CHECK = "defiant.check?trained=1&talent=2&dc=2"
TWO_STEPS = "simple.obstacle?ob=8"
OLD, NEW = ("old", "Success"), ("new", "Triumph")
IPAD = """
Object.defineProperty(navigator, "platform", { value: "MacIntel" });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
"""
WIPE_CACHES = "caches.keys().then((names) => Promise.all(names.map((n) => caches.delete(n))))"
LOSE_ONE_FILE = """async () => {
  for (const name of await caches.keys()) await (await caches.open(name)).delete("index.html");
}"""
UNREGISTER = "navigator.serviceWorker.getRegistration().then((found) => found.unregister())"
COME_BACK = "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))"
CHECK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker.state === "installing") await new Promise((go) => (worker.onstatechange = go));
  return worker.state;
}"""


@pytest.fixture(scope="session")
def next_build(tmp_path_factory):
    """The site built from a copy of the source, in which both JavaScript and Python differ."""
    root = copy_source(tmp_path_factory.mktemp("next"))
    with (root / "static/app.js").open("a") as script:
        script.write('window.build = "new";\n')
    for path in (root / "py/oddsbones/games").rglob("*.py"):
        path.write_text(path.read_text("utf-8").replace('"Success"', '"Triumph"'), "utf-8")
    return build_in(root)


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path / "host")
    host.publish(DIST)
    yield host
    host.stop()


@pytest.fixture
def installed(new_app, host):
    """The first build, after one visit."""
    return install(new_app(host.address(), service_workers="allow"))


def install(app):
    app.open(CHECK)
    expect(app.page.get_by_text("Ready for offline use").first).to_be_visible(timeout=60_000)
    return app


def running(app):
    """Which build's JavaScript runs, and what its Python calls a success."""
    app.open(CHECK)
    app.button("Raise DC").click()  # A changed setting clears the last verdict away.
    expect(app.status).not_to_contain_text(re.compile("Success|Triumph"))
    app.load_dice(6, 6, 6)
    app.roll()
    expect(app.status).to_contain_text(re.compile("Success|Triumph"))
    word = re.search("Success|Triumph", app.status.text_content())[0]
    return app.page.evaluate("window.build ?? 'old'"), word


def take_update(app):
    with app.page.expect_event("load"):
        app.button("Update now").click()
    app.wait_for_engine()


def cache_names(app):
    return [name for name in app.page.evaluate("caches.keys()") if "snapshot" not in name]


def cached_addresses(app, name):
    listing = "async (name) => (await (await caches.open(name)).keys()).map(({ url }) => url)"
    return app.page.evaluate(listing, name)


def expect_caches(app, count):
    for _ in range(300):
        if len(cache_names(app)) == count:
            break
        app.page.wait_for_timeout(50)
    assert len(cache_names(app)) == count


def files_of(build):
    return {path.relative_to(build).as_posix() for path in build.rglob("*") if path.is_file()}


def test_the_manifest_makes_it_installable(installed):
    found = installed.context.new_cdp_session(installed.page).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == installed.url
    manifest = json.loads(found["data"])
    assert manifest["display"] == "standalone"
    pictures = {icon["sizes"]: icon["src"] for icon in manifest["icons"]}
    for side in (192, 512):
        png = installed.context.request.get(installed.url + pictures[f"{side}x{side}"]).body()
        assert struct.unpack(">II", png[16:24]) == (side, side)


def test_the_whole_site_is_cached(installed):
    [name] = cache_names(installed)
    cached = {url.removeprefix(installed.url) for url in cached_addresses(installed, name)}
    assert files_of(DIST) - cached == {"sw.js", "oddsbones-files.txt", "table.json"}


def test_every_screen_works_after_a_restart_with_the_server_stopped(chromium, host, tmp_path):
    def visit():
        options = {"executable_path": find_chromium(), **TABLET}
        context = chromium.launch_persistent_context(tmp_path / "profile", **options)
        return watched(context, host.address())

    with visit() as app:
        assert running(install(app)) == OLD
        # Only the service worker's own cache may be left to answer.
        app.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
    host.stop()
    with visit() as app:
        page = app.open("log").page
        expect(page.get_by_test_id("log-entry")).to_have_count(1)
        for check in (check for game in GAMES for check in game.checks):
            app.open(check.id)
            expect(page.locator(".headline b")).to_contain_text(re.compile(r"\d"))
        for screen in ("party", "table", "settings", *(f"rules/{game.id}" for game in GAMES)):
            app.open(screen)
            expect(page.get_by_role("main")).to_contain_text(re.compile(r"\w"))
        app.open("lab/sweep?of=defiant.check&x=pool:1:9&y=dc:1:5")
        expect(page.locator("svg.chart").first).to_be_visible()
        app.open("dice?text=2d6%20vs%207")
        expect(app.chance).to_contain_text("58.3%")
        with page.expect_worker():  # Long work starts a second Python.
            app.open("dice?text=200d30kh100%20vs%202270")
        expect(app.chance).to_contain_text(re.compile(r"^(?!.*58\.3).*%", re.S), timeout=60_000)
        assert running(app) == OLD
        app.allow_error("favicon.ico")  # A text file names no icon, so the browser guesses one.
        page.goto(app.url + "licences.txt")
        expect(page.locator("body")).to_contain_text("Pyodide")


def test_a_backup_restores_cleared_data_with_no_network(installed, host):
    assert running(installed) == OLD
    host.stop()
    installed.allow_error("fetching the script")
    installed.open("settings")
    everything = downloaded(installed, "Export everything")
    origin = installed.page.evaluate("origin")
    devtools = installed.context.new_cdp_session(installed.page)
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    shows(installed, "will not work offline")
    expect(installed.button("Update now")).to_be_hidden()
    offer_backup(installed, everything)
    tap(installed, "Import")
    shows(installed, "Imported 1 log entry")
    host.start()
    installed.reload()
    expect(installed.open("log").page.get_by_test_id("log-entry")).to_have_count(1)


def test_only_an_ipad_is_told_of_the_home_screen(installed):
    advice = installed.open("settings").page.get_by_text("Home Screen")
    expect(installed.page.get_by_role("main")).to_contain_text("Ready for offline use")
    expect(advice).to_have_count(0)
    installed.page.add_init_script(IPAD)
    installed.reload()
    expect(advice.first).to_be_visible()
    expect(installed.page.get_by_role("main")).to_contain_text("Safari")


def test_a_new_version_waits_for_a_tap(installed, host, next_build):
    assert running(installed) == OLD
    host.publish(next_build)
    # The runtime has not changed, so the update must do without fetching it.
    next((host.folder / SUB_PATH).rglob("*.wasm")).unlink()
    installed.reload()
    expect(installed.button("Update now")).to_be_visible()
    host.stop()
    installed.reload()
    assert running(installed) == OLD
    take_update(installed)
    assert running(installed) == NEW
    expect(installed.button("Update now")).to_be_hidden()
    expect(installed.open("log").page.get_by_test_id("log-entry")).to_have_count(3)
    expect_caches(installed, 1)


def test_an_update_is_not_offered_in_mid_check(installed, host, next_build):
    installed.open(TWO_STEPS).load_dice(6, 1)
    installed.roll()
    installed.settle()
    host.publish(next_build)
    assert installed.page.evaluate(CHECK_FOR_UPDATE) == "installed"
    expect(installed.button("Update now")).to_be_hidden()
    installed.roll()
    expect(installed.button("Update now")).to_be_visible()


def test_a_tab_keeps_its_whole_version_when_another_updates(installed, host, next_build):
    installed.open(TWO_STEPS).load_dice(6)
    installed.roll()
    installed.settle()
    installed.page.evaluate("window.neverReloaded = true")
    host.publish(next_build)
    other = installed.new_tab().open(CHECK)
    take_update(other)
    assert running(other) == NEW

    # A restart fetches Python again, and the server no longer has the old build's.
    crash_engine(installed, "crash")
    installed.button("Restart").click()
    installed.wait_for_engine()
    installed.load_dice(1)
    installed.roll()
    expect(installed.button("Update now")).to_be_visible()
    assert running(installed) == OLD
    assert installed.page.evaluate("window.neverReloaded")
    take_update(installed)
    assert running(installed) == NEW


@pytest.mark.parametrize("fault", ["missing", "cut off", "of the old version"])
def test_an_interrupted_update_leaves_the_old_version(installed, host, next_build, fault):
    host.publish(next_build)
    site = host.folder / SUB_PATH
    package = next(site.rglob("app.pack"))
    if fault == "missing":
        package.unlink()
    elif fault == "cut off":
        package.write_bytes(package.read_bytes()[:100_000])
    else:
        shutil.copy(DIST / "index.html", site)
    assert installed.page.evaluate(CHECK_FOR_UPDATE) == "redundant"
    host.stop()
    installed.reload()
    assert running(installed) == OLD
    expect(installed.button("Update now")).to_be_hidden()

    host.publish(next_build)
    host.start()
    installed.reload()
    take_update(installed)
    assert running(installed) == NEW


@pytest.mark.parametrize("path", [f"{SUB_PATH}-2", f"{SUB_PATH}/inner"])
def test_two_copies_on_one_host_leave_each_other_alone(installed, host, next_build, path):
    installed.page.evaluate("caches.open('another site').then(() => {})")
    second = installed.new_tab()
    second.url = host.publish(DIST, path)
    install(second)
    assert running(installed) == OLD
    host.publish(next_build, path)
    second.reload()
    take_update(second)
    expect_caches(second, 3)
    host.stop()
    for copy, version, rolls in ((installed, OLD, 2), (second, NEW, 1)):
        copy.reload()
        assert running(copy) == version
        expect(copy.button("Update now")).to_be_hidden()
        expect(copy.open("log").page.get_by_test_id("log-entry")).to_have_count(rolls)
    assert "another site" in cache_names(installed)


@pytest.mark.parametrize(
    "loss", [WIPE_CACHES, LOSE_ONE_FILE, UNREGISTER], ids=["caches", "one file", "worker"]
)
def test_what_another_app_wipes_is_missed_and_put_back(installed, host, loss):
    installed.allow_error("fetching the script")
    main = installed.open("settings").page.get_by_role("main")
    host.stop()
    installed.page.evaluate(loss)
    installed.page.evaluate(COME_BACK)
    if loss != UNREGISTER:  # A worker that is still in use can be had back with no network.
        expect(main).to_contain_text("will not work offline")
    host.start()
    installed.page.evaluate("dispatchEvent(new Event('online'))")
    expect(main).to_contain_text("Everything works with no network")
    host.stop()
    installed.context.new_cdp_session(installed.page).send("Network.clearBrowserCache")
    installed.reload()
    assert running(installed) == OLD


def test_a_host_may_rewrite_the_page_and_its_pictures(new_app, host):
    site = host.folder / SUB_PATH
    page = (site / "index.html").read_text("utf-8")
    (site / "index.html").write_text(page.replace("</body>", "<!-- hosted --></body>"), "utf-8")
    with (site / "icon.svg").open("a") as picture:
        picture.write("<!-- optimised -->")
    app = install(new_app(host.address(), service_workers="allow"))
    host.stop()
    app.reload()
    assert running(app) == OLD


def test_an_update_replaces_the_snapshot(installed, host, next_build):
    wait_for_snapshot(installed.page, at_rest=False)
    host.publish(next_build)
    installed.reload()
    take_update(installed)
    assert running(installed) == NEW
    wait_for_snapshot(installed.page, at_rest=False)
    assert len(cached_addresses(installed, f"oddsbones-snapshot {installed.url}")) == 1
    host.stop()
    installed.reload()
    assert running(installed) == NEW
