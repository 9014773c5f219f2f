"""Reads one board from a line or from rows, and finds a gap that is written as nothing at all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.rules import SIDES, Board, Shape
from puzzlekiosk.reading.slide.cells import (
    CHARACTER,
    PACKED,
    SQUARE_COUNTS,
    WIDEST_ROW,
    WORD,
    board_of,
    cell_words,
    counts_up,
    digit_count,
    is_cell,
    numbers_in,
    supported,
)

Span = tuple[int, int]

_FIELD_END = re.compile(r"[,;|/\t]")
_GAME_ID = re.compile(r"\s*([0-9]{1,3})x([0-9]{1,3})(?:(\s*:)|\s)(.*)")
_ROW_NAME = re.compile(r"[\s,;|]*(?:r|row ?)?(10|[0-9a-j])\b[:.)]?")
_LARGE_NUMBER = re.compile(r"\s*(?:[0-9]{9}\.0+|[1-9]\.[0-9]{8}e\+0?8)\s*")
_BULLETS = ("-", "*", ".")
_OPENING_WORDS = re.compile(r"\s*(?:[a-z]{2,} |[一-鿿] ?)+")
_FIRST_WORD = re.compile(r"[\s,;]*([^\s,;|/:)]+) *[,;|:)\t]?(.*)")


def read_line(text: str, size: Shape | None = None) -> Board:
    """A board on one line, perhaps with its size, number or name, or among a spreadsheet's other cells.

    `size` is for a line that does not show its own.
    """
    try:
        return _read_bare(text, size)
    except InputError:
        if (sized := _GAME_ID.fullmatch(text)) and (sized[3] or digit_count(sized[4]) > 2):
            sides = int(sized[1]), int(sized[2])
            # Tatham's game ID has the width first.
            size = supported(*sides[::-1] if sized[3] else sides)
            return board_of([*map(str, _read_bare(sized[4], size))], size)
        for part in _parts_that_may_be_boards(text):
            with suppress(InputError):
                if len(board := _read_bare(part, size)) > 4 or size or "/" in part:
                    return board
        raise


def _parts_that_may_be_boards(text: str) -> Iterator[str]:
    for separator in "\t;,|":
        fields = [field for field in text.split(separator) if digit_count(field) >= 8]
        if len(fields) == 1:
            yield fields[0]
    *_, last = WORD.finditer(f"0 {text}")
    if last[0].isalpha() and len(last[0]) > 1 and not is_cell(last[0]):
        text = re.sub(r"[,;|\t]$", "", text[: last.start() - 2].rstrip(" "))
        yield text
    if first := _FIRST_WORD.fullmatch(text):
        name, rest = first.groups()
        # `0 1 2 ... 9` is a board with a tile too many, not board 0 with 9 for its gap.
        words = WORD.findall(rest)
        all_tiles = name in ("0", *_BULLETS) and len(words) in SQUARE_COUNTS and str(len(words)) in words
        is_number = name.partition(".")[0].isdecimal()
        if (is_number or name in _BULLETS or not is_cell(name)) and digit_count(name) < 8 and not all_tiles:
            yield rest
            # The board's length may follow it.
            if is_number and "0" in words[:-1] and len(words) - 1 in SQUARE_COUNTS:
                yield re.sub(r"\b[0-9]{1,3}\s*$", "", rest).rstrip(" ,;\t")
            if name.isalpha():  # `Board 12 ...`
                yield re.sub(r"^\s*[0-9]+\b,?", "", rest)
    if (opening := _OPENING_WORDS.match(text)) and not re.search("goal|target|目标", opening[0]):
        yield text[opening.end() :]


def _read_bare(text: str, size: Shape | None) -> Board:
    for separator in filter(text.__contains__, "/;|"):
        rows = text.strip().strip(separator).split(separator)
        split = cell_words if len(rows) <= WIDEST_ROW else WORD.findall  # So many rows are never packed.
        if sum(len(split(row)) > 1 for row in rows) > 1:
            return read_grid(rows, stacked=False)
    return board_of(_flat_words(text, size), size)


def _flat_words(text: str, size: Shape | None) -> list[str]:
    """The cells of a line. An empty field is the gap, but at either end only if a cell is missing."""
    fields = [WORD.findall(field) for field in _FIELD_END.split(text)]
    filled = [index for index, words in enumerate(fields) if words]
    # A spreadsheet takes a packed board for one large number.
    words = cell_words(f"{float(text):.0f}" if _LARGE_NUMBER.fullmatch(text) else text)
    if not filled or len(words) != len(filled):
        return words
    if filled[-1] - filled[0] == len(filled):
        return [field[0] if field else "_" for field in fields[filled[0] : filled[-1] + 1]]
    before, after = filled[0] > 0, filled[-1] < len(fields) - 1
    counts = {size.cells} if size else SQUARE_COUNTS
    if len(words) + 1 not in counts or "0" in words or filled[-1] - filled[0] > len(filled):
        return words
    if before and after:
        raise InputError(Message("board.eitherEnd"))
    return ["_"] * before + words + ["_"] * after


def read_grid(rows: Sequence[str], *, stacked: bool) -> Board:
    """A board from its rows. Only rows `stacked` one under another have columns that can show the gap."""
    try:
        return _read_rows(rows, stacked)
    except InputError:
        for inner in _without_headings(rows) if stacked else ():
            with suppress(InputError):
                return _read_rows(inner, stacked)
        raise


def _without_headings(rows: Sequence[str]) -> Iterator[Sequence[str]]:
    """The rows without the numbers or letters that a table puts above and beside them."""
    for below in (rows[1:], rows) if counts_up(WORD.findall(rows[0])) else (rows,):
        yield below
        names = [name for row in below if (name := _ROW_NAME.match(row))]
        if len(names) == len(below) and counts_up([name[1] for name in names]):
            yield [" " * name.end() + name.string[name.end() :] for name in names]


def _read_rows(rows: Sequence[str], stacked: bool) -> Board:
    packed = sum(bool(PACKED.fullmatch(row.strip(" \t,;|"))) for row in rows) >= max(2, len(rows) - 1)
    cell = CHARACTER if packed else WORD
    grid = [cell.findall(row) for row in rows]
    widths = [len(words) for words in grid]
    width = max(widths)
    has_gap = any(0 in numbers_in(words) for words in grid)
    if sum(widths) < len(rows) * width - (not has_gap):
        raise InputError(Message("board.rows", widths=widths[: SIDES[-1]]))
    shape = supported(len(rows), width)
    if min(widths) < width:
        short = widths.index(width - 1)
        full_rows = [*rows[:short], *rows[short + 1 :]]
        columns = sorted(_gap_columns(rows[short], full_rows, cell, stacked))
        if len(columns) != 1:
            named = [Message("board.column", column=column + 1) for column in columns]
            where = (
                Message("list.or", first=named[0], second=named[1]) if named else Message("board.anyColumn")
            )
            raise InputError(Message("board.shortRow", row=short + 1, where=where))
        grid[short].insert(columns[0], "_")
    return board_of([word for words in grid for word in words], shape)


def _gap_columns(row: str, full_rows: list[str], cell: re.Pattern[str], stacked: bool) -> set[int]:
    """The columns in which the gap of a short row seems to be."""
    fields, full_fields = _fields(row, cell), [_fields(full, cell) for full in full_rows]
    if len(set(fields)) == len(fields) and len(set(full_fields[0])) > len(fields):
        # `4,5` under `1,2,3` has an empty last cell. Before a slash, bracket or border it is just short.
        complete = len(_FIELD_END.findall(row)) >= min(len(_FIELD_END.findall(full)) for full in full_rows)
        open_ended = stacked and not _FIELD_END.match(row.rstrip(" ")[-1])
        return _unused_column(fields, full_fields) if complete or open_ended else set()
    if stacked and cell is CHARACTER and row.isdecimal():
        return {0, len(row)}  # a spreadsheet turns 045 into 45
    spans, *full_spans = (
        [word.span() for word in cell.finditer(each.expandtabs())] for each in (row, *full_rows)
    )
    return _hole(spans, full_spans, stacked) | (_unused_column(spans, full_spans) if stacked else set())


def _fields(row: str, cell: re.Pattern[str]) -> list[Span]:
    return [(at, at + 1) for at, field in enumerate(_FIELD_END.split(row)) for _ in cell.findall(field)]


def _unused_column(row: list[Span], full_rows: list[list[Span]]) -> set[int]:
    """The column with nothing in it, if the rows line up and each cell stands in one column."""
    columns = [(min(cells)[0], max(end for _, end in cells)) for cells in zip(*full_rows, strict=True)]
    under = [
        [at for at, each in enumerate(columns) if start < each[1] and each[0] < end] for start, end in row
    ]
    is_aligned = all(end <= start for (_, end), (start, _) in pairwise(columns))
    unused = set(range(len(columns))).difference(*under)
    return unused if is_aligned and len(unused) == 1 and all(len(each) == 1 for each in under) else set()


def _hole(row: list[Span], full_rows: list[list[Span]], stacked: bool) -> set[int]:
    """The gap's column, from the one space that is wider than the rest, if cells are evenly spaced."""
    spacings = {start - end for full in full_rows for (_, end), (start, _) in pairwise(full)}
    margins = {full[0][0] for full in full_rows}
    if len(spacings) > 1 or (stacked and len(margins) > 1):
        return set()
    usual = spacings.pop()
    extra = [row[0][0] - margins.pop() if stacked else 0]
    extra += [start - end - usual for (_, end), (start, _) in pairwise(row)]
    holes = {column for column, width in enumerate(extra) if width}
    if not holes:
        return {len(row)} if stacked else set()
    # One space too many at the start of a row is as likely a slip as a gap.
    return holes if len(holes) == 1 and min(extra) == 0 and not 0 < extra[0] <= usual else set()
