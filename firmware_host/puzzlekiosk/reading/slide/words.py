"""The words of one line of moves: tiles, directions as letters, words or arrows, and what moves."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.slide.notation import MOVERS, Mover
from puzzlekiosk.reading.printout import NUMBER_SIGN, printout_of

Token = int | str  # a number, or one of UDLR

_DIRECTIONS = {
    word: direction
    for direction, words in {
        "U": "u up arriba 上 ↑ ⬆ ⇑ ⇧ ▲",
        "D": "d down abajo 下 ↓ ⬇ ⇓ ⇩ ▼",
        "L": "l left izquierda 左 ← ⬅ ⇐ ⇦ ◀",
        "R": "r right derecha 右 → ➡ ⇨ ▶",
    }.items()
    for word in words.split()
}
_DIRECTION_RUN = re.compile("up|down|left|right|[udlr]")
_GAP_NAME = re.compile(
    r"(?:blank|empty|gap|space|hole|zero|hueco)(?: (?:tile|space|square|cell))?|空[格白位]块?"
)
_FILLER = re.compile(
    r"mov(?:e|es|ed|ing)|slides?|steps?|go|to|into|the|and|then|directions?|actions?|solution|path|times|array"
    r"|push|shift|piece|start|goal|first|next|finally|once|ok|mover|mueve|ficha|hacia|la|el"
    r"|[把将向往移动滑块号数字格步次再然后]"
)
_AROUND_A_DIRECTION = re.compile(r"\bmove(?=up|down|left|right)|wards?\b")
_TOKEN = re.compile(r"[a-zß-ÿ]+|(?<![\w-])-[0-9]+|[0-9]+(?:\.[0-9]+)?|[^][(){}\s,;:.|/'\"=>*_+!&-]")
_TIMES = re.compile(r"(?<=[udlrpnt上下左右←-↓]) ?[x*^] ?(?=[0-9])")
_LABEL = re.compile(r"\W*[^\W\d].*[:=?]")
# A count, or a heading such as `Step 4`.
_CAPTION = re.compile(
    r"\W*(?:(?:moves|steps?)\W*[0-9]+|[0-9]+ ?(?:moves?|steps?|步)|第 ?[0-9]+ ?步|move [0-9]+:)\W*"
)
_REMARK = re.compile(
    r"""\W*(?:[a-z]+[ _])? (?:name|author|date|time|elapsed|method|algorithm|heuristic|memory|nodes|states)
        (?:[ _](?!solution|moves|path|steps|answer)[a-z]+)? \s*[:=]
      | \W*(?:姓名|学号|日期|算法|[^\W\d]{0,4}(?:时间|耗时|用时|[节结]点数?)) \s*[:=]
      | [^:=]*[:=]\s*[0-9]{1,3}(?:,[0-9]{3})+\s*$""",
    re.VERBOSE,
)


class Step(NamedTuple):
    """A move as written: by its tile, its direction, or both."""

    tile: int | None
    direction: str | None = None
    mover: Mover = "tile"

    def __str__(self) -> str:
        if self.direction is None:
            return Message("tiles.step", tile=str(self.tile))
        way = Message(f"tiles.way.{self.direction}")
        return way if self.tile is None else Message("tiles.stepAndWay", tile=str(self.tile), way=way)


class Words(NamedTuple):
    tokens: tuple[Token, ...] = ()
    movers: frozenset[Mover] = frozenset()
    unknown: tuple[str, ...] = ()
    has_way: bool = False  # has a direction as a word or an arrow; a lone letter does not count
    label: tuple[str, ...] = ()  # the unknown words before its colon

    @property
    def is_like_moves(self) -> bool:
        """Whether the line looks like moves, although some of its words are unknown."""
        are_slips = all(word.isascii() and len(_DIRECTION_RUN.sub("", word)) < 2 for word in self.unknown)
        return self.has_way or are_slips or len(self.tokens) > len(self.unknown) or "error" in self.unknown


def words_of(line: str) -> Words:
    if _CAPTION.fullmatch(line) or _REMARK.match(line):
        return Words()
    words = _words(line)
    if words.unknown and (label := _LABEL.match(line)):
        before, after = _words(label[0]), _words(line[label.end() :])
        # `Nodes: 12` is not a move.
        if not (before.has_way or after.unknown) and (after.tokens[1:] or has_directions(after.tokens)):
            return after._replace(movers=before.movers | after.movers, label=before.unknown)
    return words


def _words(line: str) -> Words:
    text = _GAP_NAME.sub(" gap ", _AROUND_A_DIRECTION.sub(" ", line.replace("⇒", "→")))
    text = re.sub(r"to (?:the )? gap\b", "to", text)  # "To the gap" does not mean that the gap moves.
    words = _TOKEN.findall(_TIMES.sub(" ", text))
    if "→" in words and _arrows_only_separate(words):
        words = [word for word in words if word != "→"]
    tokens, unknown = list[Token](), list[str]()
    for word in words:
        if word.isdecimal() and len(word) <= 1000:
            tokens.append(int(word))
        elif word in _DIRECTIONS:
            tokens.append(_DIRECTIONS[word])
        elif not _DIRECTION_RUN.sub("", word):
            tokens += [_DIRECTIONS[part] for part in _DIRECTION_RUN.findall(word)]
        elif not (_FILLER.fullmatch(word) or word.removesuffix("s") in MOVERS):
            unknown.append(word)
    movers = frozenset(mover for mover in MOVERS if mover in words or f"{mover}s" in words)
    if len(movers) > 1 and tokens.count("U") == tokens.count("D") and tokens.count("L") == tokens.count("R"):
        # Opposite directions may tell one move twice, for the tile and for the gap.
        unknown += ["gap"] * has_directions(tokens)
    has_way = any(word in _DIRECTIONS and word not in "udlr" for word in set(words))
    return Words(tuple(tokens), movers, tuple(unknown), has_way)


def _arrows_only_separate(words: list[str]) -> bool:
    """Whether `→` only separates moves, as in `5 → 6` and `up → left`, and does not mean right."""
    other_arrows = set(words) & set("←↑↓⇐⇑⇓")
    return not other_arrows and "→" not in (words[0], words[-1]) and ("→", "→") not in pairwise(words)


def has_directions(tokens: Sequence[Token]) -> bool:
    return any(isinstance(token, str) for token in tokens)


def read_lone_step(text: str) -> tuple[Step, Mover | None]:
    """One move, and whether its direction is the tile's or the gap's, if the text says."""
    lines = [words_of(line) for line in printout_of(NUMBER_SIGN.sub(" ", text), {}).lines]
    words = lines[0] if len(lines) == 1 and not lines[0].unknown else Words()
    tiles = [token for token in words.tokens if isinstance(token, int)]
    ways = [token for token in words.tokens if isinstance(token, str)]
    if tiles[1:] or ways[1:] or not words.tokens:
        raise InputError(Message("tiles.notOne", text=quoted(text)))
    named = next(iter(words.movers)) if len(words.movers) == 1 else None
    return Step(next(iter(tiles), None), next(iter(ways), None)), named
