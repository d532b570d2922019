"""All that Pyodide asks of its installer when nothing is installed."""

import sys
from importlib import import_module
from pathlib import Path

SITE_PACKAGES = Path("/lib/python{}.{}/site-packages".format(*sys.version_info))
DSO_DIR = Path("/usr/lib")

# Pyodide makes a snapshot only if Python holds the same JavaScript objects as it usually does.
loaded_packages = import_module("pyodide_js").loadedPackages


def init_loaded_packages() -> None:
    """There are none to list."""
