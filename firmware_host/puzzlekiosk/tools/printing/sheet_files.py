"""Knows a sheet's file again, and whether someone has changed it since."""

import re
import zlib
from itertools import count
from pathlib import Path

from puzzlekiosk.outputs import beginning_with, head_of

MOST_BYTES = 2**26
_STAMP = re.compile(rb"<!-- puzzlekiosk print [0-9a-f]{8} -->\n")

is_sheet = beginning_with(
    r'<!doctype html>\s+<html lang=".*">\s+<head>\s+<meta charset="utf-8">\s+<title>.*</title>\s+<style>\s+'
    r"@page \{ margin: 12mm; \}\s+\* \{ box-sizing: border-box; margin: 0; \}"
    r"|<svg .*\s+<title>Cutting templates for a matrix of "
)


def stamped(sheet: bytes) -> bytes:
    return sheet + b"<!-- puzzlekiosk print %08x -->\n" % zlib.crc32(sheet)


def free_name(usual: Path) -> Path:
    """For when the user names no file: the first name that is free, or that holds an unedited sheet."""
    names = (usual.with_stem(f"{usual.stem}-{number}") if number > 1 else usual for number in count(1))
    return next(name for name in names if not (name.exists() or name.is_symlink()) or _is_untouched(name))


def _is_untouched(path: Path) -> bool:
    try:
        if not (path.is_file() and is_sheet(path)):
            return False
        data = head_of(path, MOST_BYTES)
    except OSError:
        return False
    stamp = _STAMP.search(data)
    return not stamp or data == stamped(data[: stamp.start()])  # Up to 0.2.0 there was no stamp.
