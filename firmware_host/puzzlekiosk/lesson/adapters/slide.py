"""The sliding puzzle in the lesson."""

from typing import Any

from puzzlekiosk.errors import NoSolutionError
from puzzlekiosk.judging import trials
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.running.program import Text
from puzzlekiosk.judging.slide.choosing import lent_for_boards
from puzzlekiosk.judging.steps import read_move
from puzzlekiosk.lesson.adapters.adapter import AdapterWithTasks
from puzzlekiosk.lesson.board_runs import BoardRuns
from puzzlekiosk.lesson.outcome import Job, Outcome
from puzzlekiosk.lesson.routes import RouteStop
from puzzlekiosk.lesson.trace import Trace
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.puzzle import Action, AnyProblem, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk.puzzles.slide import rules
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board
from puzzlekiosk.reading.problems import slide_problem
from puzzlekiosk_hw.pure.protocols import Button

TRIED_SHAPE = rules.Shape(3, 3)


class Boards(AdapterWithTasks):
    def problem(self, start: str, goal: str | None, rule: Rule = "classic") -> AnyProblem:
        return slide_problem(start, goal or None)

    def insist_on_possible(self, start: Board, goal: Board) -> None:
        if not rules.is_solvable(start, goal):
            raise NoSolutionError(Message("page.unreachable"))

    def action(
        self, puzzle: AnyPuzzle, pose: Pose[Any], peg: str | None, arrow: Button | None
    ) -> Action[Any]:
        return Action(read_move(puzzle, f"tile {arrow}", pose.position) if arrow else None)

    def stop(self, puzzle: AnyPuzzle, position: Any, move: Any = None) -> RouteStop:
        stop: RouteStop = {"position": write_board(position)}
        return {**stop, "move": {"tile": move}} if move else stop

    def trial(self, job: Job) -> trials.Boards:
        """A program is always tried on 3x3 boards, whatever board the page shows."""
        goal = self.problem(job.start, job.goal).goal
        goal = goal if rules.shape_of(goal) == TRIED_SHAPE else rules.gap_last(TRIED_SHAPE)
        return trials.Boards(job.task["function"], goal, job.task.get("most", 0), job.task.get("rung"))

    def show(self, job: Job, outcome: Outcome) -> tuple[Marked, Trace]:
        problem, trial = self.problem(job.start, job.goal), self.trial(job)
        outcome["start"] = write_board(problem.start)
        self.insist_on_possible(problem.start, problem.goal)
        program = Text(job.code, lent_for_boards(problem.goal), job.in_time)
        tried = trial.run(program, job.report)
        if tried.board:
            outcome["example"] = write_board(tried.board)
        return BoardRuns(program, problem.start, problem.goal, trial.goal, outcome, job.task).show(tried)
