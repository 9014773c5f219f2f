"""The panel map: which pixel of the display each LED of the chain shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk_hw.pure.errors import LayoutError

Corner = Literal["top-left", "top-right", "bottom-left", "bottom-right"]
Direction = Literal["rows", "columns"]
CORNERS: tuple[Corner, ...] = get_args(Corner)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

MAX_SIDE = 256


@dataclass(frozen=True)
class Panel:
    """A rectangle of LEDs, with its top left pixel at (x, y), wired as seen from the front."""

    x: int = 0
    y: int = 0
    width: int = 16
    height: int = 16
    first: Corner = "top-left"
    direction: Direction = "rows"
    serpentine: bool = True
    skip: int = 0  # unused LEDs in the chain before this panel

    def cut_from(self, grid: NDArray[np.intp]) -> NDArray[np.intp]:
        """The cells of the display's grid that this panel covers, in the order of its LEDs."""
        cells = grid[self.y : self.y + self.height, self.x : self.x + self.width]
        if self.first.startswith("bottom"):
            cells = cells[::-1]
        if self.first.endswith("right"):
            cells = cells[:, ::-1]
        runs = (cells if self.direction == "rows" else cells.T).copy()
        if self.serpentine:
            runs[1::2] = runs[1::2, ::-1]
        return runs.ravel()


class PanelMap:
    """Panels in chain order that cover the display exactly once, and the picture turned clockwise on them.

    Once it is made, `width` and `height` are the picture's, and a pixel is y * width + x in that.
    `pixel_of_led` leaves out the unused LEDs, and `led_of_pixel` counts them.
    """

    def __init__(self, width: int, height: int, panels: Sequence[Panel] = (), rotate: int = 0) -> None:
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise LayoutError(f"the display is {width}x{height}; each side must be from 1 to {MAX_SIDE}")
        self.width = width
        self.height = height
        self.panels = tuple(panels) or _default_panels(width, height)
        self._check_cover()
        self.rotate, self.pixel_count = rotate, width * height
        self.led_count = self.pixel_count + sum(panel.skip for panel in self.panels)
        if rotate % 180:
            self.width, self.height = height, width
        pixels = np.arange(self.pixel_count, dtype=np.intp).reshape(self.height, self.width)
        self.pixel_of_place = np.rot90(pixels, -rotate // 90)  # by the display's own rows and columns
        runs = [panel.cut_from(self.pixel_of_place) for panel in self.panels]
        self.pixel_of_led = np.concatenate(runs)
        skipped = np.repeat(np.cumsum([panel.skip for panel in self.panels]), list(map(len, runs)))
        self.led_of_pixel = (np.arange(self.pixel_count) + skipped)[np.argsort(self.pixel_of_led)]

    def panels_in_picture(self) -> tuple[Panel, ...]:
        """The rectangle of the picture that each shows."""
        places = []
        for panel in self.panels:
            ys, xs = np.divmod(panel.cut_from(self.pixel_of_place), self.width)
            places.append(Panel(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1))
        return tuple(places)

    def _check_cover(self) -> None:
        owners = np.zeros((self.height, self.width), int)
        for number, panel in enumerate(self.panels, 1):
            self._check_panel(number, panel)
            covered = owners[panel.y : panel.y + panel.height, panel.x : panel.x + panel.width]
            if covered.any():
                y, x = np.argwhere(covered)[0]
                raise LayoutError(
                    f"panel {number} overlaps panel {covered[y, x]} at x = {panel.x + x}, y = {panel.y + y}"
                )
            covered[:] = number
        if not owners.all():
            y, x = np.argwhere(owners == 0)[0]
            raise LayoutError(
                f"the panels leave a hole at x = {x}, y = {y}: they cover {np.count_nonzero(owners)} "
                f"of the {owners.size} pixels of the {self.width}x{self.height} display"
            )

    def _check_panel(self, number: int, panel: Panel) -> None:
        if not (0 <= panel.x <= self.width - panel.width and 0 <= panel.y <= self.height - panel.height):
            raise LayoutError(
                f"panel {number} ({panel.width}x{panel.height} at x = {panel.x}, y = {panel.y}) "
                f"reaches outside the {self.width}x{self.height} display"
            )


def _default_panels(width: int, height: int) -> tuple[Panel, ...]:
    if (width, height) == (32, 32):
        return tuple(Panel(x, y) for y in (0, 16) for x in (0, 16))
    return (Panel(width=width, height=height),)
