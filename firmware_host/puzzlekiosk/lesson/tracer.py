"""Runs someone's function and writes down what it does. It knows nothing of towers.

call   one run of a function from the same file or notebook as the one given
event  something that a call did on one of its lines
"""

import inspect
import io
import reprlib
import sys
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from enum import Enum
from numbers import Integral
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, NoReturn

from puzzlekiosk.errors import InputError, PuzzleKioskError, reason
from puzzlekiosk.messages import Message

PROGRAM = "program"  # the name of a whole file's call
MAX_DEPTH = 100
MAX_EVENTS = 30_000  # enough for 12 discs
MAX_LINES_RUN = 500_000
MAX_PRINTED_CHARACTERS = 2_000_000
MAX_NUMBERS = 100
MAX_ERROR_CHARACTERS = 200

Limit = Literal["depth", "events", "lines", "printing"]


@dataclass(frozen=True)
class Thing:
    """A list or other object, which is known by which one it is."""

    identity: int


Key = str | int | Thing


class Value(NamedTuple):
    text: str
    key: Key | None  # None for what could be no peg and no count
    length: int | None  # of a list
    numbers: tuple[int, ...]  # of a list or tuple that holds nothing else, and so may be a board


class Call(NamedTuple):
    code: CodeType
    arguments: dict[str, Value]  # as they were when it began
    caller: int | None  # an index into the calls
    caller_line: int
    depth: int


class Event(NamedTuple):
    kind: Literal["call", "return", "print", "shift", "halt"]
    call: int
    line: int
    text: str = ""  # what was printed or returned, or why an error halted the run
    lists: tuple[Key, ...] = ()  # a shift is one item going from the first to the second


@dataclass
class Run:
    calls: list[Call] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    limit: Limit | None = None  # the one that halted it


def move(*pegs: object, **named: object) -> None:
    """Lent to a function that calls `move` and has none. Its calls are written down like their own."""


def run(
    function: Callable[..., object],
    args: Sequence[object],
    kwargs: Mapping[str, object],
    errors: type[BaseException] | tuple[type[BaseException], ...] = (Exception, SystemExit),
) -> Run:
    """`errors` end the run and are written down. Others, such as Ctrl-C, get through."""
    plain: Any = inspect.unwrap(getattr(function, "func", function))  # under `partial` and decorators
    if not hasattr(plain, "__globals__"):
        raise InputError(
            f"trace needs your function and then its arguments, as in trace(my_hanoi, 3, 'A', 'C', 'B'), "
            f"but it got {_text(function)}"
        )
    if inspect.isgeneratorfunction(plain):
        raise InputError(
            "this function yields its moves, so give them to hanoi.show; trace is for plain ones"
        )
    names = plain.__globals__
    tracer, other_tracer, keyboard = _Tracer(names), sys.gettrace(), sys.stdin
    names.setdefault("move", move)
    sys.stdin = io.StringIO()  # `input` would wait behind a prompt that nobody sees
    try:
        with redirect_stdout(tracer):
            sys.settrace(tracer.hear)
            try:
                function(*args, **kwargs)
            finally:
                sys.settrace(other_tracer)
    except _HaltError:
        pass
    except errors as error:
        tracer.fail(error)
    finally:
        sys.stdin = keyboard
        if names.get("move") is move:
            del names["move"]
    if not tracer.run.calls:
        raise InputError("the function did not run; if it has a cache, clear that first")
    return tracer.run


class _HaltError(BaseException):
    pass


class _Comeback:
    """Python drops a tracer that raises, so a bare `except:` would run free. This one puts it back."""

    def __init__(self, frame: FrameType, hear: Any) -> None:
        self._frame, self._hear = frame, hear

    def __del__(self) -> None:
        sys.settrace(self._hear)
        self._frame.f_trace = self._hear


class _Tracer(io.StringIO):
    """It is the function's standard output too."""

    def __init__(self, names: dict[str, Any]) -> None:
        super().__init__()
        self.run = Run()
        self._names = names
        self._open: list[int] = []
        self._line = self._lines_run = self._characters = 0
        self._unfinished: list[Event] = []  # the pieces of a line of output
        self._things: list[object] = []  # kept, so that no other gets the same identity
        self._sizes: list[tuple[Any, int]] = []  # three lists that may be pegs
        self._raised: tuple[BaseException, int, Event] | None = None

    def hear(self, frame: FrameType, what: str, value: Any) -> Any:
        if what == "call" and not self._is_theirs(frame):
            return None
        if not self.run.limit:
            self._note(frame, what, value)
            if limit := self._limit_passed():
                self._halt(limit)
        if self.run.limit and what in ("call", "line"):
            self._raise_in(frame)
        return self.hear

    def write(self, text: str) -> int:
        self._characters += len(text)
        for piece in text[:MAX_PRINTED_CHARACTERS].splitlines(keepends=True)[:MAX_EVENTS]:
            if self._open and not self.run.limit:
                self._unfinished.append(self._event("print", piece))
            if piece.endswith("\n"):
                self._finish_line()
        return len(text)

    def fail(self, error: BaseException) -> None:
        """Ends the run where the error began, and not where it came out."""
        if not self.run.calls:
            raise InputError(f"your function cannot be called with those arguments: {error}") from None
        if not self.run.limit:
            _, count, event = self._raised or (error, len(self.run.events), self.run.events[-1])
            self.run.events[count:] = [event._replace(kind="halt", text=describe(error))]

    def _is_theirs(self, frame: FrameType) -> bool:
        code = frame.f_code
        is_comprehension = code.co_name.endswith("comp>") or code.co_flags & inspect.CO_GENERATOR
        return not is_comprehension and (frame.f_globals is self._names or code.co_name == "move")

    def _note(self, frame: FrameType, what: str, value: Any) -> None:
        self._look_for_shift()
        if what != "line":
            self._finish_line()
        if what == "call":
            self._begin(frame)
        self._line = frame.f_lineno or self._line
        self._lines_run += 1
        if what == "call":
            self.run.events.append(self._event("call"))
        elif what == "return":
            self.run.events.append(self._event("return", "" if value is None else _text(value)))
            self._line = self.run.calls[self._open.pop()].caller_line
        elif what == "exception" and not (self._raised and self._raised[0] is value[1]):
            self._raised = (value[1], len(self.run.events), self._event("halt"))

    def _begin(self, frame: FrameType) -> None:
        names, star, stars, values = inspect.getargvalues(frame)
        given = {name: values[name] for name in names if name not in ("self", "cls")}
        given |= {f"*{index}": each for index, each in enumerate(values[star][:9] if star else ())}
        given |= values[stars] if stars else {}
        lists = {id(each): each for each in given.values() if isinstance(each, list | deque)}
        if len(lists) >= 3 and not self._sizes:
            self._sizes = [(each, len(each)) for each in lists.values()]
        arguments = {name: self._value(each) for name, each in given.items()}
        caller = self._open[-1] if self._open else None
        self._open.append(len(self.run.calls))
        self.run.calls.append(Call(frame.f_code, arguments, caller, self._line, len(self._open)))

    def _value(self, value: Any) -> Value:
        key: Key | None
        name = value.name if isinstance(value, Enum) else inspect.getattr_static(value, "name", value)
        if isinstance(value, bool | float | None):
            key = None
        elif isinstance(value, Integral):
            key = int(value)
        elif isinstance(name, str):
            key = str(name) if name.strip() else None
        else:
            key = Thing(id(value))
            self._things.append(value)
        return Value(
            _text(value), key, len(value) if isinstance(value, list | deque) else None, _numbers(value)
        )

    def _look_for_shift(self) -> None:
        changes = {len(each) - size: Thing(id(each)) for each, size in self._sizes}
        if 1 in changes and -1 in changes:
            self.run.events.append(self._event("shift")._replace(lists=(changes[-1], changes[1])))
            self._sizes = [(each, len(each)) for each, _ in self._sizes]

    def _finish_line(self) -> None:
        if text := "".join(piece.text for piece in self._unfinished).strip():
            self.run.events.append(self._unfinished[-1]._replace(text=text))
        self._unfinished.clear()

    def _limit_passed(self) -> Limit | None:
        if len(self._open) >= MAX_DEPTH:
            return "depth"
        if len(self.run.events) >= MAX_EVENTS:
            return "events"
        if self._characters >= MAX_PRINTED_CHARACTERS:
            return "printing"
        return "lines" if self._lines_run >= MAX_LINES_RUN else None

    def _halt(self, limit: Limit) -> None:
        if self._open:
            self.run.events.append(self._event("halt"))
            self.run.limit = limit
            self._unfinished.clear()

    def _raise_in(self, frame: FrameType) -> NoReturn:
        frame.f_trace = _Comeback(frame, self.hear)  # type: ignore[assignment]
        raise _HaltError

    def _event(self, kind: Any, text: str = "") -> Event:
        return Event(kind, self._open[-1], self._line, text)


def describe(error: BaseException) -> str:
    if isinstance(error, PuzzleKioskError):
        return reason(error)
    said = f"{type(error).__name__}: {error}".removesuffix(": ")[:MAX_ERROR_CHARACTERS]
    advised: dict[type, str] = {EOFError: "trace.error.input", MemoryError: "trace.error.memory"}
    return Message(advised.get(type(error), "trace.error"), error=said)


def _numbers(value: object) -> tuple[int, ...]:
    if isinstance(value, list | tuple) and len(value) <= MAX_NUMBERS and set(map(type, value)) == {int}:
        return tuple(value)
    return ()


def _text(value: object) -> str:
    if type(value).__repr__ is object.__repr__:
        return f"<{type(value).__name__}>"
    return reprlib.repr(value)
