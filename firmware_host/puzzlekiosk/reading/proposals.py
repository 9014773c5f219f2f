"""What a reader hands to the judge: each way in which a text could be meant, and each reason for doubt.

A reader never knows which of its readings is right. It gives the likeliest first, and gives them lazily,
since the judge stops at one that solves the puzzle.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.puzzles.slide.notation import Mover


@dataclass(frozen=True)
class Question:
    """What someone's moves are to solve, and what has been said of how they are written."""

    problem: AnyProblem
    mover: Mover | None = None  # whether a direction is the tile's or the gap's
    goal_name: str | None = None  # the author's own name for the peg that the tower should end on
    may_lack_name: bool = False  # The moves need not use `goal_name`, since a class's answers differ.


@dataclass(frozen=True)
class Reading:
    steps: Iterable[Any]  # the moves as written; `str` of a step names it in a message
    how: str  # tells the user how the text was understood
    doubt: str | None = None  # why there is no verdict, if this reading fits best
    is_long_shot: bool = False  # A long shot is ignored unless it solves the puzzle.
    goal: Any = None  # replaces the problem's goal, if the name of a peg has settled it
    has_roles: bool = False  # The pegs are named for their roles, such as source and target.
    guessed_pegs: Sequence[str] = ()  # the pegs' names from A on, if their order is only a guess


class Doubt(NamedTuple):
    """A reason not to call the moves wrong. A reading that solves the puzzle still passes."""

    why: str
    only_at_once: bool = False  # The doubt holds only if the best reading has no legal move.


Proposals = Iterator[Reading | Doubt]


def alternatives(proposals: Iterable[Reading | Doubt], doubt: str | None) -> Iterator[Reading]:
    """The readings of a less likely way to take the text, marked with `doubt`. Its Doubts are dropped."""
    return (replace(each, doubt=doubt or each.doubt) for each in proposals if isinstance(each, Reading))


def long_shots(proposals: Iterable[Reading | Doubt], doubt: str | None = None) -> Iterator[Reading]:
    return (replace(each, is_long_shot=True) for each in alternatives(proposals, doubt))


def with_notes(how: str, *notes: str | None) -> str:
    for note in filter(None, notes):
        how = Message("join.note", first=how, second=note)
    return how


def with_skipped(how: str, numbers: Iterable[int]) -> str:
    """Adds to `how` the numbers of the first few lines that were skipped."""
    first = list(islice(numbers, 5))
    lines = [*first[:3], Message("read.more")] if len(first) > 4 else first
    return Message("read.skipped", reading=how, lines=lines, count=len(lines)) if lines else how
