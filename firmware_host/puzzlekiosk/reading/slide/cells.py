"""From the words that stand for cells to a board."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.notation import checked_board
from puzzlekiosk.puzzles.slide.rules import GAP, SIDES, Board, Shape, square
from puzzlekiosk.reading.text import plain

WIDEST_ROW = 7  # more cells than this on a line are meant as a whole board
# The numbers of cells that make a board on one line with no size given. Four cells are more often a row.
SQUARE_COUNTS = {side * side for side in SIDES if side > 2}
SIZE = re.compile(r"([0-9]{1,3}) ?[x*] ?([0-9]{1,3})")

WORD = re.compile(r"[^\s,;|/]+")
CHARACTER = re.compile(r"[^\s,;|/]")
PACKED = re.compile(r"[0-9a-fx_.*?□⬜⬛空-]{3,}")

_GAP_WORD = re.compile(
    r"([x_.*?■-▣█░⬜⬛◻◼☐○〇∅-])\1{0,2}|-0*1(?:\.0*)?"
    r"|none|null|nil|nan|<?na>?|undefined|blank|empty|gap|space|空[格白位]?|口"
)
_NUMBER = re.compile(r"\+?[0-9]{1,9}(?:\.[0-9]*)?(?:e[+-]?[0-9]{1,2})?")
_HEX_LETTERS = dict(zip("abcdef", range(10, 16), strict=True))
_GAP_LETTERS = ("b", "e")  # blank and empty, on a board that is not in hex


@lru_cache(maxsize=256)  # every board is the same few words
def _value(word: str) -> int | None:
    if _NUMBER.fullmatch(word):
        return int(number) if (number := float(word)).is_integer() else None
    return GAP if _GAP_WORD.fullmatch(word) else None


def digit_count(text: str) -> int:
    return sum(map(str.isdecimal, text))


def is_cell(word: str) -> bool:
    return word in _HEX_LETTERS or _value(word) is not None


def _is_packed(words: Sequence[str]) -> bool:
    """Whether each character is a cell, as in `123405786` and `123 405 786`."""
    return (
        all(map(PACKED.fullmatch, words))
        and len(set(map(len, words))) == 1
        and len(words) in (1, len(words[0]))
        and sum("." in word or word[0] == "0" for word in words) < 2  # not `1.0 2.0 3.0` or `001 002 003`
    )


def cell_words(text: str) -> list[str]:
    words = WORD.findall(text)
    return list("".join(words)) if _is_packed(words) else words


def supported(rows: int, columns: int) -> Shape:
    if rows not in SIDES or columns not in SIDES:
        raise InputError(Message("board.unsupported", rows=rows, columns=columns))
    return Shape(rows, columns)


def read_size(text: str) -> Shape:
    """A size such as `2x3`, with the rows first."""
    if not (size := SIZE.fullmatch(plain(text).strip())):
        raise InputError(f"a size is rows and columns, such as 2x3, not {quoted(text)}")
    return supported(int(size[1]), int(size[2]))


def numbers_in(words: Sequence[str]) -> list[int]:
    return [value for word in words if (value := _value(word)) is not None]


def counts_up(words: Sequence[str]) -> bool:
    runs = (range(len(words)), range(1, len(words) + 1), "abcdefghij"[: len(words)])
    return len(words) > 2 and any(list(words) == list(map(str, run)) for run in runs)


def board_of(words: Sequence[str], size: Shape | None = None) -> Board:
    """The board with these cells. If no size is given, it must be square."""
    count = len(words)
    if size and count != size.cells:
        raise InputError(Message("board.wrongSize", size=str(size), cells=size.cells, count=count))
    if not size and (count < 4 or math.isqrt(count) ** 2 != count):
        raise InputError(Message("board.cells", count=count))
    shape = supported(*size or square(count))
    in_hex = count == 16 and not _HEX_LETTERS.keys().isdisjoint(set(words).difference(_GAP_LETTERS))
    letters = _HEX_LETTERS if in_hex else dict.fromkeys(_GAP_LETTERS, GAP)
    cells = []
    for word in words:
        cell = letters[word] if word in letters else _value(word)
        if cell is None:
            raise InputError(Message("board.notCell", text=quoted(word)))
        cells.append(cell)
    # The highest number may stand for the gap. But `1 2 3/4 5 6` is more likely a board that was cut short.
    if GAP not in cells and shape.rows == shape.columns > 2:
        cells = [GAP if cell == count else cell for cell in cells]
    return checked_board(cells, shape)
