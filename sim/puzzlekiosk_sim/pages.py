"""The open pages as a set of devices: a display, lamps, a speaker, buttons and a line port.

This is what is said, whether a socket or a browser's worker carries it. Frames are binary: width and height
(16 bits each, big-endian), then red, green and blue row by row. All else is a JSON object with a `type`.
"""

import json
import re
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.protocols import (
    BUTTONS,
    MAX_LINE_CHARACTERS,
    Button,
    ButtonChanged,
    Input,
    LineReceived,
    MessageReceived,
    Note,
    Rgb,
)

# JSON can carry what a serial line cannot: line ends, and half surrogate pairs, which no file can hold.
NOT_IN_A_LINE = re.compile(r"[\r\n\ud800-\udfff]")


class Page(Protocol):
    source: str
    may_control: bool

    def post(self, message: str) -> None:
        """Deliver this, in order."""

    def update(self, subject: str, message: str | bytes) -> None:
        """Deliver this in place of any older news on the subject."""


Open = TypeVar("Open", bound=Page)


class Pages(Generic[Open]):
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._open: dict[str, Open] = {}
        self._state: dict[str, str] = {}
        self._rgb: Rgb | None = None
        self._lit: frozenset[Button] | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self._open)

    def show(self, rgb: Rgb) -> None:
        self._rgb = rgb
        if self._open:
            self._soon(self._send_frame)

    def light(self, lit: frozenset[Button]) -> None:
        if lit != self._lit:
            self._lit = lit
            self.send_message(None, {"type": "lamps", "lit": sorted(lit)})

    def play(self, notes: Sequence[Note], volume_percent: int) -> None:
        self._soon(self._post, None, json.dumps({"type": "sound", "notes": notes, "volume": volume_percent}))

    def send_line(self, source: str | None, text: str, message: object = None) -> None:
        """`message` is the same as a code and values, which the page can say in its own language."""
        line = {"type": "line", "text": text} | ({"message": message} if message else {})
        self._soon(self._post, source, json.dumps(line))

    def send_message(self, source: str | None, body: Mapping[str, Any]) -> None:
        """A message to everyone is state: only the newest of its type counts, and later pages get it too."""
        if source is None:
            self._soon(self._set_state, body["type"], json.dumps(body))
        else:
            self._soon(self._post, source, json.dumps(body))

    def close(self) -> None:
        pass

    def _soon(self, action: Callable[..., None], *arguments: object) -> None:
        """A server hands the action to its own thread, where all that follows here runs."""
        action(*arguments)

    def join(self, page: Open) -> None:
        self._open[page.source] = page
        page.post(json.dumps({"type": "open", "control": page.may_control}))
        for subject, message in self._state.items():
            page.update(subject, message)
        self._send_frame()

    def leave(self, source: str) -> None:
        self._open.pop(source, None)

    def _send_frame(self) -> None:
        if self._rgb is None:
            return
        frame = self._decoder.decode(self._rgb)
        message = struct.pack(">HH", frame.shape[1], frame.shape[0]) + frame.tobytes()
        for page in self._open.values():
            page.update("frame", message)

    def _set_state(self, subject: str, message: str) -> None:
        self._state[subject] = message
        for page in self._open.values():
            page.update(subject, message)

    def _post(self, source: str | None, message: str) -> None:
        for page in self._open.values():
            if source in (None, page.source):
                page.post(message)


def read_message(source: str, message: str | bytes) -> Input | None:
    try:
        body = json.loads(message)
    except (ValueError, RecursionError):
        return None
    match body:
        case {"type": "button", "button": button, "down": bool(down)} if button in BUTTONS:
            return ButtonChanged(source, button, down)
        case {"type": "line", "text": str(text)}:
            return LineReceived(source, NOT_IN_A_LINE.sub("\ufffd", text[: MAX_LINE_CHARACTERS + 1]))
        case {"type": str(kind)} if kind not in ("button", "line"):
            return MessageReceived(source, body)
    return None
