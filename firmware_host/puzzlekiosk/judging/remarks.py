"""What a teacher would point out in an attempt, beyond its length."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Position, disc_count
from puzzlekiosk.puzzles.puzzle import AnyProblem, Plan

Planner = Callable[[Any, Any], Plan[Any]]  # from a position to a goal


class Detour(NamedTuple):
    """A legal move that does not bring the goal nearer."""

    number: int  # from 1
    move: str
    better: str | None  # None at the goal, where any move is one too many


class Remarks(NamedTuple):
    shortest: int | None  # None if it was not proved
    detour: Detour | None  # the first, unless a search for it ran out of time
    chief: str | None  # a remark that matters more than a detour
    is_longer: bool = False  # longer than a known solution, even if that is not proved shortest

    @property
    def advice(self) -> str | None:
        """The chief remark, or else the detour. A tower on the wrong peg has a detour that misleads."""
        if self.chief or not self.detour:
            return self.chief
        number, move, better = self.detour
        if better is None:
            return Message("verdict.pastGoal", number=number, step=move)
        return Message("verdict.detour", number=number, step=move, better=better)


def remarks_on(attempt: Attempt, plan_from: Planner) -> Remarks:
    problem = attempt.problem
    plan = plan_from(problem.start, problem.goal)
    is_longer = len(attempt.moves) > plan.length
    if not plan.optimal:
        return Remarks(None, None, None, is_longer)
    if (attempt.solved and not is_longer) or not (attempt.solved or attempt.knows_goal):
        return Remarks(plan.length, None, None)
    detour = _first_detour(problem, attempt.moves, plan, plan_from)
    return Remarks(plan.length, detour, _wrong_peg(problem, attempt), is_longer)


def _first_detour(
    problem: AnyProblem, moves: Iterable[Any], plan: Plan[Any], plan_from: Planner
) -> Detour | None:
    """The first move that wastes one. A move off the plan needs a new plan, since it may be as good."""
    puzzle, position, length, planned = problem.puzzle, problem.start, plan.length, iter(plan.moves)
    for number, move in enumerate(moves, 1):
        position, better = puzzle.apply_move(position, move), next(planned, None)
        if move == better:
            continue
        plan = plan_from(position, problem.goal)
        if not plan.optimal:
            return None
        if number + plan.length > length:
            return Detour(number, _named(move), None if better is None else _named(better))
        planned = iter(plan.moves)
    return None


def _named(move: Move | int) -> str:
    if isinstance(move, Move):
        return Message("pegs.step", source=PEG_NAMES[move.source], target=PEG_NAMES[move.target])
    return Message("tiles.step", tile=str(move))


def _wrong_peg(problem: AnyProblem, attempt: Attempt) -> str | None:
    if not isinstance(problem.puzzle, Hanoi) or attempt.mistake or attempt.end == problem.start:
        return None
    peg, goal = _peg_of_tower(attempt.end), _peg_of_tower(problem.goal)
    if not (peg and goal) or peg == goal:
        return None
    plan = problem.puzzle.plan(problem.start, attempt.end)
    is_perfect = plan.optimal and len(attempt.moves) == plan.length
    return Message("verdict.perfectOnWrongPeg" if is_perfect else "verdict.wrongPeg", peg=peg, goal=goal)


def _peg_of_tower(position: Position) -> str | None:
    whole = disc_count(position)
    return next((name for name, peg in zip(PEG_NAMES, position, strict=False) if len(peg) == whole), None)
