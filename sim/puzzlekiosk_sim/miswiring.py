"""A matrix that someone has put together wrongly, on which to rehearse the guided set-up."""

import random

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.panels import CORNERS, DIRECTIONS, Panel, PanelMap
from puzzlekiosk_hw.pure.protocols import Display

PANEL_SIDES = (16, 8)


def miswired_decoder(
    seed: int, width: int, height: int, color_order: str, brightness_percent: int
) -> Decoder:
    """The seed decides the wiring. Of `color_order`, only whether it has a white channel matters."""
    dice = random.Random(seed)
    side = next((side for side in PANEL_SIDES if width % side == height % side == 0), None)
    across, down = side or width, side or height
    panels = [
        Panel(x, y, across, down, dice.choice(CORNERS), dice.choice(DIRECTIONS), dice.random() < 0.5)
        for y in range(0, height, down)
        for x in range(0, width, across)
    ]
    dice.shuffle(panels)
    wrong_order = "".join(dice.sample("RGB", 3)) + ("W" if "W" in color_order else "")
    return Decoder(PanelMap(width, height, panels), wrong_order, brightness_percent)


class SimulatedChain:
    """A display that, like real LEDs, takes the bytes it needs of a frame of any length."""

    def __init__(self, display: Display, decoder: Decoder) -> None:
        self._display = display
        self._blank = decoder.wire_format.blank

    def show(self, wire: bytes) -> None:
        self._display.show((wire + self._blank)[: len(self._blank)])

    def close(self) -> None:
        self.show(b"")
