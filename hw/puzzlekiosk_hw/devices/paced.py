"""A display that feeds a slow or failing link from a thread of its own."""

import threading
import time
from collections.abc import Sequence
from typing import Protocol

from puzzlekiosk_hw.pure.errors import DeviceError
from puzzlekiosk_hw.pure.flash import FlashGuard
from puzzlekiosk_hw.pure.protocols import DeviceFault, Rgb, Sink
from puzzlekiosk_hw.pure.wire import WireFormat

# WLED goes back to its own effects after 2.5 s of silence, and a glitch on bare LEDs stays until overwritten.
RESEND_SECONDS = 0.25
FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 3.0
_FLASH_RETRY_SECONDS = 0.01
_CLOSE_SECONDS = 8.0


class FrameLink(Protocol):
    def send(self, rgb: Rgb) -> None:
        """Return once the LEDs have this frame, or raise DeviceError and be ready for another try."""

    def close(self) -> None: ...


class Pace:
    """The clock for the flash rule. A link that may hide a queue of frames brings a slower clock."""

    def now_ms(self) -> int:
        return _now_ms()

    def rest_seconds(self) -> float:
        """How long to wait before a still picture is sent again."""
        return RESEND_SECONDS


class PacedDisplay:
    """Sends the newest frame whenever the link is free, and tries a failed link again for ever.

    Dropping and delaying frames can crowd swings together that the pipeline had kept apart, so the flash rule
    is applied once more, to the frames that are sent and the times at which they are.
    """

    def __init__(
        self,
        wire_format: WireFormat,
        link: FrameLink,
        sink: Sink,
        pace: Pace | None = None,
        light_of_level: Sequence[int] = range(256),
    ) -> None:
        self._wire_format = wire_format
        self._link = link
        self._sink = sink
        self._pace = pace or Pace()
        self._flash_guard = FlashGuard(wire_format, light_of_level)
        self._newest = self._shown = wire_format.dark
        self._sent_seconds = 0.0
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._send_frames, name="display", daemon=True)
        self._thread.start()

    def show(self, rgb: Rgb) -> None:
        if not self._thread.is_alive():
            raise DeviceError("the display has stopped")
        if rgb != self._newest:
            self._newest = rgb
            self._changed.set()

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        self._thread.join(_CLOSE_SECONDS)

    def _send_frames(self) -> None:
        try:
            while True:
                self._changed.clear()
                if self._closing.is_set():
                    break
                sent = self._send(self._newest)
                self._changed.wait(self._pace.rest_seconds() if sent else _FLASH_RETRY_SECONDS)
            deadline = time.monotonic() + _CLOSE_SECONDS
            while not self._send(self._wire_format.dark) and time.monotonic() < deadline:
                time.sleep(_FLASH_RETRY_SECONDS)
        finally:
            self._link.close()

    def _send(self, rgb: Rgb) -> bool:
        """False if the flash rule forbids this frame for now. The last frame is then repeated instead."""
        admitted = self._flash_guard.admit(self._wire_format.light(rgb), self._pace.now_ms())
        if admitted or time.monotonic() - self._sent_seconds >= self._pace.rest_seconds():
            self._shown = rgb if admitted else self._shown
            self._deliver(self._shown)
            self._sent_seconds = time.monotonic()
        if admitted:
            self._flash_guard.arrived(self._pace.now_ms())
        return admitted

    def _deliver(self, rgb: Rgb) -> None:
        """Retries this same frame until it is sent, since the flash guard has already counted it."""
        retry_seconds = FIRST_RETRY_SECONDS
        reported = ""
        while True:
            try:
                self._link.send(rgb)
                return
            except DeviceError as error:
                if str(error) != reported:
                    reported = str(error)
                    self._sink(DeviceFault("display", reported))
            if self._closing.wait(retry_seconds):
                return
            retry_seconds = min(2 * retry_seconds, LONGEST_RETRY_SECONDS)


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000
