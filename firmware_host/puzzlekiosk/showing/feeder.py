"""Speaks the protocol's `feed` lines to a kiosk, no faster than it shows the moves."""

import json
from contextlib import suppress
from typing import Any, Protocol

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.kiosk.sources import Ending
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk_hw.pure.errors import DeviceError

LOOK_MS = 600  # how long the start is shown before the first move
ASK_EVERY_MS = 200  # Step or a shorter delay may end a move early, so the feeder keeps asking.
LONGEST_REASON = 300


class Link(Protocol):
    name: str  # of the kiosk, for messages

    def ask(self, line: str) -> str:
        """The reply. Raises DeviceError if none comes."""

    def wait(self, duration_ms: int) -> None: ...


class Feeder:
    def __init__(self, link: Link, delay_ms: int | None) -> None:
        self._link, self._delay_ms = link, delay_ms
        self._looked = False

    def begin(self, problem: AnyProblem) -> None:
        name, self._puzzle = self._link.name, problem.puzzle
        word, _, why_not = self._link.ask(f"feed {problem.line()}").partition(" ")
        if word != "ok":
            status = self._status()
            if "set_aside" not in status:  # A kiosk that knows `feed` has this key in its status.
                raise DeviceError(f"{name} is too old to be fed moves; upgrade puzzlekiosk there")
            is_shut = status.get("mode") in ("staff", "closed")
            raise (DeviceError if is_shut else InputError)(f"{name} refuses: {why_not}")
        if self._delay_ms is not None:
            self._link.ask(f"delay {self._delay_ms}")

    def move(self, move: Any) -> None:
        """Returns when the kiosk has begun the move, and so wants the next."""
        self._feed(f"feed {self._puzzle.write_move(move)}")

    def keep_alive(self) -> None:
        self._say("feed")

    def end(self, attempt: Attempt) -> None:
        """Returns when the kiosk has finished showing the end."""
        if attempt.refused is not None:
            self.move(attempt.refused)
        else:
            why = attempt.mistake or attempt.unreadable or ""
            line = Ending(
                "feed end " + "".join(each if each.isprintable() else " " for each in why[:LONGEST_REASON])
            )
            line.why = why
            self._feed(line)

    def _feed(self, line: str) -> None:
        if not self._looked:
            self._looked = True
            self._link.wait(LOOK_MS)
        busy_ms = self._say(line)
        while busy_ms:
            self._link.wait(min(busy_ms, ASK_EVERY_MS))
            busy_ms = self._say("feed")

    def _say(self, line: str) -> int:
        reply = self._link.ask(line)
        word, _, detail = reply.partition(" ")
        if word == "ok" and detail.isdecimal():
            return int(detail)
        why = "someone has taken over" if self._status().get("mode") != "closed" else detail
        raise DeviceError(f"the show on {self._link.name} was stopped: {why}")

    def _status(self) -> dict[str, Any]:
        with suppress(ValueError, TypeError):
            return dict(json.loads(self._link.ask("status").partition(" ")[2]))
        return {}
