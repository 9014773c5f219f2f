"""From the bytes on the wire back to the picture that the LEDs would show."""

import numpy as np

from puzzlekiosk_hw.pure.frame import GAMMA, Frame
from puzzlekiosk_hw.pure.panels import PanelMap
from puzzlekiosk_hw.pure.wire import WireFormat


class Decoder:
    """White at the configured brightness becomes a screen's white."""

    def __init__(self, panel_map: PanelMap, color_order: str, brightness_percent: int) -> None:
        self.wire_format = WireFormat(panel_map, color_order, brightness_percent)
        self.width = panel_map.width
        self.height = panel_map.height
        shares = np.minimum(np.arange(256) / self.wire_format.white_level, 1)
        self._screen_values: Frame = np.rint(255 * shares ** (1 / GAMMA)).astype(np.uint8)

    def decode(self, wire: bytes) -> Frame:
        return self._screen_values.take(self.wire_format.unpack(wire))
