"""A frame as a picture of LEDs behind a light grid and a diffuser. A browser draws it too, without Pillow."""

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_hw.pure.frame import Frame

MATRIX_PIXELS = 384  # along its longer side
MARGIN_PIXELS = 16
GLOW, GLOW_STEP = 0.45, 6
UNLIT_LED, CASE = (18, 19, 24), (8, 9, 12)


def draw_leds(frame: Frame) -> Frame:
    """With the case around them."""
    rows, columns, _ = frame.shape
    pitch = max(4, MATRIX_PIXELS // max(rows, columns))
    is_lit = frame.any(axis=2, keepdims=True)
    # The glow is even across each cell and comes in steps, which keeps a GIF small and its colours true.
    glow = (_blurred(frame) * GLOW // GLOW_STEP * GLOW_STEP).astype(np.uint8)
    middles = np.where(is_lit, frame, glow + np.array(UNLIT_LED, np.uint8))[:, None, :, None]
    walls = np.where(is_lit, frame // 2, glow)[:, None, :, None]
    cells = np.where(_cell_opening(pitch)[:, None, :, None], middles, walls)
    picture = np.full(
        (rows * pitch + 2 * MARGIN_PIXELS, columns * pitch + 2 * MARGIN_PIXELS, 3), CASE, np.uint8
    )
    inside = slice(MARGIN_PIXELS, -MARGIN_PIXELS)
    picture[inside, inside] = cells.reshape(rows * pitch, columns * pitch, 3)
    return picture


def _blurred(frame: Frame) -> NDArray[np.float64]:
    wide = np.pad(frame, ((1, 1), (1, 1), (0, 0)), "edge") / 16
    down = wide[:-2] + 2 * wide[1:-1] + wide[2:]
    return down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:]


def _cell_opening(pitch: int) -> NDArray[np.bool_]:
    opening = np.zeros((pitch, pitch), bool)
    opening[:-1, :-1] = True
    if pitch >= 8:
        opening[np.ix_((0, -2), (0, -2))] = False
    return opening
