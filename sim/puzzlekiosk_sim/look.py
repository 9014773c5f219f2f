"""A frame as a picture of the cabinet: the LEDs over the six buttons."""

from functools import lru_cache

import numpy as np
from PIL import Image

from puzzlekiosk_hw.pure.caps import draw_cap
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button
from puzzlekiosk_sim.leds import MARGIN_PIXELS, LedPicture, Pixels, packed, unpacked

DECK_WIDTH_PIXELS, DECK_HEIGHT_PIXELS = 384, 132
DECK = (47, 55, 92)

# Centre and radius on the deck.
BUTTON_PLACES: dict[Button, tuple[int, int, int]] = {
    "up": (192, 36, 25),
    "left": (96, 94, 25),
    "down": (192, 94, 25),
    "right": (288, 94, 25),
    "home": (22, 102, 18),
    "help": (362, 102, 18),
}


class CabinetPicture:
    def __init__(self) -> None:
        self._leds: LedPicture | None = None
        self._lit: frozenset[Button] | None = None

    def draw(self, frame: Frame, lit: frozenset[Button] | None) -> Pixels:
        """If the first call's `lit` is None, the buttons are left out. Every call returns the same array."""
        if not self._leds:
            room = () if lit is None else (DECK_WIDTH_PIXELS + 2 * MARGIN_PIXELS, DECK_HEIGHT_PIXELS)
            self._leds = LedPicture(frame.shape[0], frame.shape[1], *room)
            self._leds.pixels[self._leds.height :] = packed(DECK)
        deck = self._leds.pixels[self._leds.height :]
        if lit is not None and lit != self._lit and deck.size:
            left, self._lit = (deck.shape[1] - DECK_WIDTH_PIXELS) // 2, lit
            deck[:, left : left + DECK_WIDTH_PIXELS] = _draw_deck(lit)
        return self._leds.draw(frame)


def draw_cabinet(frame: Frame, lit: frozenset[Button] | None) -> Image.Image:
    return Image.fromarray(unpacked(CabinetPicture().draw(frame, lit)))


@lru_cache(maxsize=64)
def _draw_deck(lit: frozenset[Button]) -> Pixels:
    deck = Image.new("RGB", (DECK_WIDTH_PIXELS, DECK_HEIGHT_PIXELS), DECK)
    for button, (x, y, radius) in BUTTON_PLACES.items():
        deck.paste(draw_cap(button, button in lit, radius, DECK), (x - radius, y - radius))
    return packed(np.asarray(deck))
