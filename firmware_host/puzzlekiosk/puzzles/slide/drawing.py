"""A game of the sliding puzzle as pixels."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import draw_number, fitted_number
from puzzlekiosk.art.meter import draw_meter
from puzzlekiosk.art.paint import area, blend, dim, fill, framed, paste, stamp_centred
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.pictures import Picture
from puzzlekiosk.art.shapes import arrow, cross
from puzzlekiosk.puzzles.scene import Mistake, Scene, Size
from puzzlekiosk.puzzles.slide.layout import Layout, layout
from puzzlekiosk.puzzles.slide.rules import GAP, Board, Shape, gap_last
from puzzlekiosk.puzzles.slide.tiles import pictured_faces, plain_face, softened, whole_picture
from puzzlekiosk_hw.pure.frame import Frame

NUDGES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), None: (0, 0)}
BOLD_TILE_HEIGHT, HUGE_TILE_HEIGHT = 11, 18


def draw(frame: Frame, scene: Scene[Board, int], shape: Shape) -> None:
    plan = layout(Size(frame.shape[1], len(frame)), shape, pictured=scene.picture is not None)
    draw_board(frame, scene, shape, plan)
    if scene.progress == 1:
        _draw_in_gap(area(frame, *plan.corner(scene.after.position.index(GAP)), *plan.tile), scene)
    if scene.mistake:
        _draw_mistake(frame, plan, scene.after.position, scene.mistake)
    if plan.meter and scene.meter:
        draw_meter(area(frame, *plan.meter), scene.meter)
    goal, counter = plan.goal_and_counter()
    if goal:
        draw_goal(framed(area(frame, *goal), palette.GREEN), scene, shape)
    if counter and scene.moves is not None:
        draw_number(area(frame, *counter), scene.moves, palette.GREY)


def draw_board(frame: Frame, scene: Scene[Board, int], shape: Shape, plan: Layout) -> None:
    """A tile two pixels high would slide in jerks, so it fades from each place to the next."""
    _draw_tiles(frame, scene, shape, plan)
    if plan.tile.height < 3 and 0 < scene.progress < 1:
        step, part = divmod(scene.progress * plan.pitch.height, 1)
        frame[:], further = 0, frame * 0
        _draw_tiles(frame, replace(scene, progress=step / plan.pitch.height), shape, plan)
        _draw_tiles(further, replace(scene, progress=(step + 1) / plan.pitch.height), shape, plan)
        blend(frame, further, part)


def _draw_tiles(frame: Frame, scene: Scene[Board, int], shape: Shape, plan: Layout) -> None:
    picture = scene.picture
    faces = pictured_faces(picture, plan.tile, plan.pitch.width, shape, scene.goal) if picture else {}
    before, after = scene.before.position, scene.after.position
    nudge_x, nudge_y = NUDGES[scene.refused]
    # Bold faces, or many at once, would break the flash rule if they slid at full strength.
    scrambling = sum(was != now for was, now in zip(before, after, strict=True)) > 2
    is_bold = plan.tile.height >= BOLD_TILE_HEIGHT or bool(picture and not picture.calm)
    for goal_cell, tile in enumerate(scene.goal):
        if tile == GAP:
            continue
        (from_x, from_y), (to_x, to_y) = plan.corner(before.index(tile)), plan.corner(after.index(tile))
        x = round(from_x + (to_x - from_x) * scene.progress) + nudge_x
        y = round(from_y + (to_y - from_y) * scene.progress) + nudge_y
        faint = (scrambling or is_bold) and 0 < scene.progress < 1 and (from_x, from_y) != (to_x, to_y)
        if not picture:
            face = plain_face(plan.tile, shape, tile, goal_cell, faint)
        elif not faint:
            face = faces[tile]
        elif picture.calm and plan.tile.height < HUGE_TILE_HEIGHT:
            face = faces[tile] // 3 * 2
        else:
            face = softened(faces[tile] // 2 if scrambling and not picture.calm else faces[tile])
        paste(frame, face, x, y)
    if picture and scene.whole:
        blend(area(frame, *plan.board), whole_picture(picture, Size(*plan.board[2:])), scene.whole)


def _draw_in_gap(gap: Frame, scene: Scene[Board, int]) -> None:
    room = min(gap.shape[:2])
    colour = palette.mix(palette.GREY, palette.WHITE, scene.pulse)
    if scene.hint_button:
        stamp_centred(gap, arrow(scene.hint_button, max((room + 1) * 3 // 8, 2 if room > 2 else 1)), colour)
    elif scene.thinking:
        dots = np.array([[True, False, True, False, True]]) if room >= 5 else np.array([[True]])
        stamp_centred(gap, dots, colour)


def _draw_mistake(frame: Frame, plan: Layout, board: Board, mistake: Mistake[int]) -> None:
    """The wrong tile strains twice toward the gap, which is crossed out. The rest of the board grows dim."""
    (gap_x, gap_y), face = plan.corner(board.index(GAP)), None
    if mistake.move and mistake.move in board:
        x, y = plan.corner(board.index(mistake.move))
        face = area(frame, x, y, *plan.tile).copy()
        fill(frame, x, y, *plan.tile, palette.BLACK)
    dim(area(frame, *plan.board), 1 - 0.6 * min(mistake.progress * 4, 1))
    if face is not None:
        strain = math.sin(2 * math.pi * mistake.progress) ** 2 * max(plan.tile.height / 4, 1)
        angle = math.atan2(gap_y - y, gap_x - x)
        paste(frame, face, x + round(strain * math.cos(angle)), y + round(strain * math.sin(angle)))
    if mistake.progress > 0.25:
        stamp_centred(area(frame, gap_x, gap_y, *plan.tile), cross(min(plan.tile)), palette.RED)


def draw_goal(frame: Frame, scene: Scene[Board, int], shape: Shape) -> None:
    """The whole picture, or the colours of the rows."""
    if scene.picture:
        frame[:] = whole_picture(scene.picture, Size(frame.shape[1], len(frame)))
    else:
        _draw_rows(frame, shape, scene.goal, palette.DIM_ROWS)


def _draw_rows(frame: Frame, shape: Shape, board: Board, colours: Sequence[Colour]) -> None:
    pitch = max((len(frame) + 1) // max(shape), 1)
    top, left = ((len(frame) + 1 - pitch * count) // 2 for count in shape)
    for cell, tile in enumerate(board):
        row, column = divmod(cell, shape.columns)
        if tile != GAP:
            side = max(pitch - 1, 1)
            fill(frame, left + column * pitch, top + row * pitch, side, side, colours[row])


def draw_icon(frame: Frame, shape: Shape, name: str) -> None:
    """One tile with the puzzle's number, as large as fits. A puzzle with no number shows its board."""
    height, width = frame.shape[:2]
    size = min(width, height)
    size -= 1 - size % 2
    tile = area(frame, (width - size) // 2, (height - size) // 2, size, size)
    if not name.isdecimal():
        _draw_rows(tile, shape, gap_last(shape), palette.ROWS)
        return
    fill(tile, 0, 0, size, size, palette.DIM_ROWS[shape.rows - 1])
    if (numeral := fitted_number(name, size - 2, size - 2)) is not None:
        stamp_centred(tile, numeral, palette.WHITE)


def draw_pictured_icon(frame: Frame, shape: Shape, picture: Picture) -> None:
    """The picture, with its gap. Lines part the tiles where there is room."""
    height, width = frame.shape[:2]
    pitch = max((min(width, height) + 1) // max(shape), 1)
    line = int(pitch > 4)
    pitch = pitch if line else max(min(width, height) // max(shape), 1)
    size = Size(pitch * shape.columns - line, pitch * shape.rows - line)
    board = whole_picture(picture, size).copy()
    board[line - pitch :, line - pitch :] = 0
    if line:
        board[pitch - 1 :: pitch] = board[:, pitch - 1 :: pitch] = 0
    paste(frame, board, (width - size.width) // 2, (height - size.height) // 2)
