"""The Tower of Hanoi and the sliding puzzle, as an exhibit and as a library.

The public API is `puzzlekiosk.hanoi`, `puzzlekiosk.slide` and the errors below. Everything else may change.
"""

from puzzlekiosk.errors import InputError, NoSolutionError, PuzzleKioskError

__version__ = "0.3.0"
__all__ = ["InputError", "NoSolutionError", "PuzzleKioskError", "__version__"]
