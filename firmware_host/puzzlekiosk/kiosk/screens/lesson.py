"""The matrix follows the lesson page, for as long as the page stays."""

from typing import Any

from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.controls import OPPOSITE, Controls
from puzzlekiosk.kiosk.effects import SendLine
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.motion import Animation, ease_in_out
from puzzlekiosk.kiosk.screens.screen import Exit, Mode, Screen
from puzzlekiosk.kiosk.table import as_json
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Pose, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


def _pose(shown: LessonShown) -> Pose[Any]:
    return Pose(shown.position, shown.held)


class Lesson(Screen):
    def __init__(self, cabinet: Cabinet, puzzle: AnyPuzzle, shown: LessonShown, now_ms: int) -> None:
        self._cabinet, self._puzzle, self.shown = cabinet, puzzle, shown
        self._controls = Controls(puzzle, cabinet.options.arrows_move == "gap")
        self._animation = Animation(_pose(shown))
        self._changed_ms = now_ms

    @property
    def mode(self) -> Mode:
        return "show"

    @property
    def can_idle(self) -> bool:
        return False

    def follow(self, shown: LessonShown, now_ms: int) -> None:
        """One move is animated, at the pace that the page is keeping. Anything else is a jump."""
        last, puzzle = self.shown.position, self._puzzle
        if any(puzzle.apply_move(last, move) == shown.position for move in puzzle.legal_moves(last)):
            duration_ms = min(max(now_ms - self._changed_ms, 100) * 9 // 10, puzzle.shown_move_ms)
            self._animation.add(_pose(shown), now_ms, duration_ms, ease_in_out)
            self._changed_ms = now_ms
        elif shown.position != last:
            self._animation.cut_to(_pose(shown))
        elif shown.held != self.shown.held:
            self._animation.add(_pose(shown), now_ms, puzzle.press_ms, ease_in_out)
            self._changed_ms = now_ms
        self.shown = shown

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if self.shown.playable and button in OPPOSITE:
            # The game is the page's, and may be a move ahead of the matrix, so the press is not judged here.
            self._cabinet.emit(SendLine(self.shown.source, f"event press {self._controls.meaning(button)}"))
        return "menu" if button == "home" else None

    def invited(self) -> set[Button]:
        return {"home", *(self._controls.useful(_pose(self.shown)) if self.shown.playable else ())}

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._puzzle.draw(frame, Scene(*self._animation.at(now_ms), goal=self.shown.goal))

    def status(self) -> dict[str, Any]:
        shown = self.shown
        return {
            "puzzle": shown.puzzle,
            "position": as_json(shown.position),
            "goal": as_json(shown.goal),
            "held": shown.held,
        }
