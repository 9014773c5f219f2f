"""What the trials of a solver and of an estimate share: which function is meant, and whether it runs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.marks import Marked, unsure
from puzzlekiosk.judging.running.halting import Halt
from puzzlekiosk.judging.running.program import Entry, Program, Script
from puzzlekiosk.judging.running.source import INPUT_NAMES
from puzzlekiosk.judging.slide.forms import Form, Role, roles_of
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide import rules
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board

MAX_CANDIDATES = 8
OWN_STEPS = 300_000  # for the unchanged file, which may solve a hard board of its own


class Chosen(NamedTuple):
    entry: Entry
    roles: list[Role]
    # This is the very function that the task asks for, so no failure is blamed on the board's form.
    is_set: bool
    form: Form = Form()


def lent_for_boards(goal: Board) -> dict[str, object]:
    def movable(board: Board) -> list[int]:
        return list(rules.legal_moves(with_shape(goal, board)))

    def move(board: Board, tile: int) -> Board:
        return rules.apply_move(with_shape(goal, board), tile)

    move.__qualname__, movable.__qualname__ = "move", "movable"  # Python's errors quote these names.
    return {"movable": movable, "move": move}


def with_shape(goal: Board, board: Board) -> Board:
    """The board with its shape: the goal's if the cells fit, or else a square or the examples' 2x3."""
    if len(board) == len(goal):
        return rules.shaped(board, rules.shape_of(goal))
    whole = rules.shaped(board, rules.Shape(2, 3)) if len(board) == 2 * 3 else tuple(board)
    if not rules.is_board(whole):
        raise InputError(Message("program.noBoard"))
    return whole


def candidates(program: Program, name: str, pattern: str) -> Iterator[list[Chosen]]:
    """Groups of functions to try: the one with this name, then those that fit the pattern, or else all."""
    found = [
        Chosen(
            entry, roles, entry.name == name and entry.parameters == ("board", "goal") and not entry.is_method
        )
        for entry in program.entries
        if (roles := roles_of(entry.parameters, entry.is_method))
    ]
    found.sort(key=lambda each: _users_of(each.entry, program.entries))
    named = [each for each in found if each.entry.name == name]
    like = [each for each in found if re.search(pattern, each.entry.name, re.I) and each not in named]
    yield from (group[:MAX_CANDIDATES] for group in (named, like) if group)
    if not (named or like):
        yield found[:MAX_CANDIDATES]


def outermost(working: list[Chosen]) -> list[Chosen]:
    """The functions that no other one of them uses."""
    entries = [each.entry for each in working]
    return [each for each in working if not _users_of(each.entry, entries)] or working


def _users_of(entry: Entry, entries: list[Entry]) -> int:
    return sum(entry.name in other.uses for other in entries if other != entry)


def own_crash(program: Program, goal: Board) -> Marked | None:
    """The mark for a crash of the unchanged file, unless it only lacks input, a module or a file."""
    if not (source := program.source) or source.reached_from(source.tree) & INPUT_NAMES:
        return None
    halt = program.count(Script(), OWN_STEPS).halt
    if not halt or halt.limit or halt.is_a(ImportError, OSError, SystemExit):
        return None
    return Marked("error", list(goal), 0, halt.said)


def halted(
    program: Program, halt: Halt, board: Board, tried: int, first_fault: Board | None = None
) -> Marked:
    if halt.limit == "time":
        return unsure(on_board(board, halt.why), tried)
    if program.lacks(halt):
        return unsure(Message("trial.lacks", why=halt.said), tried)
    return Marked("error", list(first_fault or board), tried + 1, on_board(board, halt.said))


def on_board(board: Board, what: str) -> str:
    return Message("trial.onBoard", board=write_board(board), what=what)


def no_form(name: str, halts: list[Halt], otherwise: str = "") -> Marked:
    """The mark when no form of board fits. It quotes the error least likely to come of a wrong form."""
    likeliest = min(halts, key=lambda halt: halt.is_a(TypeError, AttributeError, ValueError), default=None)
    what = otherwise or (likeliest.said if likeliest else "")
    return unsure(Message("trial.noForm", name=name, what=what))


def no_function(working: list[str], name: str) -> Marked:
    if working:
        return unsure(Message("trial.several", names=working, name=name))
    return unsure(Message(f"trial.no.{name}"))
