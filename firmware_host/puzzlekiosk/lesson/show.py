"""A show's frames, for a GIF: a kiosk of its own follows the positions on a virtual clock."""

from collections.abc import Iterator, Sequence
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.frame import Frame

MOVE_MS = 1000
FRAME_MS = 50
LAST_POSITION_MS = 3000  # before the GIF begins again


def length_ms(positions: Sequence[Any]) -> int:
    return (len(positions) - 1) * MOVE_MS + LAST_POSITION_MS


def frames(
    options: Options, puzzle: AnyPuzzle, positions: Sequence[Any], goal: Any
) -> Iterator[tuple[int, Frame]]:
    """Yields each frame with its time in ms."""
    if reason := puzzle.why_not_shown(goal, Size(options.width, options.height)):
        raise InputError(reason)
    kiosk = Kiosk(options, (puzzle,))
    for now_ms in range(0, length_ms(positions), FRAME_MS):
        move, into_move_ms = divmod(now_ms, MOVE_MS)
        due = positions[move : move + 1] if into_move_ms == 0 else ()
        kiosk.step(now_ms, [LessonShown("gif", puzzle.name, position, goal) for position in due])
        yield now_ms, kiosk.draw(now_ms).frame
