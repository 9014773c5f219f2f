"""A museum's own pictures. Each is decoded in a process of its own, with a cap on its memory and time."""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from puzzlekiosk.art.pictures import Photo
from puzzlekiosk.disk import is_special
from puzzlekiosk.errors import InputError

MAX_BYTES = 50 * 2**20
SIDE = 256  # twice the largest panel
# systemd allows 120 s for a start, which may have to load the last good settings' pictures as well.
MOST_S_EACH, MOST_S_IN_ALL = 20, 40
# The decoder runs as a script, so that it loads nothing but Pillow.
DECODER = Path(__file__).with_name("picture_child.py")


class PictureLoader:
    """Loads the pictures of one theme, which share a time limit."""

    def __init__(self) -> None:
        self._end_s = time.monotonic() + MOST_S_IN_ALL

    def load(self, path: Path) -> Photo:
        try:
            if is_special(path):
                raise InputError(f"{path} is a pipe or a device, not a file")
            if path.stat().st_size > MAX_BYTES:
                raise InputError(f"{path} is too large; the limit is {MAX_BYTES // 2**20} MiB")
            with path.open("rb") as file:
                done = subprocess.run(
                    [sys.executable, "-P", DECODER, str(SIDE)],
                    stdin=file,
                    capture_output=True,
                    timeout=min(MOST_S_EACH, self._end_s - time.monotonic()),
                )
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except subprocess.TimeoutExpired:
            raise InputError(
                f"{path} takes too long to load; the limit is {MOST_S_EACH} s, and {MOST_S_IN_ALL} s for all "
                "the pictures. Save smaller copies"
            ) from None
        if done.returncode:
            why = done.stdout.decode(errors="replace") or "could not be decoded; save a smaller copy"
            raise InputError(f"{path} {why}")
        return Photo(np.frombuffer(done.stdout, np.uint8).reshape(SIDE, SIDE, 3))
