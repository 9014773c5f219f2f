"""A passive piezo buzzer on a GPIO pin."""

import logging
import threading
from collections import deque
from collections.abc import Sequence

from puzzlekiosk_hw.devices.pins import PinFactory, explained
from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.protocols import Note

# lgpio's limits.
_MAX_HERTZ = 10_000
_LEAST_DUTY = 0.01
_LOUDEST_DUTY = 0.5
# lgpio times every cycle in software, even of a silent pin.
_SILENT_HERTZ = 100

_log = logging.getLogger(__name__)


class Buzzer:
    """Plays from a thread of its own. A narrower pulse is a quieter note."""

    def __init__(self, factory: PinFactory, pin: int) -> None:
        from gpiozero import PWMOutputDevice

        with explained(f"the buzzer on GPIO{pin}"):
            self._output = PWMOutputDevice(pin, pin_factory=factory)
        self._notes: deque[Note] = deque()
        self._duty = 0.0
        self._closing = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._play_notes, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, notes: Sequence[Note], volume_percent: int) -> None:
        with self._changed:
            self._notes = deque(notes if volume_percent > 0 else ())
            self._duty = max(_LEAST_DUTY, _LOUDEST_DUTY * min(volume_percent, 100) / 100)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()
        self._output.close()

    def _play_notes(self) -> None:
        with self._changed:
            while not self._closing:
                note = self._notes.popleft() if self._notes else None
                self._sound(note.hertz if note else 0)
                self._changed.wait(note.duration_ms / 1000 if note else None)
        self._sound(0)

    def _sound(self, hertz: int) -> None:
        try:
            with explained("the buzzer"):
                if hertz > 0:
                    self._output.frequency = min(hertz, _MAX_HERTZ)
                    self._output.value = self._duty
                else:
                    self._output.value = 0
                    self._output.frequency = _SILENT_HERTZ
        except DeviceError as error:
            # Ending the thread could leave a note sounding for ever.
            _log.warning("%s", error)
