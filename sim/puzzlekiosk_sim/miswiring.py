"""A matrix that someone has put together wrongly, on which to rehearse the guided set-up."""

import random

from puzzlekiosk_hw.pure.panels import CORNERS, DIRECTIONS, Panel, PanelMap
from puzzlekiosk_hw.pure.protocols import Display, Rgb
from puzzlekiosk_hw.pure.wire import WireFormat

PANEL_SIDES = (16, 8)


def wrong_wiring(seed: int, meant: WireFormat) -> WireFormat:
    """The seed decides it. Of what was meant, only the size and a white channel are kept."""
    width, height = meant.panel_map.width, meant.panel_map.height
    dice = random.Random(seed)
    side = next((side for side in PANEL_SIDES if width % side == height % side == 0), None)
    across, down = side or width, side or height
    panels = [
        Panel(x, y, across, down, dice.choice(CORNERS), dice.choice(DIRECTIONS), dice.random() < 0.5)
        for y in range(0, height, down)
        for x in range(0, width, across)
    ]
    dice.shuffle(panels)
    wrong_order = "".join(dice.sample("RGB", 3)) + "W" * (meant.bytes_per_led - 3)
    return WireFormat(PanelMap(width, height, panels), wrong_order, 100)


class SimulatedChain:
    """Shows what LEDs with the `real` wiring make of the bytes for the `assumed` one."""

    def __init__(self, display: Display, assumed: WireFormat, real: WireFormat) -> None:
        self._display, self._assumed, self._real = display, assumed, real

    def show(self, rgb: Rgb) -> None:
        self._display.show(self._real.unpack(self._assumed.pack(rgb)))

    def close(self) -> None:
        self._display.show(self._real.dark)
