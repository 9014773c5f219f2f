"""Searches and lessons where there are no processes: each is done a slice at a time, between the frames."""

import secrets
import time
import traceback
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, pairwise

import numpy as np

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.lesson.answering import Lesson
from puzzlekiosk.lesson.replies import Progress, Reply
from puzzlekiosk.lesson.requests import Job
from puzzlekiosk.lesson.wire import write_reply
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide import ida
from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.runtime.in_browser import Host
from puzzlekiosk.runtime.lesson_gif import pictures
from puzzlekiosk.runtime.lessons import Lessons
from puzzlekiosk.runtime.searchers import Outcome, outcomes
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_sim.pages import Page, Pages

NODE_BUDGET = 1_000_000  # some seconds


class SlicedSearcher:
    def __init__(self) -> None:
        self._slices: Iterator[list[Outcome]] | None = None
        self._outcomes: list[Outcome] = []

    def start(self, search: StartSearch) -> None:
        self._slices, self._outcomes = _search_in_slices(search), []

    def cancel(self) -> None:
        self._slices, self._outcomes = None, []

    def poll(self, now_ms: int) -> list[Outcome]:
        ready, self._outcomes = self._outcomes, []
        return ready

    def work(self) -> bool:
        """Returns whether there was any."""
        if self._slices is None:
            return False
        if found := next(self._slices):
            self._slices, self._outcomes = None, found
        return True


def _search_in_slices(search: StartSearch) -> Iterator[list[Outcome]]:
    puzzle, start, goal = search.puzzle, search.start, search.goal

    def keep_going(nodes: int) -> bool:
        return nodes < NODE_BUDGET

    if not isinstance(puzzle, Slide) or len(goal) <= MOST_CELLS_LOOKED_UP:
        yield outcomes(search, puzzle.search(start, goal, keep_going))
        return
    for answer in ida.solve_in_slices(start, goal, keep_going):
        yield outcomes(search, puzzle.plan_of(answer, start, goal)) if answer else []


class SlicedLessons(Lessons):
    def __init__(self, settings: Settings, pages: Pages[Page], host: Host) -> None:
        super().__init__()
        self._pages, self._host = pages, host
        self._source = ""  # of the job in hand
        self._jobs: deque[tuple[str, Iterator[Reply | None]]] = deque()
        self._lesson = Lesson(
            clock_s=time.perf_counter,
            options=settings.kiosk_options(),
            make_gif=partial(_make_gif, settings, host),
            report=self._report,
            seed=secrets.randbits(64),
        )

    def forget(self, source: str) -> None:
        super().forget(source)
        self._jobs = deque(job for job in self._jobs if job[0] != source)

    def work(self) -> bool:
        """Returns whether there was any."""
        if not self._jobs:
            return False
        self._source, slices = job = self._jobs.popleft()
        if reply := next(slices):
            self._pages.send_message(self._source, write_reply(reply))
        else:
            self._jobs.appendleft(job)
        return True

    def _start(self, source: str, job: Job) -> None:
        self._jobs.append((source, self._answer(job)))

    def _answer(self, job: Job) -> Iterator[Reply | None]:
        try:
            yield from self._lesson.answer_in_slices(job)
        except Exception:  # such as MemoryError, which would end a process, but must not end the tab
            traceback.print_exc()
            yield {"id": job.id, "error": Message("page.stopped")}

    def _report(self, progress: Progress) -> bool:
        self._pages.send_message(self._source, write_reply(progress))
        return not (self._jobs or self._host.rang())


def _make_gif(settings: Settings, host: Host, frames: Iterable[tuple[int, Frame]], end_ms: int) -> bytes:
    shown = pictures(settings, frames)
    first = next(shown)
    height, width, _ = first[1].shape
    opaque = np.full((height, width, 1), 255, np.uint8)
    timed = (
        (until_ms - from_ms, np.concatenate((picture, opaque), axis=2).tobytes())
        for (from_ms, picture), (until_ms, _) in pairwise(chain([first], shown, [(end_ms, first[1])]))
    )
    return bytes(host.gif(width, height, timed))
