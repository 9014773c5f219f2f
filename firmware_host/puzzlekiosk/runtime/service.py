"""Life under systemd."""

import os
import re
import socket
import sys
from contextlib import suppress

POWER_OFF_STATUS = 10  # The unit powers the Pi off when it sees this, so the kiosk needs no privilege for it.
FEED_EVERY_MS = 1000


def in_service() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


class Watchdog:
    """Only the frame loop feeds it, and only after a frame. Started by hand, it does nothing."""

    def __init__(self) -> None:
        self._address = re.sub("^@", "\0", os.environ.get("NOTIFY_SOCKET", ""))
        self._feed_ms: int | None = None

    def feed(self, now_ms: int) -> None:
        if self._feed_ms is None:
            self._notify(b"READY=1")
        elif now_ms < self._feed_ms:
            return
        self._feed_ms = now_ms + FEED_EVERY_MS
        self._notify(b"WATCHDOG=1")

    def _notify(self, message: bytes) -> None:
        if sys.platform == "linux" and self._address:
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
                systemd.sendto(message, socket.MSG_DONTWAIT, self._address)
