"""A frame as a picture of the cabinet: the LEDs over the six buttons."""

from functools import lru_cache

from PIL import Image, ImageDraw

from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button
from puzzlekiosk_sim.leds import CASE, MARGIN_PIXELS, draw_leds

DECK_WIDTH_PIXELS, DECK_HEIGHT_PIXELS = 384, 132
SMOOTHING = 4  # shapes are drawn this much larger and then shrunk

DECK = (47, 55, 92)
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
    matrix = Image.fromarray(draw_leds(frame))
    if lit is None:
        return matrix
    width = max(matrix.width, DECK_WIDTH_PIXELS + 2 * MARGIN_PIXELS)
    picture = Image.new("RGB", (width, matrix.height + DECK_HEIGHT_PIXELS), DECK)
    picture.paste(CASE, (0, 0, width, matrix.height))
    picture.paste(matrix, ((width - matrix.width) // 2, 0))
    picture.paste(_draw_deck(lit), ((width - DECK_WIDTH_PIXELS) // 2, matrix.height))
    return picture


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
