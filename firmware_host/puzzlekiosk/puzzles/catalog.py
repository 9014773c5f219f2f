"""The games of the exhibit, in the menu's order. The settings, label, soak and page take theirs from here."""

from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.slide.puzzle import Slide

PUZZLES: tuple[AnyPuzzle, ...] = (Hanoi(), Slide(3, 3), Slide(4, 4))
GAMES = tuple(puzzle.game for puzzle in PUZZLES)
