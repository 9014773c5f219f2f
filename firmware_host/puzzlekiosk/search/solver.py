"""The best answer that this machine can give for any board."""

from dataclasses import replace

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.puzzles.slide import eight, ida
from puzzlekiosk.puzzles.slide.answer import Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import Board, is_solvable, side_of

PYTHON_NODE_BUDGET = 3_000_000  # some seconds; a hard board would take Python days


class Solver:
    def __init__(self, threads: int | None = None) -> None:
        self.threads = threads

    @property
    def description(self) -> str:
        return "Python solvers"

    def prepare(self) -> None:
        """Gets ready for 15-puzzles now, so that the first `solve` takes no longer than the next."""

    def solve(self, start: Board, goal: Board, keep_going: KeepGoing = no_limit) -> Answer:
        if not is_solvable(start, goal):
            raise NoSolutionError("no moves lead from this board to the goal")
        if side_of(start) == 3:
            return eight.solve(start, goal)
        answer = ida.solve(start, goal, lambda nodes: keep_going(nodes) and nodes < PYTHON_NODE_BUDGET)
        if answer.tiles is None:
            return replace(answer, tiles=quick_solution(start, goal))
        return answer
