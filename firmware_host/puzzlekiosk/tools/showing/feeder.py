"""Speaks the protocol's `feed` lines to a kiosk, no faster than it shows the moves."""

from typing import Any, Protocol

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.reading.attempt import Attempt
from puzzlekiosk_hw.pure.errors import DeviceError

LOOK_MS = 600  # at the start, before the first move
ASK_EVERY_MS = 200  # since Step or a shorter delay may use a move up early
LONGEST_REASON = 300


class Link(Protocol):
    name: str  # of the kiosk, for messages

    def ask(self, line: str) -> str:
        """The reply. Raises DeviceError if none comes."""

    def wait(self, duration_ms: int) -> None: ...


class Feeder:
    def __init__(self, link: Link, problem: AnyProblem, delay_ms: int | None) -> None:
        self._link, self._problem, self._delay_ms = link, problem, delay_ms
        self._looked = False

    def begin(self) -> None:
        name = self._link.name
        word, _, why_not = self._link.ask(f"feed {self._problem.line()}").partition(" ")
        if why_not.startswith("there is no command"):
            raise DeviceError(f"{name} is too old to be fed moves; upgrade puzzlekiosk there")
        if word != "ok":
            raise (InputError if "room for" in why_not else DeviceError)(f"{name} refuses: {why_not}")
        if self._delay_ms is not None:
            self._link.ask(f"delay {self._delay_ms}")

    def move(self, move: Any) -> None:
        """Returns when the kiosk has begun it, and so wants the next."""
        self._feed(self._problem.puzzle.write_move(move))

    def keep_alive(self) -> None:
        self._say("")

    def end(self, attempt: Attempt) -> None:
        """Returns when the picture rests."""
        if attempt.refused is not None:
            self.move(attempt.refused)
        else:
            why = (attempt.problem or attempt.unreadable or "")[:LONGEST_REASON]
            self._feed("end " + "".join(each if each.isprintable() else " " for each in why))

    def _feed(self, words: str) -> None:
        if not self._looked:
            self._looked = True
            self._link.wait(LOOK_MS)
        busy_ms = self._say(words)
        while busy_ms:
            self._link.wait(min(busy_ms, ASK_EVERY_MS))
            busy_ms = self._say("")

    def _say(self, words: str) -> int:
        reply = self._link.ask(f"feed {words}".strip())
        word, _, detail = reply.partition(" ")
        if word == "ok" and detail.isdecimal():
            return int(detail)
        why = "someone has taken over" if detail.startswith("no show") else detail
        raise DeviceError(f"the show on {self._link.name} was stopped: {why}")
