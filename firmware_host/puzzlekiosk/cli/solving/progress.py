"""A line on standard error that shows long work going on, and stays out of the way of quick work."""

import sys
import time
from typing import Self

import click

SLOW_TO_READ_CHARACTERS = 500_000
QUIET_S = 1.0
TERMINAL_INTERVAL_S = 0.2
LOG_INTERVAL_S = 10.0


class ProgressLine:
    def __init__(self) -> None:
        self._began_s = time.perf_counter()
        self._due_s = QUIET_S
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            click.echo(" " * self._width + "\r", err=True, nl=False)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._began_s

    def show(self, text: str) -> None:
        seconds = self.seconds
        if seconds < self._due_s:
            return
        text = f"{text}, {seconds:.0f} s; Ctrl-C stops"
        if sys.stderr.isatty():
            # The cursor goes back to the start, so that any other message writes over this one.
            click.echo(f"{text:{self._width}}\r", err=True, nl=False)
            self._width = max(self._width, len(text))
            self._due_s = seconds + TERMINAL_INTERVAL_S
        else:
            click.echo(text, err=True)
            self._due_s = seconds + LOG_INTERVAL_S
