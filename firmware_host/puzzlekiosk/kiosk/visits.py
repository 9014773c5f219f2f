"""A visit: when the visitor has gone or has had their turn, and what the statistics count of it."""

from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Count
from puzzlekiosk.kiosk.options import Options

USUAL_STALE_MS = 300_000


class Idling:
    """`gone_ms` and `turn_over_ms` are the times at which the countdown to attract starts."""

    def __init__(self, options: Options, now_ms: int) -> None:
        self._options = options
        self._stale_ms = options.stale_ms or max(USUAL_STALE_MS, options.idle_ms)
        self._came_ms = self._touched_ms = self._moved_ms = now_ms

    def note_arrival(self, now_ms: int) -> None:
        self._came_ms = now_ms

    def note_touch(self, now_ms: int) -> None:
        self._touched_ms = now_ms

    def note_move(self, now_ms: int) -> None:
        """A move, or anything else that takes the visit further, such as a new screen."""
        self._moved_ms = self._touched_ms = now_ms

    @property
    def gone_ms(self) -> int:
        return min(self._touched_ms + self._options.idle_ms, self._moved_ms + self._stale_ms)

    @property
    def turn_over_ms(self) -> int | None:
        turn_ms = self._options.turn_ms
        return None if turn_ms is None else self._came_ms + turn_ms - self._options.countdown_ms


class Visit:
    """A visit lasts from its first touch to its last. Nothing tells one visitor from another."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._touched_ms: int | None = None

    def note_touch(self, now_ms: int) -> None:
        """A page can keep its game for hours, so a long silence ends a visit too."""
        last_ms, self._touched_ms = self._touched_ms, now_ms
        if last_ms is None or now_ms - last_ms > USUAL_STALE_MS:
            self._context.emit(Count("visits", ""))
        elif now_ms > last_ms:
            self._context.emit(Count("visit_ms", "", amount=now_ms - last_ms))
