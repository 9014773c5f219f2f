"""Gets the pinned runtime through npm and pip, so that their settings for proxies and mirrors hold."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from puzzlekiosk.disk import replacing
from puzzlekiosk.errors import PuzzleKioskError
from puzzlekiosk.runtime.browser_runtime import (
    EDITOR,
    LICENCES,
    PARTS,
    RECIPE,
    compiled_code_path,
    is_fetched,
    own_code,
    runtime_folder,
    zipped,
)
from puzzlekiosk.tools.site.licences import notices

PYODIDE = Path("node_modules/pyodide")
SOURCES = {
    "loader": PYODIDE / "pyodide.mjs",
    "glue": PYODIDE / "pyodide.asm.mjs",
    "machine": PYODIDE / "pyodide.asm.wasm",
    "stdlib": Path("stdlib.zip"),
    "libraries": Path("libraries.zip"),
    "gif": Path("bundled/gif.js"),
}
NPM_CI = "ci --ignore-scripts --no-audit --no-fund --fetch-retries=1 --fetch-retry-mintimeout=1000"
PIP_DOWNLOAD = (
    "-m pip download --disable-pip-version-check --retries 1 --require-hashes --no-deps "
    "--requirement wheels.txt --dest wheels --only-binary :all: --python-version 3.14 "
    "--platform pyemscripten_2026_0_wasm32"
)
BUNDLE = (
    "node_modules/esbuild-wasm/bin/esbuild editor.js gif.js --bundle --minify --format=esm --outdir=bundled"
)
PRECOMPILE = f"precompile.mjs {PYODIDE.as_posix()}/python_stdlib.zip stdlib.zip wheels/* libraries.zip"
COMPILER = ("precompile.mjs", "precompile.py", "node_modules/pyodide", "node_modules/ws")
NEEDS_A_NETWORK = "It needs the network this once. Behind a proxy, set HTTPS_PROXY"
MOST_LINES_QUOTED = 6
ABANDONED_AFTER_S = 60


def fetch_runtime(tell: Callable[[str], object]) -> None:
    """Does nothing if the runtime is there already. Its folder appears whole or not at all."""
    if is_fetched():
        return
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise PuzzleKioskError(
            "the site needs npm, once, to fetch Python for the browser. Install Node.js 20 or later, which "
            "comes with npm, from nodejs.org; or write the site on another computer and copy its folder"
        )
    steps = (
        ("Fetching Pyodide and the editor with npm", [npm, *NPM_CI.split()], NEEDS_A_NETWORK),
        (
            "Fetching numpy and the other libraries with pip",
            [sys.executable, *PIP_DOWNLOAD.split()],
            f"{NEEDS_A_NETWORK}. This Python must have pip",
        ),
        ("Bundling the editor", [node, *BUNDLE.split()], "It needs Node.js 20 or later"),
        ("Compiling the libraries", [node, *PRECOMPILE.split()], "It needs Node.js 20 or later"),
    )
    folder = runtime_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix=".fetching-", dir=folder.parent, ignore_cleanup_errors=True
    ) as name:
        work = Path(name)
        for file in RECIPE:
            shutil.copyfile(file, work / file.name)
        for number, (doing, command, advice) in enumerate(steps, 1):
            tell(f"{number} of {len(steps)}: {doing}...")
            _run(command, work, f"{doing[0].lower()}{doing[1:]} failed. {advice}")
        packed = _pack(work)
        if not is_fetched():  # Another `site` may have fetched it meanwhile.
            shutil.rmtree(folder, ignore_errors=True)
            packed.rename(folder)


def compile_own_code(tell: Callable[[str], object]) -> None:
    """Runs once for each version, offline. Without Node.js the site gets the source, which starts slower."""
    if (path := compiled_code_path()).is_file() or not (node := shutil.which("node")):
        return
    tell("Compiling puzzlekiosk for the browser...")
    with tempfile.TemporaryDirectory() as name:
        work = Path(shutil.copytree(runtime_folder() / "compiler", Path(name, "compiler")))
        (work / "source.zip").write_bytes(own_code())
        _run(
            [node, "precompile.mjs", "source.zip", "own.zip"],
            work,
            "compiling failed. It needs Node.js 20 or later",
        )
        with replacing(path, 0o644, ABANDONED_AFTER_S) as file:
            file.write(zipped((work / "own.zip").read_bytes()))
    for other in set(path.parent.glob("puzzlekiosk-*.bin")) - {path}:
        other.unlink(missing_ok=True)


def _run(command: Sequence[str], folder: Path, failure: str) -> None:
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = [f"  {line[:200]}" for line in done.stderr.splitlines() if line.strip()]
        raise PuzzleKioskError("\n".join([f"{failure}. It said:", *said[-MOST_LINES_QUOTED:]]))


def _pack(work: Path) -> Path:
    packed = work / "packed"
    packed.mkdir()
    for part in PARTS:
        (packed / f"{part}.bin").write_bytes(zipped((work / SOURCES[part]).read_bytes()))
    (work / "bundled" / EDITOR).rename(packed / EDITOR)
    (packed / LICENCES).write_bytes(notices(work).encode())
    (packed / "compiler/node_modules").mkdir(parents=True)
    for name in COMPILER:
        (work / name).rename(packed / "compiler" / name)
    return packed
