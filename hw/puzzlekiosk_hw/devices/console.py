"""Linux's text console, which shares the framebuffer. While taken, it neither draws nor hears keys."""

import contextlib
import math
import os
import sys
import time

from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import DeviceFault, Sink

PATH = "/dev/tty0"
PATIENCE_SECONDS = 10  # At boot, udev may not have given us the right to the console yet.
DESKTOP = (
    "a desktop has the screen; start the Pi to the console (`sudo raspi-config`, System Options, Boot), "
    "or run `puzzlekiosk sim --exhibit` on the desktop"
)

# From linux/kd.h and linux/vt.h.
_SET_MODE, _GET_MODE, _TEXT, _GRAPHICS = 0x4B3A, 0x4B3B, 0, 1
_SET_KEYBOARD, _UNICODE, _OFF = 0x4B45, 3, 4
_GET_SWITCHING, _BY_A_PROCESS = 0x5601, 1


class Console:
    """Without the right to change the console, the kiosk still draws, and reports the fault once."""

    def __init__(self, sink: Sink) -> None:
        self._sink = sink
        self._complain_at = time.monotonic() + PATIENCE_SECONDS
        self._is_taken = False

    def take(self) -> bool:
        """Returns whether the console had to be taken. Call it often: a new login prompt takes it back."""
        try:
            if self._is_taken and _ask(_GET_MODE) == _GRAPHICS:
                return False
            if _ask(_GET_SWITCHING) == _BY_A_PROCESS:
                raise DeviceError(DESKTOP)
            _control(_SET_MODE, _GRAPHICS)
            self._is_taken = True
            _control(_SET_KEYBOARD, _OFF)
        except OSError as error:
            if time.monotonic() >= self._complain_at:
                self._complain_at = math.inf
                cure = "run `sudo puzzlekiosk install`, and reboot"
                self._sink(
                    DeviceFault("display", f"cannot silence the console {PATH}: {error.strerror}; {cure}")
                )
            return False
        return True

    def give_back(self) -> None:
        if self._is_taken:
            self._is_taken = False
            with contextlib.suppress(OSError):
                _control(_SET_KEYBOARD, _UNICODE)
                _control(_SET_MODE, _TEXT)


def _ask(request: int) -> int:
    answer = bytearray(8)
    _control(request, answer)
    return answer[0]


def _control(request: int, argument: int | bytearray) -> None:
    """Opens the console each time, since a new login prompt hangs up on whoever has it open."""
    if sys.platform != "win32":
        import fcntl

        with os.fdopen(os.open(PATH, os.O_WRONLY | os.O_NOCTTY), "wb") as console:
            fcntl.ioctl(console, request, argument)
