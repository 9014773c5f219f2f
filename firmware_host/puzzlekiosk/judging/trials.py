"""The entry point for the trial of a program, from the commands, Python and the Code view."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from puzzlekiosk.errors import reason
from puzzlekiosk.judging.hanoi.lent import lent_move
from puzzlekiosk.judging.marks import Marked, Report, unsure
from puzzlekiosk.judging.running.halting import InTime
from puzzlekiosk.judging.running.program import Function, Program, Text
from puzzlekiosk.judging.running.source import LineError, TooLongError
from puzzlekiosk.judging.slide.rungs import Rung
from puzzlekiosk.puzzles.hanoi.rules import Rule
from puzzlekiosk.puzzles.slide.rules import Board

if TYPE_CHECKING:  # The trials are slow to import, and a command only names one for its child process to run.
    from puzzlekiosk.judging.hanoi import trial as hanoi_trial
    from puzzlekiosk.judging.slide import estimate_trial, solver

Given = str | Callable[..., object]  # a program's text, or a function


class Towers(NamedTuple):
    rule: Rule = "classic"
    most: int = 8
    function: str = ""  # the function that a task asks for, with its parameters
    is_one: bool = False  # The task is just the tower of `most` discs, from A to C.

    @property
    def first_case(self) -> int:
        return self.most if self.is_one else 1

    def lent(self) -> dict[str, object]:
        return {"move": lent_move("ABC" * self.is_one)}

    def run(self, program: Program, report: Report) -> "hanoi_trial.Tried":
        from puzzlekiosk.judging.hanoi import trial as hanoi_trial

        if self.is_one:
            return hanoi_trial.try_once(program, self.most)
        asked = (
            each for each in program.entries if f"{each.name}({', '.join(each.parameters)})" == self.function
        )
        return hanoi_trial.TowerTrial(program, self.rule, report, self.most).run(next(asked, None))


class Boards(NamedTuple):
    function: str  # "solve" or "estimate"
    goal: Board  # a 3x3
    furthest: int = 12  # moves from the goal
    rung: Rung | None = None  # what a task of the Code view asks of `solve`

    @property
    def first_case(self) -> list[int]:
        return list(self.goal)

    def lent(self) -> dict[str, object]:
        from puzzlekiosk.judging.slide.choosing import lent_for_boards

        return lent_for_boards(self.goal)

    def run(self, program: Program, report: Report) -> "estimate_trial.Tried | solver.Tried":
        from puzzlekiosk.judging.slide import estimate_trial, search_trial, solver_trial

        if self.function == "estimate":
            return estimate_trial.try_estimate(program, self.goal, report)
        tried = search_trial.try_search(program, self.goal, report, self.rung)
        return tried or solver_trial.try_solver(program, self.goal, report, self.furthest)


Trial = Towers | Boards


def mark(given: Given, trial: Trial, in_time: InTime, report: Report) -> Marked:
    try:
        lent = trial.lent()
        program = Text(given, lent, in_time) if isinstance(given, str) else Function(given, lent, in_time)
    except (LineError, TooLongError) as error:
        return never_ran(error, trial)
    return trial.run(program, report).marked


def never_ran(error: LineError | TooLongError, trial: Trial) -> Marked:
    if isinstance(error, TooLongError):
        return unsure(reason(error))
    return Marked("error", trial.first_case, 0, reason(error))
