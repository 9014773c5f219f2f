"""Random boards at an exact distance from the goal, for experiments.

The cabinet deals its levels with no search, but Manhattan distance is exact on those boards. An experiment
on them would make that estimate look too good.
"""

from collections.abc import Callable
from random import Random

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP
from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move, legal_moves, shape_of

FURTHEST_SEARCHED = 40


def board_at(distance: int, goal: Board, random: Random, distance_of: Callable[[Board], int]) -> Board:
    from puzzlekiosk.puzzles.slide import lookup  # which imports numpy

    is_small = len(goal) <= MOST_CELLS_LOOKED_UP
    if not 0 <= distance <= (most := lookup.furthest(goal) if is_small else FURTHEST_SEARCHED):
        raise InputError(
            f"a {shape_of(goal)} board can be dealt at a distance of 0 to {most}, not {distance}"
        )
    if is_small:
        return lookup.board_at(distance, goal, random.random())
    board, last = goal, GAP
    # A move changes the distance by one, so the walk can never overshoot the wanted distance.
    while lacking := distance - distance_of(board):
        for _ in range(lacking):
            tiles = [tile for tile in legal_moves(board) if tile != last]
            board = apply_move(board, last := tiles[int(random.random() * len(tiles))])
    return board
