"""The C core's searches in a tab, which has no second process. The kiosk takes its turns in their pauses."""

import tempfile
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Plan
from puzzlekiosk.puzzles.slide.answer import KeepGoing
from puzzlekiosk.runtime.searchers import TIME_LIMIT_S, Outcome, outcomes

if TYPE_CHECKING:
    from puzzlekiosk.search.solver import Solver

BELL_EVERY_S = 0.02  # Asking whether a message is waiting takes about a millisecond.


class CalledAwayError(Exception):
    """A message is waiting, which the worker can read only once the work has ended."""


class TabSolver:
    def __init__(self, take_turn: Callable[[], object]) -> None:
        self._take_turn, self._folder = take_turn, Path(tempfile.gettempdir(), "tables")
        self._has_tables, self._listen_at_s = False, 0.0

    def search(
        self,
        puzzle: AnyPuzzle,
        start: Any,
        goal: Any,
        keep_going: KeepGoing,
        rang: Callable[[], bool] = lambda: False,
        on_better: Callable[[tuple[int, ...]], object] = lambda moves: None,
    ) -> Plan[Any]:
        """Raises CalledAwayError once `rang` is true. Any tables that are finished by then are kept."""
        from puzzlekiosk.search import fast, tables

        def pause(_: object = None) -> None:
            self._take_turn()
            if time.monotonic() >= self._listen_at_s:
                self._listen_at_s = time.monotonic() + BELL_EVERY_S
                if rang():
                    raise CalledAwayError

        def goes_on(nodes: int) -> bool:
            pause()
            return keep_going(nodes)

        if not self._has_tables and getattr(puzzle, "shape", None) in fast.SHAPES:
            tables.build("small", self._folder, pause)
            self._has_tables = True
        return self._solver.search(puzzle, start, goal, goes_on, on_better)

    @cached_property
    def _solver(self) -> "Solver":
        from puzzlekiosk.search.solver import Solver

        return Solver(1, self._folder)


class TabSearcher:
    """The kiosk's searcher. A search gives way to each press, and begins again if it is still wanted."""

    def __init__(self, solver: TabSolver, rang: Callable[[], bool]) -> None:
        self._solver, self._rang = solver, rang
        self._search: StartSearch | None = None
        self._outcomes: list[Outcome] = []

    def start(self, search: StartSearch) -> None:
        self._search, self._outcomes = search, []

    def cancel(self) -> None:
        self._search, self._outcomes = None, []

    def poll(self, now_ms: int) -> list[Outcome]:
        ready, self._outcomes = self._outcomes, []
        return ready

    def work(self) -> bool:
        """Runs the wanted search until it ends or gives way. Returns False if none is wanted."""
        if not (search := self._search):
            return False
        until_s = time.monotonic() + min(search.puzzle.patience_s, TIME_LIMIT_S)

        def keep_going(nodes: int) -> bool:
            return self._search is search and time.monotonic() < until_s

        def on_better(moves: tuple[int, ...]) -> None:
            self._outcomes.append(SearchAnswered(search.search_id, moves, optimal=False))

        try:
            plan = self._solver.search(
                search.puzzle, search.start, search.goal, keep_going, self._rang, on_better
            )
        except CalledAwayError:
            return True
        if self._search is search:
            self._search, self._outcomes = None, outcomes(search, plan)
        return True
