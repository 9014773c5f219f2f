"""Masks: the pixels of a letter or a symbol, with no colour or place yet."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


def mask(picture: str) -> Mask:
    """Rows of `#` and `.`, with white space between them."""
    return np.array([[pixel == "#" for pixel in row] for row in picture.split()])


def enlarged(shape: Mask, scale: int) -> Mask:
    return shape.repeat(scale, axis=0).repeat(scale, axis=1)


@lru_cache(maxsize=64)
def arrow(direction: str, length: int, tip: int = 1) -> Mask:
    """A triangle that points up, down, left or right, `tip` pixels wide at its point."""
    across = np.array([*range(length - 1, 0, -1), *[0] * tip, *range(1, length)])
    up = across <= np.arange(length)[:, None]
    return np.rot90(up, ("up", "left", "down", "right").index(direction))


@lru_cache(maxsize=16)
def cross(side: int) -> Mask:
    """Its strokes are three pixels wide where there is room."""
    rows, columns = np.indices((side, side))
    stroke = abs(rows - columns) <= side // 8
    return stroke | stroke[::-1]


# Largest first.
STARS = (
    mask("....#.... ....#.... ...###... ######### .#######. ..#####.. ..#####.. .###.###. .#.....#."),
    mask("..#.. ..#.. ##### .###. .#.#."),
    mask("## ##"),
)

PERSON = (
    mask("..###.. ..###.. ..###.. ....... .#####. ####### #######"),
    mask(".###. .###. ..#.. ##### #####"),
    mask(".#. ### #.#"),
)
COMPUTER = (
    mask("####### #.....# #.....# #.....# ####### ...#... .#####."),
    mask("##### #...# ##### ..#.. .###."),
    mask("### #.# ###"),
)
HOUSE = mask("..#.. .###. ##### .#.#. .#.#.")
HAND = mask(
    """
    .....#######..
    .....#######..
    ....#########.
    ..############
    .#############
    ##############
    ##.###########
    ....##########
    ....###.##.##.
    ....###.......
    ....###.......
    ....###.......
    ....###.......
    .....#........
    """
)

FLAG, SMALL_FLAG = mask("#### ###. ####"), mask("## #.")

# A die's faces, and 7 and 8 in the same manner.
PIPS = {
    1: mask("... .#. ..."),
    2: mask("#.. ... ..#"),
    3: mask("#.. .#. ..#"),
    4: mask("#.# ... #.#"),
    5: mask("#.# .#. #.#"),
    6: mask("#.# #.# #.#"),
    7: mask("#.# ### #.#"),
    8: mask("### #.# ###"),
}
