"""Plays someone's moves, in each way that they could be meant, and says what came of the best."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages.english import counted, listed

Position = TypeVar("Position")
Step = TypeVar("Step")


@dataclass(frozen=True)
class Verdict:
    moves: tuple[Any, ...]  # the legal ones, up to the first that is not
    end: Any  # the position after them
    solved: bool  # every move is legal, and the last leaves the goal
    problem: str | None  # the first illegal move, and why
    reading: str  # how the text was understood

    def outcome(self, shortest: int | None) -> str:
        """`shortest` is the length of a shortest solution, if that is known."""
        if self.problem:
            return self.problem
        length = len(self.moves)
        if not self.solved:
            return f"not solved: the goal is not reached after {counted(length, 'legal move')}"
        solved = f"solved in {counted(length, 'move')}"
        if shortest is None:
            return solved
        if length == shortest:
            return f"{solved}, the shortest possible"
        return f"{solved}, {length - shortest} more than the shortest, {shortest}"

    def describe(self, shortest: int | None) -> str:
        return f"{self.outcome(shortest)}; read as {self.reading}"


def play(
    start: Position,
    goal: Position,
    steps: Iterable[Step],
    take: Callable[[Position, Step], tuple[Any, Position]],
    reading: str,
) -> Verdict:
    """`take` gives a step's move and the next position, or raises InputError with the reason."""
    position, moves = start, list[Any]()
    for step in steps:
        try:
            move, position = take(position, step)
        except InputError as error:
            problem = f"move {len(moves) + 1} ({step}) is illegal: {error}"
            return Verdict(tuple(moves), position, False, problem, reading)
        moves.append(move)
    return Verdict(tuple(moves), position, position == goal, None, reading)


def best_of(verdicts: Sequence[Verdict], skipped_lines: Sequence[int]) -> Verdict:
    """The reading that gets furthest. Its `reading` owns up to close rivals and to lines left out."""
    best = max(verdicts, key=_merit)
    reading = best.reading
    for rival in verdicts:
        if _merit(rival) == _merit(best) and (rival.moves, rival.problem) != (best.moves, best.problem):
            reading += f"; it fits as well as {rival.reading} ({rival.outcome(None)})"
            break
    if skipped_lines:
        lines = [*skipped_lines[:3], "more"] if len(skipped_lines) > 4 else skipped_lines
        reading += f"; no moves on line{'s' * (len(lines) > 1)} {listed(lines)}"
    return replace(best, reading=reading)


def _merit(verdict: Verdict) -> tuple[bool, bool, int]:
    return verdict.solved, not verdict.problem, len(verdict.moves) if verdict.problem else 0
