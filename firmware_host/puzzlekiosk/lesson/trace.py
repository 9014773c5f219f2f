"""Someone's own recursion as plain data, step by step and with its verdict. None of it can be run.

step  a call, a move, a printed line or a return, between a start and an end
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count, groupby
from types import CodeType
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson import tracer
from puzzlekiosk.lesson.recursion import CodeLine
from puzzlekiosk.lesson.traced_moves import Made, Towers
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, Position, apply_move, tower
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.reading.attempt import Attempt
from puzzlekiosk.reading.hanoi.judge import judge
from puzzlekiosk.reading.remarks import remarks_on

MAX_CODE_LINES = 500
MAX_SHOWN_CHARACTERS = 200  # of a line of code, of output or of an error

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
    discs: int | None
    way: list[str]  # from and to, if known
    called_at: Place | None
    first_step: int = 0  # 0 for a helper, which is in the stack but not in the tree
    last_step: int | None = None  # None if it never returned
    inner: list[int] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(value for _, value in self.arguments)})"


class Step(NamedTuple):
    kind: str
    place: Place | None
    moves: int  # made so far
    caption: str
    tone: str = ""


class TracedMove(NamedTuple):
    step: int
    disc: int
    source: str
    target: str


@dataclass(frozen=True)
class Trace:
    code: list[CodeLine]
    calls: list[TracedCall]
    steps: list[Step]
    moves: list[TracedMove]  # the legal ones
    positions: list[Position]  # the start, and after each of them
    goal: Position
    pegs: list[str]
    findings: list[str]  # for the terminal


def record(
    function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object], source_of: SourceOf
) -> Trace:
    return _Writer(tracer.run(function, args, kwargs), source_of).write()


class _Writer:
    def __init__(self, run: tracer.Run, source_of: SourceOf) -> None:
        self._run, self._towers = run, Towers(run)
        towers = self._towers
        if not 1 <= towers.discs <= MAX_DISCS:
            raise InputError(f"a trace shows 1 to {MAX_DISCS} discs, and this call has {towers.discs}")
        self._code, self._rows = _listing(run, source_of)
        self._names = [towers.name_of(peg) for peg in towers.pegs]
        start, goal = (tower(towers.discs, towers.pegs.index(peg)) for peg in (towers.start, towers.goal))
        self._problem = Problem(Hanoi(), start, goal)
        self._attempt: Attempt = judge(start, goal, "\n".join(map(self._written, towers.moves)))
        self._calls = [self._described(call) for call in run.calls]
        self._positions, self._moves = [start], list[TracedMove]()
        source, target = towers.name_of(towers.start), towers.name_of(towers.goal)
        opening = Message("trace.start", call=str(self._calls[0]), source=source, target=target)
        self._steps = [Step("start", None, 0, opening)]

    def write(self) -> Trace:
        made_at = {at: len(list(made)) for at, made in groupby(self._towers.moves, lambda made: made.event)}
        illegal = None
        for at, event in enumerate(self._run.events):
            if at not in made_at:
                self._add_event(event)
            for _ in range(0 if illegal else made_at.get(at, 0)):
                if illegal := self._add_move(event):
                    break
            # The towers cannot go on from an illegal move, but a stack that never stops growing must be seen.
            if illegal and self._run.limit != "depth":
                break
        last = self._run.events[-1]
        findings = [illegal] if illegal else []
        if last.kind == "halt":
            findings.append(self._why_halted(last))
        elif not illegal:
            findings.append(self._verdict())
            self._add("end", None, findings[0], "good" if self._attempt.solved else "bad")
        goal = self._problem.goal
        return Trace(
            self._code, self._calls, self._steps, self._moves, self._positions, goal, self._names, findings
        )

    def _add_event(self, event: tracer.Event) -> None:
        call, place = self._calls[event.call], self._place(event.call, event.line)
        if event.kind == "halt":
            self._add("halt", place, self._why_halted(event), "bad")
        elif self._run.calls[event.call].code not in self._towers.shown:
            return
        elif event.kind == "call":
            call.first_step = len(self._steps)
            if call.called_at:
                self._calls[call.called_at.call].inner.append(event.call)
            is_past_zero = call.discs is not None and call.discs < 0 and self._run.limit == "depth"
            caption = Message("trace.pastZero" if is_past_zero else "trace.call", call=str(call))
            self._add("call", place, caption)
        elif event.kind == "return":
            call.last_step = len(self._steps)
            if event.text:
                self._add("return", place, Message("trace.returnValue", call=str(call), value=event.text))
            else:
                self._add("return", place, Message("trace.return", call=str(call)))
        elif event.kind == "print":
            self._add("print", place, Message("trace.print", text=_short(event.text)))

    def _add_move(self, event: tracer.Event) -> str | None:
        """Gives the complaint, if it is illegal."""
        place = self._place(event.call, event.line)
        if event.kind == "call" and place.row is None:  # a `move` with no lines to show
            place = self._calls[event.call].called_at or place
        if len(self._moves) == len(self._attempt.moves):
            complaint = Message("trace.onLine", line=place.line, what=self._renamed(self._attempt.problem))
            self._add("illegal", place, complaint, "bad")
            return complaint
        move = self._attempt.moves[len(self._moves)]
        disc, source, target = self._positions[-1][move.source][-1], *(self._names[peg] for peg in move)
        self._moves.append(TracedMove(len(self._steps), disc, source, target))
        self._positions.append(apply_move(self._positions[-1], move))
        self._add("move", place, Message("lesson.step.move", discs=disc, source=source, target=target))
        return None

    def _add(self, kind: str, place: Place | None, caption: str, tone: str = "") -> None:
        self._steps.append(Step(kind, place, len(self._moves), caption, tone))

    def _verdict(self) -> str:
        if not self._towers.moves:
            return Message("trace.noMoves")
        plan_from = partial(self._problem.puzzle.plan, goal=self._problem.goal)
        remarks = remarks_on(self._attempt, self._problem, plan_from)
        outcome, advice = self._attempt.outcome(remarks.shortest), self._renamed(remarks.advice)
        return Message("join.clauses", first=outcome, second=advice) if advice else outcome

    def _why_halted(self, event: tracer.Event) -> str:
        if self._run.limit == "depth":
            call = self._run.calls[event.call]
            name, count = self._towers.counter_of(call), self._towers.count_of(call)
            if count is None:
                return Message("trace.deep", calls=tracer.MAX_DEPTH)
            code = "trace.deep.pastZero" if count < 0 else "trace.deep.noFewer"
            return Message(code, calls=tracer.MAX_DEPTH, name=name, value=count)
        why = {
            None: Message("trace.error", error=_short(event.text)),
            "events": Message("trace.long", limit=f"{tracer.MAX_EVENTS:,}"),
            "lines": Message("trace.loop", limit=f"{tracer.MAX_LINES_RUN:,}"),
            "printing": Message("trace.printing", limit=f"{tracer.MAX_PRINTED_CHARACTERS:,}"),
        }
        return Message("trace.onLine", line=event.line, what=why[self._run.limit])

    def _written(self, made: Made) -> str:
        source, target = (PEG_NAMES[self._towers.pegs.index(peg)] for peg in (made.source, made.target))
        return f"disc {made.disc} {source} {target}" if made.disc in range(1000) else f"{source} {target}"

    def _renamed(self, said: object) -> object:
        """A message about pegs A, B and C, with the function's own names for them."""
        if not isinstance(said, Message):
            return dict(zip(PEG_NAMES, self._names, strict=False)).get(str(said), said)
        return Message(said.code, **{name: self._renamed(value) for name, value in said.values.items()})

    def _described(self, call: tracer.Call) -> TracedCall:
        arguments = [("" if name[:1] == "*" else name, value.text) for name, value in call.arguments.items()]
        called_at = None if call.caller is None else self._place(call.caller, call.caller_line)
        towers = self._towers
        return TracedCall(call.code.co_name, arguments, towers.count_of(call), towers.way_of(call), called_at)

    def _place(self, call: int, line: int) -> Place:
        return Place(call, line, self._rows.get((self._run.calls[call].code.co_filename, line)))


def _listing(run: tracer.Run, source_of: SourceOf) -> tuple[list[CodeLine], dict[tuple[str, int], int]]:
    """Every function that ran, in the order of its file, and the row of each line of each file."""
    found = sorted(dict(_numbered_lines(run, source_of)).items())[:MAX_CODE_LINES]
    code: list[CodeLine] = [{"number": number, "text": text} for (_, number), text in found]
    return code, {line: row for row, (line, _) in enumerate(found)}


def _numbered_lines(run: tracer.Run, source_of: SourceOf) -> Iterator[tuple[tuple[str, int], str]]:
    # An inner function comes before the one around it, whose indents then take the place of its own.
    codes = {call.code for call in run.calls} - {tracer.move.__code__}
    for code in sorted(codes, key=lambda code: -code.co_firstlineno):
        lines, first = source_of(code) or ((), 0)
        texts = [line.rstrip().expandtabs(4) for line in lines]
        margin = texts[0][: -len(texts[0].lstrip())] if texts else ""
        for number, text in zip(count(first), texts):
            if text:
                yield (code.co_filename, number), _short(text.removeprefix(margin))


def _short(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_CHARACTERS else text[:MAX_SHOWN_CHARACTERS] + "…"
