"""Whether the last move was warmer or colder, for the meter and for the ear. It knows only what is proved."""

from puzzlekiosk.art.meter import Meter
from puzzlekiosk_hw.pure.protocols import Note

WARMER = (Note(0, 40), Note(1319, 50), Note(1760, 80))
COLDER = (Note(0, 40), Note(330, 70), Note(247, 120))
# While a tile is only setting off, the meter may still be that of the position that it leaves.
KEPT_MS = 100


class Warmth:
    def __init__(self, distance: int | None) -> None:
        self._now = self._before = Meter(distance, distance or 0)
        self._moved_ms = 0

    def leave(self, now_ms: int) -> None:
        """A move is made, and its distance is yet to be learnt."""
        self._before, self._now, self._moved_ms = self._now, Meter(None, self._now.farthest), now_ms

    def learn(self, distance: int | None) -> tuple[Note, ...]:
        """Returns the tones that tell it, if it is news."""
        if distance is None or self._now.distance is not None:
            return ()
        before = self._before.distance
        change = 0 if before is None else -1 if distance < before else 1  # a move sideways is wasted too
        self._now = Meter(distance, max(distance, self._now.farthest), change)
        return WARMER if change < 0 else COLDER if change > 0 else ()

    def meter(self, now_ms: int) -> Meter:
        return self._before if self._now.distance is None and now_ms - self._moved_ms < KEPT_MS else self._now
