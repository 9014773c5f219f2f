"""How soon after a move the meter has its proved distance, with the real solver process and its tables."""

import time
from collections.abc import Iterator
from contextlib import closing
from random import Random

from puzzlekiosk.puzzles.slide.rules import legal_moves
from puzzlekiosk.runtime.clock import SystemClock
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.solver_process import ProcessSearcher
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk_hw.pure.protocols import LineReceived

GAMES, MOVES_A_GAME = 100, 10
POLL_S = 0.0005


def measure() -> Iterator[tuple[str, str]]:
    """Random moves on random 15-puzzles, which is the cabinet's hardest level."""
    settings, clock, random = Settings(), SystemClock(), Random(0)
    waits_ms = []
    with closing(ProcessSearcher()) as searcher:
        exhibit = Exhibit(
            settings.kiosk_options(), Outputs(settings.pipeline()), clock, searcher, Saver(clock), 0
        )
        for _ in range(GAMES):
            _wait_ms(exhibit, "play slide 4x4")
            for _ in range(MOVES_A_GAME):
                tile = random.choice(legal_moves(tuple(exhibit.status()["position"])))
                waits_ms.append(_wait_ms(exhibit, f"move {tile}"))
    waits_ms.sort()
    in_time = sum(wait_ms <= 1000 / settings.display.fps for wait_ms in waits_ms)
    yield "Moves whose distance is proved within a frame", f"{in_time} of {len(waits_ms)}"
    for name, share in (("median", 0.5), ("99 in 100", 0.99), ("slowest", 1)):
        yield f"From a move to its distance: {name}", f"{waits_ms[round(share * len(waits_ms)) - 1]:.1f} ms"


def _wait_ms(exhibit: Exhibit, line: str) -> float:
    start_s = time.perf_counter()
    exhibit.step([LineReceived("bench", line)])
    while exhibit.status()["searching"]:
        time.sleep(POLL_S)
        exhibit.step()
    return (time.perf_counter() - start_s) * 1000
