"""Two kinds of time. Games run on `now_ms`, which never jumps; only hours and statistics read the wall."""

import time
from datetime import datetime
from pathlib import Path
from typing import Protocol

EARLIEST_YEAR = 2025
# A hardware clock may be kept in local time, so it can differ from the system's by a time zone.
RTC_TOLERANCE_S = 15 * 3600


class Clock(Protocol):
    def now_ms(self) -> int: ...

    def wall_time(self) -> datetime: ...

    def wall_is_trusted(self) -> bool: ...


class SystemClock:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._start_s = time.perf_counter()

    def now_ms(self) -> int:
        # time.monotonic() ticks only every 16 ms on Windows before Python 3.13.
        return int((time.perf_counter() - self._start_s) * 1000)

    def wall_time(self) -> datetime:
        return datetime.now()

    def wall_is_trusted(self) -> bool:
        """A PC's clock has a battery. A Pi wakes at the time it last saw, which looks right and is not."""
        if self.wall_time().year < EARLIEST_YEAR:
            return False
        try:
            if not (self._root / "proc/device-tree/model").exists():
                return True
            if (self._root / "run/systemd/timesync/synchronized").exists():
                return True
            rtc_s = int((self._root / "sys/class/rtc/rtc0/since_epoch").read_bytes())
        except (OSError, ValueError):
            return False
        return abs(rtc_s - time.time()) < RTC_TOLERANCE_S
