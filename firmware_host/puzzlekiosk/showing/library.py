"""`hanoi.show` and `slide.show`: picks the stage for a call from someone's program."""

import sys
from contextlib import nullcontext
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from puzzlekiosk.checking import Checker
from puzzlekiosk.errors import InputError, PuzzleKioskError
from puzzlekiosk.kiosk.options import MAX_DELAY_MS
from puzzlekiosk.showing import camera, live, notebook
from puzzlekiosk.showing.drawn import Verdict, drawn
from puzzlekiosk.showing.following import show
from puzzlekiosk.showing.panel import settings_for
from puzzlekiosk_hw.pure.errors import DeviceError


def show_from_python(checker: Checker, moves: Any, gif: object, delay_ms: Any, config: object) -> Verdict:
    if delay_ms is not None:
        if not (isinstance(delay_ms, Real) and 0 <= float(delay_ms) <= MAX_DELAY_MS):
            raise InputError(f"delay_ms is a number from 0 to {MAX_DELAY_MS}, not {delay_ms!r}")
        delay_ms = round(float(delay_ms))
    problem, gif, config = checker.problem, _path("gif", gif), _path("config", config)
    settings = settings_for(problem, config)
    if notebook.is_running() and not gif:
        cell = notebook.Cell(config, delay_ms)
        return drawn(show(checker, moves, nullcontext(cell)), was_shown=True)
    stage = camera.files(settings, delay_ms, config, gif) if gif else live.simulator(settings, delay_ms)
    try:
        verdict = show(checker, moves, stage)
    except DeviceError as error:
        raise PuzzleKioskError(str(error)) from None
    # A script may never look at the verdict.
    if mistake := verdict.error or checker.impossible or verdict.attempt.mistake:
        print(mistake, file=sys.stderr)
    return drawn(verdict)


def _path(name: str, value: object) -> Path | None:
    if value is not None and not isinstance(value, str | PathLike):
        raise InputError(f"{name} is the name of a file, not {value!r}")
    return None if value is None else Path(value)
