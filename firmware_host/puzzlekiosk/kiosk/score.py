"""How one game went: its stars, and its part in the statistics."""

from typing import Literal

from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Count


class Score:
    """A game counts from the first thing that a visitor does in it, so a show never does."""

    def __init__(self, context: Context, game: str, level: int) -> None:
        self._context, self._game = context, game
        self._level = level  # from 1; 0 for a game that a protocol line began
        self._first_ms: int | None = None
        self._last_ms = 0
        self._hinted = self._computer_moved = False

    def note_play(self, now_ms: int) -> None:
        if self._first_ms is None:
            self._first_ms = now_ms
            self._count("games")
        self._last_ms = now_ms

    def note_hint(self, now_ms: int) -> None:
        self.note_play(now_ms)
        self._hinted = True
        self._count("hints")

    def note_computer_move(self) -> None:
        self._computer_moved = True

    def close(self, won: bool) -> None:
        if self._first_ms is not None:
            self._count("played_ms", self._last_ms - self._first_ms)
            self._count("wins" if won else "gave_up")

    def stars(self, moves: int, par: int) -> int:
        if self._computer_moved or moves > 2 * par:
            return 1
        return 3 if moves <= par and not self._hinted else 2

    def _count(
        self, kind: Literal["games", "wins", "hints", "played_ms", "gave_up"], amount: int = 1
    ) -> None:
        self._context.emit(Count(kind, self._game, self._level, amount))
