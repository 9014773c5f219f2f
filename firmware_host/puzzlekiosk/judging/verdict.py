"""The verdict that `check` and `show` give, and the mark that it earns."""

from dataclasses import dataclass, field, fields
from typing import Any

from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.judging.remarks import Remarks

PLAIN_READINGS = (None, "read.pegs.abc", "read.tiles")
DOUBTS = ("read.skipped", "read.byFit", "read.rival", "read.crash")


@dataclass(frozen=True)
class Verdict:
    """What came of someone's moves. It is true if they are legal and end at the goal, and prints as words."""

    solved: bool
    moves: int  # the legal ones
    shortest: int | None  # None if there is no solution, or it was not proved in time
    illegal_move: int | None  # counted from 1
    first_detour: int | None  # the first legal move that does not bring the goal nearer
    error: str | None  # why the moves could not be read
    attempt: Attempt = field(repr=False, compare=False)
    remarks: Remarks = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.solved

    def __str__(self) -> str:
        outcome, how = self.attempt.outcome(self.shortest), self.attempt.how
        # How the moves were read matters where it may be the fault, or where there was a doubt.
        code = getattr(how, "code", None)
        is_news = code in DOUBTS or ((self.illegal_move or self.remarks.chief) and code not in PLAIN_READINGS)
        parts = (outcome, self.remarks.advice, f"read as {how}" if is_news else None, self.attempt.caveat)
        return self.error or "; ".join(filter(None, parts))


def verdict_on(attempt: Attempt, remarks: Remarks) -> Verdict:
    illegal_move = len(attempt.moves) + 1 if attempt.mistake else None
    detour = remarks.detour.number if remarks.detour else None
    return Verdict(
        attempt.solved,
        len(attempt.moves),
        remarks.shortest,
        illegal_move,
        detour,
        attempt.unreadable,
        attempt,
        remarks,
    )


def as_dict(verdict: Verdict) -> dict[str, Any]:
    return {each.name: getattr(verdict, each.name) for each in fields(verdict) if each.repr}


def grade(verdict: Verdict) -> str:
    if verdict.error:
        return "unreadable"
    if verdict.solved:
        return "shortest" if verdict.moves == verdict.shortest else "solved"
    return "illegal" if verdict.illegal_move else "unfinished"
