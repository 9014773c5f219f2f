"""Short real solves, one game after another, in silence."""

from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import Any

from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.games import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Mode, Screen
from puzzlekiosk.kiosk.table import Table
from puzzlekiosk.puzzles.art.paint import dim, progress
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

LEVELS = (2, 3)  # taken in turn: long enough to show the idea, short enough to be watched to the end
DELAY_MS = 1000
FADE_MS = 400
BEFORE_MS = 1000
AFTER_MS = 2500


class Attract(Screen):
    def __init__(self, cabinet: Cabinet, games: Sequence[Game], random: Random, now_ms: int) -> None:
        self._cabinet, self._random = cabinet, random
        self._programme = cycle([(game, min(level, len(game.levels))) for level in LEVELS for game in games])
        self._begin(now_ms)

    def _begin(self, now_ms: int) -> None:
        game, level = next(self._programme)
        self._table = Table(self._cabinet, game.puzzle, game.levels[level - 1](self._random))
        self._table.guide.stop()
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
        table = self._table
        if table.solved:
            self._begin(now_ms)
            return
        move = table.guide.next_move()
        table.history.make(move)
        table.follow_computer(move, now_ms, DELAY_MS)
        table.guide.stop()
        self._due_ms = now_ms + (AFTER_MS if table.solved else DELAY_MS)

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._table.draw(frame, now_ms)
        light = progress(now_ms, self._began_ms - FADE_MS // 4, FADE_MS)
        if self._table.solved:
            light = 1 - progress(now_ms, self._due_ms - FADE_MS * 3 // 4, FADE_MS)
        if light < 1:
            dim(frame, light)

    def invited(self) -> set[Button]:
        return set(self._table.puzzle.buttons)

    def lit(self, now_ms: int) -> set[Button]:
        return self._table.as_if_pressed(now_ms)

    def status(self) -> dict[str, Any]:
        return self._table.status() | {"started_ms": None}
