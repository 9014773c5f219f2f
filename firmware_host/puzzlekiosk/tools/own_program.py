"""The work behind `check --program` and the Python functions that try a program.

A file runs in a child process, which limits its time and memory but not its rights. A function can run only
in the process that it belongs to.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from puzzlekiosk.files import STANDARD_INPUT, read_text
from puzzlekiosk.judging import trials
from puzzlekiosk.judging.marks import TIME_LIMIT_S, Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.halting import InTime
from puzzlekiosk.judging.trials import Boards, Trial
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.rules import Shape
from puzzlekiosk.reading.slide.boards import read_goal
from puzzlekiosk.runtime.child import Child, Link, limit_memory

MAX_FILE_BYTES = 1_000_000
MAX_MEMORY_BYTES = 2 * 2**30
GRACE_S = 3  # after the time limit, for the trial to end by itself
POLL_S = 0.2


class _LateError(BaseException):
    pass


def boards_trial(function: str, goal: str | None) -> Boards:
    return Boards(function, read_goal(goal, Shape(3, 3)))


def check(program: Callable[..., object] | str | PathLike[str], trial: Trial) -> Marked:
    if isinstance(program, str | PathLike):
        from puzzlekiosk.runtime.progress_bar import (
            progress_bar,  # The child process starts sooner without it.
        )

        with progress_bar("Trying your program") as show:
            return check_file(program, trial, lambda progress: show(progress.tried / progress.of))
    with suppress(_LateError), _alarm(TIME_LIMIT_S + GRACE_S):
        return trials.mark(program, trial, _within(TIME_LIMIT_S), lambda progress: None)
    return unsure(Message("trial.time"))


def check_file(path: str | PathLike[str], trial: Trial, report: Report) -> Marked:
    text = read_text(Path(path), MAX_FILE_BYTES)
    if not text.strip():
        return unsure(Message("trial.empty"))
    folder = Path.cwd() if path == STANDARD_INPUT else Path(path).resolve().parent
    child, in_time, progress = Child(_work), _within(TIME_LIMIT_S + GRACE_S), Progress(0, 1)
    child.send((text, trial, str(folder), TIME_LIMIT_S))
    try:
        while in_time():
            was_alive = child.alive
            match child.wait_for_one(POLL_S):
                case [Marked() as marked]:
                    return marked
                case [Progress() as progress]:
                    pass
                case _ if not was_alive:
                    return unsure(Message("trial.ended"))
            report(progress)
        return unsure(Message("trial.time"))
    finally:
        child.kill()


def _work(link: Link) -> None:
    text, trial, folder, limit_s = link.receive()
    sys.path.append(folder)  # so that the program can import the modules beside it
    sys.dont_write_bytecode = True
    limit_memory(MAX_MEMORY_BYTES)
    link.send(trials.mark(text, trial, _within(limit_s), link.send))


def _within(limit_s: float) -> InTime:
    clock_s = time.monotonic  # The program on trial may replace `time.monotonic`.
    until_s = clock_s() + limit_s
    return lambda: clock_s() < until_s


@contextmanager
def _alarm(limit_s: float) -> Iterator[None]:
    """Halts this thread even where no steps are being counted."""
    thread, error = ctypes.c_ulong(threading.get_ident()), ctypes.py_object(_LateError)
    timer = threading.Timer(limit_s, ctypes.pythonapi.PyThreadState_SetAsyncExc, (thread, error))
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
