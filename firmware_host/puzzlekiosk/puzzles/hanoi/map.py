"""The map of all positions, which is Sierpinski's triangle. A move is a step to a neighbour.

The whole tower on A is the bottom left corner, on B the top, and on C the bottom right. So the shortest way
runs along the bottom, as the pegs do. A map with no room for every disc follows the largest.
"""

from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Point, fill, pixels_between
from puzzlekiosk.puzzles.hanoi.rules import PEGS, Position, apply_move, disc_count, legal_moves
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

UNTRODDEN = (70, 60, 135)
MOST_MAPPED = 5


def discs_mapped(room: Size) -> int:
    return min((room.width + 1).bit_length() - 2, room.height.bit_length() - 1, MOST_MAPPED)


class Spot(NamedTuple):
    """Where a position is, on a map of the largest discs."""

    across: int  # from A, in half steps
    up: int
    mapped: int  # how many discs the map follows


def spot_of(position: Position, most_discs: int = MOST_MAPPED) -> Spot:
    discs = disc_count(position)
    mapped = min(discs, most_discs)
    peg_of = {disc: peg for peg, stack in enumerate(position) for disc in stack}
    toward = [0, 0, 0]
    corner_of = list(PEGS)
    for rank in reversed(range(mapped)):
        peg = peg_of[discs - mapped + rank + 1]
        toward[corner_of[peg]] += 1 << rank
        # Within a part, the corners of the other two pegs change places.
        corner_of = [corner_of[other if other == peg else 3 - peg - other] for other in PEGS]
    return Spot(2 * toward[2] + toward[1], toward[1], mapped)


@lru_cache(maxsize=1024)
def point_of(position: Position, room: Size) -> Point:
    spot = spot_of(position, discs_mapped(room))
    steps = (1 << spot.mapped) - 1
    across = (room.width - 1) // (2 * steps)
    down = min((room.height - 1) // steps, 2 * across)
    left, bottom = (room.width - 1 - 2 * steps * across) // 2, (room.height - 1 + steps * down) // 2
    return left + spot.across * across, bottom - spot.up * down


@lru_cache(maxsize=16)
def all_ways(discs: int, room: Size) -> Frame:
    frame = blank_frame(*room)
    for pegs in product(PEGS, repeat=discs):
        position = tuple(tuple(disc for disc in range(discs, 0, -1) if pegs[disc - 1] == peg) for peg in PEGS)
        for move in legal_moves(position):
            ends = point_of(position, room), point_of(apply_move(position, move), room)
            frame[pixels_between(*ends)] = UNTRODDEN
    return frame


def draw_map(frame: Frame, trail: tuple[Position, ...], goal: Position) -> None:
    """The trail ends on the present position."""
    frame[:] = _with_trail(trail, goal, Size(frame.shape[1], frame.shape[0]))


@lru_cache(maxsize=4)
def _with_trail(trail: tuple[Position, ...], goal: Position, room: Size) -> Frame:
    frame = all_ways(min(disc_count(goal), discs_mapped(room)), room).copy()
    points = [point_of(position, room) for position in trail]
    for start, end in pairwise(points):
        frame[pixels_between(start, end)] = palette.WARM
    draw_marker(frame, point_of(goal, room), palette.GREEN)
    draw_marker(frame, points[-1], palette.WHITE)
    return frame


def draw_marker(frame: Frame, point: Point, colour: palette.Colour) -> None:
    reach = int(len(frame) >= 24)
    fill(frame, point[0] - reach, point[1] - reach, 2 * reach + 1, 2 * reach + 1, colour)
