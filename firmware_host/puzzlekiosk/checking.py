"""Runs the searches that a verdict needs, within a time limit."""

import io
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.items import judge_items
from puzzlekiosk.judging.remarks import Remarks, remarks_on
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.judging.verdict import Verdict, verdict_on
from puzzlekiosk.puzzles.puzzle import Plan
from puzzlekiosk.puzzles.slide.notation import MOVERS, why_impossible
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.reading.printout import MAX_MOVES
from puzzlekiosk.reading.proposals import Question
from puzzlekiosk.reading.text import MAX_TEXT_BYTES
from puzzlekiosk.search.solver import shared_solver

PROOF_LIMIT_S = 30.0
UNSOLVED_LIMIT_S = 3.0  # Moves that fail can mostly be judged without the shortest length.


class Checker:
    """Checks attempts at one problem. Its searches are cached from one attempt to the next."""

    def __init__(self, question: Question, searching: Callable[[int], None] = lambda nodes: None) -> None:
        if question.mover not in (None, *MOVERS):
            raise InputError(f"directions are those of the 'tile' or the 'gap', not {question.mover!r}")
        self.question, self.problem, self._searching = question, question.problem, searching
        self._search_from = cache(self._search)
        self._searched_s = 0.0
        is_slide = isinstance(self.problem.puzzle, Slide)
        self.impossible = why_impossible(self.problem.start, self.problem.goal) if is_slide else None

    def check(self, moves: Any) -> Verdict:
        """Judges text, an open file, or any iterable with one move for each item."""
        if isinstance(moves, io.TextIOBase | io.BufferedIOBase):
            moves = moves.read(MAX_TEXT_BYTES + 1)
        return self.verdict((judge if isinstance(moves, str | bytes) else judge_items)(self.question, moves))

    def unreadable(self, reason: str) -> Verdict:
        return self.verdict(unreadable(self.problem, reason))

    def verdict(self, attempt: Attempt) -> Verdict:
        puzzle, self._searched_s = self.problem.puzzle, 0.0
        limit_s = min(PROOF_LIMIT_S if attempt.solved else UNSOLVED_LIMIT_S, puzzle.patience_s)

        def plan_from(position: Any, goal: Any) -> Plan[Any]:
            if puzzle.searched and not attempt.unreadable:
                return self._search_from(position, goal, limit_s)
            return puzzle.plan(position, goal)

        if self.impossible:
            return verdict_on(attempt, Remarks(None, None, self.impossible))
        return verdict_on(attempt, remarks_on(attempt, plan_from))

    def _search(self, position: Any, goal: Any, limit_s: float) -> Plan[Any]:
        solver, puzzle = shared_solver(), self.problem.puzzle
        if isinstance(puzzle, Slide):
            solver.prepare(puzzle.shape)  # Loading tables does not count against the time limit.
        began_s = time.monotonic() - self._searched_s

        def keep_going(nodes: int) -> bool:
            self._searching(nodes)
            self._searched_s = time.monotonic() - began_s
            return self._searched_s < limit_s

        plan = solver.search(puzzle, position, goal, keep_going)
        # The plan is cached, so its moves must not be a one-time iterator.
        return replace(plan, moves=tuple(islice(plan.moves, MAX_MOVES + 1)))
