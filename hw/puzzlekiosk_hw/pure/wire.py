"""The bytes on the wire: one group for each LED, in chain order and colour order."""

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_hw.pure.errors import LayoutError
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.protocols import Rgb

# Laid out as a frame, but holding the LEDs' own values, which are in proportion to the light.
Light = NDArray[np.uint8]


def full_level(brightness_percent: int) -> int:
    """The highest value that a channel takes at this brightness."""
    return 255 * brightness_percent // 100


class WireFormat:
    """How one display's bytes are laid out, and what they mean.

    The white channel of an RGBW LED stays dark: its tint and strength differ from maker to maker, so
    neither the colours nor the flash rule could be vouched for with it.
    """

    def __init__(self, panel_map: PanelMap, color_order: str, brightness_percent: int) -> None:
        order = color_order.upper()
        if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
            raise LayoutError(
                f"color_order is {color_order!r}; it must have R, G and B once each, and W for LEDs "
                'with a white channel, as in "GRB" or "GRBW"'
            )
        self.panel_map = panel_map
        self.brightness_percent = brightness_percent
        self.white_level = full_level(brightness_percent)
        self.bytes_per_led = len(order)
        self.blank = bytes(panel_map.led_count * len(order))
        self.dark = Rgb(bytes(panel_map.pixel_count * 3))
        channels = np.array([order.index(name) for name in "RGB"], np.intp)
        self._offsets = (panel_map.led_of_pixel[:, None] * len(order) + channels).ravel()

    def light(self, rgb: Rgb) -> Light:
        return np.frombuffer(rgb, np.uint8).reshape(self.panel_map.height, self.panel_map.width, 3)

    def pack(self, rgb: Rgb) -> bytes:
        wire = np.zeros(len(self.blank), np.uint8)
        wire[self._offsets] = np.frombuffer(rgb, np.uint8)
        return wire.tobytes()

    def unpack(self, wire: bytes) -> Rgb:
        """What the LEDs show. They take the bytes that they need, and those that get none are dark."""
        return Rgb(np.frombuffer(wire + self.blank, np.uint8).take(self._offsets).tobytes())

    def for_controller(self, rgb: Rgb, chain_order: bool) -> bytes:
        """For a receiver that knows its own colour order: in the chain's order, or else row by row."""
        pixels = self.light(rgb).reshape(-1, 3)
        if not chain_order:
            return pixels.take(self.panel_map.pixel_of_place, axis=0).tobytes()
        leds = np.zeros((self.panel_map.led_count, 3), np.uint8)
        leds[self.panel_map.led_of_pixel] = pixels
        return leds.tobytes()
