"""What the lesson needs of a puzzle, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.trials import Trial
from puzzlekiosk.lesson.outcome import Job, Outcome
from puzzlekiosk.lesson.routes import MAX_ROUTE_MOVES, RouteStop
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.puzzle import Action, AnyProblem, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk.reading.problems import read_problem
from puzzlekiosk_hw.pure.protocols import Button


@dataclass(frozen=True)
class Adapter:
    """As it stands, this gives the Play and Check views to any puzzle whose every press is a whole move."""

    puzzle: AnyPuzzle

    def problem(self, start: str, goal: str | None, rule: Rule = "classic") -> AnyProblem:
        """An impossible problem must be read too, so that the page can show why it is impossible."""
        return read_problem(self.puzzle, start, goal or None, Random(0))

    def insist_on_possible(self, start: Any, goal: Any) -> None:
        """Raises NoSolutionError where a search for the goal would be in vain."""

    def pose(self, position: Any, lifted: str | None) -> Pose[Any]:
        """`lifted` comes from the page, and counts only if the puzzle would allow that lift."""
        return Pose(position)

    def action(
        self, puzzle: AnyPuzzle, pose: Pose[Any], peg: str | None, arrow: Button | None
    ) -> Action[Any]:
        """What a tap on a peg or an arrow does. An illegal move is left for `apply_move` to explain."""
        return (puzzle.press(pose, arrow) if arrow else None) or Action()

    def stop(self, puzzle: AnyPuzzle, position: Any, move: Any = None) -> RouteStop:
        """`move` is the one that led to `position`."""
        stop: RouteStop = {"position": puzzle.write_position(position)}
        return stop if move is None else {**stop, "move": {"text": puzzle.write_move(move)}}

    def route(self, puzzle: AnyPuzzle, start: Any, moves: Iterable[Any]) -> list[RouteStop]:
        stops, position = [self.stop(puzzle, start)], start
        for move in islice(moves, MAX_ROUTE_MOVES):
            position = puzzle.apply_move(position, move)
            stops.append(self.stop(puzzle, position, move))
        return stops


class AdapterWithTasks(Adapter, ABC):
    """For a puzzle that also has tasks in the Code view."""

    @abstractmethod
    def trial(self, job: Job) -> Trial:
        """How a pupil's program for this task is tried."""

    @abstractmethod
    def show(self, job: Job, outcome: Outcome) -> tuple[Marked, Trace]:
        """Tries the program, and traces the run that the mark is about. Fills in the rest of the outcome."""
