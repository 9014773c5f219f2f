"""The puzzles of the exhibit, in the menu's order."""

from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.slide.puzzle import Slide

PUZZLES: tuple[AnyPuzzle, ...] = (Hanoi(), Slide())
