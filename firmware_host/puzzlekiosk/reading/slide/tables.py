"""What no one line shows, but the lines around it do."""

import re
from contextlib import suppress

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.rules import SIDES
from puzzlekiosk.reading.slide.cells import WIDEST_ROW, WORD, board_of, is_cell
from puzzlekiosk.reading.slide.lines import Kind, Line

SAMPLED_LINES = 100

_LARGE_TILES = set(map(str, range(10, 16)))


def oversized_side(lines: list[Line]) -> int | None:
    """The rows of a large grid are long enough to pass for boards, so it is told by its tiles."""
    rows = [line for line in lines[:SAMPLED_LINES] if line.kind is Kind.BOARD]
    numbers = {word.lstrip("0") for row in rows for word in WORD.findall(row.text)}
    side = len(rows)
    return side if side > WIDEST_ROW and numbers >= set(map(str, range(1, side * side))) else None


def without_extra_column(lines: list[Line]) -> list[Line]:
    """A table of boards may have their numbers in its first column, or their lengths in its last.

    Now and then such a number equals a tile, and the row would pass for another board. So the rows vote.
    """
    sample = [fields for line in lines[:SAMPLED_LINES] if (fields := _fields_and_one_more(line))]
    first = sum(_is_board(fields[1:]) for fields in sample)
    last = sum(_is_board(fields[:-1]) for fields in sample)
    if len(sample) < 2 or first == last:
        return lines
    kept = []
    for line in lines:
        if not (fields := _fields_and_one_more(line)):
            kept.append(line)
        elif fields != sample[0] or not _numbers_the_columns(fields, sample[1]):
            kept.append(line._replace(text=" ".join(fields[1:] if first > last else fields[:-1])))
    return kept


def _fields_and_one_more(line: Line) -> list[str]:
    if line.kind is not Kind.BOARD:
        return []
    fields = re.split("[,;\t]", line.text) if re.search("[,;\t]", line.text) else line.text.split()
    if len(fields) - 1 not in SIDES or any(len(WORD.findall(field)) > 1 for field in fields):
        return []
    return [field.strip() or "_" for field in fields]


def _numbers_the_columns(heading: list[str], row: list[str]) -> bool:
    """`id,1,2,...,9` above numbered boards would pass for a board itself."""
    name, *columns = heading
    counts_up = any(columns == list(map(str, range(low, low + len(columns)))) for low in (0, 1))
    return counts_up and row[0].isdecimal() and (name == "_" or not is_cell(name.rstrip(":)")))


def with_columns_joined(lines: list[Line]) -> list[Line]:
    """A board may be written a cell a line, as indented JSON is."""
    joined: list[Line] = []
    index = 0
    while index < len(lines):
        column = _column_at(lines, index)
        joined.append(Line(lines[index].number, Kind.BOARD, " ".join(column)) if column else lines[index])
        index += len(column) or 1
    return joined


def _column_at(lines: list[Line], index: int) -> list[str]:
    words: list[str] = []
    for line in lines[index : index + max(SIDES)]:
        if line.kind is not Kind.ROW or len(found := WORD.findall(line.text)) != 1:
            break
        words += found
    for count in sorted(SIDES, reverse=True):
        # Tiles 1 to 8 and the gap may only be the start of a mistyped 4x4.
        if (
            len(set(words[:count])) == count
            and _LARGE_TILES.isdisjoint(words[count:])
            and _is_board(words[:count])
        ):
            return words[:count]
    return []


def _is_board(words: list[str]) -> bool:
    with suppress(InputError):
        return bool(board_of(words))
    return False
