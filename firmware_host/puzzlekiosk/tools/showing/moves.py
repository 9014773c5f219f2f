"""Takes someone's moves as they come, hands them to a stage, and gives the verdict."""

import io
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import IO, Any, Protocol

from puzzlekiosk.checking import Checker, Verdict
from puzzlekiosk.errors import InputError
from puzzlekiosk.reading.attempt import Attempt, no_attempt
from puzzlekiosk.reading.given import judge_items, why_no_items
from puzzlekiosk.reading.text import MAX_TEXT_BYTES, decode
from puzzlekiosk.reading.unfinished import judge_so_far

# What follows a mistake may yet change how the text is read, but an endless program must not be waited for.
AFTER_MISTAKE_S, AFTER_MISTAKE_BYTES = 2.0, 2**20
SHORT_BYTES = 16 * 1024
NOT_ASCII = bytes(range(128, 256))


class Stage(Protocol):
    def begin(self) -> None:
        """Shows the start. It is called again if the moves turn out to be other than those shown."""

    def move(self, move: Any) -> None:
        """Returns when the next is wanted."""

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
    whole = checker.read(moves) if isinstance(moves, str | bytes) else None
    if whole and (whole.unreadable or checker.impossible):
        return checker.verdict(whole)
    if not (whole or isinstance(moves, Pipe)) and (why_not := why_no_items(moves)):
        return checker.unreadable(why_not)
    with _Nowhere() if checker.impossible else stage as opened:
        opened.begin()
        if whole:
            attempt = _play(opened, (), whole)
        elif isinstance(moves, Pipe):
            attempt = _follow(checker, moves, opened)
        else:
            attempt = judge_items(checker.problem, moves, checker.mover, opened.move)
        opened.end(attempt)
    return checker.verdict(attempt)


class _Nowhere(AbstractContextManager["_Nowhere"]):
    """The kiosk takes no problem that is impossible."""

    def __exit__(self, *_: object) -> None:
        pass

    begin = move = keep_alive = end = __exit__


def is_whole(file: io.IOBase | IO[bytes]) -> bool:
    """Whether it is all there already. `seekable` will not do, since on Windows a pipe claims to be."""
    try:
        return stat.S_ISREG(os.fstat(file.fileno()).st_mode)
    except io.UnsupportedOperation:
        return file.seekable()


def _lines(file: io.TextIOBase | io.BufferedIOBase) -> Iterator[bytes]:
    while line := file.readline(SHORT_BYTES):
        yield line.encode(errors="replace") if isinstance(line, str) else line


def _follow(checker: Checker, pipe: Pipe, stage: Stage) -> Attempt:
    """Reads the whole text again as it grows, so that the last reading is the one that `check` makes."""
    data, judged_bytes = bytearray(), 0
    shown: tuple[Any, ...] = ()
    mistake: tuple[Attempt, float, int] | None = None  # and the time and size at which reading stops
    for piece in pipe.pieces:
        data += piece
        if mistake and (time.monotonic() > mistake[1] or len(data) > mistake[2]):
            return mistake[0]
        if len(data) > MAX_TEXT_BYTES:
            break
        # A long text waits until it has grown by a share, or the work would grow as its square.
        if len(data) - judged_bytes <= (max(judged_bytes - SHORT_BYTES, 0) // 2 if piece else 0):
            stage.keep_alive()
            continue
        judged_bytes, attempt = len(data), _so_far(checker, bytes(data))
        if attempt.moves != shown[: len(attempt.moves)]:
            shown = _play(stage, shown, attempt).moves
        if attempt.problem or attempt.unreadable:
            limits = (
                mistake[1:]
                if mistake
                else (time.monotonic() + AFTER_MISTAKE_S, len(data) + AFTER_MISTAKE_BYTES)
            )
            mistake = (attempt, *limits)
        else:
            mistake = None
    attempt = checker.read(bytes(data))
    return attempt if attempt.unreadable else _play(stage, shown, attempt)


def _so_far(checker: Checker, data: bytes) -> Attempt:
    """The data may end in the middle of a character."""
    try:
        text = decode(data[: len(data) // 2 * 2] if b"\0" in data else data.rstrip(NOT_ASCII))
    except InputError as error:
        return no_attempt(checker.problem.start, str(error))
    return judge_so_far(checker.judge, checker.problem.start, text)


def _play(stage: Stage, shown: tuple[Any, ...], attempt: Attempt) -> Attempt:
    if attempt.moves[: len(shown)] != shown:
        stage.begin()
        shown = ()
    for move in attempt.moves[len(shown) :]:
        stage.move(move)
    return attempt
