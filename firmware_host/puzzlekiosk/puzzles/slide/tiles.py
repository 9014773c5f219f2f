"""Each tile's face: a piece of a picture, or else a numeral where that fits and pips where not."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import fitted_number
from puzzlekiosk.art.paint import area, stamp_centred
from puzzlekiosk.art.pictures import Picture
from puzzlekiosk.art.shapes import PIPS, enlarged
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.puzzles.slide.layout import MOST_PIPS
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

# Two tiles are alike unless some share of their pixels differ by so much in a channel.
CLEAR_DIFFERENCE, DIFFERING_SHARE = 40, 0.1
DARKEST = 60  # any darker could be taken for the gap
SMALLEST_NUMERAL = 5
LUMINANCE = np.array([0.3, 0.6, 0.1])


@lru_cache(maxsize=256)
def plain_face(size: Size, shape: Shape, tile: int, goal_cell: int, faint: bool = False) -> Frame:
    """Its colour is its row in the goal. With no room for its number, it shows its column."""
    row, column = divmod(goal_cell, shape.columns)
    face = blank_frame(*size)
    face[:] = palette.BEHIND_PIPS
    widest = fitted_number(str(shape.cells - 1), size.width - 2, size.height - 2)
    if widest is not None and (numeral := fitted_number(str(tile), size.width - 2, len(widest))) is not None:
        face[:] = palette.DIM_ROWS[row]
        ink = palette.mix(palette.DIM_ROWS[row], palette.NUMERAL, 0.35 if faint else 1)
        stamp_centred(face, numeral, ink)
    elif shape.columns > MOST_PIPS and (digit := fitted_number(str((column + 1) % 10), *size)) is not None:
        stamp_centred(face, digit, palette.ROWS[row])
    elif size.height >= 3 and shape.columns <= MOST_PIPS:
        pips = PIPS[tile if shape.cells <= 9 else column + 1]
        stamp_centred(face, enlarged(pips, size.height // 3), palette.ROWS[row])
    else:
        # As many bright marks as the column's number: every other pixel on a strip, or each of a 2x2 block.
        on_strip = size.width >= 2 * shape.columns - 1
        marks = face[:, ::2].swapaxes(0, 1) if on_strip else face.reshape(-1, 3)
        marks[: column + 1] = palette.ROWS[row]
    return face


@lru_cache(maxsize=16)
def whole_picture(picture: Picture, size: Size) -> Frame:
    """An oblong board gets the middle of it."""
    side = max(size)
    return area(picture.render(side), (side - size.width) // 2, (side - size.height) // 2, *size)


@lru_cache(maxsize=16)
def pictured_faces(picture: Picture, size: Size, pitch: int, shape: Shape, goal: Board) -> dict[int, Frame]:
    """Each tile's piece of the picture. Pieces that look alike also get a mark."""
    board = Size((shape.columns - 1) * pitch + size.width, (shape.rows - 1) * pitch + size.height)
    faces = {}
    for cell, tile in enumerate(goal):
        row, column = divmod(cell, shape.columns)
        face = area(whole_picture(picture, board), column * pitch, row * pitch, *size)
        faces[tile] = np.where(face.max(axis=2, keepdims=True) < DARKEST, np.maximum(face, DARKEST), face)
    del faces[GAP]
    alike = [pair for pair in combinations(faces, 2) if are_alike(faces[pair[0]], faces[pair[1]])]
    for tile in set().union(*alike):
        faces[tile] = _marked(faces[tile], shape, tile, goal.index(tile))
    return faces


def _marked(face: Frame, shape: Shape, tile: int, goal_cell: int) -> Frame:
    """Adds a small numeral, which leaves the picture in view. A tile too small for a numeral gets pips."""
    size = Size(face.shape[1], len(face))
    if (numeral := fitted_number(str(tile), size.width - 2, min(size.height - 2, SMALLEST_NUMERAL))) is None:
        plain = plain_face(size, shape, tile, goal_cell)
        is_ground = (plain == palette.BEHIND_PIPS).all(axis=2, keepdims=True)
        return np.where(is_ground, np.maximum(face // 2, 40), plain)
    is_light = (face @ LUMINANCE).mean() > 140
    stamp_centred(face, numeral, palette.BLACK if is_light else palette.WHITE)
    return face


def are_alike(face: Frame, other: Frame) -> bool:
    differing = np.abs(face.astype(int) - other).max(axis=2) >= CLEAR_DIFFERENCE
    return bool(differing.mean() < DIFFERING_SHARE)


def softened(face: Frame) -> Frame:
    """Close to its mean colour, so that no pattern can flash as it slides."""
    soft: Frame = (face * 0.15 + face.mean(axis=(0, 1)) * 0.85).astype(np.uint8)
    return soft
