"""What the lesson needs of a puzzle, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import islice
from typing import Any

from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.trials import Trial
from puzzlekiosk.lesson.outcome import Job, Outcome
from puzzlekiosk.lesson.routes import MAX_ROUTE_MOVES, RouteStop
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.puzzle import Action, AnyProblem, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk_hw.pure.protocols import Button


class Adapter(ABC):
    @abstractmethod
    def problem(self, start: str, goal: str | None, rule: Rule = "classic") -> AnyProblem:
        """With no goal it has the usual one. An impossible problem is read too, to be shown why."""

    def pose(self, position: Any, lifted: str | None) -> Pose[Any]:
        """Nothing is held unless the puzzle would let it be lifted."""
        return Pose(position)

    @abstractmethod
    def action(
        self, puzzle: AnyPuzzle, pose: Pose[Any], peg: str | None, arrow: Button | None
    ) -> Action[Any]:
        """Of a tap on a peg, or a cabinet's arrow. Its move may be illegal, for `apply_move` to say why."""

    @abstractmethod
    def stop(self, puzzle: AnyPuzzle, position: Any, move: Any = None) -> RouteStop:
        """`move` is the one that led there."""

    @abstractmethod
    def trial(self, job: Job) -> Trial:
        """How a pupil's program for this task is tried."""

    @abstractmethod
    def show(self, job: Job, outcome: Outcome) -> tuple[Marked, Trace]:
        """Tries the program, and traces the run that the mark is about. Fills in the rest of the outcome."""

    def route(self, puzzle: AnyPuzzle, start: Any, moves: Iterable[Any]) -> list[RouteStop]:
        stops, position = [self.stop(puzzle, start)], start
        for move in islice(moves, MAX_ROUTE_MOVES):
            position = puzzle.apply_move(position, move)
            stops.append(self.stop(puzzle, position, move))
        return stops
