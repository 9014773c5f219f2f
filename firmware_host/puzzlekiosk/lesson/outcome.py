"""What the Code view asks to have run, and what it hears back."""

from typing import NamedTuple, NotRequired, TypedDict

from puzzlekiosk.judging.marks import Mark, Marked, Report
from puzzlekiosk.judging.running.halting import InTime
from puzzlekiosk.judging.running.tracer import Run
from puzzlekiosk.lesson.tasks import Task
from puzzlekiosk.lesson.trace import shortened
from puzzlekiosk.puzzles.hanoi.map import Spot

MAX_PRINTED_LINES = 200


class Result(TypedDict):
    """All that a teacher's table needs."""

    mark: Mark
    verdict: str
    tone: str


class Outcome(Result):
    line: int | None  # the line at fault
    start: str  # written as `check` takes it
    moves: list[str]  # from `start`, for the hand-in
    printed: list[str]
    spots: list[Spot]  # on the map: the start, and after each legal move
    has_steps: bool
    example: NotRequired[str]  # a board that the verdict is about


class Job(NamedTuple):
    task: Task
    code: str
    start: str  # This and `goal` are the page's boards, for a task that has none of its own.
    goal: str
    in_time: InTime
    report: Report


def tone_of(marked: Marked) -> str:
    return "good" if marked else "unsure" if marked.mark == "unsure" else "bad"


def result_of(marked: Marked) -> Result:
    return {"mark": marked.mark, "verdict": marked.verdict, "tone": tone_of(marked)}


def printed_by(run: Run) -> list[str]:
    return [shortened(event.text) for event in run.events if event.kind == "print"][:MAX_PRINTED_LINES]
