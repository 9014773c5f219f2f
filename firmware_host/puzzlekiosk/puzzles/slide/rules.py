"""The rules of the sliding puzzle.

board   the tiles row by row, with 0 for the gap
cell    an index into a board
move    the number of the tile that slides into the gap
shape   a board's rows and columns; where none is given, it is square
"""

from functools import cache
from random import Random
from typing import NamedTuple

from puzzlekiosk.errors import IllegalMoveError, InputError
from puzzlekiosk.messages import Message

Board = tuple[int, ...]

GAP = 0
SIDES = {9: 3, 16: 4}
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}


class Shape(NamedTuple):
    rows: int
    columns: int

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def distance(self, cell: int, other: int) -> int:
        (row, column), (other_row, other_column) = divmod(cell, self.columns), divmod(other, self.columns)
        return abs(row - other_row) + abs(column - other_column)


SQUARES = {cells: Shape(side, side) for cells, side in SIDES.items()}


def side_of(board: Board) -> int:
    return SIDES[len(board)]


def shape_of(board: Board) -> Shape:
    return SQUARES[len(board)]


def gap_last(side: int) -> Board:
    return (*range(1, side * side), GAP)


def cell_toward(shape: Shape, cell: int, direction: str) -> int | None:
    """The next cell in a direction, or None at the edge."""
    down, right = STEPS[direction]
    row, column = cell // shape.columns + down, cell % shape.columns + right
    return row * shape.columns + column if 0 <= row < shape.rows and 0 <= column < shape.columns else None


@cache
def neighbours(shape: Shape) -> tuple[tuple[int, ...], ...]:
    """For each cell, the cells beside it."""
    return tuple(
        tuple(near for direction in STEPS if (near := cell_toward(shape, cell, direction)) is not None)
        for cell in range(shape.cells)
    )


def legal_moves(board: Board, shape: Shape | None = None) -> tuple[int, ...]:
    return tuple(board[cell] for cell in neighbours(shape or shape_of(board))[board.index(GAP)])


def apply_move(board: Board, tile: int, shape: Shape | None = None) -> Board:
    if not 0 < tile < len(board):
        raise InputError(Message("rule.noTile", tile=tile, last=len(board) - 1))
    if tile not in legal_moves(board, shape):
        raise IllegalMoveError(Message("rule.farTile", tile=tile), tile)
    return tuple(GAP if other == tile else tile if other == GAP else other for other in board)


def tile_direction(board: Board, tile: int) -> str:
    """The way that a tile beside the gap would slide. The gap goes the opposite way."""
    side = side_of(board)
    return {-side: "U", side: "D", -1: "L", 1: "R"}[board.index(GAP) - board.index(tile)]


def inversions(start: Board, goal: Board) -> int:
    """How many pairs of tiles stand in the other order than in the goal, reading row by row."""
    places = [goal.index(tile) for tile in start if tile != GAP]
    return sum(later < place for index, place in enumerate(places) for later in places[index + 1 :])


def is_solvable(start: Board, goal: Board, shape: Shape | None = None) -> bool:
    # A vertical move carries a tile past columns - 1 others and a horizontal one past none,
    # so no move changes whether this sum is even.
    _, columns = shape or shape_of(start)
    gap_rows = abs(start.index(GAP) // columns - goal.index(GAP) // columns)
    return (inversions(start, goal) + (columns - 1) * gap_rows) % 2 == 0


def random_board(goal: Board, random: Random, shape: Shape | None = None) -> Board:
    """Any board that can reach the goal, other than the goal, each as likely as the next."""
    while True:
        # Of all of Random's methods, only random() is promised to repeat in every Python version.
        board = tuple(sorted(goal, key=lambda _: random.random()))
        if board != goal and is_solvable(board, goal, shape):
            return board
