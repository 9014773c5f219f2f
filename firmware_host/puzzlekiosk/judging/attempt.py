"""What came of someone's moves."""

from dataclasses import dataclass, field
from typing import Any

from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.puzzle import AnyProblem


@dataclass(frozen=True)
class Attempt:
    problem: AnyProblem  # Its goal may have been settled by the moves' own name for a peg.
    moves: tuple[Any, ...] = ()  # the legal ones, up to the first that is not
    end: Any = None  # the position after them
    solved: bool = False  # every move is legal, and the last leaves the goal
    mistake: str | None = None  # the first illegal move, and why
    refused: Any = None  # the illegal move, if it can be acted out
    how: str = ""  # tells the user how the text was understood
    unreadable: str | None = None  # why there is no verdict
    knows_goal: bool = True  # False if the pegs' names show no order
    has_roles: bool = False  # The pegs are named for their roles, so another goal would not help.
    task: str | None = None  # the task that the moves were handed in for
    rivals: tuple["Attempt", ...] = field(default=(), compare=False)  # every plausible reading

    def outcome(self, shortest: int | None) -> str:
        """`shortest` is the length of a shortest solution, if that is known."""
        if self.mistake:
            return self.mistake
        length = len(self.moves)
        if not self.solved:
            return Message("verdict.unsolved", count=length)
        solved = Message("verdict.solved", count=length)
        if shortest is None:
            return solved
        if length == shortest:
            return Message("verdict.shortest", solved=solved)
        return Message("verdict.longer", solved=solved, extra=length - shortest, shortest=shortest)

    @property
    def caveat(self) -> str | None:
        return None if self.task is None else Message("verdict.handedIn", text=quoted(self.task))

    def describe(self, shortest: int | None) -> str:
        return Message("verdict.readAs", outcome=self.outcome(shortest), reading=self.how)


def unreadable(problem: AnyProblem, why: str) -> Attempt:
    return Attempt(problem, end=problem.start, unreadable=why)
