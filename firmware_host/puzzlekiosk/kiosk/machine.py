"""The kiosk. The same seed and timed events always give the same effects and frames.

Timers fire at their own times however far the clock has jumped, so a show never drifts.
Moves count the moment they are accepted; only the picture lags.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from puzzlekiosk.kiosk.buttons import Buttons
from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.director import Director
from puzzlekiosk.kiosk.effects import CancelSearch, Effect
from puzzlekiosk.kiosk.events import Event, HoursChanged, LessonShown, Reported, SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.motion import HEAD_START_MS
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.kiosk.protocol import LineProtocol
from puzzlekiosk.kiosk.screens.playing import Playing
from puzzlekiosk.kiosk.screens.screen import Mode
from puzzlekiosk.kiosk.screens.staff import Staff
from puzzlekiosk.puzzles.art import palette
from puzzlekiosk.puzzles.art.paint import blend, fill, progress
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk_hw.pure.frame import Frame, blank_frame
from puzzlekiosk_hw.pure.protocols import LAMPS, Button, ButtonChanged, LineReceived, SourceLost

FADE_MS = 250
NO_GAME: dict[str, Any] = {
    **dict.fromkeys(("puzzle", "position", "goal")),
    "moves": 0,
    **dict.fromkeys(("best", "remaining", "held", "hint", "level", "stars", "started_ms", "ended_ms")),
    **dict.fromkeys(("optimal", "searching", "paused"), False),
}


class Picture(NamedTuple):
    frame: Frame
    lamps: frozenset[Button]


class Kiosk:
    def __init__(
        self, options: Options, puzzles: Sequence[AnyPuzzle], seed: int = 0, now_ms: int = 0
    ) -> None:
        self._now_ms = now_ms
        self._cabinet = Cabinet(options)
        self._buttons = Buttons(self._cabinet)
        self._director = Director(self._cabinet, puzzles, seed, now_ms)
        self._protocol = LineProtocol(self._cabinet, self._director, self._buttons, self.status)
        self._offers = {puzzle.name: list(puzzle.sizes(self._cabinet.panel)) for puzzle in puzzles}

    @property
    def mode(self) -> Mode:
        return self._director.screen.mode

    @property
    def preferences(self) -> Preferences:
        return self._cabinet.preferences

    @property
    def delay_ms(self) -> int:
        return self._cabinet.delay_ms

    @property
    def buttons_down(self) -> list[tuple[str, Button]]:
        return self._buttons.down()

    def step(self, now_ms: int, events: Iterable[Event] = ()) -> list[Effect]:
        self._run_timers(now_ms)
        for event in events:
            self._handle(event)
            self._run_timers(now_ms)
        return self._cabinet.take_effects()

    def recover(self, now_ms: int) -> list[Effect]:
        """Back to attract, after an error in `step` or `draw`."""
        self._now_ms = max(self._now_ms, now_ms)
        self._cabinet.emit(CancelSearch())
        self._director.rest(self._now_ms)
        return self._cabinet.take_effects()

    def next_deadline_ms(self) -> int | None:
        timer = self._next_timer()
        return timer[0] if timer else None

    def _next_timer(self) -> tuple[int, Callable[[int], None]] | None:
        director, countdown_ms = self._director, self._countdown_start_ms()
        idle_ms = None if countdown_ms is None else countdown_ms + self._cabinet.options.countdown_ms
        timers: list[tuple[int | None, Callable[[int], None]]] = [
            (director.screen.due_ms(), director.wake),
            (self._buttons.due_ms(), self._buttons.wake),
            (idle_ms, lambda now_ms: director.go("rest", now_ms)),
        ]
        running = [(due_ms, fire) for due_ms, fire in timers if due_ms is not None]
        return min(running, key=lambda timer: timer[0], default=None)

    def _run_timers(self, now_ms: int) -> None:
        while (timer := self._next_timer()) and timer[0] <= now_ms:
            self._now_ms = max(self._now_ms, timer[0])
            timer[1](self._now_ms)
        self._now_ms = max(self._now_ms, now_ms)

    def _countdown_start_ms(self) -> int | None:
        director = self._director
        return director.active_ms + self._cabinet.options.idle_ms if director.screen.can_idle else None

    def _handle(self, event: Event) -> None:
        director, screen, now_ms = self._director, self._director.screen, self._now_ms
        match event:
            case ButtonChanged() if self._buttons.change(event, now_ms):
                director.press(event.button, now_ms)
            case LineReceived():
                self._protocol.answer(event, now_ms)
            case SourceLost(source):
                self._buttons.forget(source)
                director.lose(source, now_ms)
            case SearchAnswered() | SearchEnded() if isinstance(screen, Playing):
                screen.hear(event, now_ms)
            case LessonShown():
                director.follow_lesson(event, now_ms)
            case HoursChanged(is_open):
                director.set_hours(is_open, now_ms)
            case Reported() if isinstance(screen, Staff):
                screen.report(event)

    def draw(self, now_ms: int) -> Picture:
        screen, frame = self._director.screen, blank_frame(*self._cabinet.panel)
        screen.draw(frame, now_ms)
        if self._director.fading:
            last, left_ms = self._director.fading
            if (faded := progress(now_ms, left_ms - HEAD_START_MS, FADE_MS)) < 1:
                before = blank_frame(*self._cabinet.panel)
                last.draw(before, left_ms)
                blend(frame, before, 1 - faded)
        self._draw_countdown(frame, now_ms)
        return Picture(frame, frozenset(screen.lit(now_ms) - self._buttons.stuck()))

    def _draw_countdown(self, frame: Frame, now_ms: int) -> None:
        start_ms = self._countdown_start_ms()
        if start_ms is not None and now_ms >= start_ms:
            width, height = self._cabinet.panel
            left = 1 - progress(now_ms, start_ms, self._cabinet.options.countdown_ms)
            fill(frame, 0, 0, math.ceil(width * left), max(height // 32, 1), palette.WHITE)

    def status(self) -> dict[str, Any]:
        screen = self._director.screen
        invited = screen.invited() - self._buttons.stuck()
        return {
            "mode": screen.mode,
            **NO_GAME,
            **screen.status(),
            "lamps": [button for button in LAMPS if button in invited],
            "delay_ms": self.delay_ms,
            "now_ms": self._now_ms,
            "offers": self._offers,
        }
