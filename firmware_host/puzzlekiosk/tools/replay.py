"""Runs a script on the virtual clock: the same kiosk, and the same bytes every time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.effects import StartSearch
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.reading.text import numbered_lines, plain
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.loop import next_frame_ms
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage import preferences, recording
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk.runtime.virtual_time import run_until
from puzzlekiosk_hw.pure.protocols import MAX_LINE_CHARACTERS, LineReceived
from puzzlekiosk_sim.clock import VirtualClock

NODE_BUDGET = 20_000_000
MAX_WAIT_MS = 86_400_000
CENTURY_MS = 36_525 * MAX_WAIT_MS
MANY_FRAMES = 3000
SOURCE = "script"


class _IdleSearcher:
    """Only notes the latest search's number. A recording holds its own answers, under older numbers."""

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
        self.exhibit = Exhibit(options, outputs, self._clock, searcher, Saver(self._clock), seed)

    def run(self, progress: Callable[[float], None]) -> None:
        """`progress` gets the fraction done, if there is much to draw."""
        waits = (_wait_words(line) for _, line in numbered_lines(self._script))
        total_frames = sum(_read_duration(words or "") or 0 for words in waits) * self._fps / 1000
        for number, line in numbered_lines(self._script):
            if self._is_recording and line.startswith("#!"):
                self._obey(_read_entry(line, number))
            elif (words := _wait_words(line)) is None:
                self.exhibit.step([LineReceived(SOURCE, line[: MAX_LINE_CHARACTERS + 1])])
            elif (duration_ms := _read_duration(words)) is None:
                self._reply(f"error wait takes milliseconds, from 0 to {MAX_WAIT_MS}, not {quoted(words)}")
            else:
                for _ in self._frames_until(self._clock.now_ms() + duration_ms):
                    if total_frames > MANY_FRAMES:
                        progress(self.frames / total_frames)
                self._reply("ok")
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

    def _frames_until(self, end_ms: int) -> Iterator[None]:
        clock = self._clock
        while self._outputs.displays and (frame_ms := next_frame_ms(clock.now_ms(), self._fps)) <= end_ms:
            run_until(self.exhibit, clock, frame_ms)
            self.exhibit.show()
            self.frames += 1
            yield
        run_until(self.exhibit, clock, end_ms)

    def _reply(self, text: str) -> None:
        for port in self._outputs.ports:
            port.send_line(SOURCE, text)


def _wait_words(line: str) -> str | None:
    """What follows the word `wait`, or None for another line."""
    found = len(line) <= MAX_LINE_CHARACTERS and re.fullmatch(r"wait(?![a-z])\s*(.*)", plain(line).strip())
    return found[1] if found else None


def _read_duration(words: str) -> int | None:
    digits = re.fullmatch(r"([0-9]{1,12})\s*(?:ms)?", words)
    return int(digits[1]) if digits and int(digits[1]) <= MAX_WAIT_MS else None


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
