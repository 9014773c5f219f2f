"""Any moment of the recursive solver's run, for the page: towers, stack, tree and line.

step  a call, a move or a return. Step 0 is before the first call.

Every call makes one move, so it has three steps of its own. That is all it takes to find a step's stack
without running the recursion.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple, NotRequired, TypedDict

from puzzlekiosk.errors import InputError
from puzzlekiosk.lesson import listings
from puzzlekiosk.lesson.listings import CodeLine, Notation
from puzzlekiosk.lesson.search_picture import TreePicture
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.recursive import Call, stack_at
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, tower
from puzzlekiosk.puzzles.hanoi.shortest import position_after
from puzzlekiosk.reading.text import plain

TREE_LEVELS = 4  # more cannot be read from the back of a room


class NextMove(TypedDict):
    discs: int
    source: str
    target: str


class StackCall(TypedDict):
    name: str
    arguments: list[tuple[str, str]]  # a name, which may be empty, and a value
    discs: int | None
    line: int
    row: int | None  # where the line is in the code


class TreeCall(TypedDict):
    """In the list of calls, a call's caller is the last one before it on the level above."""

    discs: int | None
    way: list[str]  # the source and target pegs
    level: int
    across: float  # from 0 on the left to 1
    state: str
    step: str


class RecursionView(TypedDict):
    """Steps and counts are strings, because they may be too large for the page's numbers."""

    is_own: bool  # someone's own function, and not ours
    step: str
    last_step: str
    kind: str
    caption: str
    tone: str
    pegs: list[str]
    in_play: int  # larger discs are dimmed
    position: str
    goal: str
    moves: str
    all_moves: str
    next_move: NextMove | None
    code: list[CodeLine]
    stack: list[StackCall]
    tree: list[TreeCall]
    levels_above_tree: int
    search: NotRequired[TreePicture]  # if present, it is drawn in place of the tree of calls
    step_over: str
    next_move_step: str
    last_move_step: str


class _Span(NamedTuple):
    """A call, and its place in the whole run."""

    call: Call
    call_step: int = 1
    moves_before: int = 0

    @property
    def move_step(self) -> int:
        return (self.call_step + self.return_step) // 2

    @property
    def return_step(self) -> int:
        return self.call_step + 3 * self.call.move_count - 1

    @property
    def move_number(self) -> int:
        return self.moves_before + self.call.move_count // 2 + 1

    @property
    def inner(self) -> tuple["_Span", ...]:
        if self.call.discs == 1:
            return ()
        return (
            _Span(self.call.aside, self.call_step + 1, self.moves_before),
            _Span(self.call.on_top, self.move_step + 1, self.move_number),
        )


def read_move_number(text: str, last: int) -> int:
    """Digits in groups or not, or a power of two as in 2^63-1."""
    ungrouped = re.sub(r"[\s,_']|(?<=[0-9])\.(?=[0-9]{3}\b)", "", plain(text))
    form = re.fullmatch(r"([0-9]{1,30})|2(?:\^|\*\*)([0-9]{1,2})([+-][0-9]{1,30})?", ungrouped)
    number = -1 if not form else int(form[1]) if form[1] else 2 ** int(form[2]) + int(form[3] or 0)
    if not 0 <= number <= last:
        raise InputError(Message("page.moveNumber", text=quoted(text), last=numeral(last)))
    return number


def step_of_move(discs: int, move_number: int) -> int:
    if move_number == 0:
        return 0
    span = _Span(Call(discs))
    for call in stack_at(discs, move_number)[1:]:
        span = next(inner for inner in span.inner if inner.call == call)
    return span.move_step


def view(discs: int, step: int, notation: Notation) -> RecursionView:
    root = _Span(Call(discs))
    step = min(step, root.return_step)
    path = _path_to(root, step)
    kind, moves = _kind_and_moves(path[-1], step)
    stack = path[:-1] if kind in ("start", "return") else path
    start, goal = tower(discs, root.call.source), tower(discs, root.call.target)
    more = moves < root.call.move_count
    tree_top = max(0, min(len(path) - TREE_LEVELS + 1, discs - TREE_LEVELS))
    return {
        "is_own": False,
        "step": str(step),
        "last_step": str(root.return_step),
        "kind": kind,
        "caption": _caption(kind, path[-1].call, step == root.return_step),
        "tone": "good" if step == root.return_step else "",
        "pegs": list(PEG_NAMES[: len(start)]),
        "in_play": path[-1].call.discs,
        "position": write_position(position_after(start, goal, moves)),
        "goal": write_position(goal),
        "moves": str(moves),
        "all_moves": str(root.call.move_count),
        "next_move": _own_move(stack_at(discs, moves + 1)[-1]) if more else None,
        "code": listings.listing("tower", notation),
        "stack": [_in_stack(span.call, _line(span, step), listings.tower_name(notation)) for span in stack],
        "tree": list(_tree(path[tree_top], step)),
        "levels_above_tree": tree_top,
        "step_over": str(_step_over(root, step)),
        "next_move_step": str(step_of_move(discs, moves + 1) if more else root.return_step),
        "last_move_step": str(step_of_move(discs, moves - (kind == "move"))),
    }


def _path_to(span: _Span, step: int) -> list[_Span]:
    """The calls from the outermost to the one whose step this is."""
    for inner in span.inner:
        if inner.call_step <= step <= inner.return_step:
            return [span, *_path_to(inner, step)]
    return [span]


def _kind_and_moves(span: _Span, step: int) -> tuple[str, int]:
    return {
        0: ("start", 0),
        span.call_step: ("call", span.moves_before),
        span.move_step: ("move", span.move_number),
        span.return_step: ("return", span.moves_before + span.call.move_count),
    }[step]


def _line(span: _Span, step: int) -> int:
    if step == span.call_step:
        return listings.ENTRY
    if step == span.move_step:
        return listings.MIDDLE_MOVE if span.inner else listings.ONLY_MOVE
    return listings.ASIDE if step < span.move_step else listings.ON_TOP


def _step_over(root: _Span, step: int) -> int:
    """The end of the sub-tower that has just been called for, or is about to be."""
    for ahead in (step, step + 1):
        if ahead == (span := _path_to(root, ahead)[-1]).call_step:
            return span.return_step
    return min(step + 1, root.return_step)


def _tree(span: _Span, step: int, level: int = 0, place: int = 0) -> Iterator[TreeCall]:
    state = "waiting" if step < span.call_step else "running" if step < span.return_step else "done"
    yield {
        "discs": span.call.discs,
        "way": _pegs(span.call)[:2],
        "level": level,
        "across": (place + 0.5) / 2**level,
        "state": state,
        "step": str(span.call_step),
    }
    if level + 1 < TREE_LEVELS:
        for side, inner in enumerate(span.inner):
            yield from _tree(inner, step, level + 1, 2 * place + side)


def _caption(kind: str, call: Call, is_last: bool) -> str:
    if is_last:
        return Message("lesson.step.end", moves=numeral(call.move_count))
    one = ".one" if call.discs == 1 and kind != "move" else ""
    return Message(f"lesson.step.{kind}{one}", **_own_move(call), spare=PEG_NAMES[call.spare])


def _in_stack(call: Call, line: int, name: str) -> StackCall:
    arguments = [("", value) for value in (str(call.discs), *_pegs(call))]
    return {"name": name, "arguments": arguments, "discs": call.discs, "line": line, "row": line - 1}


def _own_move(call: Call) -> NextMove:
    return {"discs": call.discs, "source": PEG_NAMES[call.source], "target": PEG_NAMES[call.target]}


def _pegs(call: Call) -> list[str]:
    return [PEG_NAMES[peg] for peg in call[1:]]
