"""The one way in which a command, or the Python API, writes a file for its user."""

import csv
import io
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from puzzlekiosk.disk import replacing
from puzzlekiosk.errors import InputError
from puzzlekiosk.folders import is_stored

ABANDONED_AFTER_S = 60
HEAD_BYTES = 65_536
STDIN, STDOUT, STDERR = range(3)

# Tells by its content whether a file is an earlier output of the same kind, from any release.
Recogniser = Callable[[Path], bool]


def head_of(path: Path, most_bytes: int = HEAD_BYTES) -> bytes:
    with path.open("rb") as file:
        return file.read(most_bytes)


def beginning_with(pattern: str) -> Recogniser:
    """Recognises a text file by its start, after any byte order mark that a spreadsheet or editor added."""
    return lambda path: bool(re.match(pattern, head_of(path).decode("utf-8-sig", "replace")))


def any_file(_: Path) -> bool:
    """For a caller that knows in another way that the file is its own."""
    return True


class Output:
    """A file to write. Make this before the work starts: it raises InputError for a path that is refused.

    It never writes over `inputs` or standard input, and touches nothing until it is opened.
    """

    def __init__(
        self, path: Path, is_own: Recogniser, inputs: Iterable[Path] = (), new_mode: int = 0o666
    ) -> None:
        self.path, self.suffix = path, path.suffix
        self._is_own, self._inputs, self._new_mode = is_own, list(inputs), new_mode
        with self._naming_the_file():
            self._check()

    def write(self, data: bytes) -> None:
        with self.open() as file:
            file.write(data)

    @contextmanager
    def open(self, mode: Literal["wb"] = "wb") -> Iterator[BinaryIO]:
        """A file is replaced if the block ends well, and keeps its mode and the links that point to it."""
        with self._naming_the_file():
            self._check()  # The file may have changed during the work.
            with self._opened() as file:
                yield file

    def _opened(self) -> AbstractContextManager[BinaryIO]:
        if stream := self._standard_stream():  # The shell has opened the file, perhaps to append.
            return open(stream, "wb", closefd=False)
        if self._is_direct():
            return self.path.open("wb")
        return replacing(_real(self.path), self._new_mode, ABANDONED_AFTER_S)

    def _check(self) -> None:
        path, real = self.path, _real(self.path)
        if is_stored(path):
            raise self._refusal("is where puzzlekiosk stores its own files")
        if _is_same_file(path, STDIN) or any(_is_same_file(path, each) for each in self._inputs):
            raise self._refusal("is one of this command's inputs")
        if path.is_dir():
            raise self._refusal("is a folder")
        if self._standard_stream() or self._is_direct():
            return
        if not real.parent.is_dir():
            raise InputError(f"{path}: there is no folder {real.parent}")
        if not os.access(real.parent, os.W_OK):
            raise InputError(f"cannot write {path}: the folder {real.parent} is read-only, or needs sudo")
        if old := _status(real):
            if not os.access(real, os.W_OK):
                raise InputError(f"cannot write {path}: it is read-only, or needs sudo")
            if old.st_size and not self._is_own(real):
                raise self._refusal("holds something other than this command's output")

    def _is_direct(self) -> bool:
        """A device, a pipe, or an open file that has no name."""
        status = _status(self.path)
        return bool(status and not (stat.S_ISREG(status.st_mode) and _status(_real(self.path))))

    def _standard_stream(self) -> int | None:
        return next((each for each in (STDOUT, STDERR) if _is_same_file(self.path, each)), None)

    def _refusal(self, why: str) -> InputError:
        return InputError(f"{self.path} {why}, so nothing was written; give another name")

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:  # The reader has left, as `head` does, and that is no error.
            raise
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror or error}") from error


def refuse_twice(*paths: Path | None) -> None:
    """Raises InputError if two of a command's outputs are the same file."""
    named = [path for path in paths if path and not path.is_char_device()]
    for number, path in enumerate(named):
        if any(_real(path) == _real(other) or _is_same_file(path, other) for other in named[:number]):
            raise InputError(f"{path} is named twice, and would be written over")


def csv_text(rows: Iterable[Iterable[object]], line_end: str = "\n") -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(rows)
    return text.getvalue()


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Unlike `resolve`, it leaves a loop of links for `stat` to report.


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _is_same_file(path: Path, other: Path | int) -> bool:
    """Only regular files and pipes count, since it is harmless to both read and write a terminal."""
    try:
        status = path.stat()
        is_file = stat.S_ISREG(status.st_mode) or stat.S_ISFIFO(status.st_mode)
        return is_file and os.path.samestat(status, os.stat(other))  # noqa: PTH116 it may be a descriptor
    except OSError:
        return False
