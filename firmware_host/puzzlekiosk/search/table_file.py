"""One table on disk: a header line with its name and checksum, then the table.

The name ends in the format's version, so versions that share a folder never touch each other's files.
"""

import mmap
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from puzzlekiosk.disk import replacing

FORMAT_VERSION = 1
HEADER_BYTES = 64  # keeps the table aligned with cache lines
ABANDONED_AFTER_SECONDS = 3600  # far longer than the slowest machine builds

Table = bytes | memoryview


def path_of(folder: Path, name: str) -> Path:
    return folder / f"{name}.v{FORMAT_VERSION}"


def read(path: Path) -> Table | None:
    """Maps the table into memory. None if it is missing, unreadable or not exactly as it was written."""
    if not path.is_file():  # Opening a pipe would wait for ever.
        return None
    try:
        with path.open("rb") as file:
            mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except (OSError, ValueError):  # an empty file cannot be mapped
        return None
    with suppress(AttributeError, OSError):  # only a hint, which only some Linux kernels take
        mapping.madvise(mmap.MADV_HUGEPAGE)
    table = memoryview(mapping)[HEADER_BYTES:]
    return table if mapping[:HEADER_BYTES] == _header(path, table) else None


def write(path: Path, make: Callable[[], Table]) -> None:
    """Readers see the whole file or none of it. A folder that cannot be written fails before `make` runs."""
    try:
        with replacing(path, 0o666, ABANDONED_AFTER_SECONDS) as file:
            table = make()
            file.write(_header(path, table))
            file.write(table)
    except PermissionError:
        # Windows will not replace a file that another builder has finished and mapped.
        if read(path) is None:
            raise


def _header(path: Path, table: Table) -> bytes:
    line = f"puzzlekiosk {path.name} crc32 {zlib.crc32(table):08x}"
    return line.encode("ascii").ljust(HEADER_BYTES - 1) + b"\n"
