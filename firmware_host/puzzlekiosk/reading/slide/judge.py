"""Judges someone's moves. Where they could be meant in several ways, the board decides."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise, repeat

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover, write_board
from puzzlekiosk.puzzles.slide.rules import GAP, SIDES, Board, apply_move, legal_moves, shape_of
from puzzlekiosk.reading.attempt import Attempt, best_of, play, with_notes
from puzzlekiosk.reading.slide.entries import Entry, read_boards
from puzzlekiosk.reading.slide.moves import Step, Token, named_mover, read_moves, take
from puzzlekiosk.reading.text import numbered_lines

Lines = list[tuple[Token, ...]]

_LONGEST_RUN = SIDES[-1]  # more moves than any row allows, so the cap changes no attempt
_OPENING_CHARACTERS = 1000
_ARROW = re.compile("--?>|=>|→")
_ROW_AND_COLUMN = re.compile(r"\([0-4], ?[0-4]\)")


def judge(start: Board, goal: Board, text: str, mover: Mover | None = None) -> Attempt:
    """Raises InputError if the text cannot be read. An illegal move is part of the attempt.

    `mover` fixes whose direction the letters give; without it both are tried.
    """
    if _lists_boards(start, text):
        return _judge_boards(start, goal, text)
    if len(_ROW_AND_COLUMN.findall(text[:_OPENING_CHARACTERS])) > 1 and not re.search("(?i)[udlr]", text):
        raise InputError(Message("tiles.cells"))
    transcript = read_moves(text)
    named = named_mover([token for line in transcript.lines for token in line if token in MOVERS])
    lines = [moves for line in transcript.lines if (moves := tuple(t for t in line if t not in MOVERS))]
    has_directions = any(isinstance(token, str) for line in lines for token in line)
    if mover and named and mover != named and has_directions:
        raise InputError(f"the moves say that the {named} moves, but {mover} directions were asked for")
    fixed = (mover or named) if has_directions else "tile"
    attempts = []
    for tokens, preface in _without_numbering(lines):
        for each in (fixed,) if fixed else MOVERS:
            reading = Message(f"read.directions.{each}" if has_directions else "read.tiles")
            ways = (
                _with_directions(tokens, named == "tile") if has_directions else [_tiles(tokens, len(start))]
            )
            for steps, note in ways:
                attempts.append(
                    play(start, goal, steps, partial(take, each), with_notes(reading, note, preface))
                )
    if not attempts:
        raise InputError(Message("tiles.mixed"))
    return best_of(attempts, transcript.skipped_lines)


def _without_numbering(lines: Lines) -> Iterator[tuple[list[Token], str]]:
    """The tokens as they stand, and without numbers that may count the lines or the moves."""
    firsts = [line[0] for line in lines]
    counting = firsts in (list(range(len(lines))), list(range(1, len(lines) + 1)))
    if counting and len(lines) > 1 and all(len(line) > 1 for line in lines):
        yield [token for line in lines for token in line[1:]], Message("read.numbered")
    tokens = [token for line in lines for token in line]
    if len(lines) > 1 and lines[0] == (len(tokens) - 1,):
        yield tokens[1:], Message("read.afterCount")
    if len(lines) > 1 and lines[-1] == (len(tokens) - 1,):
        yield tokens[:-1], Message("read.beforeCount")
    # A number belongs to a direction only on the same line.
    if len({any(isinstance(token, str) for token in line) for line in lines}) < 2:
        yield tokens, ""


def _tiles(tokens: Sequence[Token], cells: int) -> tuple[Iterator[Step], str]:
    if cells <= 10 and len(tokens) == 1 and len(digits := str(tokens[0])) > 1:
        return (Step(int(digit)) for digit in digits), Message("read.digits")
    return (Step(int(token)) for token in tokens), ""


def _with_directions(tokens: Sequence[Token], names_tiles: bool) -> Iterator[tuple[Iterator[Step], str]]:
    """A number beside a direction is how often (`R2`, `2R`) or which tile (`5 left`)."""
    numbers = sum(isinstance(token, int) for token in tokens)
    if any(isinstance(left, int) and isinstance(right, int) for left, right in pairwise(tokens)):
        return
    starts_with_number, ends_with_number = isinstance(tokens[0], int), isinstance(tokens[-1], int)
    if not starts_with_number and GAP not in tokens:
        yield _runs(tokens), Message("read.runs") if numbers else ""
    if 2 * numbers == len(tokens) and starts_with_number != ends_with_number:
        tiles, directions = tokens[ends_with_number::2], tokens[starts_with_number::2]
        steps = (Step(int(tile) or None, str(way)) for tile, way in zip(tiles, directions, strict=True))
        yield steps, Message("read.withTiles")
    if numbers and not ends_with_number and not names_tiles and GAP not in tokens:
        yield reversed(list(_runs(tokens[::-1]))), Message("read.countFirst")


def _runs(tokens: Sequence[Token]) -> Iterator[Step]:
    for token, following in pairwise([*tokens, ""]):
        if isinstance(token, str):
            yield from repeat(
                Step(None, token), min(following, _LONGEST_RUN) if isinstance(following, int) else 1
            )


def opening_of(board: Board) -> int:
    """Enough characters for some words and two boards in boxes."""
    return max(_OPENING_CHARACTERS, 40 * len(board))


def _lists_boards(start: Board, text: str) -> bool:
    """Many programs print the board after each move, beginning with the start or the one after it."""
    if '"tiles"' in text[:_OPENING_CHARACTERS]:
        return False  # the JSON of `solve`, in which even the moves might pass for a board
    boards = [entry.board for entry in _entries(start, text[: opening_of(start)]) if entry.board]
    return len(boards) > 1 and (boards[0] == start or _tile_between(start, boards[0]) is not None)


def _entries(start: Board, text: str) -> list[Entry]:
    """Boards may have arrows between them, and the last may be labelled as the goal."""
    entries = read_boards(text, shape_of(start))
    if _ARROW.search(text) and not any(entry.board for entry in entries):
        entries = [
            entry._replace(line=number)
            for number, line in numbered_lines(text)
            for part in _ARROW.split(line)
            for entry in read_boards(part, shape_of(start))
        ]
    shown = [entry for entry in entries if entry.board or entry.goal]
    if (
        len(shown) > 2  # a start and a goal alone only state the problem
        and (last := shown[-1]).goal
        and (before := shown[-2].board)
        and _tile_between(before, last.goal)
    ):
        entries[entries.index(last)] = Entry(last.line, last.goal)
    return entries


def _tile_between(before: Board, after: Board) -> int | None:
    return next((tile for tile in legal_moves(before) if apply_move(before, tile) == after), None)


def _judge_boards(start: Board, goal: Board, text: str) -> Attempt:
    entries = _entries(start, text)
    boards = [_Shown(*entry) for entry in entries if entry.board]
    steps = boards[boards[0].board == start :]
    attempt = play(start, goal, steps, _take_board, Message("read.boards"))
    return best_of([attempt], [entry.line for entry in entries if not entry.board])


class _Shown(Entry):
    def __str__(self) -> str:
        return Message("tiles.shown", line=self.line)


def _take_board(board: Board, shown: _Shown) -> tuple[int, Board]:
    if shown.board is None or (tile := _tile_between(board, shown.board)) is None:
        raise InputError(Message("tiles.noStep", board=write_board(board)))
    return tile, shown.board
