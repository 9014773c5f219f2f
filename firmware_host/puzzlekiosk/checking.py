"""Marks someone's moves: the verdict that `check` and `show` give."""

import io
import time
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.puzzle import AnyProblem, Plan
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover, why_impossible
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.reading.attempt import Attempt
from puzzlekiosk.reading.given import judge_items
from puzzlekiosk.reading.problems import judge
from puzzlekiosk.reading.remarks import Remarks, remarks_on
from puzzlekiosk.reading.slide import judge as slide_judge
from puzzlekiosk.reading.text import MAX_TEXT_BYTES, decode
from puzzlekiosk.search.solver import shared_solver

PROOF_LIMIT_S = 30.0
UNSOLVED_LIMIT_S = 3.0  # moves that do not solve it are mostly judged without the proof


@dataclass(frozen=True)
class Verdict:
    """What came of someone's moves. It is true if they are legal and end at the goal, and prints as words."""

    solved: bool
    moves: int  # the legal ones
    shortest: int | None  # None if there is no solution, or it was not proved in time
    illegal_move: int | None  # counted from 1
    first_detour: int | None  # the first legal move that does not bring the goal nearer
    error: str | None  # why the moves could not be read
    _problem: AnyProblem = field(repr=False, compare=False)
    _attempt: Attempt = field(repr=False, compare=False)
    _advice: str | None = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        return self.error or "; ".join(filter(None, (self._attempt.outcome(self.shortest), self._advice)))


def as_dict(verdict: Verdict) -> dict[str, Any]:
    return {each.name: getattr(verdict, each.name) for each in fields(verdict) if each.repr}


class Checker:
    """For one start and goal. What it proves for one attempt serves the next."""

    def __init__(
        self,
        problem: AnyProblem,
        mover: Mover | None = None,
        searching: Callable[[int], None] = lambda nodes: None,
    ) -> None:
        if mover not in (None, *MOVERS):
            raise InputError(f"directions are those of the 'tile' or the 'gap', not {mover!r}")
        self._problem, self._mover, self._searching = problem, mover, searching
        self._search_from = cache(self._search)
        self._searched_s = 0.0
        is_slide = isinstance(problem.puzzle, Slide)
        self.impossible = why_impossible(problem.start, problem.goal) if is_slide else None

    def check(self, moves: Any) -> Verdict:
        """Text, an open file, or any iterable with one move for each item."""
        try:
            return self.verdict(self._play(moves))
        except InputError as error:
            return self.unreadable(str(error))

    def unreadable(self, reason: str) -> Verdict:
        return self.verdict(Attempt((), self._problem.start, False, None, "", reason))

    def verdict(self, attempt: Attempt) -> Verdict:
        problem, self._searched_s = self._problem, 0.0
        limit_s = PROOF_LIMIT_S if attempt.solved else UNSOLVED_LIMIT_S

        def plan_from(position: Any) -> Plan[Any]:
            if problem.puzzle.searched and not attempt.unreadable:
                return self._search_from(position, limit_s)
            return problem.puzzle.plan(position, problem.goal)

        remarks = (
            Remarks(None, None, self.impossible)
            if self.impossible
            else remarks_on(attempt, problem, plan_from)
        )
        return Verdict(
            attempt.solved,
            len(attempt.moves),
            remarks.shortest,
            len(attempt.moves) + 1 if attempt.problem else None,
            remarks.detour.number if remarks.detour else None,
            attempt.unreadable,
            problem,
            attempt,
            remarks.advice,
        )

    def _play(self, moves: Any) -> Attempt:
        puzzle, start, goal = self._problem.puzzle, self._problem.start, self._problem.goal
        if isinstance(moves, io.TextIOBase | io.BufferedIOBase):
            moves = moves.read(MAX_TEXT_BYTES + 1)
        if isinstance(moves, bytes):
            moves = decode(moves)
        if not isinstance(moves, str):
            return judge_items(self._problem, moves, self._mover)
        if isinstance(puzzle, Slide):
            return slide_judge.judge(start, goal, moves, self._mover)
        return judge(puzzle, start, goal, moves)

    def _search(self, position: Any, limit_s: float) -> Plan[Any]:
        solver, goal = shared_solver(), self._problem.goal
        solver.solve(goal, goal)  # loads its tables, which is not the search's time
        began_s = time.monotonic() - self._searched_s

        def keep_going(nodes: int) -> bool:
            self._searching(nodes)
            self._searched_s = time.monotonic() - began_s
            return self._searched_s < limit_s

        answer = solver.solve(position, goal, keep_going)
        assert answer.tiles is not None  # a stopped search still gives its quick answer
        return Plan(answer.tiles, len(answer.tiles), answer.optimal)
