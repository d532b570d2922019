"""Finds the browsers and the broker that the tests drive, and installs those that are missing."""

import os
import shutil
import subprocess
import sys

from tools.environment import CACHE, PYTHON, run

CHROMIUM_SETTING = "ODDSBONES_CHROMIUM"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
EVERY_TEST_SETTING = "ODDSBONES_EVERY_TEST"
"""When it is set, a missing Mosquitto fails the tests that it would have skipped."""
GECKODRIVER_HOME = CACHE / "geckodriver"


def find_chromium() -> str | None:
    """None leaves it to Playwright to use its own."""
    if chosen := os.environ.get(CHROMIUM_SETTING):
        return shutil.which(chosen) or sys.exit(f"{CHROMIUM_SETTING} names no program: {chosen}")
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def find_firefox() -> str | None:
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return found and os.path.realpath(found)


def find_geckodriver() -> str | None:
    return shutil.which("geckodriver") or shutil.which(GECKODRIVER_HOME / "bin/geckodriver")


def find_mosquitto() -> str | None:
    return shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin:/usr/local/sbin")


def can_install() -> bool:
    return bool(shutil.which("apt-get")) and os.geteuid() == 0


def install_from_debian(*packages: str) -> None:
    if not can_install():
        sys.exit(f"Install these first (by their Debian names): {' '.join(packages)}")
    print(f"Installing {', '.join(packages)}…", flush=True)
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", *packages)


def provide_chromium() -> None:
    if find_chromium():
        return
    print("Looking for Playwright's Chromium…", flush=True)
    download = [str(PYTHON), "-m", "playwright", "install", "chromium"]
    if subprocess.run(download, capture_output=True, check=False).returncode:
        install_from_debian("chromium")


def missing_for_mosquitto() -> list[str]:
    """It needs OpenSSL too, which makes its certificate."""
    programs = {"mosquitto": find_mosquitto(), "openssl": shutil.which("openssl")}
    return [package for package, program in programs.items() if not program]


def provide_mosquitto() -> None:
    """Where it cannot be installed, its tests are skipped."""
    missing = missing_for_mosquitto()
    if missing and (can_install() or os.environ.get(EVERY_TEST_SETTING)):
        install_from_debian(*missing)


def provide_other_engines() -> None:
    programs = {
        "firefox-esr": find_firefox(),
        "webkit2gtk-driver": shutil.which("WebKitWebDriver"),
        "xvfb": shutil.which("Xvfb"),
    }
    missing = [package for package, program in programs.items() if not program]
    if missing:
        install_from_debian(*missing)
    if not find_geckodriver():
        if not shutil.which("micromamba"):
            sys.exit("Put geckodriver on PATH, or micromamba, which can fetch it from conda-forge.")
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            GECKODRIVER_HOME,
            "-c",
            "conda-forge",
            "geckodriver",
        )
