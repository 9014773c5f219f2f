"""Where a game's moves come from: the visitor, the computer, a checked list, or someone's program."""

from typing import Any, NamedTuple

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.judging.steps import read_move
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.puzzle import AnyProblem

MAX_WAITING = 1000


class Refusal(NamedTuple):
    move: Any  # None if it cannot be acted out
    why: str


class Source:
    """The visitor, whom the computer may help."""

    is_show = False  # A show just ends at the goal, where any other game is won.
    awaits_proof = True  # The show does not begin until the shortest way is proved, or the wait is over.
    moves: list[Any] | None = None  # The next one is last. With None, the guide's moves are played.
    is_open = False  # More moves may come.
    refusal: Refusal | None = None  # the mistake that ends the moves, if any

    def news(self, shortest: int) -> str | None:
        """What is announced when the shortest length has been proved."""
        return None

    def leave(self) -> None:
        """The game has ended, or a visitor has taken it over."""


class Computer(Source):
    is_show = True


class Script(Computer):
    """Someone's legal moves, after they have been checked."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self.moves = attempt, list(reversed(attempt.moves))

    def news(self, shortest: int) -> str | None:
        return f"checked {self._attempt.outcome(shortest)}" if self._attempt.solved else None


class Feed(Computer):
    """Moves that arrive one by one. A sender that has gone leaves the show to idle out like any game."""

    awaits_proof = False
    moves: list[Any]

    def __init__(self, context: Context, problem: AnyProblem, sender: str) -> None:
        self.sender, self.moves, self.is_open = sender, [], True
        self._context, self._usual_delay_ms = context, context.delay_ms
        self._puzzle, self._last, self._count = problem.puzzle, problem.start, 0

    def add(self, text: str) -> None:
        """An illegal move is accepted too, and ends the feed."""
        self._insist_on_open()
        if len(self.moves) >= MAX_WAITING:
            raise InputError(f"{MAX_WAITING} moves are waiting already")
        move = read_move(self._puzzle, text, self._last)
        self._count += 1
        try:
            self._last = self._puzzle.apply_move(self._last, move)
        except InputError as error:
            step = self._puzzle.write_move(move)
            self.end(Message("verdict.illegal", number=self._count, step=step, reason=reason(error)), move)
        else:
            self.moves.insert(0, move)

    def end(self, why: str, illegal_move: Any = None) -> None:
        """`why` is empty unless the moves went wrong."""
        self._insist_on_open()
        self.is_open, self.refusal = False, Refusal(illegal_move, why) if why else None

    def leave(self) -> None:
        """Puts the delay back, so that later visitors do not get the sender's pace."""
        self._context.delay_ms = self._usual_delay_ms

    def _insist_on_open(self) -> None:
        if not self.is_open:
            raise InputError(Message("kiosk.ended"))


class Ending(str):
    """The line `feed end REASON` within one process. `why` stays a Message, for a page to translate."""

    why: str
