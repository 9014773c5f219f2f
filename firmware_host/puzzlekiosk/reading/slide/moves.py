"""Moves as people and programs write them: tiles, letters, words or arrows, with or without numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover
from puzzlekiosk.puzzles.slide.rules import (
    GAP,
    OPPOSITE,
    Board,
    apply_move,
    cell_toward,
    shape_of,
    tile_direction,
)
from puzzlekiosk.reading.transcript import ProseError, Transcript, read_transcript, tidy_lines

Token = int | str  # a number, one of UDLR, or a Mover that the text names

DIRECTION_NAMES = {"U": "up", "D": "down", "L": "left", "R": "right"}

_DIRECTIONS = {
    word: direction
    for direction, words in {
        "U": "u up north 上 ↑ ⬆ ⇑ ⇧ ▲",
        "D": "d down south 下 ↓ ⬇ ⇓ ⇩ ▼",
        "L": "l left west 左 ← ⬅ ⇐ ⇦ ◀",
        "R": "r right east 右 → ➡ ⇨ ▶",
    }.items()
    for word in words.split()
}
_DIRECTION_RUN = re.compile("up|down|left|right|[udlr]")
_GAP_NAME = re.compile(r"(?:blank|empty|gap|space|hole|zero)(?: (?:tile|space|square|cell))?|空[格白位]块?")
_FILLER = re.compile(
    r"mov(?:e|es|ed|ing)|slides?|steps?|go|to|the|and|then|directions?|actions?|solution|path|times|array"
    r"|start|goal|first|next|finally|once|ok|[把将向往移动滑块号数字格步次再然后]"
)
_AROUND_A_DIRECTION = re.compile(r"\bmove(?=up|down|left|right)|wards?\b")
_SWAP = re.compile(
    r"swap (?:the )?(?:(?:0|gap) (?:and|with) (?:tile )?([0-9]+)"
    r"|(?:tile )?([0-9]+) (?:and|with) (?:the )?(?:0|gap)\b)"
)
_TOKEN = re.compile(r"[a-z]+|(?<![\w-])-[0-9]+|[0-9]+(?:\.[0-9]+)?|[^][(){}\s,;:.|/'\"=>*_+!&-]")
_ASCII_ARROWS = re.compile(r"[\s,0-9^v<>]*")
_TIMES = re.compile(r"(?<=[udlrpnt上下左右←-↓]) ?[x*^] ?(?=[0-9])")
_LABEL = re.compile(r"\W*[^\W\d][^:=]*[:=]")
_COLUMNS = {"tile": "", "direction": "", "action": ""}


class Step(NamedTuple):
    """A move as written: by its tile, its direction, or both."""

    tile: int | None
    direction: str | None = None

    def __str__(self) -> str:
        if self.direction is None:
            return Message("tiles.step", tile=str(self.tile))
        way = _way(self.direction)
        return way if self.tile is None else Message("tiles.stepAndWay", tile=str(self.tile), way=way)


def _way(direction: str) -> Message:
    return Message(f"tiles.way.{direction}")


def read_move(text: str, board: Board) -> int:
    """The tile that one move means. A lone direction must say whose it is, unless the board does."""
    tokens = [token for line in read_moves(text).lines for token in line]
    tiles = [token for token in tokens if isinstance(token, int)]
    directions = [token for token in DIRECTION_NAMES for _ in range(tokens.count(token))]
    if len(tiles) > 1 or len(directions) > 1 or not (tiles or directions):
        raise InputError(Message("tiles.notOne", text=quoted(text)))
    if not directions:
        return tiles[0]
    step = Step(tiles[0] if tiles else None, directions[0])
    mover = named_mover(tokens) or ("tile" if tiles else None)
    if mover is None:
        raise InputError(Message("tiles.whose", way=str(step), typed=DIRECTION_NAMES[directions[0]]))
    return take(mover, board, step)[0]


def take(mover: Mover, board: Board, step: Step) -> tuple[int, Board]:
    """The tile that a step moves, and the board after it."""
    if step.tile is not None:
        after = apply_move(board, step.tile)
        way = tile_direction(board, step.tile)
        if step.direction not in (None, way if mover == "tile" else OPPOSITE[way]):
            raise InputError(Message("tiles.onlyWay", tile=step.tile, way=_way(way)))
        return step.tile, after
    assert step.direction
    gap_direction = step.direction if mover == "gap" else OPPOSITE[step.direction]
    cell = cell_toward(shape_of(board), board.index(GAP), gap_direction)
    if cell is None:
        raise InputError(
            Message("tiles.gapLeaves") if mover == "gap" else Message("tiles.noneSlides", way=str(step))
        )
    return board[cell], apply_move(board, board[cell])


def named_mover(tokens: Sequence[Token]) -> Mover | None:
    """`Swap the gap and tile 5` names both, and so settles nothing."""
    named = [mover for mover in MOVERS if mover in tokens]
    return named[0] if len(named) == 1 else None


def read_moves(text: str) -> Transcript[Token]:
    return read_transcript(tidy_lines(text, _COLUMNS), _read_line)


def _read_line(line: str) -> tuple[Token, ...]:
    if _ASCII_ARROWS.fullmatch(line) and re.search(r"[\^v<]|^\s*>|>\s*$", line):
        line = line.translate(str.maketrans("^v<>", "udlr"))
    try:
        return _tokens(line)
    except InputError:
        label = _LABEL.match(line)
        if not label or any(word in DIRECTION_NAMES.values() for word in _TOKEN.findall(label[0])):
            raise
        rest = line[label.end() :]
        if not re.search(r"[^\W\d]|[←-↓]|[0-9][\s,;>-]+[0-9]", rest):
            raise  # `Nodes: 12` is not a move
        return (*(["gap"] if _GAP_NAME.search(label[0]) else []), *_tokens(rest))


def _tokens(line: str) -> tuple[Token, ...]:
    text = _GAP_NAME.sub(" gap ", _AROUND_A_DIRECTION.sub(" ", line.replace("⇒", "→")))
    if "swap" in text:
        text = _SWAP.sub(r"\1\2", " ".join(text.split()))
    words = _TOKEN.findall(_TIMES.sub(" ", text))
    if "→" in words and _arrows_only_separate(words):
        words = [word for word in words if word != "→"]
    tokens: list[Token] = []
    unknown = ""
    for word in words:
        if word.isdecimal() and len(word) <= 1000:
            tokens.append(int(word))
        elif word in _DIRECTIONS:
            tokens.append(_DIRECTIONS[word])
        elif word.removesuffix("s") in MOVERS:
            tokens.append(word.removesuffix("s"))
        elif not _DIRECTION_RUN.sub("", word):
            tokens += [_DIRECTIONS[part] for part in _DIRECTION_RUN.findall(word)]
        elif not _FILLER.fullmatch(word):
            unknown = unknown or word
    if unknown:
        raise (ProseError if _is_prose(line, unknown, tokens) else InputError)(
            Message("tiles.unreadable", text=quoted(unknown))
        )
    return tuple(tokens)


def _arrows_only_separate(words: list[str]) -> bool:
    """As in `5 → 6` and `up → left`."""
    other_arrows = set(words) & set("←↑↓⇐⇑⇓")
    return not other_arrows and "→" not in (words[0], words[-1]) and ("→", "→") not in pairwise(words)


def _is_prose(line: str, unknown: str, tokens: list[Token]) -> bool:
    mistyped_letters = unknown.isascii() and (len(unknown) < 3 or len(_DIRECTION_RUN.sub("", unknown)) < 2)
    lists_tiles = len(tokens) > 1 and line.lstrip()[:1].isdecimal()
    return (
        "error!" not in line
        and not mistyped_letters
        and not lists_tiles
        and DIRECTION_NAMES.keys().isdisjoint(tokens)
    )
