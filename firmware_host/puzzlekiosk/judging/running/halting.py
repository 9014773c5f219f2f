"""Counts the steps of someone's code, and halts it.

step  a line that is run, a call or a return, in code whose global names are the program's
"""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache
from traceback import clear_frames, walk_tb
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, NoReturn

from puzzlekiosk.errors import PuzzleKioskError, reason
from puzzlekiosk.messages import Message, numeral

MAX_ERROR_CHARACTERS = 200
STEPS_BETWEEN_CHECKS = 2000  # steps between two looks at the clock

Limit = Literal["depth", "events", "lines", "printing", "time"]
Names = dict[str, Any]
InTime = Callable[[], bool]


class Halt(NamedTuple):
    """Why a run did not come to its end."""

    why: str
    line: int | None = None
    limit: Limit | None = None
    error: type[BaseException] | None = None
    unknown: str | None = None  # the name that a NameError did not find

    @property
    def said(self) -> str:
        return Message("trace.onLine", line=self.line, what=self.why) if self.line else self.why

    def is_a(self, *errors: type[BaseException]) -> bool:
        return self.error is not None and issubclass(self.error, errors)


class HaltError(BaseException):
    pass


class StepCounter:
    """The lightest tracer that can stop any loop. It makes the code about three times as slow."""

    def __init__(self, names: Names, in_time: InTime, most: int) -> None:
        self.halt: Halt | None = None
        self.steps, self.most = 0, most
        self._names, self._in_time, self._check_at = names, in_time, 0

    def run(self, function: Callable[[], Any], errors: Any = BaseException) -> Any:
        """Calls the function. `errors` are recorded as its halt, and others, such as Ctrl-C, get through."""
        other = sys.gettrace()
        try:
            try:
                sys.settrace(self._enter)
                return function()
            finally:
                sys.settrace(other)
        except HaltError:
            pass
        except errors as error:
            if not (self.halt or (isinstance(error, SystemExit) and not error.code)):
                self._fail(error)
        return None

    def write(self, text: str) -> None:
        """Takes what the program prints, which a counter ignores."""

    def _fail(self, error: BaseException) -> None:
        self.halt = halt_of(error, self._names)

    def _enter(self, frame: FrameType, what: str, value: Any) -> Any:
        if frame.f_globals is not self._names:
            return None
        if _spins(frame.f_code):
            frame.f_trace_opcodes = True
        return self._hear(frame, what, value)

    def _hear(self, frame: FrameType, what: str, value: Any) -> Any:
        self.steps += 1
        if self.steps >= self._check_at:
            self._check(frame, what)
        return self._hear

    def _check(self, frame: FrameType, what: str) -> None:
        if self.halt:
            pass
        elif self.steps >= self.most:
            self._stop(Message("trace.loop", limit=numeral(self.most)), frame, "lines")
        elif not self._in_time():
            self._stop(Message("trial.time"), frame, "time")
        else:
            self._check_at = min(self.steps + STEPS_BETWEEN_CHECKS, self.most)
        if self.halt and what not in ("return", "exception"):
            self._raise_in(frame)

    def _stop(self, why: str, frame: FrameType, limit: Limit) -> None:
        self.halt, self._check_at = Halt(why, frame.f_lineno, limit), 0

    def _raise_in(self, frame: FrameType) -> NoReturn:
        frame.f_trace = _Comeback(frame, self._enter, self._hear)  # type: ignore[assignment]
        raise HaltError


class _Comeback:
    """Python drops a tracer that raises, so a bare `except:` would let the program run on unchecked.

    Dropping this object, which stands in for the frame's tracer, puts the real tracer back.
    """

    def __init__(self, frame: FrameType, enter: Any, hear: Any) -> None:
        self._frame, self._enter, self._hear = frame, enter, hear

    def __del__(self) -> None:
        sys.settrace(self._enter)
        self._frame.f_trace = self._hear


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """Whether the code has a jump to itself: in Python 3.11, `while True: pass` fires no line event."""
    return any(
        each.opname == "JUMP_BACKWARD" and each.argval == each.offset for each in dis.get_instructions(code)
    )


def halt_of(error: BaseException, names: Names) -> Halt:
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_globals is names]
    clear_frames(error.__traceback__)  # The frames' variables may have filled the memory.
    unknown = error.name if isinstance(error, NameError) else None
    return Halt(_described(error, unknown), lines[-1] if lines else None, None, type(error), unknown)


def _described(error: BaseException, unknown: str | None) -> str:
    if isinstance(error, PuzzleKioskError):
        return reason(error)
    if unknown in ("A", "B", "C"):
        return Message("program.quotes", peg=unknown)
    said = f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_ERROR_CHARACTERS]
    advised: dict[type, str] = {
        EOFError: "trace.error.input",
        MemoryError: "trace.error.memory",
        RecursionError: "trace.error.depth",
    }
    return Message(advised.get(type(error), "trace.error"), error=said)
