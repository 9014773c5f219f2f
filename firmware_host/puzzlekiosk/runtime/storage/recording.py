"""The input since attract last began, as a script with which `replay` repeats an error.

Protocol lines cannot say a bouncing contact or a late answer from the solver, so each event is a comment,
`#! name {its fields}`, which `replay` obeys in a script that starts with HEADER.
"""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from puzzlekiosk import __version__
from puzzlekiosk.kiosk import events
from puzzlekiosk.kiosk.events import Event
from puzzlekiosk.kiosk.options import Preferences
from puzzlekiosk_hw.pure.protocols import ButtonChanged, LineReceived, SourceLost

HEADER = "#! recording "
VERSION = 2
MAX_BYTES = 2_000_000  # some 10,000 presses
LONGEST_WAIT_MS = 60_000  # A longer silence is skipped, with no frames.


@dataclass(frozen=True)
class Start:
    seed: int
    at_ms: int
    preferences: dict[str, Any]


@dataclass(frozen=True)
class Skip:
    duration_ms: int


@dataclass(frozen=True)
class Draw:
    """The error may have come from drawing, at a time between two of replay's frames."""


Entry = Event | Start | Skip | Draw

# The stored format: for each kind, its class, and each stored field with the attribute that it fills.
# The stored names never change. Version 1 listed the values in this order, without names, so a new field
# goes last, and its attribute needs a default for the recordings that lack it.
KINDS: dict[str, tuple[Any, dict[str, str]]] = {
    "recording": (Start, {"seed": "seed", "at_ms": "at_ms", "preferences": "preferences"}),
    "skip": (Skip, {"ms": "duration_ms"}),
    "draw": (Draw, {}),
    "button": (
        ButtonChanged,
        {"source": "source", "button": "button", "down": "down", "at_power_up": "at_power_up"},
    ),
    "line": (LineReceived, {"source": "source", "text": "text"}),
    "lost": (SourceLost, {"source": "source"}),
    "answer": (events.SearchAnswered, {"search": "search_id", "moves": "moves", "optimal": "optimal"}),
    "no-answer": (events.SearchEnded, {"search": "search_id"}),
    "lesson": (
        events.LessonShown,
        {
            "source": "source",
            "puzzle": "puzzle",
            "position": "position",
            "goal": "goal",
            "playable": "playable",
            "held": "held",
        },
    ),
    "open": (events.HoursChanged, {"open": "open"}),
    "report": (events.Reported, {"counts": "counts", "last_fault": "last_fault"}),
}
_NAMES = {kind: name for name, (kind, _) in KINDS.items()}


@cache
def _adapter(kind: type) -> Any:
    from pydantic import TypeAdapter  # Only reading needs pydantic, which is slow to import.

    return TypeAdapter(kind)


class Recording:
    def __init__(
        self, seed: int, at_ms: int, preferences: Preferences, carried_over: Iterable[Event]
    ) -> None:
        self._start = Start(seed, at_ms, asdict(preferences))
        self._last_ms = at_ms
        self._text = bytearray()
        self._whole = True
        for event in carried_over:
            self.add(at_ms, event)

    def add(self, now_ms: int, event: Event) -> None:
        self._text += f"{self._pause_until(now_ms)}{write_entry(event)}\n".encode()
        self._last_ms = now_ms
        while len(self._text) > MAX_BYTES:
            del self._text[: self._text.index(b"\n") + 1]
            self._whole = False

    def script(self, now_ms: int, error_report: str) -> str:
        notes = [f"puzzlekiosk {__version__}. Repeat it with: puzzlekiosk replay THIS_FILE --config SETTINGS"]
        if not self._whole:
            notes.append("The oldest input did not fit, so this may not repeat the error.")
        notes += error_report.encode("ascii", "backslashreplace").decode().splitlines()
        heading = "\n# ".join([write_entry(self._start), *notes])
        return f"{heading}\n{self._text.decode()}{self._pause_until(now_ms)}{write_entry(Draw())}\n"

    def _pause_until(self, now_ms: int) -> str:
        pause_ms = now_ms - self._last_ms
        if pause_ms > LONGEST_WAIT_MS:
            return write_entry(Skip(pause_ms)) + "\n"
        return f"wait {pause_ms}\n" if pause_ms else ""


def write_entry(entry: Entry) -> str:
    name = _NAMES[type(entry)]
    values = {field: getattr(entry, attribute) for field, attribute in KINDS[name][1].items()}
    # Every release looks for the version at the head of a list, and so can tell that a recording is newer.
    return f"#! {name} {json.dumps([VERSION, values] if isinstance(entry, Start) else values)}"


def read_entry(line: str) -> Entry:
    """Raises ValueError."""
    if len(line) > MAX_BYTES:
        raise ValueError(line[:100])
    name, _, text = line.removeprefix("#!").strip().partition(" ")
    try:
        kind, attributes = KINDS[name]
        values = json.loads(text)
        if kind is Start:
            values = values[1:] if values[0] == 1 else values[1]
        if isinstance(values, list):  # version 1
            values = dict(zip(list(attributes)[: len(values)], values, strict=True))
        entry: Entry = _adapter(kind).validate_python(
            {attributes[field]: _frozen(value) for field, value in values.items()}
        )
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(line) from error
    return entry


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
