"""Puts the built site into the wheel, so that an install needs neither Node nor a network."""

import os
import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.site = tempfile.TemporaryDirectory()
        if version == "editable":  # That reads the checkout, where `build.py serve` has the site.
            return
        # pip isolates a build through these, which would hide the project's own environment.
        isolation = ("PYTHONPATH", "PYTHONNOUSERSITE", "PIP_BUILD_TRACKER")
        environment = {name: value for name, value in os.environ.items() if name not in isolation}
        command = [sys.executable, "build.py", "--out", self.site.name]
        subprocess.run(command, cwd=self.root, env=environment, check=True)
        build_data["force_include"][self.site.name] = "oddsbones/site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.site.cleanup()
