"""From the LEDs' values, which are in proportion to the light, to a screen's."""

import numpy as np

from puzzlekiosk_hw.pure.frame import GAMMA, Frame
from puzzlekiosk_hw.pure.protocols import Rgb
from puzzlekiosk_hw.pure.wire import full_level


class Decoder:
    """White at the configured brightness becomes a screen's white."""

    def __init__(self, width: int, height: int, brightness_percent: int) -> None:
        self._shape = (height, width, 3)
        shares = np.minimum(np.arange(256) / full_level(brightness_percent), 1)
        self._screen_values: Frame = np.rint(255 * shares ** (1 / GAMMA)).astype(np.uint8)

    def decode(self, rgb: Rgb) -> Frame:
        return self._screen_values.take(np.frombuffer(rgb, np.uint8)).reshape(self._shape)
