"""The best answer that this machine can give for any board."""

import logging
import os
import sys
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.answer import MOST_CELLS_LOOKED_UP, Answer, KeepGoing, no_limit
from puzzlekiosk.puzzles.slide.quick import quick_solution
from puzzlekiosk.puzzles.slide.rules import Board, check_solvable, shape_of
from puzzlekiosk.search import closing_in, fast, tables
from puzzlekiosk.search.closing_in import OnBetter, unheard
from puzzlekiosk.search.native import HAS_CORE, NO_CORE

if TYPE_CHECKING:
    from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Plan

MAX_THREADS = 256
PYTHON_NODE_BUDGET = 3_000_000  # some seconds; a hard board would take Python days

log = logging.getLogger(__name__)


class Solver:
    """Keeps its tables loaded, so make one and use it for every board.

    Answers repeat exactly with one thread, the same tables and a `keep_going` that only counts nodes.
    """

    def __init__(self, threads: int | None = None, folder: Path | None = None) -> None:
        """The defaults are a thread for each of the processor's cores, and the usual folder of tables."""
        if threads is not None and not 1 <= threads <= MAX_THREADS:
            raise InputError(f"the number of threads must be from 1 to {MAX_THREADS}, not {threads}")
        # More threads than cores would gain nothing, and be slower to stop.
        self.threads = min(threads or MAX_THREADS, _core_count())
        self._folder = folder

    @property
    def description(self) -> str:
        if self._tables is None:
            return "Python solvers, without the C core"
        return f"C core, {self._tables.size} tables, {self.threads} thread{'s' * (self.threads > 1)}"

    def prepare(self, shape: tuple[int, int] = (4, 4)) -> None:
        """Loads what that shape needs now, so that the first `solve` takes no longer than the next."""
        if shape in fast.SHAPES:
            _ = self._tables

    def solve(
        self, start: Board, goal: Board, keep_going: KeepGoing = no_limit, on_better: OnBetter = unheard
    ) -> Answer:
        """Always gives moves: the best so far, if the search ends before it has proved a shortest one."""
        check_solvable(start, goal)
        # Ten cells go to the C core if there is one, which is done long before a 2x5's table would be made.
        if len(start) <= MOST_CELLS_LOOKED_UP - HAS_CORE:
            from puzzlekiosk.puzzles.slide import lookup  # a 15-puzzle need not wait for numpy

            return lookup.solve(start, goal)
        answer = self._search(start, goal, keep_going, on_better)
        return answer if answer.tiles is not None else replace(answer, tiles=quick_solution(start, goal))

    def search(
        self, puzzle: "AnyPuzzle", start: Any, goal: Any, keep_going: KeepGoing, on_better: OnBetter = unheard
    ) -> "Plan[Any]":
        """Runs the puzzle's own search, except that the sliding puzzle gets the C core."""
        from puzzlekiosk.puzzles.puzzle import Plan  # `solve` need not wait for the drawing's numpy
        from puzzlekiosk.puzzles.slide.puzzle import Slide

        if not isinstance(puzzle, Slide):
            return puzzle.search(start, goal, keep_going)
        answer = self.solve(start, goal, keep_going, on_better)
        assert answer.tiles is not None
        return Plan(answer.tiles, len(answer.tiles), answer.optimal)

    def _search(self, start: Board, goal: Board, keep_going: KeepGoing, on_better: OnBetter) -> Answer:
        if HAS_CORE and shape_of(goal) not in fast.SHAPES:
            return closing_in.solve(start, goal, keep_going, on_better)
        if self._tables is None:
            from puzzlekiosk.puzzles.slide import ida

            return ida.solve(start, goal, lambda nodes: keep_going(nodes) and nodes < PYTHON_NODE_BUDGET)
        try:
            return fast.solve(start, goal, self._tables, self.threads, keep_going, on_better)
        except fast.DamagedTableError:
            log.warning("a table has changed since it was loaded; the next search will check them all")
            del self._tables
            return Answer(None, False, 0)

    @cached_property
    def _tables(self) -> tables.Tables | None:
        if HAS_CORE:
            return tables.load(self._folder or tables.usual_folder())
        log.warning("only small or easy boards will get a shortest solution, because %s", NO_CORE)
        return None


@cache
def shared_solver() -> Solver:
    return Solver()


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
