"""PyScript and Pyodide, without what every start would pay for and nothing here uses.

PyScript loses its plugins. Pyodide loses what it holds ready for compiled extensions: ten thousand
exported symbols, and the half of its script that offers them graphics and sound. The program's code
is not touched. Both versions are pinned, and the build stops if an edit no longer fits.
"""

import re
import subprocess
from collections.abc import Callable

from tools import wasm
from tools.environment import MODULES, ROOT

# PyScript would fetch and run each of these before it let a worker start.
PLUGIN_IMPORT = re.compile(
    rb'import\("\./(deprecations-manager|donkey|error|py-editor|py-game|py-terminal)-[\w-]+\.js"\)'
)
# How the script gives a name to each function or address that the program exports.
DECLARATION = re.compile(r'var (_\w+)=Module\["\1"\]=(?:wasmExports\["\w+"\]|\d+);')
# The script is one function, and esbuild drops unused code only at a file's top level.
SCRIPT_BODY = re.compile(r"(?s)(?<=var moduleRtn;).*(?=return moduleRtn;)")
OFFERED = re.compile(r"(?<=var wasmImports=\{).*?(?=\};)")
PUBLISHED = re.compile(r'Module\["(_\w+)"\]=\1;')
SIGNATURE = re.compile(r'(?<=[;}])(\w+)\.(?:sig="\w*"|stub=true);')
EDITS = {
    # The program lists OpenGL's addresses for extensions. Each would be compiled at every start.
    "if(!value&&!entry.required)": "if(!value)",
    # Only an extension would ask for the address of an export, or compare two addresses.
    "GOT[symName].value=addFunction(value)": "",
    "updateTableMap(0,wasmTable.length)": "",
    # The snapshot is copied straight into place: see static/engine/snapshot.js.
    "Module.HEAP8.set(t),l}": "API.config.fillMemory(Module.HEAP8),l}",
}
SHAKE = """import("esbuild").then((esbuild) => process.stdout.write(esbuild.transformSync(
  require("fs").readFileSync(0), { treeShaking: true, minifyWhitespace: true }).code))"""


def pyscript_files() -> dict[str, bytes]:
    return {
        path.name: PLUGIN_IMPORT.sub(b"Promise.resolve({})", path.read_bytes())
        for path in (MODULES / "@pyscript/core/dist").glob("core*.js")
    }


def edited(script: str) -> str:
    for old, new in EDITS.items():
        if script.count(old) != 1:
            raise ValueError(f"Pyodide's script does not have {old} exactly once.")
        script = script.replace(old, new)
    return script


def without_unused_code(body: str) -> str:
    # A direct eval could reach any name, so all would be kept. Only extensions get to one.
    source = body.replace("eval(", "(0,eval)(")
    command = ["node", "-e", SHAKE]
    return subprocess.check_output(command, input=source, cwd=ROOT, encoding="utf-8")


def trimmed_script(script: str, loader: str, imported: Callable[[str], bool]) -> str:
    [offered] = OFFERED.findall(script)
    entries = (entry.split(":") for entry in offered.split(","))
    kept = [e for e in entries if imported(e[0]) and not e[0].startswith("emscripten_gl")]
    functions, read = {entry[-1] for entry in kept}, set(re.findall(r"\.(\w+)", script + loader))
    script = script.replace(offered, ",".join(map(":".join, kept)))
    script = PUBLISHED.sub(lambda found: found[0] * (found[1] in read), script)
    script = SIGNATURE.sub(lambda found: found[0] * (found[1] in functions), script)
    return SCRIPT_BODY.sub(lambda body: without_unused_code(body[0]), script)


def pyodide_files() -> dict[str, bytes]:
    folder = MODULES / "pyodide"
    script = edited((folder / "pyodide.asm.js").read_text("utf-8"))
    loader = (folder / "pyodide.mjs").read_text("utf-8")
    program = (folder / "pyodide.asm.wasm").read_bytes()
    imported = wasm.imports(program)
    # The script puts an underscore before a symbol's name.
    used = {word.lstrip("_") for word in re.findall(r"\w+", DECLARATION.sub("", script) + loader)}
    script = DECLARATION.sub(lambda found: found[0] * (found[1].lstrip("_") in used), script)
    return {
        "pyodide.asm.js": trimmed_script(script, loader, imported).encode(),
        # The program takes the addresses of some of its own symbols by importing them.
        "pyodide.asm.wasm": wasm.with_exports(
            program, lambda name: name.lstrip("_") in used or imported(name)
        ),
    }
