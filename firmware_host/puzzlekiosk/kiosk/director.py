"""Leads from screen to screen.

attract -> menu -> play <-> show        staff and closed can follow any screen,
             ^       |                  and any that is left alone ends in attract
             +----- won -> play, a level up
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from puzzlekiosk.kiosk.cabinet import CHOICE, Cabinet
from puzzlekiosk.kiosk.effects import AttractBegan, Count
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.games import Game, games_for, offered
from puzzlekiosk.kiosk.screens.attract import Attract
from puzzlekiosk.kiosk.screens.closed import Closed
from puzzlekiosk.kiosk.screens.lesson import Lesson
from puzzlekiosk.kiosk.screens.menu import Menu
from puzzlekiosk.kiosk.screens.playing import Playing
from puzzlekiosk.kiosk.screens.screen import Exit, NextLevel, Screen
from puzzlekiosk.kiosk.screens.staff import Staff
from puzzlekiosk.kiosk.screens.won import Won
from puzzlekiosk.kiosk.table import Table
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Problem
from puzzlekiosk.puzzles.verdict import Verdict
from puzzlekiosk_hw.pure.protocols import Button


class Director:
    def __init__(self, cabinet: Cabinet, puzzles: Sequence[AnyPuzzle], seed: int, now_ms: int) -> None:
        self._cabinet = cabinet
        self.puzzles = {puzzle.name: puzzle for puzzle in puzzles}
        self._games = games_for(cabinet.panel, puzzles)
        self._open = True
        self.screen: Screen = self._attract(seed, now_ms)
        self.fading: tuple[Screen, int] | None = None  # the last screen, and when it was left
        self.active_ms = now_ms  # idleness is counted from here

    @property
    def open_to_visitors(self) -> bool:
        return self.screen.mode not in ("staff", "closed")

    def press(self, button: Button, now_ms: int) -> None:
        self.active_ms = now_ms
        if button == "staff" and self.screen.mode != "staff":
            self._switch(Staff(self._cabinet, self._games, now_ms), now_ms)
            return
        if self.open_to_visitors:
            self._cabinet.emit(Count("presses", button))
        self.go(self.screen.press(button, now_ms), now_ms)

    def wake(self, now_ms: int) -> None:
        was_busy = not self.screen.can_idle
        self.go(self.screen.wake(now_ms), now_ms)
        if was_busy:
            self.active_ms = now_ms

    def go(self, way_out: Exit | None, now_ms: int) -> None:
        if way_out == "rest":
            self.screen.leave(now_ms)
            self.rest(now_ms)
        elif way_out == "menu":
            self._cabinet.sound(CHOICE)
            self._switch(Menu(self._cabinet, self._offered(), now_ms), now_ms)
        elif way_out == "won":
            self._win(now_ms)
        elif isinstance(way_out, NextLevel):
            self._deal(self._games[way_out.game], now_ms)

    def rest(self, now_ms: int) -> None:
        """Start afresh, asking nothing of the screen that is up: it may be broken."""
        self.fading = None
        self.screen = self._attract(int(self.random.random() * 2**31), now_ms) if self._open else Closed()

    def play(self, puzzle: AnyPuzzle, problem: Problem[Any, Any], now_ms: int) -> None:
        self.screen.leave(now_ms)
        self.screen, self.fading = Playing(self._cabinet, Table(self._cabinet, puzzle, problem)), None

    def show(
        self, puzzle: AnyPuzzle, problem: Problem[Any, Any], now_ms: int, script: Verdict | None = None
    ) -> Table:
        self.screen.leave(now_ms)
        table = Table(self._cabinet, puzzle, problem, script.moves if script else ())
        playing = Playing(self._cabinet, table)
        playing.begin_show(now_ms, script)
        self.screen, self.fading = playing, None
        return table

    def set_hours(self, is_open: bool, now_ms: int) -> None:
        changed, self._open = is_open != self._open, is_open
        if changed and self.screen.mode != "staff":
            self.go("rest", now_ms)

    def follow_lesson(self, shown: LessonShown, now_ms: int) -> None:
        screen = self.screen
        if isinstance(screen, Lesson) and (screen.shown.puzzle, screen.shown.goal) == (
            shown.puzzle,
            shown.goal,
        ):
            screen.follow(shown, now_ms)
        elif self.open_to_visitors:
            screen.leave(now_ms)
            self.screen, self.fading = Lesson(self._cabinet, self.puzzles[shown.puzzle], shown, now_ms), None

    def lose(self, source: str, now_ms: int) -> None:
        if isinstance(self.screen, Lesson) and self.screen.shown.source == source:
            self.go("rest", now_ms)

    def _offered(self) -> list[Game]:
        return offered(self._games, self._cabinet.preferences.games)

    def _attract(self, seed: int, now_ms: int) -> Attract:
        self.random = Random(seed)
        for game in self._games.values():
            game.reached = 1
        self._cabinet.emit(AttractBegan(seed, now_ms))
        return Attract(self._cabinet, self._offered(), self.random, now_ms)

    def _switch(self, screen: Screen, now_ms: int) -> None:
        self.screen.leave(now_ms)
        self.screen, self.fading = screen, (self.screen, now_ms)

    def _deal(self, game: Game, now_ms: int) -> None:
        self._cabinet.sound(CHOICE)
        table = Table(self._cabinet, game.puzzle, game.levels[game.reached - 1](self.random))
        table.introduce(now_ms)
        self._switch(Playing(self._cabinet, table, game.reached), now_ms)

    def _win(self, now_ms: int) -> None:
        playing = self.screen
        assert isinstance(playing, Playing)
        playing.leave(now_ms)
        if playing.score.level:
            self._games[playing.table.problem.game].promote()
        self.screen = Won(self._cabinet, playing.table, playing.score, now_ms)
