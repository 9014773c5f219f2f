"""Searches in real time: in a process of their own, which can be killed and is replaced when it dies."""

import os
import time
from collections.abc import Callable
from typing import Protocol

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchEnded
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk.runtime.child import Child, Link
from puzzlekiosk.runtime.searchers import TIME_LIMIT_S, Outcome, Result, answer, make_solver
from puzzlekiosk_hw.pure.protocols import DeviceFault

SILENCE_LIMIT_MS = 30_000
# The pause before a restart doubles each time that a process dies soon after it started.
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 500, 60_000


class SolverProcess(Protocol):
    """A Child, or the stand-in with which `soak` makes it die and hang."""

    @property
    def alive(self) -> bool: ...

    def send(self, message: StartSearch | None) -> None: ...

    def received(self) -> list[list[Outcome]]: ...

    def kill(self) -> None: ...


class ProcessSearcher:
    """Keeps one solver process, and replaces it when it dies or falls silent in a search."""

    def __init__(self, spawn: Callable[[], SolverProcess] = lambda: Child(_serve_searches)) -> None:
        self._spawn = spawn
        self._child: SolverProcess | None = None
        self._restart_ms = self._pause_ms = 0
        self._search: StartSearch | None = None
        self._heard_ms: int | None = None

    def start(self, search: StartSearch) -> None:
        self._search = search
        if self._child:
            self._child.send(search)

    def cancel(self) -> None:
        if self._search and self._child:
            self._child.send(None)
        self._search = None

    def poll(self, now_ms: int) -> list[Result]:
        if self._child is None:
            return self._restart(now_ms) if now_ms >= self._restart_ms else []
        alive, messages = self._child.alive, self._child.received()
        if messages or self._search is None or self._heard_ms is None:
            self._heard_ms = now_ms
        results = [result for message in messages for result in self._current(message)]
        if not alive:
            results += self._give_up("the process died and is being replaced", now_ms)
        elif now_ms - self._heard_ms > SILENCE_LIMIT_MS:
            results += self._give_up("the process was stuck and is being replaced", now_ms)
        return results

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child = None

    def _current(self, message: list[Outcome]) -> list[Result]:
        """An answer that was on its way when its search was cancelled is dropped."""
        if not (message and self._search and message[0].search_id == self._search.search_id):
            return []
        if isinstance(last := message[-1], SearchEnded) or last.optimal:
            self._search = None
        return list(message)

    def _restart(self, now_ms: int) -> list[Result]:
        try:
            self._child = self._spawn()
        except OSError as error:
            return self._give_up(f"the process could not start: {error}", now_ms)
        self._heard_ms = None
        if self._search:
            self._child.send(self._search)
        return []

    def _give_up(self, reason: str, now_ms: int) -> list[Result]:
        self.close()
        died_young = now_ms - self._restart_ms < LONGEST_PAUSE_MS
        self._pause_ms = max(SHORTEST_PAUSE_MS, min(2 * self._pause_ms * died_young, LONGEST_PAUSE_MS))
        self._restart_ms = now_ms + self._pause_ms
        search, self._search = self._search, None
        return [DeviceFault("solver", reason), *([SearchEnded(search.search_id)] if search else [])]


def _serve_searches(link: Link) -> None:
    """Sends a list with each answer, and an empty one each second as a sign of life."""
    solver = make_solver(threads=max(1, (os.cpu_count() or 1) - 1))  # One core is the display's.
    solver.prepare()
    while True:
        search = link.receive()
        if search and not link.waiting:
            keep_going = _until_told_or_timed_out(link, min(search.puzzle.patience_s, TIME_LIMIT_S))
            outcomes = answer(solver, search, keep_going, lambda better: link.send([better]))
            if not link.waiting:
                link.send(outcomes)


def _until_told_or_timed_out(link: Link, limit_s: float) -> KeepGoing:
    start_s = beat_s = time.monotonic()

    def keep_going(nodes: int) -> bool:
        nonlocal beat_s
        now_s = time.monotonic()
        if now_s - beat_s > 1:
            beat_s = now_s
            link.send([])
        return not link.waiting and now_s - start_s < limit_s

    return keep_going
