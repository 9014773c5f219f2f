"""How soon a press shows, and whether frames are missed, as a page sees them from a real simulator."""

import json
import math
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle, pairwise
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from websockets.sync.client import ClientConnection, connect

from puzzlekiosk.errors import PuzzleKioskError
from puzzlekiosk.folders import HOME_VARIABLE
from puzzlekiosk.runtime.settings import Settings

PRESSES = 100
PROMISED_MS = 60
PAUSE_S = 0.5  # between presses, so that each move has come to rest before the next
PATIENCE_S = 30

SLOWEST_BOARD = "15 14 3 7/11 10 6 2/12 9 5 4/13 8 1 0 goal gap-first"
# The line that starts each game, and a round of presses that stays legal and never wins.
GAMES = {
    "Hanoi": ("play hanoi 5", ("left", "down", "down", "right", "right", "left")),
    "slowest search": (f"play slide {SLOWEST_BOARD}", ("right", "down", "left", "up")),
}


class _Page:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self.frame = b""
        self.frame_times_s: list[float] = []
        self.status: dict[str, Any] = {}

    def send(self, **body: object) -> None:
        self._connection.send(json.dumps(body))

    def watch(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end_s = time.perf_counter() + seconds
        with suppress(TimeoutError):
            while not until():
                message = self._connection.recv(max(0, end_s - time.perf_counter()))
                if isinstance(message, bytes):
                    self.frame = message
                    self.frame_times_s.append(time.perf_counter())
                else:
                    self.status = json.loads(message).get("status", self.status)

    def press(self, button: str) -> float:
        """Milliseconds until the kiosk has taken the press and the picture has changed."""

        def state() -> object:
            return self.status["position"], self.status["held"]

        old_frame, old_state = self.frame, state()
        start_s = time.perf_counter()
        self.send(type="button", button=button, down=True)
        self.watch(PAUSE_S, until=lambda: state() != old_state and self.frame != old_frame)
        shown_ms = 1000 * (time.perf_counter() - start_s)
        self.send(type="button", button=button, down=False)
        return shown_ms


def measure(presses: int = PRESSES) -> list[tuple[str, str]]:
    """Takes a second for each of `presses`. A browser adds the time that it takes to paint."""
    with _simulator() as url, connect(f"{url.replace('http', 'ws')}/socket", proxy=None) as connection:
        page = _Page(connection)
        return [figure for name in GAMES for figure in _play(page, name, presses)]


def _play(page: _Page, name: str, presses: int) -> list[tuple[str, str]]:
    line, buttons = GAMES[name]
    page.send(type="line", text=line)
    page.watch(PATIENCE_S, until=lambda: page.status.get("puzzle") == line.split()[1])
    page.frame_times_s.clear()
    page.watch(4 * PAUSE_S)  # a game opens by showing its goal

    dice, delays_ms, searching = random.Random(0), [], 0
    period_s = 1 / Settings().display.fps
    for _, button in zip(range(presses), cycle(buttons)):
        searching += page.status["searching"]
        delays_ms.append(page.press(button))
        page.watch(PAUSE_S + dice.random() * period_s)  # so that presses fall anywhere within a frame

    in_time = sum(delay_ms <= PROMISED_MS for delay_ms in delays_ms)
    spread = f"median {median(delays_ms):.0f} ms, slowest {max(delays_ms):.0f} ms"
    missed = count_missed(page.frame_times_s, period_s)
    return [
        (f"{name}: presses shown within {PROMISED_MS} ms", f"{in_time} of {presses} ({spread})"),
        (f"{name}: presses made during a search", f"{searching} of {presses}"),
        (f"{name}: frames missed", f"{missed} of {len(page.frame_times_s) + missed}"),
    ]


def count_missed(arrivals_s: list[float], period_s: float) -> int:
    """A frame is missed if it is more than half a period late."""
    return sum(
        max(0, math.ceil((later - earlier) / period_s - 1.5)) for earlier, later in pairwise(arrivals_s)
    )


@contextmanager
def _simulator() -> Iterator[str]:
    """Gives its address. A temporary home spares the statistics, and has only the slowest tables."""
    command = [sys.executable, "-m", "puzzlekiosk", "sim", "--no-browser", "--port", "0"]
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            env=os.environ | {HOME_VARIABLE: home},
        ) as process,
    ):
        try:
            assert process.stdout is not None
            url = process.stdout.readline().strip()
            if not url:
                raise PuzzleKioskError("the simulator did not start; `puzzlekiosk sim` will say why")
            yield url
        finally:
            process.terminate()
