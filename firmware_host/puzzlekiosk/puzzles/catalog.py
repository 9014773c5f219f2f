"""The games of the exhibit, in the menu's order. The settings, label, soak and page take theirs from here."""

from collections.abc import Collection
from itertools import product

from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import SIDES

PUZZLES: tuple[AnyPuzzle, ...] = (Hanoi(), Slide(3, 3), Slide(4, 4))
GAMES = tuple(puzzle.game for puzzle in PUZZLES)

# Each comes on the menu only if the settings name it.
_VARIANTS: tuple[AnyPuzzle, ...] = (
    *(Hanoi(), Hanoi(pegs=4), Hanoi(rule="adjacent"), Hanoi(rule="cyclic")),
    *sorted((Slide(*shape) for shape in product(SIDES, SIDES)), key=lambda puzzle: puzzle.shape.cells),
)
EVERY_GAME: dict[str, AnyPuzzle] = {puzzle.game: puzzle for puzzle in (*_VARIANTS, *PUZZLES)}


def puzzles_with(games: Collection[str]) -> list[AnyPuzzle]:
    """The usual ones, and those of the others that are named."""
    return [puzzle for game, puzzle in EVERY_GAME.items() if game in GAMES or game in games]
