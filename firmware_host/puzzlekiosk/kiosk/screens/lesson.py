"""The matrix follows the lesson page, for as long as the page stays."""

from typing import Any

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.motion import Animation, ease_in_out
from puzzlekiosk.kiosk.screens.screen import Exit, Mode, Screen
from puzzlekiosk.kiosk.table import as_json
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Pose, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


class Lesson(Screen):
    def __init__(self, puzzle: AnyPuzzle, shown: LessonShown, now_ms: int) -> None:
        self._puzzle, self.shown = puzzle, shown
        self._animation = Animation(Pose(shown.position))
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
            self._animation.add(Pose(shown.position), now_ms, duration_ms, ease_in_out)
            self._changed_ms = now_ms
        elif shown.position != last:
            self._animation.cut_to(Pose(shown.position))
        self.shown = shown

    def press(self, button: Button, now_ms: int) -> Exit | None:
        return "menu" if button == "home" else None

    def invited(self) -> set[Button]:
        return {"home"}

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._puzzle.draw(frame, Scene(*self._animation.at(now_ms), goal=self.shown.goal))

    def status(self) -> dict[str, Any]:
        shown = self.shown
        return {"puzzle": shown.puzzle, "position": as_json(shown.position), "goal": as_json(shown.goal)}
