"""The wheel, installed in a clean environment outside the checkout, with no Node on PATH."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect, sync_playwright

from tests.e2e.harness import PATIENCE_MS, TABLET, watched
from tools.browsers import find_chromium
from tools.environment import ROOT

LIBRARY_USE = """
from importlib.resources import files
import oddsbones
print(oddsbones.chance("2d6 vs 7"), files("oddsbones").joinpath("py.typed").is_file())
"""


def roll_a_check(url):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
        watched(browser.new_context(**TABLET), url) as app,
    ):
        app.open("defiant.check?trained=1&talent=2&dc=2")
        app.load_dice(4, 6, 6)
        app.roll()
        expect(app.status).to_contain_text("Success", timeout=PATIENCE_MS)


def test_the_installed_wheel_is_a_library_and_serves_the_app(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command):
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", ROOT)
    run(sys.executable, "-m", "venv", "venv")
    run(programs / "python", "-m", "pip", "install", *tmp_path.glob("oddsbones-*.whl"))
    environment["PATH"] = str(programs)

    assert run(programs / "python", "-c", LIBRARY_USE).split() == ["7/12", "True"]
    for _ in range(2):  # The second export must know every file of the first.
        run(programs / "oddsbones", "export", "out")
    assert (tmp_path / "out/licences.txt").is_file()

    serve = [programs / "oddsbones", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(
        serve, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            # A thread holds one Playwright, and the browser tests may have started this one's.
            with ThreadPoolExecutor() as threads:
                threads.submit(roll_a_check, url).result()
        finally:
            server.terminate()
