"""Boards and goals as text: the one reader behind the commands, the serial port and the page."""

import re

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.notation import NAMED_GOALS
from puzzlekiosk.puzzles.slide.rules import SIDES, Board, gap_last, side_of
from puzzlekiosk.reading.slide.cells import unsupported
from puzzlekiosk.reading.slide.entries import read_boards
from puzzlekiosk.reading.slide.lines import GOAL_LABEL
from puzzlekiosk.reading.text import plain, unescaped


def read_board(text: str) -> Board:
    if size := re.fullmatch(r"([0-9]{1,3}) ?x ?\1", plain(text).strip()):
        if (side := int(size[1])) not in SIDES.values():
            raise unsupported(side, side)
        raise InputError(Message("board.isSize", text=quoted(text)))
    entries = read_boards(unescaped(text))
    for entry in entries:
        if entry.problem:
            on_line = Message("text.line", line=entry.line, reason=entry.problem)
            raise InputError(on_line if len(entries) > 1 else entry.problem)
    boards = [entry.board for entry in entries if entry.board]
    if not boards:
        raise InputError(Message("board.none", text=quoted(text)))
    if len(boards) > 1:
        raise InputError(Message("board.several", count=len(boards)))
    return boards[0]


def read_goal(text: str | None, side: int) -> Board:
    """A board or a goal's name; with neither, the tiles in order and the gap last."""
    if text is None:
        return gap_last(side)
    text = plain(text)
    if label := GOAL_LABEL.match(text):
        text = " " * label.end() + text[label.end() :]
    if not re.search("[0-9]", text):
        name = re.sub(r"[\s_-]+", "-", text.strip().strip("'\""))
        if name not in NAMED_GOALS:
            raise InputError(Message("goal.unknown", text=quoted(text), typed=list(NAMED_GOALS)))
        return NAMED_GOALS[name][side]
    try:
        goal = read_board(text)
    except InputError as error:
        raise InputError(Message("goal.unreadable", reason=reason(error))) from error
    if side_of(goal) != side:
        raise InputError(Message("goal.size", side=side, goal=side_of(goal)))
    return goal
