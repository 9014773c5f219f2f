"""Counts a visit, which lasts from its first touch to its last. Nothing tells one visitor from another."""

from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Count
from puzzlekiosk.kiosk.idling import USUAL_STALE_MS


class Visit:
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
