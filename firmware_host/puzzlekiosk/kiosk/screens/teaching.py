"""The matrix follows the lesson page, for as long as the page stays."""

from typing import Any

from puzzlekiosk.art.paint import Point, ease_in_out
from puzzlekiosk.kiosk.context import OPPOSITE, Context
from puzzlekiosk.kiosk.effects import SendLine
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.motion import Animation
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus, showing
from puzzlekiosk.puzzles.scene import Pose, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


def _pose(shown: LessonShown) -> Pose[Any]:
    return Pose(shown.position, shown.held)


class Teaching(Screen):
    mode: Mode = "show"

    def __init__(self, context: Context, shown: LessonShown, now_ms: int) -> None:
        self._context, self._shown = context, shown
        self._puzzle = context.named[shown.puzzle].fitted_to(shown.goal)
        self._animation = Animation(self._puzzle, _pose(shown))
        self._picture = self._puzzle.picture(context.options.theme, context.panel, 0, None)
        self._changed_ms = now_ms

    @property
    def source(self) -> str:
        return self._shown.source

    def follow(self, shown: LessonShown, now_ms: int) -> bool:
        """Animates one move at the page's pace, and jumps for more. Returns False for another problem."""
        if (shown.puzzle, shown.goal) != (self._shown.puzzle, self._shown.goal):
            return False
        last, puzzle = self._shown.position, self._puzzle
        if any(puzzle.apply_move(last, move) == shown.position for move in puzzle.legal_moves(last)):
            duration_ms = min(max(now_ms - self._changed_ms, 100) * 9 // 10, puzzle.shown_move_ms)
            self._animation.add(_pose(shown), now_ms, duration_ms, ease_in_out)
            self._changed_ms = now_ms
        elif shown.position != last:
            self._animation.cut_to(_pose(shown))
        elif shown.held != self._shown.held:
            self._animation.add(_pose(shown), now_ms, puzzle.press_ms, ease_in_out)
            self._changed_ms = now_ms
        self._shown = shown
        return True

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if self._shown.playable and button in OPPOSITE:
            # The game is the page's, and may be a move ahead of the matrix, so the press is not judged here.
            arrow = self._context.turned(self._puzzle, button)
            self._context.emit(SendLine(self._shown.source, f"event press {arrow}"))
        return "menu" if button == "home" else None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        if not self._shown.playable:
            return ()
        return self._context.presses_at(self._puzzle, _pose(self._shown), point, self._picture is not None)

    def invited(self) -> set[Button]:
        if not self._shown.playable:
            return {"home"}
        return {"home", *self._context.useful_arrows(self._puzzle, _pose(self._shown))}

    def draw(self, frame: Frame, now_ms: int) -> None:
        theme = self._context.options.theme
        self._puzzle.draw(frame, Scene(*self._animation.at(now_ms), self._shown.goal, theme, self._picture))

    def status(self) -> ScreenStatus:
        return showing(self._puzzle, _pose(self._shown), self._shown.goal)
