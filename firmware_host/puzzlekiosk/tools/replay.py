"""Runs a script on the virtual clock: the same kiosk, and the same bytes every time."""

import re
from dataclasses import replace

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.puzzles.text import numbered_lines, plain, quoted
from puzzlekiosk.runtime import preferences, recording
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.keeper import Keeper
from puzzlekiosk.runtime.loop import next_frame_ms
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.protocols import MAX_LINE_CHARACTERS, LineReceived
from puzzlekiosk_sim.clock import VirtualClock

NODE_BUDGET = 20_000_000
MAX_WAIT_MS = 86_400_000
CENTURY_MS = 36_525 * MAX_WAIT_MS
SOURCE = "script"


def run_until(exhibit: Exhibit, clock: VirtualClock, end_ms: int) -> None:
    """Stops at each of the kiosk's timers, so that a search which one starts is answered at that moment."""
    while (due_ms := exhibit.kiosk.next_deadline_ms()) is not None and clock.now_ms() < due_ms < end_ms:
        clock.advance_to(due_ms)
        exhibit.step()
    clock.advance_to(end_ms)
    exhibit.step()


class _IdleSearcher:
    """A recording holds the answers itself, but under the numbers that its searches had then."""

    search_id = 0

    def start(self, search: StartSearch) -> None:
        self.search_id = search.search_id

    def cancel(self) -> None:
        pass

    def poll(self, now_ms: int) -> tuple[()]:
        return ()


class Replay:
    """Frames are drawn only when there is a display to take them."""

    def __init__(self, script: str, settings: Settings, outputs: Outputs, seed: int) -> None:
        self._script, self._outputs, self._fps = script, outputs, settings.display.fps
        self._is_recording = script.lstrip().startswith(recording.HEADER)
        self.frames = 0
        options, start_ms = settings.kiosk_options(allow_quit=not self._is_recording), 0
        if self._is_recording:
            start = _read_start(script)
            seed, start_ms = start.seed, start.at_ms
            try:
                options = replace(options, preferences=preferences.changed(options, start.preferences))
            except (ValueError, TypeError) as error:
                raise InputError(f"the recording's first line is damaged: {error}") from None
        self._clock = VirtualClock(start_ms)
        self._unanswered = _IdleSearcher()
        searcher = self._unanswered if self._is_recording else InlineSearcher(NODE_BUDGET)
        self.exhibit = Exhibit(options, outputs, self._clock, searcher, Keeper(self._clock), seed)

    def run(self) -> None:
        for number, line in numbered_lines(self._script):
            words = plain(line).split() if len(line) <= MAX_LINE_CHARACTERS else []
            if self._is_recording and line.startswith("#!"):
                self._obey(_read_entry(line, number))
            elif words[:1] == ["wait"]:
                self._wait(" ".join(words[1:]))
            else:
                self.exhibit.step([LineReceived(SOURCE, line[: MAX_LINE_CHARACTERS + 1])])
            if self.exhibit.quit:
                break

    def _obey(self, entry: recording.Entry) -> None:
        match entry:
            case recording.Start():
                pass
            case recording.Skip(duration_ms):
                self._clock.advance_to(self._clock.now_ms() + min(duration_ms, CENTURY_MS))
                self.exhibit.step()
            case recording.Draw():
                self.exhibit.step()
                self.exhibit.show()
            case SearchAnswered() | SearchEnded():
                self.exhibit.step([replace(entry, search_id=self._unanswered.search_id)])
            case _:
                self.exhibit.step([entry])

    def _wait(self, duration: str) -> None:
        digits = re.fullmatch("([0-9]{1,12}) ?(?:ms)?", duration)
        if not digits or int(digits[1]) > MAX_WAIT_MS:
            self._reply(f"error wait takes milliseconds, from 0 to {MAX_WAIT_MS}, not {quoted(duration)}")
            return
        end_ms = self._clock.now_ms() + int(digits[1])
        while (
            self._outputs.displays and (frame_ms := next_frame_ms(self._clock.now_ms(), self._fps)) <= end_ms
        ):
            run_until(self.exhibit, self._clock, frame_ms)
            self.exhibit.show()
            self.frames += 1
        run_until(self.exhibit, self._clock, end_ms)
        self._reply("ok")

    def _reply(self, text: str) -> None:
        for port in self._outputs.ports:
            port.send_line(SOURCE, text)


def _read_start(script: str) -> recording.Start:
    line = script.lstrip().partition("\n")[0]
    version = re.match(r"\[([0-9]{1,9})\b", line.removeprefix(recording.HEADER))
    if version and int(version[1]) > recording.VERSION:
        raise InputError("this recording is from a newer puzzlekiosk")
    start = _read_entry(line, 1)
    if not (isinstance(start, recording.Start) and 0 <= start.at_ms <= CENTURY_MS):
        raise InputError("the recording's first line is damaged")
    return start


def _read_entry(line: str, number: int) -> recording.Entry:
    try:
        return recording.read_entry(line)
    except ValueError:
        raise InputError(f"line {number} of the recording is damaged: {quoted(line)}") from None
