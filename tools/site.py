"""Assembles the static site.

All but the entry files sit in folders named by their content: the runtime, Python's library and
the app. So a page can never load a file of another version, and an update to the app does not fetch
the runtime again.
"""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from string import Template

from oddsbones.campaign.state import new_campaign
from oddsbones.campaign.views import check_view
from oddsbones.catalogue import catalogue
from oddsbones.host.relay import NOTICE
from oddsbones.protocol.records import FORMAT_VERSION
from tools import python_zips
from tools.environment import MODULES, ROOT, digest
from tools.licences import all_licences
from tools.python_zips import Files

STATIC = ROOT / "static"
BROWSER_FLOOR = "safari16.4,chrome121,firefox121"
# The archives are gzipped, but not named so: some hosts would have the browser inflate a .gz.
LARGE_FILES = {"pyodide.asm.wasm": "program", "library.pack": "library", "app.pack": "application"}
# As published. PyScript loads its `error` plugin even when told to leave it out.
RUNTIME = (
    "pyodide/pyodide.asm.*",
    *("@pyscript/core/dist/core*.js", "@pyscript/core/dist/error-*.js"),
)
PAGE_ICONS = (STATIC / "widgets/icons.txt").read_text("utf-8")


def bundle(*entries: Path, module: bool = True, **known: object) -> Files:
    """Bundle scripts and styles. They import what is `known` by its name, as in "#built".

    What a module takes with `import()` becomes a file of its own, which loads on first use.
    """
    with tempfile.TemporaryDirectory() as folder:
        options = {
            "entryPoints": [str(entry) for entry in entries],
            "known": {name: json.dumps(facts) for name, facts in known.items()},
            "outdir": folder,
            "entryNames": "[name]",
            "assetNames": "[name]",
            "chunkNames": "[name]-[hash]",
            "splitting": module,
            "loader": {".woff2": "file"},
            "target": BROWSER_FLOOR.split(","),
            "format": "esm" if module else "iife",
            "external": ["node:*", "ws"],  # Pyodide imports these only under Node.
            "preserveSymlinks": True,  # A link's target would go into the chunks' names.
            "bundle": True,
            "minify": True,
            "legalComments": "none",
        }
        command = ["node", "tools/bundle.mjs"]
        subprocess.run(command, input=json.dumps(options).encode(), cwd=ROOT, check=True)
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def version_of(files: Files) -> str:
    return digest(*(part for name in sorted(files) for part in (name.encode(), files[name])))


def in_versioned_folder(files: Files) -> tuple[str, Files]:
    folder = f"v-{version_of(files)}"
    return folder, {f"{folder}/{name}": data for name, data in files.items()}


def interpreter(runtime: str, downloads: Files) -> Files:
    """The workers' scripts. `downloads` are the large files, by their paths from those scripts."""
    # Nothing is ever installed, so the lock file's list of packages can go.
    lock = json.loads((MODULES / "pyodide/pyodide-lock.json").read_text("utf-8"))
    built = {
        "lock": lock | {"packages": {}},
        "runtime": runtime,
        "downloads": {
            LARGE_FILES[Path(path).name]: {"path": path, "bytes": len(data)}
            for path, data in sorted(downloads.items())
        },
        "warmPy": (ROOT / "py/warm.py").read_text("utf-8"),
    }
    folder = STATIC / "engine/interpreter"
    # Apart, or they would share a third script that each had to wait for.
    return {
        **bundle(folder / "interpreter.js", built=built),
        **bundle(folder / "make-snapshot.js", built=built),
    }


def icon(name: str) -> str:
    drawing = (MODULES / f"lucide-static/icons/{name}.svg").read_text("utf-8")
    return re.sub(r"(?s)<!--.*?-->|<svg.*?>|</svg>|\n\s*", "", drawing)


def opening(check: str) -> dict[str, object]:
    """What a check's tray holds on a first visit, which the page shows before the engine is up."""
    shown = check_view(new_campaign(""), check)
    preview = shown["preview"]
    pool = {"dice": preview["dice"], "summary": preview["summary"]} if preview else {}
    return {"settings": shown["settings"], **pool}


def app_files(runtime: str, beneath: Files) -> Files:
    games = catalogue()
    built = {
        "games": games,
        "openings": {c["id"]: opening(c["id"]) for game in games for c in game["checks"]},
        "formatVersion": FORMAT_VERSION,
        "icons": {name: icon(name) for name in (*PAGE_ICONS.split(), *(g["icon"] for g in games))},
    }
    pyscript = {
        "runtime": runtime,
        "pyscript": tomllib.loads((ROOT / "pyscript.toml").read_text("utf-8")),
        "mainPy": (ROOT / "py/main.py").read_text("utf-8"),
    }
    entries = (STATIC / name for name in ("first-start.js", "app.js", "css/app.css"))
    package = {"app.pack": python_zips.application()}
    large = {f"../{path}": beneath[path] for path in beneath if Path(path).name in LARGE_FILES}
    return {
        **bundle(*entries, built=built, pyscript=pyscript),
        **interpreter(runtime, large | package),
        **package,
    }


def integrity(data: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"


def page(app: str, version: str, files: Files) -> bytes:
    guard = (STATIC / "guard.js").read_text("utf-8")
    names = sorted(files)
    # Code that the page shares with a later script is split off too, but is needed at once.
    shared = re.findall(r'(?:from|import)"\./([^"]+)"', files[f"{app}/app.js"].decode())
    fonts = [name for name in names if name.endswith("latin-wght-normal.woff2")]
    pyscript = [n for n in names if re.search("/(core|error)", n) and not n.startswith(app)]
    preloads = [
        *(f'<link rel="modulepreload" href="{app}/{name}">' for name in shared),
        *(f'<link rel="preload" as="font" crossorigin href="{name}">' for name in fonts),
        *(f'<link rel="modulepreload" fetchpriority="low" href="{name}">' for name in pyscript),
    ]
    template = Template((ROOT / "index.html").read_text("utf-8"))
    return template.substitute(
        app=app,
        version=version,
        guard=guard,
        guard_hash=integrity(guard.encode()),
        preloads="\n".join(preloads),
    ).encode()


def site_files() -> Files:
    published = {path.name: path.read_bytes() for each in RUNTIME for path in MODULES.glob(each)}
    runtime, runtime_folder = in_versioned_folder(published)
    _, library_folder = in_versioned_folder({"library.pack": python_zips.standard_library()})
    app, app_folder = in_versioned_folder(app_files(runtime, runtime_folder | library_folder))
    versioned = runtime_folder | library_folder | app_folder
    files = {
        **versioned,
        **{path.name: path.read_bytes() for path in (STATIC / "install").iterdir()},
        "index.html": page(app, "", versioned),
        "licences.txt": all_licences().encode("utf-8-sig"),
    }
    version = version_of(files)
    files["index.html"] = page(app, version, versioned)
    # A host may rewrite a page or a picture, so only the versioned files must match a hash.
    hashes = {name: integrity(files[name]) if name in versioned else "" for name in sorted(files)}
    offline = {"precache": hashes, "version": version}
    files |= bundle(STATIC / "workers/sw.js", built=offline, module=False)
    files[NOTICE] = b"{}"  # Not kept offline, since a server may answer for it.
    listing = "oddsbones-files.txt"
    return files | {listing: "\n".join(sorted([*files, listing])).encode()}


def build(out: Path) -> None:
    files = site_files()
    for stale in out.glob("v-*"):
        shutil.rmtree(stale)
    for name, data in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    print(f"Built {len(files)} files in {out}")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
