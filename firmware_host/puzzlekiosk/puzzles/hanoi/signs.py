"""A rule as pixels: arrows under the floor, from peg to peg, wherever a disc may go."""

from collections.abc import Sequence
from itertools import pairwise

from puzzlekiosk.art.paint import fill, stamp
from puzzlekiosk.art.palette import dimmed
from puzzlekiosk.art.shapes import arrow, mask
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.frame import Frame

SIGN_COLOUR = (100, 180, 255)
LEAST_ROWS_OVER_DISCS = 4  # the floor, and a disc in the air
NARROWEST_FOR_HEADS = 24
ICON_SIGNS = {
    "four": mask("#.#.#.# #.#.#.# #.#.#.#"),
    "adjacent": mask(".#...#. ####### .#...#."),
    "cyclic": mask(".....#. ####### .....#."),
}


def sign_height(rule: Rule, room: Size, discs: int) -> int:
    """With no room for arrowheads there are plain lines, or nothing."""
    if rule == "classic":
        return 0
    lanes, spare = 1 + (rule == "cyclic"), room.height - discs - LEAST_ROWS_OVER_DISCS
    with_heads = lanes * (2 * _reach(room.width) + 2)
    if spare >= with_heads and room.width >= NARROWEST_FOR_HEADS:
        return with_heads
    return 2 if spare >= 2 else 0


def draw_sign(frame: Frame, rule: Rule, pegs_x: Sequence[int]) -> None:
    height, width = frame.shape[:2]
    reach = _reach(width) if height > 2 else 0

    def draw_arrow(y: int, left: int, right: int, *heads: str) -> None:
        fill(frame, left, y + reach, right - left + 1, 1, SIGN_COLOUR)
        for head in heads if reach else ():
            stamp(frame, arrow(head, reach + 1), left if head == "left" else right - reach, y, SIGN_COLOUR)

    for left, right in pairwise(pegs_x):
        if rule == "cyclic" and not reach:  # it grows brighter along the way
            for x in range(left + 1, right):
                fill(frame, x, 1, 1, 1, dimmed(SIGN_COLOUR, 0.3 + 0.7 * (x - left) / (right - left - 1)))
        else:
            draw_arrow(1, left + 1 + reach, right - 1 - reach, "right", *["left"] * (rule == "adjacent"))
    if rule == "cyclic" and reach:
        draw_arrow(height // 2 + 1, pegs_x[0], pegs_x[-1], "left")


def _reach(width: int) -> int:
    """How far an arrowhead stands out from its line."""
    return 1 + width // 48
