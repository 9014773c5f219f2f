"""The lesson in a tab, which has no second process. The kiosk takes its turns while a job is at work."""

import secrets
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from puzzlekiosk.messages import Message
from puzzlekiosk.runtime.in_browser import Host
from puzzlekiosk.runtime.in_browser.searches import TabSolver
from puzzlekiosk.runtime.in_browser.stage import Stage
from puzzlekiosk.runtime.lessons import Lessons, written
from puzzlekiosk_sim.pages import Page, Pages

if TYPE_CHECKING:  # The cabinet starts sooner without these imports.
    from puzzlekiosk.lesson.answering import Lesson
    from puzzlekiosk.lesson.replies import Progress, Reply
    from puzzlekiosk.lesson.requests import Job


class TabLessons(Lessons):
    def __init__(
        self, stage: Stage, pages: Pages[Page], host: Host, solver: TabSolver, take_turn: Callable[[], object]
    ) -> None:
        super().__init__()
        self._stage, self._pages, self._host = stage, pages, host
        self._solver, self._take_turn = solver, take_turn
        self._source = ""  # the page whose job is running
        self._jobs: deque[tuple[str, Iterator[Reply | None]]] = deque()
        self._turns_s = 0.0

    def forget(self, source: str) -> None:
        super().forget(source)
        self._jobs = deque(job for job in self._jobs if job[0] != source)

    def work(self) -> bool:
        """Does one slice of the oldest job. Returns False if there is no job."""
        if not self._jobs:
            return False
        self._source, slices = job = self._jobs.popleft()
        if reply := next(slices):
            self._pages.send_message(self._source, written(reply))
        else:
            self._jobs.appendleft(job)
        return True

    @cached_property
    def _lesson(self) -> "Lesson":
        from puzzlekiosk.lesson.answering import Lesson
        from puzzlekiosk.runtime.lesson_gif import make_gif

        return Lesson(
            clock_s=self._clock_s,
            options=self._stage.options,
            make_gif=partial(
                make_gif, self._stage, compress=lambda *asked: bytes(self._host.compress(*asked))
            ),
            search=self._solver.search,
            report=self._report,
            seed=secrets.randbits(64),
        )

    def _clock_s(self) -> float:
        """Long work reads the clock often, so the kiosk takes its turn here. The clock skips those turns."""
        began_s = time.perf_counter()
        self._take_turn()
        self._turns_s += time.perf_counter() - began_s
        return time.perf_counter() - self._turns_s

    def _start(self, source: str, job: "Job") -> None:
        self._jobs.append((source, self._answer(job)))

    def _answer(self, job: "Job") -> "Iterator[Reply | None]":
        try:
            yield from self._lesson.answer_in_slices(job)
        except Exception:  # An error such as MemoryError must end only this job, and not the tab's kiosk.
            traceback.print_exc()
            yield {"id": job.id, "error": Message("page.stopped")}

    def _report(self, progress: "Progress") -> bool:
        self._pages.send_message(self._source, written(progress))
        return not (self._jobs or self._host.rang("lesson"))
