"""File operations that a power cut cannot leave half done."""

import glob
import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

MOST_NAME_CHARACTERS = 50  # taken from the file's name, so that its draft's name is never too long


def write_atomically(path: Path, data: bytes, mode: int = 0o644) -> None:
    with replacing(path, mode) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, mode: int, abandoned_after_s: float = 0) -> Iterator[BinaryIO]:
    """Whenever the power fails, the file holds either all that it held or all that the block writes.

    The block writes a draft beside the file, which is then renamed. An existing file keeps its mode and
    owner, and a new file gets `mode`. A link is not followed. Drafts left by killed writers are removed;
    where several writers may work at once, drafts younger than `abandoned_after_s` are spared.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    name = path.name[:MOST_NAME_CHARACTERS]
    for other in path.parent.glob(f".{glob.escape(name)}.*draft"):
        with suppress(OSError):  # The draft has just been renamed, or belongs to another user.
            if abs(time.time() - other.stat().st_mtime) >= abandoned_after_s:  # The clock may have gone back.
                other.unlink()
    draft = path.with_name(f".{name}.{os.urandom(8).hex()}.draft")
    old = path.stat() if path.is_file() and not path.is_symlink() else None
    first_mode = 0o600 if old else mode
    try:
        with open(draft, "xb", opener=lambda new, flags: os.open(new, flags, first_mode)) as file:
            if old:
                _take_over_rights(file.fileno(), old)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    if sys.platform != "win32":
        with suppress(PermissionError):  # Some folders let a user add files, but not open the folder.
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _take_over_rights(file: int, old: os.stat_result) -> None:
    """Failures are ignored: only root can change an owner, and a FAT card has neither owners nor modes."""
    if sys.platform != "win32":
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.fchown(file, owner, old.st_gid)
        mode = old.st_mode & 0o777
        if os.fstat(file).st_gid != old.st_gid:  # Another group gets only what everyone had.
            mode = mode & ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
        with suppress(OSError):
            os.fchmod(file, mode)


def is_special(path: Path) -> bool:
    """A pipe, a device or a socket. To open or read one may be to wait for ever."""
    return path.exists() and not (path.is_file() or path.is_dir())


def set_aside(path: Path, ending: str = ".damaged-") -> Path:
    """Renames the file by adding the ending and the first free number."""
    names = (path.with_name(f"{path.name}{ending}{number}") for number in count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
