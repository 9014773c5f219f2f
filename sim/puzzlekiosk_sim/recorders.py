"""Displays that write files, and the signs by which such files are known again."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import BinaryIO, Literal, Protocol

import numpy as np
from PIL import GifImagePlugin, Image, PngImagePlugin

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.glow import CASE
from puzzlekiosk_hw.pure.protocols import Button, Rgb
from puzzlekiosk_hw.pure.wire import WireFormat
from puzzlekiosk_sim.gif import write_gif
from puzzlekiosk_sim.leds import Pixels
from puzzlekiosk_sim.look import DECK, CabinetPicture, draw_cabinet

MAX_GIF_FRAMES = 20_000  # that differ from the one before
MOST_SIDE_PIXELS = 2048  # more than any picture of the cabinet has
COLOUR_TOLERANCE = 16  # A GIF's palette shifts the colours.
USUAL_WHITE = 63  # on the wire, at the default brightness

Lights = tuple[Rgb, frozenset[Button] | None]


class RecordingTooLongError(ValueError):
    pass


class Destination(Protocol):
    def open(self, mode: Literal["wb"], /) -> AbstractContextManager[BinaryIO]: ...


def is_png_of_cabinet(path: Path) -> bool:
    return _shows_cabinet(PngImagePlugin.PngImageFile, path)


def is_gif_of_cabinet(path: Path) -> bool:
    return _shows_cabinet(GifImagePlugin.GifImageFile, path)


def _shows_cabinet(read: Callable[[Path], Image.Image], path: Path) -> bool:
    """A picture of the cabinet has the case's colour in its top corners, and the deck's in the others."""
    try:
        with read(path) as picture:
            if max(picture.size) > MOST_SIDE_PIXELS:
                return False
            corners = np.asarray(picture.convert("RGB"), int)[[0, 0, -1, -1], [0, -1, 0, -1]]
    except (OSError, SyntaxError, ValueError, EOFError, Image.DecompressionBombError):
        return False
    return bool(np.abs(corners - [CASE, CASE, DECK, DECK]).max() <= COLOUR_TOLERANCE)


def is_wire(wire_format: WireFormat, path: Path) -> bool:
    """A wire file has no header. It is known by a dark LED, with either dim bytes or whole frames."""
    size, frame_bytes = path.stat().st_size, len(wire_format.pack(wire_format.dark))
    with path.open("rb") as file:
        head = file.read(65_536)
    is_dim = max(head) <= USUAL_WHITE and (size % 3 == 0 or size % 4 == 0)
    begins_with_a_word = head[:4].isalpha()  # as a database does, whose pages may be as large as a frame
    return bytes(3) in head and (is_dim or (size % frame_bytes == 0 and not begins_with_a_word))


class WireRecorder(ExitStack):
    def __init__(self, destination: Destination, wire_format: WireFormat) -> None:
        super().__init__()
        self._file = self.enter_context(destination.open("wb"))
        self._wire_format = wire_format

    def show(self, rgb: Rgb) -> None:
        self._file.write(self._wire_format.pack(rgb))


class _PictureRecorder:
    """Writes its file when closed. It is also a set of lamps, and draws the buttons if `light` is called."""

    def __init__(self, destination: Destination, decoder: Decoder) -> None:
        self._destination, self._decoder = destination, decoder
        self._lit: frozenset[Button] | None = None

    def light(self, lit: frozenset[Button]) -> None:
        self._lit = lit


class PngRecorder(_PictureRecorder):
    """Keeps the last frame."""

    _last: Lights | None = None

    def show(self, rgb: Rgb) -> None:
        self._last = (rgb, self._lit)

    def close(self) -> None:
        if self._last:
            with self._destination.open("wb") as file:
                draw_cabinet(self._decoder.decode(self._last[0]), self._last[1]).save(file, "PNG")
        self._last = None


class GifRecorder(_PictureRecorder):
    """Takes one frame each 1/fps."""

    def __init__(self, destination: Destination, decoder: Decoder, fps: int) -> None:
        super().__init__(destination, decoder)
        self._fps = fps
        self._frame_count = 0
        self._changes: list[tuple[int, Lights]] = []  # each with its time, in hundredths of a second

    def show(self, rgb: Rgb) -> None:
        lights = (rgb, self._lit)
        if not self._changes or lights != self._changes[-1][1]:
            if len(self._changes) == MAX_GIF_FRAMES:
                raise RecordingTooLongError(f"a GIF holds at most {MAX_GIF_FRAMES} different frames")
            self._changes.append((self._now_cs(), lights))
        self._frame_count += 1

    def close(self) -> None:
        if self._changes:
            with self._destination.open("wb") as file:
                write_gif(file, self._pictures(), self._now_cs())
        self._changes = []

    def _now_cs(self) -> int:
        return self._frame_count * 100 // self._fps

    def _pictures(self) -> Iterator[tuple[int, Pixels]]:
        picture, decode = CabinetPicture(), self._decoder.decode
        return ((start_cs, picture.draw(decode(rgb), lit)) for start_cs, (rgb, lit) in self._changes)
