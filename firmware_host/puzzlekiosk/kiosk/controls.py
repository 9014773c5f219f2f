"""Which press does what in a puzzle, and which presses make a given move."""

from collections import deque
from typing import Any

from puzzlekiosk.puzzles.puzzle import Action, AnyPuzzle, Pose
from puzzlekiosk_hw.pure.protocols import Button

OPPOSITE: dict[Button, Button] = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Controls:
    def __init__(self, puzzle: AnyPuzzle, arrows_move_gap: bool) -> None:
        self._puzzle = puzzle
        self._turned = arrows_move_gap and puzzle.directional

    def meaning(self, button: Button) -> Button:
        """The arrow as the puzzle knows it."""
        return OPPOSITE[button] if self._turned else button

    def action(self, pose: Pose[Any], button: Button) -> Action[Any] | None:
        return self._puzzle.press(pose, self.meaning(button))

    def useful(self, pose: Pose[Any]) -> set[Button]:
        return {button for button in self._puzzle.buttons if self.action(pose, button)}

    def presses_for(self, pose: Pose[Any], move: Any) -> tuple[Button, ...]:
        """The fewest, found by trying them, so that a puzzle need not say its controls twice."""
        waiting: deque[tuple[int | None, tuple[Button, ...]]] = deque([(pose.held, ())])
        seen = {pose.held}
        while True:
            held, presses = waiting.popleft()
            for button in self._puzzle.buttons:
                action = self.action(Pose(pose.position, held), button)
                if action and action.move == move:
                    return (*presses, button)
                if action and action.move is None and action.held not in seen:
                    seen.add(action.held)
                    waiting.append((action.held, (*presses, button)))
