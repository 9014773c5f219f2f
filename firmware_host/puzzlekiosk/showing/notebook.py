"""Moves in a notebook: HTML that holds its own GIF, and so is saved with the notebook."""

import base64
import io
import sys
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from html import escape
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.judging.verdict import Verdict
from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.showing.camera import Camera
from puzzlekiosk.showing.panel import settings_for

MOST_MOVES = 100
# Drawing takes time and the notebook keeps the bytes, so many moves go by faster and with fewer frames each.
USUAL_DELAY_MS, USUAL_LENGTH_MS = 700, 20_000
MOST_FPS, MOST_FRAMES = 20, 300
REDRAW_S = 3.0


def is_running() -> bool:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    return hasattr(shell, "kernel")


def solution_html(problem: AnyProblem, moves: Iterable[Any], length: int, optimal: bool) -> str:
    words = f"{counted(length, 'move')}, {'the shortest possible' if optimal else 'not proved shortest'}"
    return _html(Attempt(problem, tuple(islice(moves, MOST_MOVES + 1))), words)


def verdict_html(verdict: Verdict, was_shown: bool) -> str:
    attempt = verdict.attempt
    if was_shown or (attempt.unreadable and not attempt.moves):
        return _paragraph(str(verdict))
    return _html(attempt, str(verdict))


class Cell:
    """The stage in a notebook. Its animation is replaced now and then, as a slow program's moves come."""

    def __init__(self, config: Path | None, delay_ms: int | None) -> None:
        self._config, self._delay_ms = config, delay_ms
        self._ipython = sys.modules["IPython"].display
        self._output: Any = None
        self._moves: list[Any] = []
        self._redraw_s = 0.0

    def begin(self, problem: AnyProblem) -> None:
        self._problem, self._moves = problem, []

    def move(self, move: Any) -> None:
        if len(self._moves) <= MOST_MOVES:
            self._moves.append(move)
            if len(self._moves) > MOST_MOVES or time.monotonic() > self._redraw_s:
                self.end(Attempt(self._problem, tuple(self._moves)))

    def keep_alive(self) -> None:
        pass

    def end(self, attempt: Attempt) -> None:
        words = attempt.mistake or attempt.unreadable or ""
        html = self._ipython.HTML(_html(attempt, words, self._config, self._delay_ms))
        if self._output:
            self._output.update(html)
        else:
            self._output = self._ipython.display(html, display_id=True)
        self._redraw_s = time.monotonic() + REDRAW_S


def _html(attempt: Attempt, words: str, config: Path | None = None, delay_ms: int | None = None) -> str:
    """An animation with a caption. A long attempt is cut to its first moves, or its last before a mistake."""
    notes, problem = [words], attempt.problem
    if len(attempt.moves) > MOST_MOVES and attempt.mistake:
        start = reduce(problem.puzzle.apply_move, attempt.moves[:-MOST_MOVES], problem.start)
        attempt = replace(attempt, problem=replace(problem, start=start), moves=attempt.moves[-MOST_MOVES:])
        notes.append(f"only the last {MOST_MOVES} legal moves are shown")
    elif len(attempt.moves) > MOST_MOVES:
        attempt = Attempt(problem, attempt.moves[:MOST_MOVES])
        notes.append(f"only the first {MOST_MOVES} moves are shown")
    try:
        gif = _gif(attempt, settings_for(problem, config), delay_ms)
    except InputError as error:
        return _paragraph(words, f"there is no picture, since {error}")
    source = f"data:image/gif;base64,{base64.b64encode(gif).decode()}"
    return f'<img src="{source}" width="312" alt="The moves on the matrix">{_paragraph(*notes)}'


def _gif(attempt: Attempt, settings: Settings, delay_ms: int | None) -> bytes:
    count = max(len(attempt.moves), 1)
    if delay_ms is None:
        delay_ms = min(USUAL_DELAY_MS, USUAL_LENGTH_MS // count)
    delay_ms = max(delay_ms, 1000 // MOST_FPS)
    fps = max(min(MOST_FRAMES * 1000 // (count * delay_ms), MOST_FPS), 1)
    camera = Camera(settings.model_copy(update={"display": settings.display.model_copy(update={"fps": fps})}))
    camera.shoot(attempt, delay_ms)
    file = io.BytesIO()
    camera.write_gif(file, buttons=False)
    return file.getvalue()


def _paragraph(*parts: str) -> str:
    # The classes keep Jupyter from taking someone's dollar signs for mathematics.
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape("; ".join(filter(None, parts)))}</p>'
