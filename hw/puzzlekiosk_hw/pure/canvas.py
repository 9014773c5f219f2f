"""The whole of a TV's picture: the matrix as large as it fits, and the buttons with their lamps.

Only the cells and buttons that change are painted, straight in the screen's own pixel format.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_hw.pure.caps import draw_cap
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.glow import CASE, middles_and_walls
from puzzlekiosk_hw.pure.protocols import Button

SAFE_SHARE = 0.95  # many TVs cut off the edges
_SHADES = np.linspace(0, 1, 8)[:, None]  # from a cell's wall to its middle


class ScreenFormat(NamedTuple):
    width: int
    height: int
    bits: int  # 16 or 32
    channels: tuple[tuple[int, int], ...]  # for red, green and blue: the lowest bit, and how many

    def pack(self, colours: NDArray[Any]) -> NDArray[Any]:
        """Every other bit is set, in case those are alpha."""
        pixels = np.full(colours.shape[:-1], 2**self.bits - 1, np.uint32)
        for index, (lowest, count) in enumerate(self.channels):
            darkness = (255 - colours[..., index].astype(np.uint32)) * (2**count - 1)
            pixels -= (darkness + 127) // 255 << lowest
        return pixels.astype(f"u{self.bits // 8}")


class Layout(NamedTuple):
    left: int
    top: int
    pitch: int
    buttons: dict[Button, tuple[int, int, int]]  # centre and radius


def lay_out(width: int, height: int, columns: int, rows: int) -> Layout:
    """The buttons go beside the matrix or below it, whichever leaves it larger."""
    across, down, unit = width * SAFE_SHARE, height * SAFE_SHARE, min(width, height) // 20
    beside = min((across - 14.6 * unit) / columns, down / rows)
    below = min(across / columns, (down - 5 * unit) / rows)
    pitch = int(max(beside, below))
    if pitch < 2:
        raise DeviceError(f"a screen of {width}x{height} is too small for a matrix of {columns}x{rows}")
    left = (width - pitch * columns) // 2
    if beside > below:
        top = (height - pitch * rows) // 2
        x, y, step = width - left + 4 * unit, height // 2 + 1.15 * unit, 2.3 * unit
        extras = (left - 5.2 * unit, y), (left - 2.8 * unit, y)
    else:
        top = (height - pitch * rows - 5 * unit) // 2
        # The three lower arrows are under the three pegs.
        x, y = width // 2, top + pitch * rows + 4 * unit
        step = max(min(pitch * columns / 3, 5.6 * unit), 2.3 * unit)
        extras = (x - step - 2.7 * unit, y), (x + step + 2.7 * unit, y)
    centres: dict[Button, tuple[float, float]] = {
        "up": (x, y - 2.3 * unit),
        "left": (x - step, y),
        "down": (x, y),
        "right": (x + step, y),
        "home": extras[0],
        "help": extras[1],
    }
    return Layout(left, top, pitch, {name: (int(x), int(y), unit) for name, (x, y) in centres.items()})


class Canvas:
    """`pixels` is as the screen takes it, and `changed` marks its rows that have been painted since."""

    def __init__(self, screen: ScreenFormat, columns: int, rows: int, rotate: int = 0) -> None:
        self._screen = screen
        self.pixels = np.full((screen.height, screen.width), screen.pack(np.array(CASE)))
        self.changed = np.ones(screen.height, bool)
        # Views in which the picture is upright, however the screen hangs.
        self._upright = np.rot90(self.pixels, rotate // 90)
        self._is_sideways, self._is_reversed = bool(rotate % 180), rotate in (180, 270)
        height, width = self._upright.shape
        self.layout = left, top, pitch, _ = lay_out(width, height, columns, rows)
        matrix = self._upright[top : top + pitch * rows, left : left + pitch * columns]
        self._cells = matrix.reshape(rows, pitch, columns, pitch)
        self._cell_shades = _cell_shades(pitch)
        self._painted = np.full((rows, columns, 6), -1, np.int16)
        self._lit: dict[Button, bool] = {}
        self._caps = {
            (button, is_lit): screen.pack(np.asarray(draw_cap(button, is_lit, radius, CASE)))
            for button, (_, _, radius) in self.layout.buttons.items()
            for is_lit in (False, True)
        }

    def paint(self, frame: Frame, lit: frozenset[Button]) -> None:
        left, top, pitch, buttons = self.layout
        wanted = np.concatenate(middles_and_walls(frame), axis=2).astype(np.int16)
        ys, xs = np.nonzero((wanted != self._painted).any(axis=2))
        middles, walls = wanted[ys, xs, None, :3], wanted[ys, xs, None, 3:] * 0.6
        shades = self._screen.pack(np.rint(walls + (middles - walls) * _SHADES))
        self._cells[ys, :, xs, :] = shades.take(self._cell_shades, axis=1)
        self._painted = wanted
        for line in np.unique(xs if self._is_sideways else ys).tolist():
            self._mark(left + line * pitch, top + line * pitch, pitch)
        for button, (x, y, radius) in buttons.items():
            if self._lit.get(button) != (is_lit := button in lit):
                self._lit[button] = is_lit
                self._upright[y - radius : y + radius, x - radius : x + radius] = self._caps[button, is_lit]
                self._mark(x - radius, y - radius, 2 * radius)

    def _mark(self, x: int, y: int, side: int) -> None:
        """A square of the upright picture."""
        start = x if self._is_sideways else y
        (self.changed[::-1] if self._is_reversed else self.changed)[start : start + side] = True


def _cell_shades(pitch: int) -> NDArray[np.intp]:
    """A square with round corners and a soft edge."""
    offsets = np.abs(np.arange(pitch) + 0.5 - pitch / 2) / (pitch / 2)
    distance = (offsets[:, None] ** 5 + offsets**5) ** (1 / 5)
    light = np.clip((0.97 - distance) / 0.17, 0, 1) if pitch >= 6 else np.ones_like(distance)
    shades: NDArray[np.intp] = np.rint(light * (len(_SHADES) - 1)).astype(np.intp)
    return shades
