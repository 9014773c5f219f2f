"""The flash rule for the buttons' lamps: none blinks more than 3 times a second."""

from collections import defaultdict, deque

from puzzlekiosk_hw.pure.flash import MAX_SWINGS, WINDOW_MS
from puzzlekiosk_hw.pure.protocols import Button


class LampLimiter:
    def __init__(self) -> None:
        self._lit: frozenset[Button] = frozenset()
        self._changes_ms: dict[Button, deque[int]] = defaultdict(lambda: deque(maxlen=MAX_SWINGS))

    def limit(self, lit: frozenset[Button], now_ms: int) -> frozenset[Button]:
        """The lamps to light. One that has changed too often stays as it is, for a second at most."""
        for lamp in lit ^ self._lit:
            changes_ms = self._changes_ms[lamp]
            if len(changes_ms) < MAX_SWINGS or now_ms - changes_ms[0] > WINDOW_MS:
                changes_ms.append(now_ms)
                self._lit ^= {lamp}
        return self._lit
