"""One small way to drive Chromium, Firefox and WebKit, each with new, empty storage."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tools.browsers import find_chromium, find_firefox, find_geckodriver

WIDTH, HEIGHT = 1180, 820


class Tab(NamedTuple):
    visit: object
    evaluate: object
    click: object
    # Presses one key, named as in `Enter` or `Control+Home`, or the key of one character.
    press: object


@contextmanager
def chromium(folder):
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        yield Tab(page.goto, page.evaluate, page.click, page.keyboard.press)


@contextmanager
def selenium_tab(driver):
    with driver:
        driver.set_window_size(WIDTH, HEIGHT + 100)
        yield Tab(
            driver.get,
            lambda expression: driver.execute_script(f"return {expression}"),
            lambda xpath: driver.find_element(By.XPATH, xpath).click(),
            lambda key: driver.switch_to.active_element.send_keys(*selenium_keys(key)),
        )


def selenium_keys(key):
    if len(key) == 1:
        return [key]
    names = (re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).upper() for name in key.split("+"))
    return [getattr(Keys, name) for name in names]


def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = find_firefox()
    service = webdriver.FirefoxService(find_geckodriver(), env=at_home_in(folder))
    return selenium_tab(webdriver.Firefox(options, service))


@contextmanager
def webkit(folder):
    with virtual_screen() as display:
        environment = at_home_in(folder) | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with selenium_tab(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)) as tab:
            yield tab


def at_home_in(folder):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return kept | {"HOME": str(folder)}


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and names it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
