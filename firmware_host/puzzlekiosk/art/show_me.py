"""The sign that HELP will explain: a tower in its block, and a question mark in the colour of HELP's cap."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import small_text
from puzzlekiosk.art.paint import Box, Point, area, fill, stamp_centred
from puzzlekiosk.art.shapes import enlarged
from puzzlekiosk.art.theme import Theme
from puzzlekiosk_hw.pure.frame import Frame

HELP_CAP = (90, 240, 170)
SIDE = 9
LEAST_FOR_BOTH = 24


def sign_box(panel: tuple[int, int]) -> Box:
    """The sign goes at the top right, on the side of the HELP button."""
    side = SIDE * max(min(panel) // 32, 1) if min(panel) >= LEAST_FOR_BOTH else 5
    width = 2 * side + side // SIDE if side >= SIDE else side
    return Box(panel[0] - width, 0, width, side)


def is_on_sign(panel: tuple[int, int], point: Point) -> bool:
    x, _, _, height = sign_box(panel)
    return point[0] >= x and point[1] < height


def draw_sign(frame: Frame, theme: Theme, pulse: float) -> None:
    x, y, width, side = sign_box((frame.shape[1], len(frame)))
    fill(frame, x - 1, y, width + 1, side + 1, palette.BLACK)
    draw_mark(area(frame, x + width - side, y, side, side), pulse)
    if scale := side // SIDE:
        fill(frame, x, y, side, side, palette.BLOCK)
        for disc in (1, 2, 3):
            top, left = (2 * disc) * scale, (4 - disc) * scale
            fill(frame, x + left, y + top, (2 * disc + 1) * scale, 2 * scale, theme.disc(disc))


def draw_mark(frame: Frame, pulse: float) -> None:
    """A round button with a question mark. A frame too small for the button gets only the mark."""
    if (side := min(frame.shape[:2])) < SIDE:
        stamp_centred(frame, small_text("?"), HELP_CAP)
        return
    button = area(frame, (frame.shape[1] - side) // 2, (len(frame) - side) // 2, side, side)
    button[:] = palette.dimmed(HELP_CAP, 0.6 + 0.25 * pulse)
    for step in range(corner := side // 4):
        for rows in (step, -1 - step):
            button[rows, : corner - step] = button[rows, step - corner :] = 0
    stamp_centred(button, enlarged(small_text("?"), max(side // 8, 1)), palette.BLACK)
