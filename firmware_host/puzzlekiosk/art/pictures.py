"""Pictures for the tiles. The built-in ones are shapes, so that they are sharp on a panel of any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from puzzlekiosk.art.palette import Colour
from puzzlekiosk_hw.pure.frame import GAMMA, Frame, blank_frame

# Tells whether each point is inside. x and y run from 0 to 1, from the top left.
Region = Callable[[Any, Any], Any]


class Picture(Protocol):
    @property
    def calm(self) -> bool:
        """Whether the picture is plain enough for its tiles to slide unblurred within the flash rule."""

    def render(self, size: int) -> Frame: ...

    def __hash__(self) -> int: ...


@dataclass(frozen=True, eq=False)
class Photo:
    """A museum's own picture: square, and no smaller than a panel."""

    pixels: Frame
    calm = False

    def render(self, size: int) -> Frame:
        """Each LED gets the mean light of the pixels that it covers."""
        light = (self.pixels / 255) ** GAMMA
        edges = np.arange(size + 1) * len(light) // size
        sums = np.add.reduceat(np.add.reduceat(light, edges[:-1], 0), edges[:-1], 1)
        means = sums / np.outer(np.diff(edges), np.diff(edges))[..., None]
        frame: Frame = np.rint(255 * means ** (1 / GAMMA)).astype(np.uint8)
        return frame


@dataclass(frozen=True, eq=False)
class Drawing:
    corners: tuple[Colour, Colour, Colour, Colour]  # of the ground; its gradient tells plain tiles apart
    shapes: Sequence[tuple[Colour, Region]]
    calm = True

    def render(self, size: int) -> Frame:
        y, x = (np.indices((size, size)) + 0.5) / size
        frame = blank_frame(size, size)
        # In whole numbers, since floats round another way in a browser.
        down, across = 2 * np.indices((size, size)) + 1
        up, back = 2 * size - down, 2 * size - across
        weights = np.stack([back * up, across * up, back * down, across * down], -1)
        frame[:] = weights @ np.array(self.corners) // (2 * size) ** 2
        for colour, inside in self.shapes:
            frame[inside(x, y)] = colour
        return frame


def oval(middle_x: float, middle_y: float, radius_x: float, radius_y: float = 0) -> Region:
    return lambda x, y: np.hypot((x - middle_x) / radius_x, (y - middle_y) / (radius_y or radius_x)) <= 1


def box(left: float, top: float, right: float, bottom: float) -> Region:
    return lambda x, y: (left <= x) & (x < right) & (top <= y) & (y < bottom)


def outline(*corners: tuple[float, float]) -> Region:
    """A convex polygon, whose corners are given clockwise."""
    sides = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    return lambda x, y: np.all(
        [(x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in sides], 0
    )


def less(shape: Region, hole: Region) -> Region:
    return lambda x, y: shape(x, y) & ~hole(x, y)


RED, ORANGE, YELLOW, GREEN = (240, 30, 20), (255, 115, 0), (245, 200, 0), (0, 165, 40)
CREAM, CYAN, INK = (215, 205, 180), (0, 190, 235), (40, 20, 70)
DAY = (0, 30, 170), (0, 70, 200), (0, 110, 200), (40, 130, 210)
NIGHT = (20, 0, 120), (0, 60, 190), (170, 0, 130), (80, 20, 200)
SEA = (0, 110, 190), (0, 130, 170), (0, 20, 130), (0, 50, 120)

BUILT_IN: dict[str, Picture] = {
    "house": Drawing(
        DAY,
        [
            (YELLOW, oval(0.85, 0.12, 0.17)),
            (CREAM, oval(0.07, 0.07, 0.1, 0.05)),
            (GREEN, box(0, 0.84, 1, 1)),
            (CREAM, box(0.18, 0.45, 0.8, 0.92)),
            (ORANGE, box(0.17, 0.1, 0.28, 0.4)),
            (RED, outline((0.49, 0.06), (0.95, 0.48), (0.03, 0.48))),
            (CYAN, oval(0.49, 0.34, 0.09)),
            (ORANGE, box(0.42, 0.6, 0.59, 0.92)),
            ((0, 90, 255), box(0.23, 0.54, 0.35, 0.7)),
            ((0, 90, 255), box(0.65, 0.54, 0.76, 0.7)),
        ],
    ),
    "fish": Drawing(
        SEA,
        [
            (GREEN, oval(0.12, 1, 0.055, 0.25)),
            (GREEN, oval(0.25, 1, 0.045, 0.16)),
            (RED, outline((0.35, 0.3), (0.62, 0.06), (0.62, 0.35))),
            (RED, outline((0.4, 0.65), (0.6, 0.62), (0.6, 0.9))),
            (RED, outline((0.68, 0.49), (0.99, 0.2), (0.99, 0.78))),
            (ORANGE, oval(0.41, 0.49, 0.38, 0.25)),
            (CREAM, less(oval(0.41, 0.49, 0.38, 0.25), lambda x, y: abs(x - 0.5) > 0.055)),
            (RED, outline((0.28, 0.62), (0.43, 0.53), (0.43, 0.72))),
            (CREAM, oval(0.22, 0.44, 0.08)),
            (INK, oval(0.21, 0.44, 0.04)),
            (CREAM, oval(0.1, 0.16, 0.055)),
            (CREAM, oval(0.33, 0.07, 0.05)),
            (YELLOW, oval(0.88, 0.1, 0.09, 0.05)),
            (YELLOW, oval(0.4, 1, 0.12, 0.08)),
        ],
    ),
    "face": Drawing(
        ((0, 30, 190), (130, 0, 190), (0, 130, 150), (190, 0, 110)),
        [
            (YELLOW, oval(0.5, 0.5, 0.47)),
            ((170, 0, 30), less(oval(0.5, 0.55, 0.3, 0.29), box(0, 0, 1, 0.57))),
            ((255, 110, 130), oval(0.57, 0.76, 0.11, 0.1)),
            ((0, 60, 230), oval(0.33, 0.34, 0.075, 0.11)),
            ((0, 60, 230), less(oval(0.67, 0.38, 0.12, 0.11), oval(0.67, 0.44, 0.1, 0.1))),
        ],
    ),
    "rocket": Drawing(
        NIGHT,
        [
            (YELLOW, less(oval(0.16, 0.17, 0.14), oval(0.24, 0.13, 0.11))),
            (CYAN, oval(0.86, 0.24, 0.09)),
            (CREAM, oval(0.1, 0.42, 0.045)),
            (YELLOW, oval(0.9, 0.62, 0.055)),
            (ORANGE, oval(0.15, 0.64, 0.045)),
            (ORANGE, outline((0.35, 0.74), (0.65, 0.74), (0.5, 1.1))),
            (YELLOW, outline((0.43, 0.74), (0.57, 0.74), (0.5, 0.95))),
            (RED, outline((0.36, 0.46), (0.38, 0.76), (0.12, 0.9))),
            (RED, outline((0.64, 0.46), (0.88, 0.9), (0.62, 0.76))),
            (CREAM, less(oval(0.5, 0.5, 0.2, 0.5), box(0, 0.77, 1, 1))),
            (RED, less(oval(0.5, 0.5, 0.2, 0.5), box(0, 0.22, 1, 1))),
            ((0, 90, 255), oval(0.5, 0.43, 0.09)),
        ],
    ),
    "rainbow": Drawing(
        DAY,
        [
            (RED, oval(0.5, 0.85, 0.56, 0.8)),
            (ORANGE, oval(0.5, 0.85, 0.48, 0.7)),
            (YELLOW, oval(0.5, 0.85, 0.4, 0.6)),
            (GREEN, oval(0.5, 0.85, 0.32, 0.5)),
            (CYAN, oval(0.5, 0.85, 0.24, 0.4)),
            ((150, 0, 255), oval(0.5, 0.85, 0.16, 0.3)),
            (DAY[2], oval(0.5, 0.85, 0.08, 0.2)),
            (GREEN, box(0, 0.87, 1, 1)),
            (CREAM, oval(0.14, 0.87, 0.21, 0.12)),
            (CREAM, oval(0.9, 0.12, 0.16, 0.08)),
        ],
    ),
}
