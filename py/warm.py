"""What the snapshot holds ready. It runs once on each device, in a worker that is then thrown away.

Every module of the packages listed here is imported, so a new one needs no entry.
"""

import gc
from importlib import import_module
from pkgutil import walk_packages

import oddsbones

PACKAGES = ("oddsbones",)
# PyScript imports these in every worker. It cannot be warmed itself, since it holds on to the page.
MODULES = ("base64", "html")

for package in PACKAGES:
    for module in walk_packages(import_module(package).__path__, f"{package}."):
        import_module(module.name)
for name in MODULES:
    import_module(name)

oddsbones.chance("2d6 vs 7")  # The first line of notation builds the parser.

gc.collect()
gc.freeze()
