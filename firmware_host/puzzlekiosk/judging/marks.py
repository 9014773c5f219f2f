"""What comes of the trial of a program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from puzzlekiosk.messages import Message

Mark = Literal["shortest", "solved", "wrong", "admissible", "inadmissible", "error", "unsure"]

PASSES = ("shortest", "solved", "admissible")
TIME_LIMIT_S = 30


@dataclass(frozen=True)
class Marked:
    """The mark of a program. It is true if the program passes, and prints as its verdict."""

    mark: Mark
    failed_at: int | list[int] | None  # the fewest discs, or the easiest board, where it falls short
    tried: int  # sizes or boards
    verdict: str

    def __bool__(self) -> bool:
        return self.mark in PASSES

    def __str__(self) -> str:
        return self.verdict


class Progress(NamedTuple):
    tried: int
    of: int


Report = Callable[[Progress], object]


def unsure(why: str, tried: int = 0) -> Marked:
    return Marked("unsure", None, tried, Message("trial.unsure", why=why))
