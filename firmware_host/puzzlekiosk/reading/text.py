"""Turns whatever an editor, a spreadsheet or an input method wrote into plain text."""

import json
import logging
import re
import unicodedata
from collections.abc import Iterator

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message

MAX_TEXT_BYTES = 32 * 2**20
MAX_LINES = 1_100_000  # room for the moves of 20 discs, or for every 3x3 board that has a solution as a grid
INNERMOST_LIST = re.compile(r"[({[]([^][(){}]*)[])}]")

# For a file that is not Unicode. Guessing by letter frequencies fails on text that is mostly digits.
# Not GB18030: it would swallow the digits after a Western no-break space.
_CODE_PAGES = ("gbk", "cp1252", "latin-1")
_LINE_END = re.compile("\r\r?\n|[\r\n\f\x85\u2028\u2029]")
_LINE = re.compile(rf"(?!\Z)([^\r\n\f\x85\u2028\u2029]*)(?:{_LINE_END.pattern}|\Z)")
_CONTROL_CODE = re.compile(r"\x1b\[[0-9;]*m|\x1a")  # a terminal's colours, and the end mark of DOS
_NUMPY_TYPE = re.compile(r"np\.(?:u?int|float|str_)[0-9]*\(([^()]*)\)|,? ?dtype=[\w.'<]+")
_COMMENT = re.compile(r"#|//|(?<!\S)% ")
_NUMBER_SIGN = re.compile(r"(?<=dis[ck] |move |step |tile )#(?=[0-9])|#(?=[0-9]{1,9}:)")
_SPREADSHEET_ERROR = re.compile(r"#(?:div/0!|n/a\b|name\?|(?:ref|value|num|null)!)")
_LOOKALIKES = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\u20e3",
    "-": "".join(map(chr, range(0x2500, 0x2580))) + "‐‑‒–—―−",
    "|": "│┃║¦丨",
    ",": "、",
    ".": "。·•",
    "[": "【〔〖「『《",
    "]": "】〕〗」』》",
    '"': "“”„",
    "'": "‘’",
    "x": "×✕",
}
_NO_DIGITS = str.maketrans("¹²³¼½¾", "¿" * 6)  # Text in a code page that we do not know is full of them.
_PLAIN = {ord(other): usual for usual, others in _LOOKALIKES.items() for other in others}


def decode(data: bytes, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, with every line end a new line."""
    if len(data) > max_bytes:
        raise InputError(Message("text.bytes", limit=f"{max_bytes:,}"))
    from bs4.dammit import UnicodeDammit  # only files pay for importing it

    logging.getLogger("bs4.dammit").disabled = True  # It takes an empty file for one that it cannot read.
    # Unlike UnicodeDammit, `json` knows UTF-16 with no mark, if its first character is ASCII.
    encodings = (json.detect_encoding(data), *_CODE_PAGES)
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    if "\0" not in text:
        return _LINE_END.sub("\n", text)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError(Message("text.document"))
    raise InputError(Message("text.encoding"))


def plain(text: str) -> str:
    """Lower case, with full-width and typographic characters made ASCII and terminal colours removed."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_NO_DIGITS)).translate(_PLAIN)
    return _CONTROL_CODE.sub("", text).lower()


def without_comment(line: str) -> str:
    """A plain line up to its `#`, `%` or `//`. No comment begins in `disk #2`, `#3:` or `#REF!`."""
    if _COMMENT.search(line):
        line = _SPREADSHEET_ERROR.sub("error!", _NUMBER_SIGN.sub("", line))
        return _COMMENT.split(line, maxsplit=1)[0]
    return line


def unwrapped(text: str) -> str:
    """Plain text without the types that NumPy prints: `np.int64(3)` is 3."""
    return _NUMPY_TYPE.sub(lambda typed: typed[1] or "", text)


def unescaped(text: str) -> str:
    """A shell passes line ends and tabs on as they were typed, with a backslash."""
    return text.replace("\\r\\n", "\n").replace("\\n", "\n").replace("\\t", "\t")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor numbers them, without a second copy of the text."""
    if len(text) > MAX_TEXT_BYTES:
        raise InputError(Message("text.characters", limit=f"{MAX_TEXT_BYTES:,}"))
    check_line_count(max(text.count("\n"), text.count("\r")))
    yield from enumerate((line[1] for line in _LINE.finditer(text)), 1)


def on_line(number: int, why: str) -> Message:
    return Message("text.line", line=number, reason=why)


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise InputError(Message("text.lines", limit=f"{MAX_LINES:,}"))
