"""Tells what each line of a text is, and strips the comments, labels, quotes and brackets from cells."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from puzzlekiosk.puzzles.slide.reading.cells import WORD, cell_words, is_cell
from puzzlekiosk.puzzles.text import INNERMOST_LIST, numbered_lines, plain, quoted, unwrapped

MAX_LINE_CHARACTERS = 100_000
MAX_BOARD_CHARACTERS = 2_000
WIDEST_ROW = 7


class Kind(Enum):
    EMPTY = auto()
    TITLE = auto()
    GOAL_LABEL = auto()
    ROW = auto()
    LISTED_ROW = auto()  # one that was in brackets, and so has no columns
    BOARD = auto()
    REFUSED = auto()  # the text is the reason


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str = ""


GOAL_LABEL = re.compile(r"\W*(?:(?:goal|target|final|end)[ _]?(?:state|board)?|目标(?:状态)?)\s*(?:[:=]|$)")
_SEED = re.compile(r"\s*[0-9]+x[0-9]+#\S")
_LINK_TO_GAME = re.compile(r"\s*https?://[^\s#]*#")
_COMMENT = re.compile(r"#(?![0-9]+:)|//")
_BORDER = re.compile(r"[-=+_*~:|\s]{3,}|[][(){}'\",;\s]+")
_DATE_OR_TIME = re.compile(
    r"\b[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}|\b[0-9]{1,2}(?::[0-9]{2}){1,2}\b"
)
_TITLE_WORD = re.compile(r"[^\W_]+")
_LABEL = re.compile(r"\W*[^\W\d_][^:=]*[:=]")
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),0+\b")
_JOINED = re.compile(r"(?<![\w.-])\w+([-._])\w+(?:\1\w+)+")
_QUOTED_BOARD = re.compile(r'"((?:[^",;[\]]*[,;]){6,}[^",;[\]]*)"')
_EMPTY_QUOTES = re.compile(r"""(?<![^\s[(])(?:' *'|" *")""")
_UNQUOTED = str.maketrans("'\"", "  ")
_UNBRACKETED = str.maketrans("[](){}", "      ")


def read_lines(text: str) -> Iterator[Line]:
    """Comments and the borders of boxes yield nothing; a list of lists yields each inner list."""
    for number, line in numbered_lines(text):
        if len(line) > MAX_LINE_CHARACTERS:
            yield Line(
                number, Kind.REFUSED, f"too long; the limit is {MAX_LINE_CHARACTERS:,} characters a line"
            )
        else:
            for kind, content in _classify(plain(line)):
                yield Line(number, kind, content)


def _classify(line: str) -> Iterator[tuple[Kind, str]]:
    if link := _LINK_TO_GAME.match(line):
        line = line[link.end() :].replace("%23", "#").replace("%3a", ":").replace("%2c", ",")
    if _SEED.match(line):
        yield (
            Kind.REFUSED,
            f"{quoted(line)} is a seed, not a board; use the game ID, such as 3x3:1,2,3,4,0,5,7,8,6",
        )
        return
    if not WORD.search(line.translate(_UNQUOTED)):
        yield Kind.EMPTY, ""
        return
    line = _COMMENT.split(line, maxsplit=1)[0]
    if not line or (_BORDER.fullmatch(line) and not is_cell(line.strip(" ,"))) or line.strip() == "---":
        return
    if GOAL_LABEL.match(line):
        yield Kind.GOAL_LABEL, ""
    if _is_title(line):
        yield Kind.TITLE, line.strip()
    else:
        yield from _cells(_tidied(line))


def _is_title(line: str) -> bool:
    """Words, and too few numbers to be a mistyped board."""
    words = _TITLE_WORD.findall(_DATE_OR_TIME.sub(" ", line))
    prose = {word for word in words if not is_cell(word) and 2 * _digits(word) <= len(word)}
    if not prose:
        return not words and bool(_DATE_OR_TIME.search(line))
    digits = sum(_digits(word) for word in words if word not in prose)
    if not digits:
        return not all(re.fullmatch("[a-fx]{3,4}", word) for word in words)
    if all(re.fullmatch("[a-z]|[0-9a-fx]{3,}", word) for word in prose):
        return False
    neighbours = pairwise(pairwise(word not in prose for word in words))
    return digits < 8 and not any(all(left + right) for left, right in neighbours)


def _digits(word: str) -> int:
    return sum(map(str.isdecimal, word))


def _tidied(line: str) -> str:
    """Whatever is removed leaves spaces, so that the columns still line up."""
    line = unwrapped(line)
    if label := _LABEL.match(line):
        line = " " * label.end() + line[label.end() :]
    if len(_DECIMAL_COMMA.findall(line)) > 1:
        line = _DECIMAL_COMMA.sub(lambda zeros: zeros[0].replace(",", "."), line)
    line = _JOINED.sub(lambda joined: joined[0].replace(joined[1], " "), line)
    line = _QUOTED_BOARD.sub(r"[\1]", line)
    if not re.search("[,;\t]", line):
        line = _EMPTY_QUOTES.sub(lambda quotes: "_".center(len(quotes[0])), line)
    return line.translate(_UNQUOTED)


def _cells(line: str) -> Iterator[tuple[Kind, str]]:
    lists = INNERMOST_LIST.findall(line)
    outside = INNERMOST_LIST.sub(lambda inner: " " * len(inner[0]), line).translate(_UNBRACKETED)
    if _digits(outside) >= sum(map(_digits, lists)):
        # The brackets hold no more than a remark or a row's number.
        if WORD.search(outside):
            yield _sized(outside, Kind.ROW)
    elif len(lists) > 2 and all(len(WORD.findall(inner)) < 2 and len(inner.strip()) < 3 for inner in lists):
        yield _sized(",".join(inner.strip(", ") for inner in lists), Kind.ROW)
    elif len(lists) == 1:
        yield _sized(lists[0], Kind.LISTED_ROW)
    else:
        yield Kind.EMPTY, ""
        yield from (_sized(inner, Kind.LISTED_ROW) for inner in lists if WORD.search(inner))
        yield Kind.EMPTY, ""


def _sized(text: str, kind_of_row: Kind) -> tuple[Kind, str]:
    if len(text) > MAX_BOARD_CHARACTERS:
        return Kind.REFUSED, f"too long for one board; the limit is {MAX_BOARD_CHARACTERS:,} characters"
    words = cell_words(text)
    # A packed board, or one with slashes, may be few words beside its number and name.
    is_row = (
        len(words) <= WIDEST_ROW
        and "/" not in text
        and all(len(word) < 9 or is_cell(word) and "." in word for word in words)
    )
    return (kind_of_row if is_row else Kind.BOARD), text
