"""The kiosk, which leads from screen to screen. The same seed and timed events always give the same frames.

             +-> explanations
             |       v
attract -> menu -> play <-> show        staff and closed can follow any screen,
             ^       |                  and any that is left alone ends in attract
             +----- won -> play, a level up

Timers fire at their own times however far the clock has jumped, so a show never drifts.
Moves count the moment they are accepted; only the picture lags.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Point, blend, fill, progress
from puzzlekiosk.kiosk import protocol
from puzzlekiosk.kiosk.borrowing import Borrowers, SetAside
from puzzlekiosk.kiosk.buttons import Buttons
from puzzlekiosk.kiosk.context import CHOICE, Context
from puzzlekiosk.kiosk.effects import AttractBegan, CancelSearch, Count, Effect
from puzzlekiosk.kiosk.events import Event, HoursChanged, LessonShown, Reported, SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.motion import HEAD_START_MS
from puzzlekiosk.kiosk.options import Options, Preferences
from puzzlekiosk.kiosk.scanning import Scanner, draw_offer
from puzzlekiosk.kiosk.screens.attract import Attract
from puzzlekiosk.kiosk.screens.closed import Closed
from puzzlekiosk.kiosk.screens.explaining import Explaining
from puzzlekiosk.kiosk.screens.menu import Menu
from puzzlekiosk.kiosk.screens.playing import Playing
from puzzlekiosk.kiosk.screens.screen import Exit, Explain, NextLevel, Screen, TakeOffer
from puzzlekiosk.kiosk.screens.staff import Staff
from puzzlekiosk.kiosk.screens.teaching import Teaching
from puzzlekiosk.kiosk.screens.won import Won
from puzzlekiosk.kiosk.status import Mode, Status
from puzzlekiosk.kiosk.visits import Idling, Visit
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle, Problem
from puzzlekiosk_hw.pure.frame import Frame, blank_frame
from puzzlekiosk_hw.pure.protocols import LAMPS, Button, ButtonChanged, LineReceived, SourceLost

FADE_MS = 250
GAME_MODES = ("play", "show", "won")


class Appearance(NamedTuple):
    frame: Frame
    lamps: frozenset[Button]


class Kiosk:
    def __init__(
        self, options: Options, puzzles: Sequence[AnyPuzzle], seed: int = 0, now_ms: int = 0
    ) -> None:
        self._now_ms = now_ms
        self._idling = Idling(options, now_ms)
        self._moves: int | None = None  # the game's count of moves, to notice when it changes
        self._context = Context(options, puzzles)
        self._visit = Visit(self._context)
        self._buttons = Buttons(self._context)
        self._scanner = Scanner(options.scan_ms)
        self._open = True
        self.game: Game | None = None  # the one that is being played or shown
        self._on_ladder: AnyPuzzle | None = None  # the game's puzzle, if a win leads to its next level
        self._keepers: set[str] = set()  # the sources for which this screen does not time out
        self._borrowers = Borrowers()
        self._fading: tuple[Screen, int] | None = None  # the last screen, and when it was left
        self._screen = self._attract(seed)

    @property
    def mode(self) -> Mode:
        return self._screen.mode

    @property
    def open_to_visitors(self) -> bool:
        return self.mode not in ("staff", "closed")

    @property
    def may_close(self) -> bool:
        """Closing time waits for a game to end, unless an idle page is all that keeps the game open."""
        gone = self._now_ms >= self._idling.gone_ms + self._context.options.countdown_ms
        return self.mode == "attract" or (self._is_kept and gone)

    @property
    def preferences(self) -> Preferences:
        return self._context.preferences

    @property
    def delay_ms(self) -> int:
        return self._context.delay_ms

    @property
    def buttons_down(self) -> list[tuple[str, Button]]:
        return self._buttons.down()

    @property
    def stuck_buttons(self) -> set[Button]:
        return self._buttons.stuck()

    def step(self, now_ms: int, events: Iterable[Event] = ()) -> list[Effect]:
        self._run_timers(now_ms)
        for event in events:
            self._handle(event)
            self._notice_move()
            self._run_timers(now_ms)
        return self._context.take_effects()

    def recover(self, now_ms: int) -> list[Effect]:
        """Back to attract after an error in `step` or `draw`, asking nothing of a game that may be broken."""
        self._now_ms, self.game = max(self._now_ms, now_ms), None
        self._borrowers.set_aside = None
        self._context.emit(CancelSearch())
        self.go("rest")
        return self._context.take_effects()

    def next_deadline_ms(self) -> int | None:
        timer = self._next_timer()
        return timer[0] if timer else None

    def draw(self, now_ms: int) -> Appearance:
        frame = blank_frame(*self._context.panel)
        self._screen.draw(frame, now_ms)
        if self._fading:
            last, left_ms = self._fading
            if (faded := progress(now_ms, left_ms - HEAD_START_MS, FADE_MS)) < 1:
                before = blank_frame(*self._context.panel)
                last.draw(before, left_ms)
                blend(frame, before, 1 - faded)
        self._draw_countdown(frame, now_ms)
        if offered := self._scanned(now_ms):
            draw_offer(frame, offered)
        lamps = {offered} if offered else self._screen.lit(now_ms) - self._buttons.stuck()
        return Appearance(frame, frozenset(lamps))

    def status(self) -> Status:
        offered = self._scanned(self._now_ms)
        invited = {offered} if offered else self._screen.invited() - self._buttons.stuck()
        return {
            "mode": self.mode,
            **self._screen.status(),
            "lamps": [button for button in LAMPS if button in invited],
            "delay_ms": self.delay_ms,
            "now_ms": self._now_ms,
            "offers": self._context.offers,
            "set_aside": self._borrowers.set_aside is not None,
        }

    # What buttons and protocol lines do

    def press(self, button: Button) -> None:
        self._idling.note_touch(self._now_ms)
        if button == "staff" and self.mode != "staff":
            self._switch(Staff(self._context, self._now_ms), fade=True)
            return
        if self.open_to_visitors:
            self._context.emit(Count("presses", button))
            self._visit.note_touch(self._now_ms)
        if self._is_scanning and not self._screen.invited():
            return  # The one switch may be wired as HOME.
        button = self._scanned(self._now_ms) or button
        self.go(self._screen.press(button, self._now_ms))
        self._scanner.restart(self._now_ms, button if self.game else None)

    def tap(self, point: Point) -> bool:
        """A touch on the picture does what the buttons would. False if nothing is there."""
        presses = self._screen.presses_at(point, self._now_ms)
        screen = self._screen
        if self.open_to_visitors:
            self._visit.note_touch(self._now_ms)
        for button in presses:
            if self._screen is screen:
                self.go(screen.press(button, self._now_ms))
        return bool(presses)

    def keep(self, source: str) -> bool:
        """False if there is no game to keep."""
        self._bring_back()
        if self.mode not in GAME_MODES or isinstance(self._screen, Teaching):
            return False
        self._keepers.add(source)
        return True

    def begin(self, problem: AnyProblem, level: int = 0, fade: bool = False) -> Game:
        self._close_game()  # Closing the old game later would cancel the new game's search.
        game = Game(self._context, problem, level)
        self._switch(Playing(self._context, game), fade)
        self.game = game
        return game

    def go(self, way_out: Exit | None = None) -> None:
        """Takes a screen's way out. Without one, this only checks whether the game has just been won."""
        context, now_ms = self._context, self._now_ms
        if way_out == "rest":
            self._close_game()
            self._visit = Visit(context)
            self._switch(self._attract(int(context.random.random() * 2**31)) if self._open else Closed())
        elif way_out == "menu":
            context.sound(CHOICE)
            self._switch(Menu(context, self._reached, now_ms), fade=True)
        elif isinstance(way_out, NextLevel):
            context.sound(CHOICE)
            puzzle, level = way_out.puzzle, self._reached.get(way_out.puzzle, 1)
            problem = puzzle.deal(context.levels[puzzle][level - 1], context.random)
            self.begin(problem, level, fade=True).introduce(now_ms)
            self._on_ladder = puzzle
        elif isinstance(way_out, Explain):
            self._explain_in_turn(way_out)
        elif isinstance(way_out, TakeOffer):
            puzzle = way_out.problem.puzzle
            again = NextLevel(puzzle) if self._on_ladder else way_out.problem
            film = context.explanation_of(puzzle)
            assert film, "only an explanation that exists is offered"
            self.explain(puzzle, film, again, again)
        elif isinstance(way_out, Problem):
            self.begin(way_out, fade=True)
        elif (game := self.game) and game.phase == "won":
            if ladder := self._on_ladder:
                self._reached[ladder] = min(self._reached.get(ladder, 1) + 1, len(context.levels[ladder]))
            self._close_game()
            self._screen = Won(context, game, NextLevel(ladder) if ladder else "menu", now_ms)

    def explain(
        self, puzzle: AnyPuzzle, film: Film, attempt: Exit, onward: Exit | None = None, is_asked: bool = True
    ) -> None:
        screen = Explaining(self._context, puzzle, film, attempt, onward, self._now_ms)
        self._switch(screen, fade=True)
        if is_asked:
            screen.count()

    @property
    def explanation(self) -> Explaining | None:
        return self._screen if isinstance(self._screen, Explaining) else None

    def note_activity(self, further: bool = False) -> None:
        """Puts off the time-out. With `further`, the activity counts as much as a move."""
        (self._idling.note_move if further else self._idling.note_touch)(self._now_ms)

    # Private helpers

    def _explain_in_turn(self, turn: Explain) -> None:
        context = self._context
        puzzle = next(iter(context.explained()[turn.index :]), None)
        if puzzle and (film := context.explanation_of(puzzle)):
            self.explain(puzzle, film, NextLevel(puzzle), Explain(turn.index + 1), turn.is_asked)
        else:
            self.go("menu")

    def _scanned(self, now_ms: int) -> Button | None:
        """The button that a single switch would press now."""
        return self._scanner.offered(self._screen.invited(), now_ms) if self._is_scanning else None

    @property
    def _is_scanning(self) -> bool:
        return self._context.options.one_switch and self.mode not in ("attract", "staff", "closed")

    def _switch(self, screen: Screen, fade: bool = False) -> None:
        self._close_game()
        self._put_up(screen, fade)
        self._keepers.clear()

    def _put_up(self, screen: Screen, fade: bool = False) -> None:
        if self.mode == "attract" or self._is_kept:
            self._idling.note_arrival(self._now_ms)
        self.note_activity(further=True)
        self._scanner.restart(self._now_ms)
        self._screen, self._fading = screen, (self._screen, self._now_ms) if fade else None

    def _close_game(self) -> None:
        if self.game:
            self.game.close()
        self.game = self._on_ladder = None
        self._borrowers.drop_game()

    def _lend(self, shown: LessonShown) -> None:
        screen = self._screen
        if isinstance(screen, Teaching):
            if screen.follow(shown, self._now_ms):
                return
        elif self.mode in GAME_MODES:
            screen.pause(self._now_ms)
            self._borrowers.set_aside = SetAside(screen, self.game, self._on_ladder)
            self.game = self._on_ladder = None
        self._put_up(Teaching(self._context, shown, self._now_ms))

    def _bring_back(self) -> bool:
        if not (aside := self._borrowers.set_aside):
            return False
        self.game, self._on_ladder, self._borrowers.set_aside = aside.game, aside.on_ladder, None
        self._put_up(aside.screen)
        return True

    def _lose(self, source: str) -> None:
        self._buttons.forget(source)
        self._borrowers.forget(source)
        if source in self._keepers:
            self._keepers.remove(source)
            self.note_activity(further=True)  # This gives a page time to reload.
            self._idling.note_arrival(self._now_ms)
        if isinstance(self._screen, Teaching) and self._screen.source == source:
            if latest := self._borrowers.latest:
                self._lend(latest)
            elif not self._bring_back():
                self.go("rest")

    def _attract(self, seed: int) -> Screen:
        self._context.random = Random(seed)
        self._reached: dict[AnyPuzzle, int] = {}  # the present visitor's levels
        self._context.emit(AttractBegan(seed, self._now_ms))
        return Attract(self._context, seed, self._now_ms)

    def _handle(self, event: Event) -> None:
        screen, now_ms = self._screen, self._now_ms
        match event:
            case ButtonChanged() if self._buttons.change(event, now_ms):
                self.press(event.button)
            case LineReceived():
                protocol.Exchange(self, self._context, self._buttons, event, now_ms).answer()
            case SourceLost(source):
                self._lose(source)
            case SearchAnswered() | SearchEnded() if game := (self._borrowers.set_aside or self).game:
                game.hear(event, now_ms)
            case LessonShown() if self.open_to_visitors:
                self.note_activity(further=True)
                self._borrowers.note(event)
                self._lend(event)
            case HoursChanged(is_open) if is_open != self._open:
                self._open = is_open
                if self.mode != "staff":
                    self.go("rest")
            case Reported() if isinstance(screen, Staff):
                screen.report(event)

    def _wake_screen(self, now_ms: int) -> None:
        if not self._screen.can_idle:
            self.note_activity(further=True)
        self.go(self._screen.wake(now_ms))

    def _wake_buttons(self, now_ms: int) -> None:
        for button in self._buttons.wake(now_ms):
            self.press(button)

    def _notice_move(self) -> None:
        moves, self._moves = self._moves, self.game.moves if self.game else None
        if moves != self._moves:
            self.note_activity(further=True)

    @property
    def _is_kept(self) -> bool:
        return bool(self._keepers) or isinstance(self._screen, Teaching)

    def _next_timer(self) -> tuple[int, Callable[[int], None]] | None:
        countdown_ms = self._countdown_start_ms()
        idle_ms = None if countdown_ms is None else countdown_ms + self._context.options.countdown_ms
        timers: list[tuple[int | None, Callable[[int], None]]] = [
            (self._screen.due_ms(), self._wake_screen),
            (self._buttons.due_ms(), self._wake_buttons),
            (idle_ms, lambda now_ms: self.go("rest")),
        ]
        running = [(due_ms, fire) for due_ms, fire in timers if due_ms is not None]
        return min(running, key=lambda timer: timer[0], default=None)

    def _run_timers(self, now_ms: int) -> None:
        while (timer := self._next_timer()) and timer[0] <= now_ms:
            self._now_ms = max(self._now_ms, timer[0])
            timer[1](self._now_ms)
            self._notice_move()
        self._now_ms = max(self._now_ms, now_ms)

    def _countdown_start_ms(self) -> int | None:
        if self._is_kept or self.mode == "attract" or not self.open_to_visitors:
            return None
        starts_ms = (self._idling.gone_ms if self._screen.can_idle else None, self._idling.turn_over_ms)
        return min((start_ms for start_ms in starts_ms if start_ms is not None), default=None)

    def _draw_countdown(self, frame: Frame, now_ms: int) -> None:
        start_ms = self._countdown_start_ms()
        if start_ms is not None and now_ms >= start_ms:
            width, height = self._context.panel
            left = 1 - progress(now_ms, start_ms, self._context.options.countdown_ms)
            fill(frame, 0, 0, math.ceil(width * left), max(height // 32, 1), palette.WHITE)
