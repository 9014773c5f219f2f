"""A frame as a picture of the cabinet: LEDs behind a light grid and a diffuser, over the six buttons."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

MATRIX_PIXELS = 384  # along its longer side
MARGIN_PIXELS = 16
DECK_WIDTH_PIXELS, DECK_HEIGHT_PIXELS = 384, 132
SMOOTHING = 4  # shapes are drawn this much larger and then shrunk

GLOW, GLOW_STEP = 0.45, 6
UNLIT_LED = (18, 19, 24)
CASE, DECK = (8, 9, 12), (47, 55, 92)
LIT_CAP, LIT_SIGN, DARK_CAP, DARK_SIGN = (255, 226, 150), (46, 30, 4), (36, 40, 58), (118, 126, 156)
TINTED_CAPS = {"home": (150, 215, 255), "help": (140, 240, 195)}

# Centre and radius on the deck.
BUTTON_PLACES: dict[Button, tuple[int, int, int]] = {
    "up": (192, 36, 25),
    "left": (96, 94, 25),
    "down": (192, 94, 25),
    "right": (288, 94, 25),
    "home": (22, 102, 18),
    "help": (362, 102, 18),
}
# Outlines, in radii from the button's centre.
SIGNS = {
    "up": [(0, -0.45), (0.45, 0.3), (-0.45, 0.3)],
    "down": [(0, 0.45), (0.45, -0.3), (-0.45, -0.3)],
    "left": [(-0.45, 0), (0.3, 0.45), (0.3, -0.45)],
    "right": [(0.45, 0), (-0.3, 0.45), (-0.3, -0.45)],
    "home": [(0, -0.55), (0.6, 0), (0.38, 0), (0.38, 0.45), (-0.38, 0.45), (-0.38, 0), (-0.6, 0)],
}


def draw_cabinet(frame: Frame, lit: frozenset[Button] | None) -> Image.Image:
    """With no lamps given, only the matrix."""
    matrix = _draw_matrix(frame)
    width = (matrix.width if lit is None else max(matrix.width, DECK_WIDTH_PIXELS)) + 2 * MARGIN_PIXELS
    height = matrix.height + 2 * MARGIN_PIXELS
    picture = Image.new("RGB", (width, height + (0 if lit is None else DECK_HEIGHT_PIXELS)), DECK)
    picture.paste(CASE, (0, 0, width, height))
    picture.paste(matrix, ((width - matrix.width) // 2, MARGIN_PIXELS))
    if lit is not None:
        picture.paste(_draw_deck(lit), ((width - DECK_WIDTH_PIXELS) // 2, height))
    return picture


def _draw_matrix(frame: Frame) -> Image.Image:
    rows, columns, _ = frame.shape
    pitch = max(4, MATRIX_PIXELS // max(rows, columns))
    is_lit = frame.any(axis=2, keepdims=True)
    # The glow is even across each cell and comes in steps, which keeps a GIF small and its colours true.
    blurred = np.asarray(Image.fromarray(frame).filter(ImageFilter.GaussianBlur(0.8)))
    glow = (blurred * GLOW // GLOW_STEP * GLOW_STEP).astype(np.uint8)
    middles = np.where(is_lit, frame, glow + np.array(UNLIT_LED, np.uint8))[:, None, :, None]
    walls = np.where(is_lit, frame // 2, glow)[:, None, :, None]
    cells = np.where(_cell_opening(pitch)[:, None, :, None], middles, walls)
    return Image.fromarray(cells.reshape(rows * pitch, columns * pitch, 3))


def _cell_opening(pitch: int) -> NDArray[np.bool_]:
    opening = np.zeros((pitch, pitch), bool)
    opening[:-1, :-1] = True
    if pitch >= 8:
        opening[np.ix_((0, -2), (0, -2))] = False
    return opening


@lru_cache(maxsize=64)
def _draw_deck(lit: frozenset[Button]) -> Image.Image:
    deck = Image.new("RGB", (DECK_WIDTH_PIXELS * SMOOTHING, DECK_HEIGHT_PIXELS * SMOOTHING), DECK)
    pen = ImageDraw.Draw(deck)
    for button, place in BUTTON_PLACES.items():
        x, y, radius = (measure * SMOOTHING for measure in place)
        cap, sign = (TINTED_CAPS.get(button, LIT_CAP), LIT_SIGN) if button in lit else (DARK_CAP, DARK_SIGN)
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), cap, CASE, 3 * SMOOTHING)
        if button in SIGNS:
            pen.polygon([(x + across * radius, y + down * radius) for across, down in SIGNS[button]], sign)
        else:
            pen.text((x, y), "?", sign, anchor="mm", font_size=1.25 * radius, stroke_width=2)
    return deck.reduce(SMOOTHING)
