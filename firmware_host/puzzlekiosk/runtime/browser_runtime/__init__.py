"""The runtime: Python for a browser, its libraries and the code editor. `site` fetches it into the cache."""

import gzip
import hashlib
import io
import json
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from puzzlekiosk.folders import cache_folder
from puzzlekiosk_sim.site import RUNTIME, RUNTIME_CONTENTS, Files

# The files that pin the runtime and build it. Their hash names its folder in the cache.
RECIPE = (*sorted(Path(__file__).with_name("pinned").glob("*.*")), Path(__file__).with_name("precompile.py"))
# Each part is stored gzipped, since a plain host may not compress. Hosts serve a .bin file unchanged.
PARTS = ("loader", "glue", "machine", "stdlib", "libraries", "gif")
EDITOR, LICENCES = "editor.js", "licences.txt"
NAMES = (*(f"{part}.bin" for part in PARTS), EDITOR, LICENCES)
OWN_PACKAGES = ("puzzlekiosk", "puzzlekiosk_hw", "puzzlekiosk_sim")


def runtime_folder() -> Path:
    return cache_folder() / "runtime" / _digest(b"".join(file.read_bytes() for file in RECIPE))


def is_fetched() -> bool:
    folder = runtime_folder()
    return all((folder / name).is_file() for name in NAMES)


def compiled_code_path() -> Path:
    """Where the bytecode of puzzlekiosk itself is kept. The name changes whenever the source does."""
    return runtime_folder() / f"puzzlekiosk-{_digest(own_code())}.bin"


def runtime_files(**more: bytes) -> Files:
    """Empty until the runtime is fetched. Each path holds a hash, so a browser never uses a stale file."""
    if not is_fetched():
        return {}
    folder, compiled = runtime_folder(), compiled_code_path()
    own = compiled.read_bytes() if compiled.is_file() else zipped(own_code())
    made = {"own": own} | {part: zipped(data) for part, data in more.items()}
    base = f"{RUNTIME}{folder.name}/"
    parts = {part: (f"{base}{part}.bin", (folder / f"{part}.bin").stat().st_size) for part in PARTS}
    parts |= {part: (f"{RUNTIME}{part}-{_digest(data)}.bin", len(data)) for part, data in made.items()}
    found: dict[str, Callable[[], bytes]] = {base + name: (folder / name).read_bytes for name in NAMES}
    found[RUNTIME + LICENCES] = found.pop(base + LICENCES)
    found[RUNTIME_CONTENTS] = json.dumps({"parts": parts, "editor": base + EDITOR}).encode
    return found | {parts[part][0]: partial(bytes, data) for part, data in made.items()}


@cache
def zipped(data: bytes) -> bytes:
    return gzip.compress(data, 6, mtime=0)


@cache
def own_code() -> bytes:
    """The source of puzzlekiosk as a zip file, with the C core built for the browser."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for package in OWN_PACKAGES:
            top = Path(str(files(package)))
            for file in sorted([*top.rglob("*.py"), *top.glob("messages/*.json")]):
                archive.writestr(ZipInfo(file.relative_to(top.parent).as_posix()), file.read_bytes())
        core = files("puzzlekiosk").joinpath("search/core/core.wasm").read_bytes()
        archive.writestr(ZipInfo("puzzlekiosk/search/_core.abi3.so"), core)
    return packed.getvalue()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
