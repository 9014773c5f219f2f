"""The work behind `hanoi.trace`."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from types import CodeType

from puzzlekiosk.lesson.tower_trace import record
from puzzlekiosk.runtime.own_lesson import open_lesson


def trace(function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]) -> None:
    traced = record(function, args, kwargs, source_of)
    for finding in traced.findings:
        print(f"{traced.calls[0]}: {finding}")
    open_lesson(traced, view="recursion")


def source_of(code: CodeType) -> tuple[Sequence[str], int] | None:
    try:
        return inspect.getsourcelines(code)
    except OSError:  # typed at a prompt that keeps no lines
        return None
