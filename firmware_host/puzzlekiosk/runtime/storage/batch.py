"""What the saver hands to the store. It has its own file, so that a kiosk with no store loads no SQLite."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlekiosk.kiosk.options import Preferences

MAX_FAULTS = 200
MAX_FAULT_CHARACTERS = 500


class CountKey(NamedTuple):
    day: str
    kind: str
    subject: str
    level: int


class LoggedFault(NamedTuple):
    at: str  # as `days.now` gives it
    message: str


@dataclass
class Batch:
    """What is waiting to be written."""

    counts: Counter[CountKey] = field(default_factory=Counter)
    faults: list[LoggedFault] = field(default_factory=list)
    preferences: Preferences | None = None
    recording: str | None = None
