"""What no one line shows, but the lines around it do."""

import re
from contextlib import suppress

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.slide.rules import Shape
from puzzlekiosk.reading.slide.cells import SQUARE_COUNTS, WORD, board_of, is_cell
from puzzlekiosk.reading.slide.lines import Kind, Line

SAMPLED_LINES = 100

_LARGE_TILES = set(map(str, range(10, 16)))
# Which of a line's fields are the board, by how many more it has.
_CUTS = {1: (slice(1, None), slice(-1)), 2: (slice(1, -1),)}


def without_extra_columns(lines: list[Line]) -> list[Line]:
    """A table of boards may have their numbers in its first column, and their lengths in its last.

    Now and then such a number equals a tile, and the row would pass for another board. So the rows vote.
    """
    for extra, cuts in _CUTS.items():
        sample = [(fields, line) for line in lines[:SAMPLED_LINES] if (fields := _fields(line, extra))]
        votes = [sum(_is_board(fields[cut], line.size) for fields, line in sample) for cut in cuts]
        if len(sample) < 2 or not any(votes) or votes.count(max(votes)) > 1:
            continue
        cut, heading, kept = cuts[votes.index(max(votes))], sample[0][0], []
        for line in lines:
            if not (fields := _fields(line, extra)):
                kept.append(line)
            elif fields != heading or not _numbers_the_columns(fields, sample[1][0]):
                kept.append(line._replace(text=" ".join(fields[cut])))
        return kept
    return lines


def _fields(line: Line, extra: int) -> list[str]:
    """None, unless they are so many more than a board's cells."""
    if line.kind is not Kind.BOARD:
        return []
    fields = re.split("[,;\t]", line.text) if re.search("[,;\t]", line.text) else line.text.split()
    counts = {line.size.cells} if line.size else SQUARE_COUNTS
    if len(fields) - extra not in counts or any(len(WORD.findall(field)) > 1 for field in fields):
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
        line = lines[index]
        joined.append(line._replace(kind=Kind.BOARD, text=" ".join(column)) if column else line)
        index += len(column) or 1
    return joined


def _column_at(lines: list[Line], index: int) -> list[str]:
    words: list[str] = []
    size = lines[index].size
    for at in range(index, min(index + max(SQUARE_COUNTS), len(lines))):
        if lines[at].kind is not Kind.ROW or len(found := WORD.findall(lines[at].text)) != 1:
            break
        if len(words) >= 16 and found[0] in words:
            break
        words += found
    for count in [size.cells] if size else sorted(SQUARE_COUNTS, reverse=True):
        # Tiles 1 to 8 and the gap may only be the start of a mistyped 4x4.
        if (
            len(set(words[:count])) == count
            and (count != 9 or _LARGE_TILES.isdisjoint(words[count:]))
            and _is_board(words[:count], size)
        ):
            return words[:count]
    return []


def _is_board(words: list[str], size: Shape | None) -> bool:
    with suppress(InputError):
        return bool(board_of(words, size))
    return False
