"""The work of the Code and Class views: tries a pupil's program, and keeps a run to step through."""

from collections.abc import Callable
from contextlib import suppress

from puzzlekiosk.errors import PuzzleKioskError, reason
from puzzlekiosk.judging import trials
from puzzlekiosk.judging.marks import TIME_LIMIT_S, Marked, Progress, unsure
from puzzlekiosk.judging.running.meddling import why_not_run
from puzzlekiosk.judging.running.source import LineError, Source, TooLongError
from puzzlekiosk.lesson.adapters import WITH_TASKS
from puzzlekiosk.lesson.outcome import Job, Outcome, Result, result_of
from puzzlekiosk.lesson.tasks import TASKS
from puzzlekiosk.lesson.trace import Trace

REPORT_EVERY_S = 0.25


class Workshop:
    def __init__(self, clock_s: Callable[[], float], report: Callable[[int], object]) -> None:
        """`report` is given the percentage done. It is called often, or the page would assume a hang."""
        self._clock_s, self._report = clock_s, report
        self._until_s = self._report_at_s = 0.0
        self._percent = 0
        self.trace: Trace | None = None

    def mark(self, name: str, text: str, start: str, goal: str) -> Result:
        """For the Class view. `start` and `goal` are boards, for a task on the sliding puzzle."""
        job = self._job(name, text, start, goal)
        with suppress(LineError, TooLongError):  # The trial reports those.
            if why := why_not_run(Source(text)):
                return result_of(unsure(why))
        try:
            return result_of(
                trials.mark(text, WITH_TASKS[job.task["puzzle"]].trial(job), job.in_time, job.report)
            )
        except PuzzleKioskError as error:
            return result_of(Marked("unsure", None, 0, reason(error)))

    def run(self, name: str, text: str, start: str, goal: str) -> Outcome:
        job = self._job(name, text, start, goal)
        adapter = WITH_TASKS[job.task["puzzle"]]
        outcome = Outcome(
            mark="unsure",
            verdict="",
            tone="bad",
            line=None,
            start="",
            moves=[],
            printed=[],
            spots=[],
            has_steps=False,
        )
        try:
            marked, self.trace = adapter.show(job, outcome)
        except (LineError, TooLongError) as error:
            marked = trials.never_ran(error, adapter.trial(job))
            return {**outcome, **result_of(marked), "line": getattr(error, "line", None)}
        except PuzzleKioskError as error:
            return {**outcome, "verdict": reason(error)}
        place = self.trace.steps[-1].place
        return {**outcome, **result_of(marked), "line": place.line if place else None, "has_steps": True}

    def _job(self, name: str, text: str, start: str, goal: str) -> Job:
        now_s, self.trace, self._percent = self._clock_s(), None, 0
        self._until_s, self._report_at_s = now_s + TIME_LIMIT_S, now_s + REPORT_EVERY_S
        return Job(TASKS[name], text, start, goal, self._in_time, self._hear)

    def _hear(self, progress: Progress) -> None:
        self._percent = 100 * progress.tried // progress.of

    def _in_time(self) -> bool:
        if (now_s := self._clock_s()) >= self._report_at_s:
            self._report_at_s = now_s + REPORT_EVERY_S
            self._report(self._percent)
        return now_s < self._until_s
