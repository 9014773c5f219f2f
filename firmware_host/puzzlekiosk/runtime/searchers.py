"""Who answers the kiosk's searches: a process that can be killed, or in virtual time a plain call."""

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk.runtime.child import Child, Link
from puzzlekiosk_hw.pure.protocols import DeviceFault

if TYPE_CHECKING:
    from puzzlekiosk.search.solver import Solver

TIME_LIMIT_S = 120
SILENCE_LIMIT_MS = 30_000
# The pause before a new process doubles for as long as they die young.
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 500, 60_000

Outcome = SearchAnswered | SearchEnded
Result = Outcome | DeviceFault


class Searcher(Protocol):
    def start(self, search: StartSearch) -> None: ...

    def cancel(self) -> None: ...

    def poll(self, now_ms: int) -> Sequence[Result]: ...


class SolverProcess(Protocol):
    """A Child, or the stand-in with which `soak` makes it die and hang."""

    @property
    def alive(self) -> bool: ...

    def send(self, message: StartSearch | None) -> None: ...

    def received(self) -> list[list[Outcome]]: ...

    def kill(self) -> None: ...


class InlineSearcher:
    """Takes no virtual time, and gives the same answer every time."""

    def __init__(self, node_budget: int) -> None:
        self._node_budget = node_budget
        self._search: StartSearch | None = None
        self._solver: Solver | None = None

    def start(self, search: StartSearch) -> None:
        self._search = search

    def cancel(self) -> None:
        self._search = None

    def poll(self, now_ms: int) -> list[Outcome]:
        search, self._search = self._search, None
        if search is None:
            return []
        self._solver = self._solver or _make_solver(threads=1)
        return _answer(self._solver, search, lambda nodes: nodes < self._node_budget)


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


def _make_solver(threads: int) -> "Solver":
    from puzzlekiosk.search.solver import Solver  # The frame loop's process has no need of it.

    return Solver(threads)


def _answer(solver: "Solver", search: StartSearch, keep_going: KeepGoing) -> list[Outcome]:
    answer = solver.solve(search.start, search.goal, keep_going)
    results: list[Outcome] = []
    if answer.tiles is not None:
        results.append(SearchAnswered(search.search_id, answer.tiles, answer.optimal))
    if not answer.optimal:
        results.append(SearchEnded(search.search_id))
    return results


def _serve_searches(link: Link) -> None:
    """Sends a list for each search, and an empty one each second as a sign of life."""
    solver = _make_solver(threads=max(1, (os.cpu_count() or 1) - 1))  # One core is the display's.
    solver.prepare()
    while True:
        search = link.receive()
        if search and not link.waiting:
            outcomes = _answer(solver, search, _until_told_or_timed_out(link))
            if not link.waiting:
                link.send(outcomes)


def _until_told_or_timed_out(link: Link) -> KeepGoing:
    start_s = beat_s = time.monotonic()

    def keep_going(nodes: int) -> bool:
        nonlocal beat_s
        now_s = time.monotonic()
        if now_s - beat_s > 1:
            beat_s = now_s
            link.send([])
        return not link.waiting and now_s - start_s < TIME_LIMIT_S

    return keep_going
