"""The adapter of each puzzle in the catalog, by the puzzle's name."""

from puzzlekiosk.lesson.adapters.adapter import Adapter, AdapterWithTasks
from puzzlekiosk.lesson.adapters.hanoi import Towers
from puzzlekiosk.lesson.adapters.slide import Boards
from puzzlekiosk.puzzles.catalog import EVERY_GAME, PUZZLES

WITH_TASKS: dict[str, AdapterWithTasks] = {
    "hanoi": Towers(EVERY_GAME["hanoi"]),
    "slide": Boards(EVERY_GAME["8"]),
}
ADAPTERS = {puzzle.name: WITH_TASKS.get(puzzle.name) or Adapter(puzzle) for puzzle in PUZZLES}
