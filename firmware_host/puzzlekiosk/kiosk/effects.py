"""Everything that the kiosk asks of the world, which the runtime carries out."""

from dataclasses import dataclass
from typing import Any, Literal

from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk_hw.pure.protocols import Note


@dataclass(frozen=True)
class SendLine:
    source: str | None  # None: to everyone
    text: str


@dataclass(frozen=True)
class ReportLamps:
    source: str
    wanted: bool


@dataclass(frozen=True)
class StartSearch:
    """Look for a shortest solution. Only the newest search matters, so this cancels any other."""

    search_id: int
    puzzle: AnyPuzzle
    start: Any
    goal: Any


@dataclass(frozen=True)
class CancelSearch:
    pass


@dataclass(frozen=True)
class PlaySound:
    notes: tuple[Note, ...]
    volume_percent: int


@dataclass(frozen=True)
class Count:
    """One anonymous statistic. Attract mode counts nothing."""

    kind: Literal[
        "games", "wins", "hints", "played_ms", "gave_up", "presses",
        "visits", "visit_ms", "explained", "explained_by_hand",
    ]  # fmt: skip
    subject: str  # the name of a game, a button or an explained puzzle; empty for a visit
    level: int = 0  # from 1; 0 for presses and for games that a protocol line began
    amount: int = 1


@dataclass(frozen=True)
class Fault:
    message: str


@dataclass(frozen=True)
class SavePreferences:
    preferences: Preferences


@dataclass(frozen=True)
class AttractBegan:
    """From here on the kiosk acts as a new one made at `at_ms` with this seed, so a recording can start here.

    Only the preferences, the `delay` line's value and the buttons being held carry over.
    """

    seed: int
    at_ms: int


@dataclass(frozen=True)
class StaffMenuOpened:
    pass


@dataclass(frozen=True)
class Quit:
    power_off: bool  # True from the staff menu, False from the `quit` line


Effect = (
    SendLine
    | ReportLamps
    | StartSearch
    | CancelSearch
    | PlaySound
    | Count
    | Fault
    | SavePreferences
    | AttractBegan
    | StaffMenuOpened
    | Quit
)
