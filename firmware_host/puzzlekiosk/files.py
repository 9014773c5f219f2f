"""Reads the files that users give, whatever saved them."""

import sys
from pathlib import Path

from puzzlekiosk.errors import InputError
from puzzlekiosk.reading.text import MAX_TEXT_BYTES, decode

STANDARD_INPUT = "-"


def name_of(path: Path | str) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else str(path)


def read_text(path: Path | str, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, or of standard input for `-`. An endless one is refused at the limit."""
    try:
        if str(path) == STANDARD_INPUT:
            return decode(sys.stdin.buffer.read(max_bytes + 1) if sys.stdin else b"", max_bytes)
        with Path(path).open("rb") as file:
            return decode(file.read(max_bytes + 1), max_bytes)
    except OSError as error:
        raise InputError(f"{name_of(path)}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{name_of(path)}: {error}") from error
