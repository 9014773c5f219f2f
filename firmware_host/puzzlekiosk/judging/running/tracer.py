"""Runs someone's code and writes down what it does.

call   one run of a function of the program. A generator's call lasts until its last item.
event  something that a call did on one of its lines
"""

import dis
import inspect
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple

from puzzlekiosk.judging.running.halting import Halt, InTime, Limit, Names, StepCounter
from puzzlekiosk.judging.running.lists import Lists, Route, Shift
from puzzlekiosk.judging.running.values import Thing, Value, copy_of, text_of, value_of
from puzzlekiosk.messages import Message, numeral

PROGRAM = "program"  # the name of a whole file's call
MAX_DEPTH = 100
MAX_EVENTS = 30_000  # enough for 12 discs
MAX_LINES_RUN = 500_000
MAX_PRINTED_CHARACTERS = 2_000_000
MAX_ANSWERS = 50  # returned values that are copied

# The opcode at which a paused generator stands, which depends on Python's version.
_PAUSES = {dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"]}


@dataclass(eq=False)
class Code:
    """A function, compared by identity, since Python's code objects are slow to compare and to hash."""

    name: str
    python: CodeType


class Call(NamedTuple):
    code: Code
    arguments: dict[str, Value]  # as they were when it began
    caller: int | None  # an index into the calls
    caller_line: int
    depth: int


class Event(NamedTuple):
    kind: Literal["call", "return", "yield", "print", "shift", "addition", "halt"]
    call: int
    line: int
    text: str = ""  # what was printed or returned
    data: Any = None  # a copy of what an outermost call returned or yielded, or the change to a list


@dataclass
class Run:
    calls: list[Call] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    routes: dict[Thing, Route] = field(default_factory=dict)  # how each list was reached
    halt: Halt | None = None
    inputs: int = 0  # how often the program asked for input
    effort: float = 0  # the largest share of a usual limit that it used

    def stack_of(self, call: Call) -> list[Call]:
        """The call and its callers, the outermost first."""
        stack = [call]
        while (caller := stack[-1].caller) is not None:
            stack.append(self.calls[caller])
        return stack[::-1]


class Tracer(StepCounter):
    def __init__(self, names: Names, in_time: InTime, room: int = 1) -> None:
        """`room` multiplies every limit."""
        super().__init__(names, in_time, room * MAX_LINES_RUN)
        self._room, self._lists = room, Lists()
        self._run = Run(routes=self._lists.routes)
        self._open: list[int] = []
        self._codes: dict[int, Code] = {}
        self._generators: dict[FrameType, int] = {}
        self._line = self._characters = self._unseen = self._answers = self._deepest = self._minded = 0
        self._unfinished: list[str] = []  # the pieces of a line of output
        self._printed_at = (0, 0)  # the call and the line that printed last
        self._things: list[object] = []  # kept alive, so that no other object gets the same `id`
        self._raised: tuple[BaseException, int, Event] | None = None
        self._yielded: Event | None = None  # the innermost yield of the item that generators are passing up

    def finish(self) -> Run:
        self._finish_line()
        self._run.halt, self._run.effort = self.halt, max(self._shares().values())
        self._run.effort = max(self._run.effort, self.steps / MAX_LINES_RUN)
        return self._run

    def write(self, text: str) -> None:
        self._characters += len(text)
        if self.halt or not self._run.events:
            return
        self._printed_at = (self._open[-1] if self._open else 0, self._line)
        *lines, rest = text[:MAX_PRINTED_CHARACTERS].split("\n", self._room * MAX_EVENTS)
        for line in lines:
            self._unfinished.append(line)
            self._finish_line()
        self._unfinished += [rest] if rest else []

    def _fail(self, error: BaseException) -> None:
        """Cuts the events off where the error was raised, and not where it left the program."""
        super()._fail(error)
        if events := self._run.events:
            is_known = self._raised and self._raised[0] is error
            _, count, event = self._raised if self._raised and is_known else (error, len(events), events[-1])
            events[count:] = [Event("halt", event.call, event.line)]

    def _enter(self, frame: FrameType, what: str, value: Any) -> Any:
        # Calls of `move` are traced even if it was lent or imported.
        is_move = frame.f_code.co_name == "move" and frame.f_globals is not self._names
        return self._hear(frame, what, value) if is_move else super()._enter(frame, what, value)

    def _hear(self, frame: FrameType, what: str, value: Any) -> Any:
        if not (self.halt or frame.f_code.co_name.endswith(("comp>", "genexpr>"))):
            self._note(frame, what, value)
        return super()._hear(frame, what, value)

    def _note(self, frame: FrameType, what: str, value: Any) -> None:
        events = self._run.events
        for change in self._lists.changes() if self._open else ():
            events.append(self._event("shift" if isinstance(change, Shift) else "addition", data=change))
            self._unseen += 1
        self._lists.look_around(frame)
        if what == "call":
            self._finish_line()
            self._begin(frame)
        self._line = frame.f_lineno or self._line
        if what == "return":
            self._finish_line()
            self._end(frame, value)
        elif what == "exception" and not (self._raised and self._raised[0] is value[1]):
            self._raised = (value[1], len(events), self._event("halt"))
        if self._open and (len(events) != self._minded or self._unfinished):
            self._mind_limits(frame)

    def _begin(self, frame: FrameType) -> None:
        self._yielded = None
        if frame in self._generators:
            self._open.append(self._generators[frame])
            return
        names, star, stars, values = inspect.getargvalues(frame)
        given = {name: values[name] for name in names if name not in ("self", "cls")}
        given |= {f"*{index}": each for index, each in enumerate(values[star][:9] if star else ())}
        given |= values[stars] if stars else {}
        self._things += given.values()
        arguments = {name: value_of(each) for name, each in given.items()}
        caller = self._open[-1] if self._open else None
        self._open.append(len(self._run.calls))
        self._deepest = max(self._deepest, len(self._open))
        if not (code := self._codes.get(id(frame.f_code))):
            code = self._codes[id(frame.f_code)] = Code(frame.f_code.co_name, frame.f_code)
        self._run.calls.append(Call(code, arguments, caller, self._line, len(self._open)))
        self._run.events.append(Event("call", self._open[-1], frame.f_lineno or self._line))
        if frame.f_code.co_flags & inspect.CO_GENERATOR:
            self._generators[frame] = self._open[-1]

    def _end(self, frame: FrameType, value: object) -> None:
        calls, code = self._run.calls, frame.f_code
        is_outermost = value is not None and all(calls[at].code.python is not code for at in self._open[:-1])
        if frame in self._generators and code.co_code[frame.f_lasti] in _PAUSES:
            self._yielded = self._yielded or self._event("yield")
            if is_outermost:
                data = self._open[-1], copy_of(value)
                self._run.events.append(self._yielded._replace(text=text_of(value), data=data))
        else:
            is_answer = is_outermost and self._answers < MAX_ANSWERS and not isinstance(value, int)
            self._answers += is_answer
            text = "" if value is None else text_of(value)
            self._run.events.append(self._event("return", text, copy_of(value) if is_answer else None))
        self._line = calls[self._open.pop()].caller_line

    def _finish_line(self) -> None:
        if self._unfinished:
            if text := "".join(self._unfinished).strip():
                self._run.events.append(Event("print", *self._printed_at, text))
            self._unfinished.clear()

    def _shares(self) -> dict[Limit, float]:
        return {
            "depth": self._deepest / MAX_DEPTH,
            "events": (len(self._run.events) - self._unseen) / MAX_EVENTS,
            "printing": self._characters / MAX_PRINTED_CHARACTERS,
        }

    def _mind_limits(self, frame: FrameType) -> None:
        self._minded = len(self._run.events)
        for limit, share in self._shares().items():
            if share >= self._room and not self.halt:
                most = {"depth": MAX_DEPTH, "events": MAX_EVENTS}.get(limit, MAX_PRINTED_CHARACTERS)
                self._stop(Message(f"trace.{limit}", limit=numeral(self._room * most)), frame, limit)

    def _stop(self, why: str, frame: FrameType, limit: Limit) -> None:
        self._unfinished.clear()
        self._run.events.append(self._event("halt"))
        super()._stop(why, frame, limit)

    def _event(self, kind: Any, text: str = "", data: Any = None) -> Event:
        return Event(kind, self._open[-1] if self._open else 0, self._line, text, data)
