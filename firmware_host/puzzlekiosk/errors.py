"""Errors whose message is written for the user, and shown without a traceback."""


class PuzzleKioskError(Exception):
    """The root of every error that puzzlekiosk raises on purpose."""


class InputError(PuzzleKioskError, ValueError):
    """A position, move, file or setting that cannot be used."""


class IllegalMoveError(InputError):
    """A move of the puzzle that its rules do not allow here."""

    def __init__(self, why: str, move: object = None) -> None:
        super().__init__(why)
        self.move = move


class NoSolutionError(PuzzleKioskError):
    """The goal cannot be reached, or was not reached within a limit."""


def reason(error: Exception) -> str:
    """The message as it was raised. `str` would keep only its English."""
    return error.args[0] if isinstance(error, PuzzleKioskError) and error.args else str(error)
