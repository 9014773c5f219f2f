"""Boards of up to 10 cells by look-up: a breadth-first table of the distance of every one.

Naming each tile after its cell in the goal makes goals differ only in their gap, so one table serves every
goal with the gap on the same cell. A board's key is those names as hexadecimal digits.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP, Answer
from puzzlekiosk.puzzles.slide.rules import (
    GAP,
    Board,
    Shape,
    apply_move,
    check_solvable,
    legal_moves,
    neighbours,
    shape_of,
    shaped,
)

_SHIFTS = 4 * np.arange(MOST_CELLS_LOOKED_UP, dtype=np.int64)  # numpy's default is 32 bits in a browser
_PLACES = 1 << _SHIFTS

Keys = NDArray[np.int64]


def distance(start: Board, goal: Board) -> int:
    check_solvable(start, goal)
    keys, distances = _table(shape_of(goal), goal.index(GAP))
    return int(distances[keys.searchsorted(_PLACES[: len(goal)] @ [goal.index(tile) for tile in start])])


def solve(start: Board, goal: Board) -> Answer:
    board, tiles, nodes = start, [], 0
    for moves_left in reversed(range(distance(start, goal))):
        for tile in legal_moves(board):
            nodes += 1
            if distance(child := apply_move(board, tile), goal) == moves_left:
                break
        board = child
        tiles.append(tile)
    return Answer(tuple(tiles), True, nodes)


def furthest(goal: Board) -> int:
    return int(_table(shape_of(goal), goal.index(GAP))[1].max())


def boards_at(moves: int, goal: Board) -> list[Board]:
    """Every board whose shortest solution has so many moves, always in the same order."""
    keys, distances = _table(shape_of(goal), goal.index(GAP))
    return _boards(keys[distances == moves], goal)


def board_at(moves: int, goal: Board, share: float) -> Board:
    """The board that lies that share of the way through `boards_at`, without making the others."""
    keys, distances = _table(shape_of(goal), goal.index(GAP))
    found = keys[distances == moves]
    return _boards(found[[int(share * len(found))]], goal)[0]


@lru_cache(maxsize=12)  # A table for 2x5 takes 16 MB.
def _table(shape: Shape, goal_gap: int) -> tuple[Keys, NDArray[np.uint8]]:
    """The keys, sorted, and the distance of each."""
    layers = [np.empty(0, np.int64), np.array([_PLACES[: shape.cells] @ np.arange(shape.cells)])]
    while layers[-1].size:
        # A move never leaves the distance as it was, so it leads to the layer before or the one after.
        layers.append(np.setdiff1d(_one_move_on(shape, layers[-1], goal_gap), layers[-2], assume_unique=True))
    del layers[0]
    keys = np.concatenate(layers)
    distances = np.repeat(np.arange(len(layers), dtype=np.uint8), [layer.size for layer in layers])
    order = keys.argsort()
    return keys[order], distances[order]


def _one_move_on(shape: Shape, keys: Keys, gap_name: int) -> Keys:
    found = []
    for gap, cells in enumerate(neighbours(shape)):
        here = keys[keys >> _SHIFTS[gap] & 15 == gap_name]
        found += [
            here + ((here >> _SHIFTS[cell] & 15) - gap_name) * (_PLACES[gap] - _PLACES[cell])
            for cell in cells
        ]
    ordered = np.sort(np.concatenate(found))
    return ordered[np.diff(ordered, prepend=0) > 0]  # np.unique takes several times as long


def _boards(keys: Keys, goal: Board) -> list[Board]:
    shape, digits = shape_of(goal), keys[:, None] >> _SHIFTS[: len(goal)] & 15
    return [shaped(cells, shape) for cells in np.array(goal)[digits].tolist()]
