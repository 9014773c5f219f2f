"""Someone's own recursion as plain data, step by step and with its verdict. It holds no code that can run.

step  a call, a move, a printed line or a return, between a start and an end
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from types import CodeType
from typing import NamedTuple

from puzzlekiosk.judging.running import tracer
from puzzlekiosk.judging.running.source import MAX_LINES
from puzzlekiosk.judging.running.values import Value
from puzzlekiosk.lesson.listings import CodeLine
from puzzlekiosk.lesson.search_trace import TracedSearch
from puzzlekiosk.messages import Message

MAX_SHOWN_CHARACTERS = 200  # of a line of code or of output

# A function's lines and the number of the first, as `inspect.getsourcelines` gives them. None if unknown.
SourceOf = Callable[[CodeType], tuple[Sequence[str], int] | None]


class Place(NamedTuple):
    call: int  # an index into the calls
    line: int
    row: int | None  # an index into the code


@dataclass
class TracedCall:
    name: str
    arguments: list[tuple[str, str]]
    discs: int | None  # for the sliding puzzle: the tile that led here, or an estimate's guess
    way: list[str]  # the source and target pegs, if known
    called_at: Place | None
    first_step: int = 0  # 0 for a helper, which is in the stack but not in the tree
    last_step: int | None = None  # None if it never returned
    inner: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(value for _, value in self.arguments)})"


class Step(NamedTuple):
    kind: str
    place: Place | None
    position: str
    moves: int  # made so far
    caption: str
    tone: str = ""


class TracedMove(NamedTuple):
    step: int
    disc: int  # or tile
    source: str
    target: str


@dataclass(frozen=True)
class Trace:
    code: list[CodeLine]
    calls: list[TracedCall]
    steps: list[Step]
    moves: list[TracedMove]  # the legal ones
    goal: str
    pegs: list[str]
    findings: list[str]  # for the terminal
    search: TracedSearch | None = None


class Writer(ABC):
    """Makes steps of a run's calls, returns and printed lines. A subclass adds its puzzle's moves."""

    def __init__(self, run: tracer.Run, source_of: SourceOf, position: str) -> None:
        self._run, self._position = run, position
        self._is_too_deep = run.halt is not None and run.halt.limit == "depth"
        self._code, self._rows = _listing(run, source_of)
        self._calls = [self._described(call) for call in run.calls]
        self._moves, self._steps = list[TracedMove](), list[Step]()

    @abstractmethod
    def _label(self, call: tracer.Call) -> tuple[int | None, list[str]]:
        """A call's `discs` and `way`."""

    def _written(self, name: str, value: Value) -> str:
        return value.text

    def _add_event(self, event: tracer.Event) -> None:
        call, place = self._calls[event.call], self._place(event.call, event.line)
        if event.kind == "call":
            call.first_step = len(self._steps)
            if call.called_at:
                self._calls[call.called_at.call].inner.append(event.call)
            is_past_zero = call.discs is not None and call.discs < 0 and self._is_too_deep
            caption = Message("trace.pastZero" if is_past_zero else "trace.call", call=str(call))
            self._add("call", place, caption)
        elif event.kind == "return":
            call.last_step = len(self._steps)
            if event.text:
                self._add("return", place, Message("trace.returnValue", call=str(call), value=event.text))
            else:
                self._add("return", place, Message("trace.return", call=str(call)))
        elif event.kind == "print":
            self._add("print", place, Message("trace.print", text=shortened(event.text)))

    def _add(self, kind: str, place: Place | None, caption: str, tone: str = "") -> None:
        self._steps.append(Step(kind, place, self._position, len(self._moves), caption, tone))

    def _add_fault(self, kind: str, event: tracer.Event, what: str) -> str:
        """Gives the complaint, with its line."""
        place = self._own_place(event)
        # The call that we add after the program's last line has no line for the pupil to look at.
        is_ours = place.row is None and self._calls[place.call].name == tracer.PROGRAM
        complaint = what if is_ours else Message("trace.onLine", line=place.line, what=what)
        self._add(kind, None if is_ours else place, complaint, "bad")
        return complaint

    def _described(self, call: tracer.Call) -> TracedCall:
        arguments = [
            ("" if name[:1] == "*" else name, self._written(name, value))
            for name, value in call.arguments.items()
        ]
        called_at = None if call.caller is None else self._place(call.caller, call.caller_line)
        return TracedCall(call.code.name, arguments, *self._label(call), called_at)

    def _place(self, call: int, line: int) -> Place:
        return Place(call, line, self._rows.get((self._run.calls[call].code.python.co_filename, line)))

    def _own_place(self, event: tracer.Event) -> Place:
        """The lent `move` has no source to show, so its events are placed on the line that called it."""
        place, call = self._place(event.call, event.line), self._calls[event.call]
        return (call.called_at or place) if place.row is None and call.name == "move" else place


def _listing(run: tracer.Run, source_of: SourceOf) -> tuple[list[CodeLine], dict[tuple[str, int], int]]:
    """Every function that ran, in the order of its file, and the row of each line of each file."""
    found = sorted(dict(_numbered_lines(run, source_of)).items())[:MAX_LINES]
    code: list[CodeLine] = [{"number": number, "text": text} for (_, number), text in found]
    return code, {line: row for row, (line, _) in enumerate(found)}


def _numbered_lines(run: tracer.Run, source_of: SourceOf) -> Iterator[tuple[tuple[str, int], str]]:
    # Inner functions come first, so that the function around them overwrites them with its own indents.
    codes = [code.python for code in {call.code for call in run.calls}]
    for code in sorted(codes, key=lambda code: -code.co_firstlineno):
        lines, first = source_of(code) or ((), 0)
        texts = [line.rstrip().expandtabs(4) for line in lines]
        margin = texts[0][: -len(texts[0].lstrip())] if texts else ""
        for number, text in zip(count(first), texts):
            if text:
                yield (code.co_filename, number), shortened(text.removeprefix(margin))


def shortened(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_CHARACTERS else text[:MAX_SHOWN_CHARACTERS] + "…"
