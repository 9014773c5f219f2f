"""Frames as a picture of LEDs behind a light grid and a diffuser. A browser draws it too, without Pillow."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.glow import CASE, middles_and_walls

MATRIX_PIXELS = 384  # along its longer side
MARGIN_PIXELS = 16

Pixels = NDArray[np.uint32]  # Each has red in its lowest byte, then green and blue.

_PLACES = np.array([1, 1 << 8, 1 << 16], np.uint32)


def packed(colours: ArrayLike) -> Pixels:
    return np.asarray(colours, np.uint32) @ _PLACES


def unpacked(pixels: Pixels) -> Frame:
    return np.ascontiguousarray(pixels, "<u4")[..., None].view(np.uint8)[..., :3]


class LedPicture:
    """The LEDs in their case. Most frames change few LEDs, so only those are drawn again."""

    def __init__(self, rows: int, columns: int, least_width: int = 0, room_below: int = 0) -> None:
        pitch = max(4, MATRIX_PIXELS // max(rows, columns))
        self.height, width = rows * pitch + 2 * MARGIN_PIXELS, columns * pitch + 2 * MARGIN_PIXELS
        self.pixels: Pixels = np.full((self.height + room_below, max(width, least_width)), packed(CASE))
        left = (self.pixels.shape[1] - columns * pitch) // 2
        matrix = self.pixels[MARGIN_PIXELS : self.height - MARGIN_PIXELS, left : left + columns * pitch]
        self._cells = matrix.reshape(rows, pitch, columns, pitch).swapaxes(1, 2)
        self._opening = _cell_opening(pitch)
        self._colours = np.full((2, rows, columns), packed(CASE))

    def draw(self, frame: Frame) -> Pixels:
        """Every call returns the same array, drawn over."""
        colours = packed(middles_and_walls(frame))
        changed = np.nonzero((colours != self._colours).any(axis=0))
        middles, walls = (each[changed][:, None, None] for each in colours)
        self._cells[changed], self._colours = np.where(self._opening, middles, walls), colours
        return self.pixels


def _cell_opening(pitch: int) -> NDArray[np.bool_]:
    opening = np.zeros((pitch, pitch), bool)
    opening[:-1, :-1] = True
    if pitch >= 8:
        opening[np.ix_((0, -2), (0, -2))] = False
    return opening
