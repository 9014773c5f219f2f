"""The start and goal that a page names."""

from random import Random
from typing import Any, Literal

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Rule
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Board, is_solvable, shape_of
from puzzlekiosk.reading.problems import read_problem
from puzzlekiosk.reading.slide.boards import read_board, read_goal

PuzzleName = Literal["hanoi", "slide"]
PegName = Literal["A", "B", "C"]


def read_positions(puzzle: PuzzleName, start: str, goal: str) -> tuple[Any, Any]:
    """An empty goal is the usual one. A board that cannot reach its goal is read too, to be shown why."""
    if puzzle == "slide":
        board = read_board(start)
        return board, read_goal(goal or None, shape_of(board))
    problem = read_problem(Hanoi(), start, goal or None, Random(0))
    return problem.start, problem.goal


def puzzle_of(name: PuzzleName, position: Any, rule: Rule = "classic") -> AnyPuzzle:
    return Slide(*shape_of(position)) if name == "slide" else Hanoi(rule=rule)


def pose_of(name: PuzzleName, position: Any, lifted: PegName | None) -> Pose[Any]:
    """Nothing is held unless the puzzle would let it be lifted."""
    lift = Hanoi().press_peg(Pose(position), PEG_NAMES.index(lifted)) if lifted and name == "hanoi" else None
    return Pose(position, lift.held if lift else None)


def insist_on_possible(start: Board, goal: Board) -> None:
    if not is_solvable(start, goal):
        raise NoSolutionError(Message("page.unreachable"))
