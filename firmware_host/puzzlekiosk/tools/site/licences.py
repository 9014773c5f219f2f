"""The licence notices of all that the site holds and others wrote."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

NOTICE = re.compile(r"(.*/)?([^/]*_)?(licen[cs]e|copying|notice)[^/]*", re.IGNORECASE)
NOT_IN_THE_SITE = ("esbuild-wasm", "ws", "@types/emscripten")
# Its package holds no notice.
PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, which is not changed here, is at https://github.com/pyodide/pyodide

It holds Python, Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
Python's licence, and those of the libraries within it: https://docs.python.org/3.14/license.html
Here its standard library is compiled to bytecode, and is otherwise unchanged.

It is built with Emscripten, which is under the MIT licence: https://github.com/emscripten-core/emscripten
"""


def notices(work: Path) -> str:
    """`work` holds what npm and pip fetched."""
    sections = (f"{title}\n{'=' * len(title)}\n\n{text.strip()}\n" for title, text in _each(work))
    return "\n\n".join(["This site holds the following works of others.", *sections])


def _each(work: Path) -> Iterator[tuple[str, str]]:
    for path, package in json.loads((work / "package-lock.json").read_bytes())["packages"].items():
        if path and (name := path.removeprefix("node_modules/")) not in NOT_IN_THE_SITE:
            own = [file for file in sorted((work / path).iterdir()) if NOTICE.fullmatch(file.name)]
            text = PYODIDE if name == "pyodide" else "\n".join(file.read_text("utf-8") for file in own)
            yield f"{name} {package['version']} ({package['license']})", text
    for wheel in sorted((work / "wheels").iterdir()):
        with ZipFile(wheel) as archive:
            names = [name for name in archive.namelist() if ".dist-info/" in name and NOTICE.fullmatch(name)]
            text = b"\n".join(map(archive.read, names)).decode()
        yield " ".join(wheel.name.split("-")[:2]), text
