"""A game or a show. They are one screen, since control passes between visitor and computer."""

from puzzlekiosk.art.paint import Point
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


class Playing(Screen):
    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def mode(self) -> Mode:
        return "play" if self._game.phase == "playing" else "show"

    @property
    def can_idle(self) -> bool:
        return self._game.due_ms is None

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "home" or self._game.solved or self._game.phase == "ended":
            return None if button == "help" else "menu"
        if button == "help":
            self._game.help(now_ms)
        else:
            self._game.press(button, now_ms)
        return None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        return self._game.presses_at(point) if self.mode == "play" else ()

    def pause(self, now_ms: int) -> None:
        if self.mode == "show":
            self._game.pause(now_ms)

    def due_ms(self) -> int | None:
        return self._game.due_ms

    def wake(self, now_ms: int) -> None:
        self._game.wake(now_ms)

    def invited(self) -> set[Button]:
        return self._game.invited()

    def lit(self, now_ms: int) -> set[Button]:
        return self._game.lit(now_ms)

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._game.draw(frame, now_ms)

    def status(self) -> ScreenStatus:
        return self._game.status()
