"""A show as a GIF: a second kiosk follows it on a virtual clock, through the same limits as the LEDs."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from PIL.Image import Image

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Size
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_sim.gif import write_gif
from puzzlekiosk_sim.look import draw_cabinet

MOVE_MS = 1000
FRAME_MS = 50
LAST_POSITION_MS = 3000  # before the GIF begins again
MS_PER_CS = 10


def record_show(
    settings: Settings,
    puzzle: AnyPuzzle,
    positions: Sequence[Any],
    goal: Any,
    keep_going: Callable[[float], bool],
) -> bytes | None:
    """`keep_going` is given the share that is done. None means that it said no."""
    options = settings.kiosk_options()
    if reason := puzzle.why_not_shown(goal, Size(options.width, options.height)):
        raise InputError(reason)
    kiosk, pipeline, decoder = Kiosk(options, (puzzle,)), settings.pipeline(), settings.decoder()
    end_ms = (len(positions) - 1) * MOVE_MS + LAST_POSITION_MS
    stopped = False

    def pictures() -> Iterator[tuple[int, Image]]:
        nonlocal stopped
        last_wire = None
        for now_ms in range(0, end_ms, FRAME_MS):
            move, into_move_ms = divmod(now_ms, MOVE_MS)
            due = positions[move : move + 1] if into_move_ms == 0 else ()
            kiosk.step(now_ms, [LessonShown("gif", puzzle.name, position, goal) for position in due])
            wire = pipeline.render(kiosk.draw(now_ms).frame, now_ms)
            if wire != last_wire:
                yield now_ms // MS_PER_CS, draw_cabinet(decoder.decode(wire), None)
            last_wire = wire
            if stopped := not keep_going(now_ms / end_ms):
                return

    file = io.BytesIO()
    write_gif(file, pictures(), end_ms // MS_PER_CS)
    return None if stopped else file.getvalue()
