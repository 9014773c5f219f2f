"""The one queue between the devices' threads and the frame loop."""

import threading
from collections import Counter

from puzzlekiosk_hw.pure.protocols import ButtonChanged, Input, SourceLost

# For each source, so that a flood on the serial port cannot shut out the buttons.
MAX_WAITING = 256


class Inbox:
    def __init__(self) -> None:
        self._arrived = threading.Condition()
        self._waiting: list[Input] = []
        self._shares: Counter[str] = Counter()
        self._overflow: dict[Input, None] = {}  # an ordered set

    def put(self, item: Input) -> bool:
        """The devices' Sink."""
        with self._arrived:
            if self._shares[item.source] < MAX_WAITING:
                self._shares[item.source] += 1
                self._waiting.append(item)
            elif isinstance(item, SourceLost) or (isinstance(item, ButtonChanged) and not item.down):
                self._overflow[item] = None  # Dropping it would leave a button held for ever.
            else:
                return False
            self._arrived.notify()
            return True

    def take(self, timeout_s: float) -> list[Input]:
        """All that is waiting, as soon as there is something."""
        with self._arrived:
            self._arrived.wait_for(lambda: self._waiting, timeout_s)
            taken = [*self._waiting, *self._overflow]
            self._waiting.clear()
            self._shares.clear()
            self._overflow.clear()
            return taken
