"""A game or a show. They are one screen, since control passes between visitor and computer."""

from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.cabinet import CHOICE, REFUSAL, Cabinet
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.playback import Playback
from puzzlekiosk.kiosk.score import Score
from puzzlekiosk.kiosk.screens.screen import Exit, Mode, Screen
from puzzlekiosk.kiosk.table import Table, pulse
from puzzlekiosk.puzzles.verdict import Verdict
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

NUDGE_MS = 200
BETWEEN_NUDGES_MS = 1000


class Playing(Screen):
    def __init__(self, cabinet: Cabinet, table: Table, level: int = 0) -> None:
        self._cabinet, self.table = cabinet, table
        self.score = Score(cabinet, table.problem.game, level)
        self._playback: Playback | None = None
        self._hinted_ms: int | None = None
        self._help_ms: int | None = None
        self._nudge: tuple[Button, int] | None = None

    @property
    def mode(self) -> Mode:
        return "show" if self._playback else "play"

    @property
    def can_idle(self) -> bool:
        return self.due_ms() is None

    # The visitor

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "home" or self.table.solved or self.table.ended_ms is not None:
            return None if button == "help" else "menu"
        if button == "help":
            self._press_help(now_ms)
        elif self._playback:
            self._take_control()
        elif (action := self.table.controls.action(self.table.pose, button)) is None:
            self._refuse(button, now_ms)
        elif action.move is None:
            self.table.hold(action.held, now_ms)
            self.score.note_play(now_ms)
        else:
            return self._make(action.move, now_ms)
        return None

    def _press_help(self, now_ms: int) -> None:
        again = self._help_ms is not None and now_ms - self._help_ms <= self._cabinet.options.second_help_ms
        if self._playback or again:
            self.resume(now_ms)
        else:
            self.hint(now_ms)
            self._help_ms = now_ms
            self._cabinet.sound(CHOICE)

    def _refuse(self, button: Button, now_ms: int) -> None:
        self.table.end_introduction()
        if self._nudge is None or now_ms - self._nudge[1] >= BETWEEN_NUDGES_MS:
            self._nudge = button, now_ms
            self._cabinet.sound(REFUSAL)

    def _take_control(self) -> None:
        if self._playback and self._playback.script:
            self.table.history.future.clear()
        self._playback = self.table.ended_ms = None

    def move(self, move: Any, now_ms: int) -> Exit | None:
        self._insist_on_unsolved()
        self.table.puzzle.apply_move(self.table.pose.position, move)  # refused before anything changes
        self._take_control()
        self.table.hold(None, now_ms)
        return self._make(move, now_ms)

    def _make(self, move: Any, now_ms: int) -> Exit | None:
        self._cabinet.sound([self.table.puzzle.sound(self.table.pose.position, move)])
        self.table.history.make(move)
        return self._after_visitor(now_ms)

    def _after_visitor(self, now_ms: int) -> Exit | None:
        self.table.follow_visitor(now_ms)
        self._hinted_ms = self._help_ms = None
        if self._playback:
            self._playback.pause()
            return None
        self.score.note_play(now_ms)
        return "won" if self.table.solved else None

    def hint(self, now_ms: int) -> Any:
        self._insist_on_unsolved()
        self.table.end_introduction()
        if not self._playback:
            self.score.note_hint(now_ms)
        self._hinted_ms = now_ms
        return self.table.guide.next_move()

    def undo(self, now_ms: int) -> Exit | None:
        if not self.table.history.past:
            raise InputError("there is no move to take back")
        self.table.hold(None, now_ms)
        self.table.history.undo()
        self.table.ended_ms = None
        return self._after_visitor(now_ms)

    def redo(self, now_ms: int) -> Exit | None:
        if not self.table.history.future:
            raise InputError("there is no move to redo")
        if self._playback:
            return self.step(now_ms)
        self.table.hold(None, now_ms)
        self.table.history.redo()
        return self._after_visitor(now_ms)

    def _insist_on_unsolved(self) -> None:
        if self.table.solved:
            raise InputError("the goal is reached already")

    # The computer

    def begin_show(self, now_ms: int, script: Verdict | None) -> None:
        self._playback = Playback(self._cabinet, self.table, is_show=True, script=script)
        self._playback.begin_when_proved(now_ms)

    def hear(self, event: SearchAnswered | SearchEnded, now_ms: int) -> None:
        self.table.guide.hear(event)
        if self._playback and not self.table.guide.searching:
            self._playback.search_is_over(now_ms)

    def pause(self, now_ms: int) -> None:
        if self._playback is None:
            raise InputError("the computer is not playing, so there is nothing to pause")
        self._playback.pause()

    def resume(self, now_ms: int) -> None:
        """Go on with a show, or hand a game to the computer."""
        self._playback = self._playback or self._hand_over(now_ms)
        self._playback.resume(now_ms)

    def step(self, now_ms: int) -> Exit | None:
        """One move by the computer. A game stays the visitor's."""
        playback = self._playback or self._hand_over(now_ms)
        playback.step(now_ms)
        return self._after_computer(playback)

    def retime(self, now_ms: int) -> None:
        if self._playback:
            self._playback.retime(now_ms)

    def due_ms(self) -> int | None:
        return self._playback.due_ms if self._playback else None

    def wake(self, now_ms: int) -> Exit | None:
        assert self._playback
        self._playback.wake(now_ms)
        return self._after_computer(self._playback)

    def _hand_over(self, now_ms: int) -> Playback:
        self.score.note_play(now_ms)
        return Playback(self._cabinet, self.table, is_show=False)

    def _after_computer(self, playback: Playback) -> Exit | None:
        self._hinted_ms = self._help_ms = None
        self.score.note_computer_move()
        return "won" if self.table.solved and not playback.is_show else None

    # What shows

    def leave(self, now_ms: int) -> None:
        self.table.guide.stop()
        self.score.close(won=self.table.solved)

    def invited(self) -> set[Button]:
        if self._playback is None:
            return {*self.table.controls.useful(self.table.pose), "home", "help"}
        arrows = self.table.puzzle.buttons
        return (
            {*arrows, "home", "help"}
            if self._playback.paused and not self.table.solved
            else {*arrows, "home"}
        )

    def lit(self, now_ms: int) -> set[Button]:
        if self.due_ms() is not None:
            return {*self.table.as_if_pressed(now_ms), "home"}
        if self._hinted_ms is not None and pulse(now_ms - self._hinted_ms) < 0.3:
            return self.invited() - {self.table.hint_button()}
        return self.invited()

    def draw(self, frame: Frame, now_ms: int) -> None:
        refused = self._nudge[0] if self._nudge and now_ms - self._nudge[1] < NUDGE_MS else None
        thinking = self._playback is not None and self._playback.awaiting_proof
        self.table.draw(frame, now_ms, self._hinted_ms, refused, thinking)

    def status(self) -> dict[str, Any]:
        table = self.table
        return table.status() | {
            "level": self.score.level or None,
            "paused": self._playback is not None and self._playback.paused,
            "hint": None if self._hinted_ms is None else table.puzzle.write_move(table.guide.next_move()),
        }
