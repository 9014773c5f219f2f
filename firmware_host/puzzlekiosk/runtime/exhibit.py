"""The kiosk joined to the world. Everything runs through here, in real time and in virtual time alike.

input -> step -> kiosk.step -> effects -> ports, speakers, searcher, saver
         show -> kiosk.draw -> pipeline -> displays and lamps
"""

import traceback
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import assert_never

from puzzlekiosk.kiosk import effects
from puzzlekiosk.kiosk.events import Event
from puzzlekiosk.kiosk.machine import Kiosk
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.kiosk.status import Status
from puzzlekiosk.puzzles.catalog import puzzles_with
from puzzlekiosk.runtime.clock import Clock
from puzzlekiosk.runtime.lamp_reports import LampReports
from puzzlekiosk.runtime.searchers import Searcher
from puzzlekiosk.runtime.storage.recording import Recording
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk_hw.pure.lamps import LampLimiter
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_hw.pure.protocols import (
    ButtonChanged,
    DeviceFault,
    Display,
    Lamps,
    LinePort,
    LineReceived,
    SourceLost,
    Speaker,
)


@dataclass
class Outputs:
    pipeline: Pipeline
    displays: list[Display] = field(default_factory=list)
    lamps: list[Lamps] = field(default_factory=list)
    speakers: list[Speaker] = field(default_factory=list)
    ports: list[LinePort] = field(default_factory=list)


class Exhibit:
    def __init__(
        self, options: Options, outputs: Outputs, clock: Clock, searcher: Searcher, saver: Saver, seed: int
    ) -> None:
        self._outputs, self._clock, self._searcher, self._saver = outputs, clock, searcher, saver
        self._now_ms = clock.now_ms()
        options = replace(options, preferences=saver.preferences or options.preferences)
        self.kiosk = Kiosk(options, puzzles_with(options.games), seed, self._now_ms)
        self.quit: effects.Quit | None = None
        self.last_error: str | None = None
        self._lamp_limiter = LampLimiter()
        self._lamp_reports = LampReports()
        self._brightness_percent: int | None = None
        self._start_recording(seed, self._now_ms)

    def step(self, inputs: Iterable[Event | DeviceFault] = ()) -> None:
        """Brings the kiosk up to the clock, and hands it the inputs."""
        self._now_ms = self._clock.now_ms()
        self._deliver(None)
        for item in inputs:
            self._deliver(item)
        if self.kiosk.mode in ("attract", "closed"):
            self._saver.end_visit()
        self._saver.poll()

    def show(self) -> None:
        """Sends out the frame for the time of the last step."""
        outputs = self._outputs
        if self._brightness_percent != self.kiosk.preferences.brightness_percent:
            self._brightness_percent = self.kiosk.preferences.brightness_percent
            outputs.pipeline.set_brightness(self._brightness_percent)
        try:
            picture = self.kiosk.draw(self._now_ms)
            rgb = outputs.pipeline.render(picture.frame, self._now_ms)
        except Exception as error:
            self._recover(error)
            return
        lit = self._lamp_limiter.limit(picture.lamps, self._now_ms)
        for lamps in outputs.lamps:
            lamps.light(lit)
        for line in self._lamp_reports.lines(lit, self._now_ms):
            self._carry_out(line)
        for display in outputs.displays:
            display.show(rgb)

    def status(self) -> Status:
        try:
            return self.kiosk.status()
        except Exception as error:
            self._recover(error)
            return self.kiosk.status()

    def _deliver(self, item: Event | DeviceFault | None) -> None:
        if isinstance(item, DeviceFault):
            self._saver.fault(f"{item.source}: {item.message}")
            return
        if isinstance(item, SourceLost):
            self._lamp_reports.change(effects.ReportLamps(item.source, wanted=False))
        if item:
            self.recording.add(self._now_ms, item)
        try:
            # One at a time, so that an error loses no other input.
            asked = self.kiosk.step(self._now_ms, [item] if item else [])
        except Exception as error:
            self._recover(error, asker=item.source if isinstance(item, LineReceived) else None)
        else:
            for effect in asked:
                self._carry_out(effect)
        for result in self._searcher.poll(self._now_ms):
            self._deliver(result)

    def _carry_out(self, effect: effects.Effect) -> None:  # noqa: C901 a table, not a maze
        match effect:
            case effects.SendLine(source, text):
                for port in self._outputs.ports:
                    port.send_line(source, text)
            case effects.ReportLamps():
                self._lamp_reports.change(effect)
            case effects.PlaySound(notes, volume_percent):
                for speaker in self._outputs.speakers:
                    speaker.play(notes, volume_percent)
            case effects.StartSearch():
                self._searcher.start(effect)
            case effects.CancelSearch():
                self._searcher.cancel()
            case effects.Count():
                self._saver.count(effect)
            case effects.Fault(message):
                self._saver.fault(message)
            case effects.SavePreferences(preferences):
                self._saver.prefer(preferences)
            case effects.StaffMenuOpened():
                self._saver.save_within(0)  # Staff may be about to pull the plug.
                self._deliver(self._saver.report())
            case effects.AttractBegan(seed, at_ms):
                self._searcher.cancel()
                self._start_recording(seed, at_ms)
            case effects.Quit():
                self.quit = effect
            case _:
                assert_never(effect)

    def _start_recording(self, seed: int, at_ms: int) -> None:
        kiosk = self.kiosk
        held = [
            ButtonChanged(source, button, True, at_power_up=True) for source, button in kiosk.buttons_down
        ]
        delay = LineReceived("serial", f"delay {kiosk.delay_ms}")
        self.recording = Recording(seed, at_ms, kiosk.preferences, [delay, *held])

    def _recover(self, error: Exception, asker: str | None = None) -> None:
        """Returns the kiosk to attract. If that fails too, the process ends and systemd restarts it."""
        self.last_error = describe_error(error)
        script = self.recording.script(self._now_ms, "".join(traceback.format_exception(error)))
        self._saver.fault(self.last_error, script)
        asked = self.kiosk.recover(self._now_ms)
        if asker and not any(isinstance(effect, effects.SendLine) and effect.source for effect in asked):
            asked.append(effects.SendLine(asker, "error a fault sent the kiosk back to attract"))
        for effect in asked:
            self._carry_out(effect)


def describe_error(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name} line {place.lineno}: {error}"
