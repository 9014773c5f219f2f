"""Tiles as pixels: numerals where they fit, else pips. A tile's colour is its row in the goal."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import fitted_number
from puzzlekiosk.art.paint import area, fill, paste, stamp_centred
from puzzlekiosk.art.shapes import PIPS, arrow, enlarged
from puzzlekiosk.puzzles.puzzle import Scene, Size
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

NUDGES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), None: (0, 0)}
BOLD_TILE_HEIGHT = 11
COUNTER_WIDTH = 12  # the least room beside the board that is worth a move counter


@dataclass(frozen=True)
class Layout:
    columns: int
    left: int
    top: int
    pitch: Size
    tile: Size
    counter_x: int | None

    def corner(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.columns)
        return self.left + column * self.pitch.width, self.top + row * self.pitch.height


def _spacing(room: int, side: int) -> tuple[int, int]:
    """A cell's pitch and a tile's size. Tiles are odd where they can be, so that faces sit in the middle."""
    pitch = (room + 1) // side
    if pitch <= 3:
        return (pitch if pitch == 3 else 2), 2
    tile = pitch - 1 - pitch % 2
    return (tile + 1 if tile > 3 else pitch), tile


@lru_cache(maxsize=16)
def layout(panel: Size, shape: Shape) -> Layout:
    pitch_y, height = min(_spacing(panel.width, shape.columns), _spacing(panel.height, shape.rows))
    # Tiles too low for pips are stretched into strips, where there is room.
    pitch_x, width = _spacing(panel.width, shape.columns) if height < 3 else (pitch_y, height)
    board = Size((shape.columns - 1) * pitch_x + width, (shape.rows - 1) * pitch_y + height)
    top = (panel.height - board.height) // 2
    counted = panel.width - board.width - top >= max(COUNTER_WIDTH, board.width // 2)
    left = top if counted else (panel.width - board.width) // 2
    counter_x = left + board.width + 2 if counted else None
    return Layout(shape.columns, left, top, Size(pitch_x, pitch_y), Size(width, height), counter_x)


@lru_cache(maxsize=256)
def _tile_picture(size: Size, shape: Shape, tile: int, goal_cell: int, faint: bool) -> Frame:
    row, column = divmod(goal_cell, shape.columns)
    picture = blank_frame(*size)
    picture[:] = palette.DARK_ROWS[row]
    widest = fitted_number(str(shape.cells - 1), size.width - 2, size.height - 2)
    if widest is not None and (numeral := fitted_number(str(tile), size.width - 2, len(widest))) is not None:
        picture[:] = palette.DIM_ROWS[row]
        stamp_centred(
            picture, numeral, palette.mix(palette.DIM_ROWS[row], palette.NUMERAL, 0.35 if faint else 1)
        )
    elif size.height >= 3:
        pips = PIPS[tile if shape.cells <= 9 else column + 1]
        stamp_centred(picture, enlarged(pips, size.height // 3), palette.ROWS[row])
    else:
        # As many bright marks as the column's number: every other pixel on a strip, or each of a 2x2 block.
        marks = (
            picture[:, ::2].swapaxes(0, 1) if size.width >= 2 * shape.columns - 1 else picture.reshape(-1, 3)
        )
        marks[: column + 1] = palette.ROWS[row]
    return picture


def draw(frame: Frame, scene: Scene[Board, int], shape: Shape) -> None:
    plan = layout(Size(frame.shape[1], frame.shape[0]), shape)
    before, after = scene.before.position, scene.after.position
    nudge_x, nudge_y = NUDGES[scene.refused]
    # Bold numerals, or many at once, would break the flash rule if they slid at full strength.
    scrambling = sum(was != now for was, now in zip(before, after, strict=True)) > 2
    too_bright = (scrambling or plan.tile.height >= BOLD_TILE_HEIGHT) and 0 < scene.progress < 1
    for goal_cell, tile in enumerate(scene.goal):
        if tile == GAP:
            continue
        (from_x, from_y), (to_x, to_y) = plan.corner(before.index(tile)), plan.corner(after.index(tile))
        x = round(from_x + (to_x - from_x) * scene.progress) + nudge_x
        y = round(from_y + (to_y - from_y) * scene.progress) + nudge_y
        faint = too_bright and (from_x, from_y) != (to_x, to_y)
        paste(frame, _tile_picture(plan.tile, shape, tile, goal_cell, faint), x, y)
    if scene.progress == 1:
        _draw_in_gap(area(frame, *plan.corner(after.index(GAP)), *plan.tile), scene)
    if plan.counter_x is not None and scene.moves is not None:
        _draw_counter(frame[:, plan.counter_x :], scene.moves)


def _draw_in_gap(gap: Frame, scene: Scene[Board, int]) -> None:
    room = min(gap.shape[:2])
    colour = palette.mix(palette.GREY, palette.WHITE, scene.pulse)
    if scene.hint_button:
        stamp_centred(gap, arrow(scene.hint_button, max((room + 1) * 3 // 8, 2 if room > 2 else 1)), colour)
    elif scene.thinking:
        dots = np.array([[True, False, True, False, True]]) if room >= 5 else np.array([[True]])
        stamp_centred(gap, dots, colour)


def _draw_counter(beside: Frame, moves: int) -> None:
    height, width = beside.shape[:2]
    number = fitted_number(str(moves), width - 1, max(height // 2, 7))
    if number is not None:
        stamp_centred(beside, number, palette.GREY)


def draw_icon(frame: Frame, shape: Shape) -> None:
    """One tile with the puzzle's number, as large as fits."""
    height, width = frame.shape[:2]
    size = min(width, height)
    size -= 1 - size % 2
    tile = area(frame, (width - size) // 2, (height - size) // 2, size, size)
    fill(tile, 0, 0, size, size, palette.DIM_ROWS[shape.rows - 1])
    numeral = fitted_number(str(shape.cells - 1), size - 2, size - 2)
    if numeral is not None:
        stamp_centred(tile, numeral, palette.WHITE)
