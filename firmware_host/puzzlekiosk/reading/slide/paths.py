"""Reads moves from the board printed after each, and tells those from a start, a goal or a search's log."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board, apply_move, legal_moves, shape_of
from puzzlekiosk.reading.printout import WANTED
from puzzlekiosk.reading.proposals import Doubt, Proposals, Reading, with_notes
from puzzlekiosk.reading.slide.entries import read_boards
from puzzlekiosk.reading.slide.lines import GOAL_LABEL
from puzzlekiosk.reading.text import numbered_lines, on_line, plain

_ARROW = re.compile("--?>|=>|→")
# Such as `g=1 h=4`, `Step 3` and `Move 2: 5 up`.
_BESIDE_A_BOARD = re.compile(r"\D*|\W*[^\W\dx]\D*(?:[0-9.]+[^\w]*[^\W\dx]\D*)*[0-9.]*\W*")
_SKIP_CELLS = 4  # At most this many cells differ if two boards of a path are left out.


class Shown(NamedTuple):
    board: Board
    line: int
    last_line: int
    is_goal: bool  # It is labelled as the goal.
    is_wanted: bool = False  # Its label, such as `Expected:`, does not say that it was reached.

    def __str__(self) -> str:
        return Message("tiles.shown", line=self.line)


class ShownPath(NamedTuple):
    boards: list[Shown]
    damaged: list[Doubt]  # one for each entry that looks like a board but cannot be read


def path_in(text: str, start: Board) -> ShownPath:
    """The boards that a text shows. For speed, a long text is searched only if its ends have a board."""
    reach = max(1000, 40 * len(start))
    if len(text) > 4 * reach and not _path(f"{text[:reach]}\n\n{text[-reach:]}", start).boards:
        return ShownPath([], [])
    return _path(text, start)


def _path(text: str, start: Board) -> ShownPath:
    pieces = [
        (number, "" if _is_beside(piece) else piece)
        for number, line in numbered_lines(text)
        for piece in (_ARROW.split(line) if len(re.findall("[0-9]", line[:999])) > len(start) else [line])
    ]
    path, text_lines = ShownPath([], []), text.split("\n")
    for entry in read_boards(
        "\n".join(piece for _, piece in pieces), shape_of(start), may_have_heading=False
    ):
        lines = pieces[entry.line - 1 : max(entry.line, entry.last_line)]
        if board := entry.board or entry.goal:
            above = text_lines[max(lines[0][0] - 3, 0) : lines[0][0]]
            is_wanted = any(WANTED.match(plain(line)) for line in above)
            path.boards.append(Shown(board, lines[0][0], lines[-1][0], not entry.board, is_wanted))
        elif entry.problem and sum(len(re.findall("[0-9]", piece)) for _, piece in lines) >= len(start) - 3:
            path.damaged.append(Doubt(on_line(lines[0][0], entry.problem)))
    return path


def _is_beside(line: str) -> bool:
    """Whether the line is a caption with a few numbers, which would pass for a row or a size."""
    line = plain(line[:200])
    is_short = len(re.findall("[0-9]+", line)) < 6 and not re.search(
        "[0-9]{3}[0-9a-fx_]{3}|none|null|nan", line
    )
    is_row = re.fullmatch(r"\W*(?:[0-9a-f空口]\W*)+|\W*(?:blank|empty|gap)[\W0-9]+", line)
    return is_short and not (is_row or GOAL_LABEL.match(line)) and bool(_BESIDE_A_BOARD.fullmatch(line))


def tile_between(before: Board, after: Board) -> int | None:
    return next((tile for tile in legal_moves(before) if apply_move(before, tile) == after), None)


def path_proposals(path: ShownPath, start: Board, goal: Board) -> Proposals:
    boards = _without_statement(path.boards, start, goal)
    how = Message("read.boards")
    steps = [next(same) for _, same in groupby(boards, lambda shown: shown.board)]
    repeats = [later for earlier, later in pairwise(boards) if earlier.board == later.board != goal]
    doubts = [each.why for each in path.damaged]
    # A move that changes nothing may be an illegal one, unless every board is shown twice.
    if 0 < len(repeats) < max(len(steps) - 1, 2):
        doubts.append(on_line(repeats[0].line, Message("tiles.sameBoard")))
    if steps and steps[-1].is_wanted:
        doubts.append(on_line(steps[-1].line, Message("moves.wanted")))
    yield Reading(steps, how, next(iter(doubts), None))
    walk = [Shown(start, 0, 0, False), *steps]
    jump = next(
        (at for at in range(1, len(walk)) if not tile_between(walk[at - 1].board, walk[at].board)), None
    )
    if path.boards[0].board == goal != start and _is_walk(path.boards[:3]):
        yield Doubt(on_line(path.boards[0].line, Message("moves.backwards")))
    elif jump and (why := _why_no_path(walk[:jump], walk[jump], goal)):
        yield Doubt(on_line(walk[jump].line, Message(why, board=write_board(walk[jump - 1].board))))
        last = max(at for at, shown in enumerate(walk) if shown.board == start)
        if last and why == "moves.log":
            yield Reading(walk[last + 1 :], with_notes(how, Message("read.afterLog")), is_long_shot=True)
    elif jump and _is_walk([walk[0], *steps[::-1]]):
        yield Doubt(on_line(steps[0].line, Message("moves.backwards")))


def is_on_the_way(shown: Shown, start: Board, goal: Board) -> bool:
    return not shown.is_goal and shown.board not in (start, goal)


def _without_statement(boards: list[Shown], start: Board, goal: Board) -> list[Shown]:
    """The boards without a start and a goal printed above the path, or a goal printed below it."""
    first = next((at for at, shown in enumerate(boards) if is_on_the_way(shown, start, goal)), None)
    if first is None:
        is_reached = boards[-1].board == goal and (boards[2:] or not boards[-1].is_goal)
        return boards[-1:] if is_reached and tile_between(start, goal) else []
    *others, last = boards = boards[first:]
    is_stated = last.is_goal and others and not tile_between(others[-1].board, last.board)
    return others if is_stated else boards


def _is_walk(boards: Sequence[Shown]) -> bool:
    return all(tile_between(one.board, other.board) for one, other in pairwise(boards)) and len(boards) > 2


def _why_no_path(before: Sequence[Shown], shown: Shown, goal: Board) -> str | None:
    """The code of a doubt about a board that is no move from the last. None if it is merely wrong."""
    earlier, last = {each.board for each in before}, before[-1].board
    if last == goal:
        return "moves.several"
    if shown.board in earlier or any(
        apply_move(shown.board, tile) in earlier for tile in legal_moves(shown.board)
    ):
        return "moves.log"
    if sum(one != other for one, other in zip(last, shown.board, strict=True)) > _SKIP_CELLS:
        return "tiles.farBoard"
    return None
