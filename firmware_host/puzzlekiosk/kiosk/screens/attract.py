"""Short real solves, one game after another, in silence."""

from itertools import cycle

from puzzlekiosk.art.paint import dim, progress
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

LEVELS = (2, 3)  # taken in turn: long enough to show the idea, short enough to be watched to the end
DELAY_MS = 1000
FADE_MS = 400
BEFORE_MS = 1000
AFTER_MS = 2500


class Attract(Screen):
    def __init__(self, context: Context, now_ms: int) -> None:
        self._context = context
        self._programme = cycle([(puzzle, level) for level in LEVELS for puzzle in context.offered()])
        self._begin(now_ms)

    def _begin(self, now_ms: int) -> None:
        self._puzzle, level = next(self._programme)
        problem = self._puzzle.deal(self._context.levels[self._puzzle][:level][-1], self._context.random)
        self._game = Game(self._context, problem, searching=False)
        self._began_ms, self._due_ms = now_ms, now_ms + BEFORE_MS

    @property
    def mode(self) -> Mode:
        return "attract"

    @property
    def can_idle(self) -> bool:
        return False

    def press(self, button: Button, now_ms: int) -> Exit:
        return "menu"

    def due_ms(self) -> int:
        return self._due_ms

    def wake(self, now_ms: int) -> None:
        if self._game.solved:
            self._begin(now_ms)
            return
        self._game.demonstrate(now_ms, DELAY_MS)
        self._due_ms = now_ms + (AFTER_MS if self._game.solved else DELAY_MS)

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._game.draw(frame, now_ms)
        light = progress(now_ms, self._began_ms - FADE_MS // 4, FADE_MS)
        if self._game.solved:
            light = 1 - progress(now_ms, self._due_ms - FADE_MS * 3 // 4, FADE_MS)
        if light < 1:
            dim(frame, light)

    def invited(self) -> set[Button]:
        return set(self._puzzle.buttons)

    def lit(self, now_ms: int) -> set[Button]:
        return self._game.as_if_pressed(now_ms)

    def status(self) -> ScreenStatus:
        return {**self._game.status(), "started_ms": None}
