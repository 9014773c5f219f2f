"""Two kinds of time. Games run on `now_ms`, which never jumps; only hours and statistics read the wall."""

import time
from datetime import datetime
from pathlib import Path
from typing import Protocol

EARLIEST_YEAR = 2025
# A hardware clock may be kept in local time, so it can differ from the system's by a time zone.
RTC_TOLERANCE_S = 15 * 3600
DAY_S = 24 * 3600
TIME_ERROR = 5  # Linux's state for a clock that nothing has set


def kernel_clock_state() -> int:
    import ctypes

    # A `struct timex` of zeros asks to change nothing.
    return int(ctypes.CDLL(None).adjtimex(ctypes.create_string_buffer(256)))


class Clock(Protocol):
    def now_ms(self) -> int: ...

    def wall_time(self) -> datetime: ...

    def wall_is_trusted(self) -> bool: ...

    def day_of_use(self) -> str:
        """A word that changes when the computer is switched on, and after each 24 hours from then."""


class SystemClock:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root, self._was_set = root, False
        self._start_s = time.perf_counter()

    def now_ms(self) -> int:
        # time.monotonic() ticks only every 16 ms on Windows before Python 3.13.
        return int((time.perf_counter() - self._start_s) * 1000)

    def wall_time(self) -> datetime:
        return datetime.now()

    def wall_is_trusted(self) -> bool:
        """A PC's clock has a battery. A Pi boots with the time of its last shutdown, which is wrong."""
        if self.wall_time().year < EARLIEST_YEAR:
            return False
        try:
            if not (self._root / "proc/device-tree/model").exists():
                return True
            if (self._root / "run/systemd/timesync/synchronized").exists():
                return True
            if self._has_chrony_set_it():
                return True
            rtc_s = int((self._root / "sys/class/rtc/rtc0/since_epoch").read_bytes())
        except (OSError, ValueError):
            return False
        return abs(rtc_s - time.time()) < RTC_TOLERANCE_S

    def _has_chrony_set_it(self) -> bool:
        """Chrony tells only the kernel, which forgets after hours with no network, so a yes is kept."""
        if not self._was_set and (self._root / "run/chrony").exists():
            self._was_set = kernel_clock_state() in range(TIME_ERROR)
        return self._was_set

    def day_of_use(self) -> str:
        try:
            boot = (self._root / "proc/sys/kernel/random/boot_id").read_text(encoding="ascii")[:8]
        except OSError:
            boot = ""
        return f"{boot}-{time.monotonic() // DAY_S:.0f}"  # Linux's monotonic clock starts at the boot.
