"""Turns whatever an editor, a spreadsheet or an input method wrote into plain text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message, numeral

MAX_TEXT_BYTES = 32 * 2**20
MAX_LINES = 1_100_000  # room for the moves of 20 discs, or for every 3x3 board that has a solution as a grid
INNERMOST_LIST = re.compile(r"[({[]([^][(){}]*)[])}]")

_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "gb18030",
    "cp1252",
)
_LINE_END = re.compile("\r\r?\n|[\r\f\x85\u2028\u2029]")
_BLOCK = re.compile(r"(?!\Z)(?s:.{0,65536}).*\n?")
_CONTROL_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\x1a\Z")  # a terminal's colours, and the end mark of DOS
_NUMPY_TYPE = re.compile(r"np\.(?:u?int|float|str_)[0-9]*\(([^()]*)\)|,? ?dtype=[\w.'<]+")
_COMMENT = re.compile(r"#(?![0-9]{1,9}:)|//")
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
# NFKC would turn these into digits, and text in an unknown code page is full of the first six.
_NO_DIGITS = dict.fromkeys([*map(ord, "¹²³¼½¾"), *range(ord("①"), ord("⓿") + 1)], "¿")
_PLAIN = {ord(other): usual for usual, others in _LOOKALIKES.items() for other in others}


class FileText(str):
    """Text that remembers which encoding it was decoded from."""

    encoding: str


def decode(data: bytes, max_bytes: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, with every kind of line end made a newline."""
    if len(data) > max_bytes:
        raise InputError(Message("text.bytes", limit=numeral(max_bytes)))
    import chardet  # imported here, so that only reading a file pays for it

    # The detector takes text with a terminal's colour codes for binary.
    uncoloured = re.sub(_CONTROL_CODE.pattern.encode(), b"", data)
    found = chardet.detect(uncoloured, max_bytes=max_bytes, include_encodings=_ENCODINGS, compat_names=False)
    if not found["encoding"]:
        raise InputError(Message("text.notText"))
    text = FileText(with_new_lines(data.decode(found["encoding"], "replace")))
    text.encoding = found["encoding"]
    return text


def naming_encoding(why: str, text: str) -> str:
    """Adds the encoding to an error if it was a code page, since a short file's may be misjudged."""
    if isinstance(text, FileText) and text.encoding in ("gb18030", "cp1252"):
        return Message("text.takenFor", reason=why, encoding=text.encoding)
    return why


def with_new_lines(text: str) -> str:
    return _LINE_END.sub("\n", text)


def plain(text: str) -> str:
    """Lower case, with full-width and typographic characters made ASCII and terminal colours removed."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_NO_DIGITS)).translate(_PLAIN)
    return _CONTROL_CODE.sub("", text).lower()


def without_comment(line: str) -> str:
    """A plain line up to its `#` or `//`. No comment begins in `#3:` or `#REF!`."""
    if _COMMENT.search(line):
        line = _SPREADSHEET_ERROR.sub("error!", line)
        return _COMMENT.split(line, maxsplit=1)[0]
    return line


def unwrapped(text: str) -> str:
    """Plain text without the types that NumPy prints: `np.int64(3)` is 3."""
    return _NUMPY_TYPE.sub(lambda typed: typed[1] or "", text)


def unescaped(text: str) -> str:
    """Turns a typed backslash and `n` or `t`, which a shell passes on as is, into a newline or a tab."""
    return text.replace("\\r\\n", "\n").replace("\\n", "\n").replace("\\t", "\t")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines as an editor numbers them. They are split a block at a time, which saves memory."""
    check_size(text)
    blocks = (block[0].removesuffix("\n") for block in _BLOCK.finditer(with_new_lines(text)))
    return enumerate(chain.from_iterable(block.split("\n") for block in blocks), 1)


def check_size(text: str) -> None:
    if len(text) > MAX_TEXT_BYTES:
        raise InputError(Message("text.characters", limit=numeral(MAX_TEXT_BYTES)))
    check_line_count(max(text.count("\n"), text.count("\r")))


def on_line(number: int, why: str) -> Message:
    return Message("text.line", line=number, reason=why)


def check_line_count(count: int) -> None:
    if count > MAX_LINES:
        raise InputError(Message("text.lines", limit=numeral(MAX_LINES)))
