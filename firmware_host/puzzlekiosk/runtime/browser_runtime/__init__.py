"""The runtime: Python for a browser, its libraries and the code editor. `site` fetches it into the cache."""

import gzip
import hashlib
import io
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from puzzlekiosk.folders import cache_folder
from puzzlekiosk_sim.site import RUNTIME, RUNTIME_CONTENTS, Files

# What says which runtime it is, and how it is made.
RECIPE = (*sorted(Path(__file__).with_name("pinned").glob("*.*")), Path(__file__).with_name("precompile.py"))
# Each is gzipped, since a plain host may not do that, and ends in .bin, which every host serves as it is.
PARTS = ("loader", "glue", "machine", "stdlib", "libraries", "gif")
EDITOR, LICENCES = "editor.js", "licences.txt"
NAMES = (*(f"{part}.bin" for part in PARTS), EDITOR, LICENCES)
OWN_PACKAGES = ("puzzlekiosk", "puzzlekiosk_hw", "puzzlekiosk_sim")


def runtime_folder() -> Path:
    return cache_folder() / "runtime" / _digest(b"".join(file.read_bytes() for file in RECIPE))


def is_fetched() -> bool:
    folder = runtime_folder()
    return all((folder / name).is_file() for name in NAMES)


def runtime_files() -> Files:
    """Empty until it is fetched. A path changes with its contents, so no browser keeps an old one."""
    if not is_fetched():
        return {}
    folder, own = runtime_folder(), _own_code()
    base, own_path = f"{RUNTIME}{folder.name}/", f"{RUNTIME}puzzlekiosk-{_digest(own)}.bin"
    parts = {part: (f"{base}{part}.bin", (folder / f"{part}.bin").stat().st_size) for part in PARTS}
    contents = {"parts": parts | {"own": (own_path, len(own))}, "editor": base + EDITOR}
    fetched: dict[str, Callable[[], bytes]] = {base + name: (folder / name).read_bytes for name in NAMES}
    fetched[RUNTIME + LICENCES] = fetched.pop(base + LICENCES)
    return {**fetched, own_path: lambda: own, RUNTIME_CONTENTS: json.dumps(contents).encode}


@cache
def _own_code() -> bytes:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for package in OWN_PACKAGES:
            top = Path(str(files(package)))
            for file in sorted([*top.rglob("*.py"), *top.glob("messages/*.json")]):
                archive.writestr(ZipInfo(file.relative_to(top.parent).as_posix()), file.read_bytes())
    return gzip.compress(packed.getvalue(), mtime=0)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
