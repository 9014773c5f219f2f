"""From the bytes of a serial port to lines, as a terminal's user or a microcontroller sends them.

Memory is bounded whatever arrives. Noise stays in its line as U+FFFD, so that the line is refused and never
taken for another command.
"""

import codecs
import re
import unicodedata
from typing import NamedTuple

from puzzlekiosk_hw.pure.protocols import MAX_LINE_CHARACTERS

_BACKSPACES = "\b\x7f"
_ERASE_LINE = "\x03\x15"  # Ctrl-C and Ctrl-U
_IGNORED = "\x00\x11\x13\ufeff"  # padding after CR, flow control, and the mark that starts a Windows file
_ESCAPE = "\x1b"
# What an arrow or function key has sent so far, while more of it is to come.
_UNFINISHED_KEY = re.compile(r"\x1b(O|\[[0-9;]{0,12})?")


class Typed(NamedTuple):
    lines: list[str]
    echo: str  # what a terminal should show for these bytes


class LineSplitter:
    """A line ends with CR, LF or both. One that is too long comes out cut to MAX_LINE_CHARACTERS + 1."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._line: list[str] = []
        self._key = ""
        self._after_return = False

    def feed(self, data: bytes) -> Typed:
        lines, echo = [], []
        for character in self._decoder.decode(data):
            if character == "\n" and self._after_return:
                pass
            elif character in "\r\n":
                lines.append("".join(self._line))
                echo.append("\r\n")
                self._line, self._key = [], ""
            elif character not in _IGNORED and not self._is_part_of_key(character):
                echo.append(self._edit(character))
            self._after_return = character == "\r"
        return Typed(lines, "".join(echo))

    def _is_part_of_key(self, character: str) -> bool:
        if character == _ESCAPE:
            self._key = character
            return True
        if not self._key:
            return False
        begun, self._key = self._key, ""
        if _UNFINISHED_KEY.fullmatch(begun + character):
            self._key = begun + character
            return True
        return begun != _ESCAPE

    def _edit(self, character: str) -> str:
        """Apply one character to the line, and return its echo."""
        if character in _ERASE_LINE:
            return self._erase(len(self._line))
        if len(self._line) > MAX_LINE_CHARACTERS:
            # Its end is lost, so backspaces must not shorten it into something that would be obeyed.
            return ""
        if character in _BACKSPACES:
            return self._erase(1)
        if character == "\t":
            character = " "
        elif unicodedata.category(character) == "Cc":
            character = "\ufffd"
        self._line.append(character)
        return character

    def _erase(self, count: int) -> str:
        erased = self._line[-count:]
        del self._line[-count:]
        return "\b \b" * sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in erased)
