"""Tables with a board on each line, which may have its number before it and its length after it."""

import re
from contextlib import suppress

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import Board, Shape, shape_of
from puzzlekiosk.reading.slide.cells import SQUARE_COUNTS, WORD, board_of, counts_up, is_cell
from puzzlekiosk.reading.slide.lines import Kind, Line

SAMPLED_LINES = 100

# The slices of a line's fields that may be the board, by how many extra fields the line has.
_CUTS = {1: (slice(1, None), slice(-1)), 2: (slice(1, -1),)}


def without_extra_columns(groups: list[list[Line]]) -> list[list[Line]]:
    """Drops the columns beside the boards. The rows vote on which, since one row may fit either way."""
    for extra, cuts in _CUTS.items():
        sample = [(fields, group[0]) for group in groups[:SAMPLED_LINES] if (fields := _fields(group, extra))]
        votes = [sum(bool(_board(fields[cut], line.size)) for fields, line in sample) for cut in cuts]
        if any(votes) and (sample[1:] or not is_cell(sample[0][0][0])) and votes.count(max(votes)) == 1:
            cut, (name, *columns) = cuts[votes.index(max(votes))], (heading := sample[0][0])
            # `id,1,2,...,9` above numbered boards would pass for a board itself.
            is_name = sample[-1][0][0].isdecimal() and (name == "_" or not is_cell(name.rstrip(":)")))
            return [
                [group[0]._replace(text=" ".join(fields[cut]))] if fields else group
                for group in groups
                if (fields := _fields(group, extra)) != heading or not (is_name and counts_up(columns))
            ]
    return groups


def is_numbered_heading(groups: list[list[Line]]) -> bool:
    """Whether the first line is `0,1,...,8` above a row of the same width, as pandas writes a table."""
    rows = [re.split("[,;\t]", group[0].text.strip()) for group in groups[:2] if group[0].kind is Kind.BOARD]
    return len(rows) == 2 and len(rows[0]) == len(rows[1]) and counts_up([each.strip() for each in rows[0]])


def other_reading(text: str, board: Board) -> str | None:
    words, cells = WORD.findall(text), len(board)
    starts = range(len(words) - cells + 1) if len(words) <= cells + 2 and "0" in words else ()
    for other in filter(None, (_board(words[at : at + cells], shape_of(board)) for at in starts)):
        if other != board:
            return Message("board.twoReadings", other=write_board(other))
    return None


def _fields(group: list[Line], extra: int) -> list[str]:
    """The line's fields, if there are just `extra` more than a board has cells. Otherwise empty."""
    _, kind, text, _, size = group[0]
    fields = re.split("[,;\t]", text) if re.search("[,;\t]", text) else text.split()
    fits = kind is Kind.BOARD and len(fields) - extra in ({size.cells} if size else SQUARE_COUNTS)
    has_rows = any(sum(map(is_cell, WORD.findall(each))) > 1 for each in fields)  # A name may be two words.
    if not fits or group[1:] or re.search("x[0-9]+:", text) or has_rows:
        return []
    return [field.strip() or "_" for field in fields]


def _board(words: list[str], size: Shape | None) -> Board | None:
    with suppress(InputError):
        return board_of(words, size)
    return None
