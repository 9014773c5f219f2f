"""What every screen shares: the options, the staff's preferences, and the way out for effects."""

from collections.abc import Sequence
from itertools import count

from puzzlekiosk.kiosk.effects import Effect, PlaySound, SendLine
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.puzzle import Size
from puzzlekiosk_hw.pure.protocols import Note

REFUSAL = (Note(220, 90), Note(0, 30), Note(175, 140))
CHOICE = (Note(1047, 50), Note(1568, 70))
WIN = (
    *(Note(784, 110), Note(1047, 110), Note(1319, 110), Note(1568, 220)),
    *(Note(1319, 110), Note(1568, 110), Note(2093, 420)),
)


class Cabinet:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.panel = Size(options.width, options.height)
        self.preferences = options.preferences
        self.delay_ms = options.preferences.delay_ms  # the `delay` line changes this, and is not stored
        self.search_ids = count(1)
        self._effects: list[Effect] = []

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def announce(self, news: str) -> None:
        self.emit(SendLine(None, f"event {news}"))

    def sound(self, notes: Sequence[Note]) -> None:
        if self.options.sound and self.preferences.volume_percent:
            self.emit(PlaySound(tuple(notes), self.preferences.volume_percent))

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
