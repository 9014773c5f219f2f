"""Imports C extensions from the zip files on the path. Python imports only Python code from a zip file.

Unpacking every library at the start would cost each worker time and memory.
"""

import sys
import tempfile
from collections.abc import Sequence
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from zipfile import ZipFile


class CompiledModules:
    def __init__(self, paths: Sequence[str]) -> None:
        archives = [ZipFile(path) for path in paths]
        self._archives = {name: each for each in archives for name in each.namelist() if name.endswith(".so")}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for member in (name.replace(".", "/") + suffix for suffix in EXTENSION_SUFFIXES):
            if archive := self._archives.get(member):
                return spec_from_file_location(name, archive.extract(member, tempfile.gettempdir()))
        return None


def install(*paths: str) -> None:
    sys.meta_path.append(CompiledModules(paths))
