"""A TV or monitor, through Linux's framebuffer. It needs no desktop and no library."""

import errno
import os
import struct
import sys

import numpy as np

from puzzlekiosk_hw.devices.console import Console
from puzzlekiosk_hw.devices.paced import PacedDisplay
from puzzlekiosk_hw.probes.machine import THIS_MACHINE
from puzzlekiosk_hw.pure.canvas import Canvas, ScreenFormat
from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Button, Rgb, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

# From linux/fb.h: the two questions, and the start of each answer.
_GET_VARIABLE, _GET_FIXED = 0x4600, 0x4602
_VARIABLE, _FIXED = struct.Struct("17I"), struct.Struct("16sL4I3HI")
_ANSWER_BYTES = 160

_CURES = {
    errno.ENOENT: "there is none; a Pi makes it once a TV is plugged in and switched on",
    errno.EACCES: "this user may not open it; use sudo, or add the user to the group video",
    errno.ENOTTY: "that is no framebuffer",
}


class FramebufferDisplay(PacedDisplay):
    """The screen also shows the buttons' lamps."""

    def __init__(self, wire_format: WireFormat, sink: Sink, path: str) -> None:
        self._screen = _Framebuffer(wire_format, sink, path)
        self._screen.send(wire_format.dark)
        super().__init__(wire_format, self._screen, sink)

    def light(self, lit: frozenset[Button]) -> None:
        if lit != self._screen.lit:
            self._screen.lit = lit
            self._changed.set()


class _Framebuffer:
    def __init__(self, wire_format: WireFormat, sink: Sink, path: str) -> None:
        self.lit: frozenset[Button] = frozenset()
        self._map, self._path = wire_format.panel_map, path
        self._decoder = Decoder(self._map.width, self._map.height, wire_format.brightness_percent)
        self._device: int | None = None
        self._console = Console(sink)
        self._geometry: tuple[ScreenFormat, int, int] | None = None
        self._is_blank = False

    def send(self, rgb: Rgb) -> None:
        try:
            if self._device is None:
                self._device = os.open(self._path, os.O_RDWR)
            # The geometry is read for each frame, since the TV may have been changed for another.
            geometry = screen, _, _ = _geometry_of(self._device, self._path)
            if self._console.take() or geometry != self._geometry:
                self._canvas = Canvas(screen, self._map.width, self._map.height, self._map.rotate)
                self._geometry, self._is_blank = geometry, False
            self._draw(rgb)
        except OSError as error:
            self.close()
            raise DeviceError(f"screen {self._path}: {_CURES.get(error.errno or 0, error)}") from error
        except DeviceError:
            self.close()
            raise

    def close(self) -> None:
        if self._device is not None:
            os.close(self._device)
        self._device = self._geometry = None
        self._console.give_back()

    def _draw(self, rgb: Rgb) -> None:
        """Outside opening hours all is black, so that nothing burns into the screen."""
        assert self._geometry
        canvas, was_blank = self._canvas, self._is_blank
        self._is_blank = not self.lit and rgb.count(0) == len(rgb)
        canvas.changed |= was_blank != self._is_blank
        if self._is_blank:
            self._write(np.broadcast_to(self._geometry[0].pack(np.zeros(3)), canvas.pixels.shape))
        else:
            canvas.paint(self._decoder.decode(rgb), self.lit)
            self._write(canvas.pixels)

    def _write(self, pixels: np.ndarray) -> None:
        """Uses `write`, not `mmap`, so that a device that goes away gives an error and not a crash."""
        assert self._geometry
        assert self._device is not None
        _, start, stride = self._geometry
        changed = self._canvas.changed
        edges = np.flatnonzero(np.diff(changed, prepend=False, append=False))
        for first, end in edges.reshape(-1, 2):
            rows = pixels[first:end]
            # Rows with nothing between them go in one call.
            for number, piece in enumerate([rows] if rows[0].nbytes == stride else rows, first):
                os.lseek(self._device, start + number * stride, os.SEEK_SET)
                os.write(self._device, np.ascontiguousarray(piece).data)
        changed[:] = False


def _geometry_of(device: int, path: str) -> tuple[ScreenFormat, int, int]:
    """The screen's format, the offset of its first visible pixel, and the bytes from one row to the next."""
    if sys.platform == "win32":
        raise OSError(errno.ENOTTY, "")
    import fcntl

    width, height, _, _, x, y, bits, _, *fields = _VARIABLE.unpack_from(
        fcntl.ioctl(device, _GET_VARIABLE, bytes(_ANSWER_BYTES))
    )
    stride = _FIXED.unpack_from(fcntl.ioctl(device, _GET_FIXED, bytes(_ANSWER_BYTES)))[-1]
    if bits not in (16, 32):
        raise DeviceError(f"the screen has {bits} bits a pixel, and the screen driver needs 16 or 32")
    # The framebuffer keeps the size of the first TV. A smaller one shows only its top left part.
    for sizes in THIS_MACHINE.screen_sizes(path):
        width, height = next(((w, h) for w, h in sizes if w <= width and h <= height), (width, height))
    channels = tuple(zip(fields[::3], fields[1::3], strict=True))
    return ScreenFormat(width, height, bits, channels), y * stride + x * bits // 8, stride
