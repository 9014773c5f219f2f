"""Boards and goals as text: the one reader behind the commands, the serial port and the page."""

import re

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.reading.cells import unsupported
from puzzlekiosk.puzzles.slide.reading.entries import Entry, read_boards
from puzzlekiosk.puzzles.slide.reading.lines import GOAL_LABEL
from puzzlekiosk.puzzles.slide.rules import GAP, SIDES, Board, gap_last, inversions, is_solvable, side_of
from puzzlekiosk.puzzles.text import counted, listed, plain, quoted, unescaped

__all__ = ["NAMED_GOALS", "Entry", "read_board", "read_boards", "read_goal", "why_impossible", "write_board"]

NAMED_GOALS: dict[str, dict[int, Board]] = {
    "gap-last": {3: gap_last(3), 4: gap_last(4)},
    "gap-first": {3: tuple(range(9)), 4: tuple(range(16))},
    "spiral": {3: (1, 2, 3, 8, 0, 4, 7, 6, 5), 4: (1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7)},
}


def read_board(text: str) -> Board:
    if size := re.fullmatch(r"([0-9]{1,3}) ?x ?\1", plain(text).strip()):
        if (side := int(size[1])) not in SIDES.values():
            raise unsupported(side, side)
        raise InputError(f"{quoted(text)} is a size, not a board; write one like 1 2 3/4 0 5/7 8 6")
    entries = read_boards(unescaped(text))
    for entry in entries:
        if entry.problem:
            raise InputError(f"line {entry.line}: {entry.problem}" if len(entries) > 1 else entry.problem)
    boards = [entry.board for entry in entries if entry.board]
    if not boards:
        raise InputError(f"there is no board in {quoted(text)}; write one like 1 2 3/4 0 5/7 8 6")
    if len(boards) > 1:
        raise InputError(f"there are {len(boards)} boards here, where one is wanted")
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
            raise InputError(
                f"there is no goal {quoted(text)}; give a board or one of {listed(list(NAMED_GOALS))}"
            )
        return NAMED_GOALS[name][side]
    try:
        goal = read_board(text)
    except InputError as error:
        raise InputError(f"the goal: {error}") from error
    if side_of(goal) != side:
        raise InputError(f"the board is {side}x{side}, but the goal is {side_of(goal)}x{side_of(goal)}")
    return goal


def write_board(board: Board) -> str:
    side = side_of(board)
    return "/".join(" ".join(map(str, board[start : start + side])) for start in range(0, len(board), side))


def why_impossible(start: Board, goal: Board) -> str | None:
    """The parity count that rules the goal out, and the named goals that the board can reach instead."""
    if is_solvable(start, goal):
        return None
    side, pairs = side_of(start), inversions(start, goal)
    reason = f"{counted(pairs, 'pair')} of tiles in the wrong order"
    if side % 2 == 0:
        rows = abs(start.index(GAP) // side - goal.index(GAP) // side)
        reason += f" + the gap {counted(rows, 'row')} from its place = {pairs + rows}"
    others = [
        f"the {name} goal {write_board(boards[side])}"
        for name, boards in NAMED_GOALS.items()
        if is_solvable(start, boards[side])
    ]
    return (
        f"impossible for this goal: by parity, {reason}, an odd count that no move can make even; "
        f"possible for {listed(others)}"
    )
