"""Stamps a sheet's file with a checksum, so that `print` replaces only sheets that nobody has edited."""

import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from puzzlekiosk.outputs import head_of

MOST_BYTES = 2**26


def stamped(sheet: bytes) -> bytes:
    return sheet + b"<!-- puzzlekiosk print %08x -->\n" % zlib.crc32(sheet)


def is_sheet(path: Path) -> bool:
    data = head_of(path, MOST_BYTES)
    return data == stamped(data[: -len(stamped(b""))])


def free_name(usual: Path) -> Path:
    """For when the user names no file: the first name that is free, or that holds an unedited sheet."""
    names = (usual.with_stem(f"{usual.stem}-{number}") if number > 1 else usual for number in count(1))
    return next(filter(_may_take, names))


def _may_take(path: Path) -> bool:
    with suppress(OSError):
        return is_sheet(path) if path.is_file() else not (path.exists() or path.is_symlink())
    return False
