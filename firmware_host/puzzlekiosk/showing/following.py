"""Takes someone's moves as they come, and hands them to a stage.

The stage acts out the best reading so far. The verdict is on the whole text, so it is the same as `check`'s.
"""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import takewhile
from typing import IO, Any, Protocol

from puzzlekiosk.checking import Checker
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.judging.items import judge_items, why_no_items
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.judging.verdict import Verdict
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.reading.proposals import Question
from puzzlekiosk.reading.text import MAX_TEXT_BYTES

SHORT_BYTES = 16 * 1024  # Up to here, the text is read again whenever it grows.
FOLLOWED_BYTES = 256 * 1024  # Past here, the stage waits for the end.
# A mistake may be a misreading, so it is acted out only after so many more lines, or moments of silence.
SETTLED_AFTER = 12
_UNFINISHED = bytes([*range(128, 256), *b"0123456789"])  # part of a character, or 1 that may become 12


class Stage(Protocol):
    def begin(self, problem: AnyProblem) -> None:
        """Shows the start. Called again if the moves turn out to differ from those shown."""

    def move(self, move: Any) -> None:
        """Returns when the next move is wanted."""

    def keep_alive(self) -> None:
        """Raises if the show has been stopped."""

    def end(self, attempt: Attempt) -> None: ...


class Pipe:
    """Text in the pieces in which it arrives. An empty piece says that nothing has come for a moment."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self.pieces = pieces


def show(checker: Checker, moves: Any, stage: AbstractContextManager[Stage]) -> Verdict:
    """Takes what `Checker.check` takes, or a Pipe. The stage is opened only if there is something to show."""
    if isinstance(moves, io.TextIOBase | io.BufferedIOBase):
        moves = moves.read(MAX_TEXT_BYTES + 1) if is_whole(moves) else Pipe(_lines(moves))
    question = checker.question
    attempt = judge(question, moves) if isinstance(moves, str | bytes) else None
    if attempt and (attempt.unreadable or checker.impossible):
        return checker.verdict(attempt)
    if not (attempt or isinstance(moves, Pipe)) and (why_not := why_no_items(moves)):
        return checker.unreadable(why_not)
    with _Nowhere() if checker.impossible else stage as opened:
        acting = _Acting(opened, attempt.problem if attempt else question.problem)
        if isinstance(moves, Pipe):
            attempt = judge(question, _follow(question, moves, acting))
        elif not attempt:
            attempt = judge_items(question, moves, acting.move)
        acting.finish(attempt)
    return checker.verdict(attempt)


class _Acting:
    """Remembers what a stage has shown, and restarts it only if a new reading contradicts that."""

    _ended: str | None  # the mistake that the stage has already ended on

    def __init__(self, stage: Stage, problem: AnyProblem) -> None:
        self.stage = stage
        self._begin(problem)

    def move(self, move: Any) -> None:
        self.stage.move(move)
        self._shown.append(move)

    def catch_up(self, attempt: Attempt) -> None:
        moves = list(attempt.moves)
        if moves == self._shown[: len(moves)]:
            return
        if self._ended or attempt.problem != self._problem or moves[: len(self._shown)] != self._shown:
            self._begin(attempt.problem)
        for move in moves[len(self._shown) :]:
            self.move(move)

    def finish(self, attempt: Attempt) -> None:
        if self._ended and (self._ended, self._shown) == (attempt.mistake, list(attempt.moves)):
            return
        if self._ended or (len(attempt.moves) < len(self._shown) and not attempt.unreadable):
            self._begin(attempt.problem)
        self.catch_up(attempt)
        self.stage.end(attempt)
        self._ended = attempt.mistake

    def _begin(self, problem: AnyProblem) -> None:
        self._problem, self._shown = problem, list[Any]()
        self._ended = None
        self.stage.begin(problem)


class _Nowhere(AbstractContextManager["_Nowhere"]):
    """A stage that shows nothing, for an impossible problem, which the kiosk would refuse."""

    def __exit__(self, *_: object) -> None:
        pass

    begin = move = keep_alive = end = __exit__


def is_whole(file: io.IOBase | IO[bytes]) -> bool:
    """Whether the file can be read without waiting. On Windows, even a pipe claims to be `seekable`."""
    try:
        return stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except io.UnsupportedOperation:
        return file.seekable()


def _lines(file: io.TextIOBase | io.BufferedIOBase) -> Iterator[bytes]:
    while line := file.readline(SHORT_BYTES):
        yield line.encode(errors="replace") if isinstance(line, str) else line


def _follow(question: Question, pipe: Pipe, acting: _Acting) -> bytes:
    """Acts out the moves as they arrive. Returns all the text, or of an endless one just past the limit."""
    data, seen_bytes = bytearray(), 0
    attempt, waited = Attempt(question.problem), 0
    for piece in pipe.pieces:
        data += piece
        if len(data) > MAX_TEXT_BYTES:
            break
        # A long text is read again only when it has doubled, or the work would grow as its square.
        is_due = len(data) - seen_bytes > (max(seen_bytes - SHORT_BYTES, 0) if piece else 0)
        if is_due and seen_bytes < FOLLOWED_BYTES:
            seen_bytes, mistake = len(data), attempt.mistake
            attempt = judge(question, _whole_words(bytes(data)))
            acting.catch_up(_agreed(attempt))
            waited = waited + piece.count(b"\n") if attempt.mistake == mistake else 0
        elif not piece:
            acting.stage.keep_alive()
            waited += 1
        if attempt.mistake and waited >= SETTLED_AFTER:
            acting.finish(attempt)
    return bytes(data)


def _whole_words(data: bytes) -> bytes:
    return data[: len(data) // 2 * 2] if b"\0" in data else data.rstrip(_UNFINISHED)


def _agreed(attempt: Attempt) -> Attempt:
    """The attempt cut to the moves that its longest legal readings share, if it has any."""
    if not (legal := [each for each in attempt.rivals if each.moves and not each.mistake]):
        return attempt
    longest = max(len(each.moves) for each in legal)
    ways = (each.moves for each in legal if len(each.moves) == longest)
    shared = takewhile(lambda moves: len(set(moves)) == 1, zip(*ways, strict=True))
    return replace(legal[0], moves=tuple(moves[0] for moves in shared))
