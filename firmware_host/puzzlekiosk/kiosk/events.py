"""Everything that can happen to the kiosk."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from puzzlekiosk_hw.pure.protocols import ButtonChanged, LineReceived, SourceLost


@dataclass(frozen=True)
class SearchAnswered:
    """A solution for a StartSearch. Longer ones may come before the one that is `optimal`."""

    search_id: int
    moves: tuple[Any, ...]
    optimal: bool


@dataclass(frozen=True)
class SearchEnded:
    """Nothing more will come of a search that proved nothing: its budget ran out, or its process died."""

    search_id: int


@dataclass(frozen=True)
class LessonShown:
    """The lesson page has the matrix, with no time-out, until its source is lost."""

    source: str
    puzzle: str
    position: Any
    goal: Any
    playable: bool = False  # the page takes the cabinet's arrows
    held: int | None = None


@dataclass(frozen=True)
class HoursChanged:
    open: bool


@dataclass(frozen=True)
class Reported:
    """What the staff menu shows, in answer to StaffMenuOpened."""

    counts: Mapping[str, int]  # short labels, such as {"games": 120, "wins": 80}
    last_fault: str | None


Event = (
    ButtonChanged
    | LineReceived
    | SourceLost
    | SearchAnswered
    | SearchEnded
    | LessonShown
    | HoursChanged
    | Reported
)
