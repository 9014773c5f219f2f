"""The moves of one game, with undo and redo."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzlekiosk.puzzles.puzzle import AnyPuzzle

MAX_UNDO = 10_000


class Step(NamedTuple):
    before: Any
    move: Any


class History:
    def __init__(self, puzzle: AnyPuzzle, start: Any, script: Sequence[Any] = ()) -> None:
        self._puzzle = puzzle
        self.position = start
        self.moves = 0
        self.past: deque[Step] = deque(maxlen=MAX_UNDO)
        self.future = list(reversed(script))  # the next move last

    def make(self, move: Any) -> None:
        """A move taken straight back is an undo, and costs nothing."""
        position = self._puzzle.apply_move(self.position, move)
        if self.past and self.past[-1].before == position:
            self.undo()
            return
        self.future = [move]
        self.redo()

    def undo(self) -> None:
        self.position, move = self.past.pop()
        self.future.append(move)
        self.moves -= 1

    def redo(self) -> None:
        move = self.future.pop()
        self.past.append(Step(self.position, move))
        self.position = self._puzzle.apply_move(self.position, move)
        self.moves += 1
