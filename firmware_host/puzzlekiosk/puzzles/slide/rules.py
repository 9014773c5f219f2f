"""The rules of the sliding puzzle.

board   the tiles row by row, with 0 for the gap
cell    an index into a board
move    the number of the tile that slides into the gap
shape   a board's rows and columns
"""

from collections.abc import Iterable
from functools import cache
from math import isqrt
from random import Random
from typing import NamedTuple, TypeGuard

from puzzlekiosk.errors import IllegalMoveError, InputError, NoSolutionError
from puzzlekiosk.messages import Message

Board = tuple[int, ...]

GAP = 0
SIDES = range(2, 11)
_SQUARES = {side * side for side in SIDES}
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}


class Shape(NamedTuple):
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    def distance(self, cell: int, other: int) -> int:
        (row, column), (other_row, other_column) = divmod(cell, self.columns), divmod(other, self.columns)
        return abs(row - other_row) + abs(column - other_column)


class Oblong(Board):
    """A board that is not square. It carries its shape, which its count of cells does not tell."""

    shape: Shape
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, other) is True and getattr(other, "shape", self.shape) == self.shape

    def __ne__(self, other: object) -> bool:
        return not self == other


def shaped(cells: Iterable[int], shape: Shape) -> Board:
    if shape.rows == shape.columns:
        return tuple(cells)
    board = Oblong(cells)
    board.shape = shape
    return board


def shape_of(board: Board) -> Shape:
    return board.shape if isinstance(board, Oblong) else square(len(board))


@cache
def square(cells: int) -> Shape:
    side = isqrt(cells)
    assert side * side == cells, "an oblong board has lost its shape"
    return Shape(side, side)


def is_board(cells: tuple[object, ...]) -> TypeGuard[Board]:
    has_shape = type(cells) is Oblong or (type(cells) is tuple and len(cells) in _SQUARES)
    return has_shape and set(map(type, cells)) == {int} and set(cells) == set(range(len(cells)))


def gap_last(shape: Shape) -> Board:
    return shaped((*range(1, shape.cells), GAP), shape)


@cache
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


def legal_moves(board: Board) -> tuple[int, ...]:
    return tuple(board[cell] for cell in neighbours(shape_of(board))[board.index(GAP)])


def apply_move(board: Board, tile: int) -> Board:
    if not 0 < tile < len(board):
        raise InputError(Message("rule.noTile", tile=tile, last=len(board) - 1))
    if tile not in legal_moves(board):
        raise IllegalMoveError(Message("rule.farTile", tile=tile), tile)
    return with_gap_at(board, board.index(tile))


def with_gap_at(board: Board, cell: int) -> Board:
    """The board after the tile in that cell has slid into the gap."""
    cells = list(board)
    cells[board.index(GAP)], cells[cell] = board[cell], GAP
    return shaped(cells, shape_of(board))


def tile_direction(board: Board, tile: int) -> str:
    """The way that a tile beside the gap would slide. The gap goes the opposite way."""
    _, columns = shape_of(board)
    return {-columns: "U", columns: "D", -1: "L", 1: "R"}[board.index(GAP) - board.index(tile)]


def inversions(start: Board, goal: Board) -> int:
    """How many pairs of tiles stand in the other order than in the goal, reading row by row."""
    places = [goal.index(tile) for tile in start if tile != GAP]
    return sum(later < place for index, place in enumerate(places) for later in places[index + 1 :])


def gap_rows(start: Board, goal: Board) -> int | None:
    """How many rows the gap is from home, or None where that does not count.

    A vertical move carries a tile past columns - 1 others, and a horizontal one past none. So with an odd
    number of columns no move changes whether the inversions are even, and otherwise each row's change does.
    """
    _, columns = shape_of(start)
    return None if columns % 2 else abs(start.index(GAP) // columns - goal.index(GAP) // columns)


def is_solvable(start: Board, goal: Board) -> bool:
    return (inversions(start, goal) + (gap_rows(start, goal) or 0)) % 2 == 0


def check_solvable(start: Board, goal: Board) -> None:
    if not is_solvable(start, goal):
        raise NoSolutionError("no moves lead from this board to the goal")


def random_board(goal: Board, random: Random) -> Board:
    """Any board that can reach the goal, other than the goal, each as likely as the next."""
    while True:
        # Of all of Random's methods, only random() is promised to repeat in every Python version.
        board = shaped(sorted(goal, key=lambda _: random.random()), shape_of(goal))
        if board != goal and is_solvable(board, goal):
            return board
