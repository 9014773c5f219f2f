"""The start and goal that a page names."""

from typing import Any, Literal

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.puzzles.slide.rules import Board, is_solvable, side_of
from puzzlekiosk.reading.hanoi.positions import read_discs, read_ends
from puzzlekiosk.reading.slide.boards import read_board, read_goal

PuzzleName = Literal["hanoi", "slide"]


def read_positions(puzzle: PuzzleName, start: str, goal: str) -> tuple[Any, Any]:
    """An empty goal is the usual one. A start of Hanoi may be a number of discs."""
    if puzzle == "slide":
        board = read_board(start)
        return board, read_goal(goal or None, side_of(board))
    if start.isdigit():
        return read_ends(read_discs(start), None, goal or None)
    return read_ends(None, start, goal or None)


def insist_on_possible(start: Board, goal: Board) -> None:
    if not is_solvable(start, goal):
        raise NoSolutionError("this board cannot reach its goal; the Board view shows why")
