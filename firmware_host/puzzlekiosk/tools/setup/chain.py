"""LEDs of unknown wiring, lit by their place in the chain. This bypasses the map, but not the limits."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace

import numpy as np

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.settings.sections import PanelSection
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.panels import Panel
from puzzlekiosk_hw.pure.pipeline import CHAIN_CHANGE_MS
from puzzlekiosk_hw.pure.protocols import Display
from puzzlekiosk_hw.pure.wire import WireFormat

Colour = tuple[int, int, int]


class Chain:
    def __init__(
        self,
        settings: Settings,
        open_display: Callable[[WireFormat], Display],
        sleep: Callable[[float], None],
    ) -> None:
        self._settings = settings
        self._open_display = open_display
        self._sleep = sleep
        self._display: Display | None = None
        self._waited_ms = 0

    def assume(self, size: tuple[int, int], color_order: str, panels: Sequence[Panel]) -> None:
        """Start the LEDs afresh, since a driver fixes the shape of a frame when it opens.

        Only the panels' sizes and `skip` matter. `light` and `show` number the LEDs without the skipped ones.
        """
        # A HUB75 panel's rows are its longer side.
        upright = (
            replace(each, direction="rows" if each.width >= each.height else "columns") for each in panels
        )
        listed = tuple(PanelSection(**asdict(panel)) for panel in upright)
        guess = {
            "width": size[0],
            "height": size[1],
            "color_order": color_order,
            "panels": listed,
            "rotate": 0,
        }
        display = self._settings.display.model_copy(update=guess)
        self._pipeline = self._settings.model_copy(update={"display": display}).pipeline()
        self._map = self._pipeline.wire_format.panel_map
        self.close()
        self._display = self._open_display(self._pipeline.wire_format)

    def light(self, *groups: tuple[Iterable[int], Colour]) -> None:
        """Each group is some LEDs and their colour. A later group covers an earlier one."""
        colours = np.zeros((self._map.pixel_count, 3), np.uint8)
        for leds, colour in groups:
            colours[list(leds)] = colour
        self.show(colours)

    def show(self, colours: Frame) -> None:
        assert self._display is not None
        self._pause()
        chain = np.zeros((self._map.led_count, 3), np.uint8)
        chain[self._map.led_of_pixel[self._map.pixel_of_led]] = colours
        self._display.show(self._pipeline.render_chain(chain, self._waited_ms))

    def close(self) -> None:
        if self._display:
            display, self._display = self._display, None
            try:
                self._pause()
            finally:
                display.close()

    def _pause(self) -> None:
        """Keeps the flash rule however fast the answers come."""
        self._sleep(CHAIN_CHANGE_MS / 1000)
        self._waited_ms += CHAIN_CHANGE_MS
