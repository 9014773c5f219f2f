"""File operations that a power cut cannot leave half done."""

import glob
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO


def write_atomically(path: Path, data: bytes, mode: int = 0o644) -> None:
    with replacing(path, mode) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, mode: int, abandoned_after_s: float = 0) -> Iterator[BinaryIO]:
    """Whenever the power fails, the file holds either all that it held or all that the block writes.

    A writer that is killed leaves its draft behind, and the next removes it. Where several may be at work
    at once, `abandoned_after_s` spares the younger drafts.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    for other in path.parent.glob(f".{glob.escape(path.name)}.*draft"):
        with suppress(FileNotFoundError):  # Its writer has just finished.
            if abs(time.time() - other.stat().st_mtime) >= abandoned_after_s:  # The clock may have gone back.
                other.unlink()
    draft = path.with_name(f".{path.name}.{os.urandom(8).hex()}.draft")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def set_aside(path: Path) -> Path:
    """Gives a damaged file a name that nothing reads, and that no other file has."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
