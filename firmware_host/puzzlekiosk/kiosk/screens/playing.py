"""A game or a show. They are one screen, since control passes between visitor and computer."""

from dataclasses import dataclass
from typing import Any

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.cabinet import CHOICE, REFUSAL, Cabinet
from puzzlekiosk.kiosk.controls import ARROWS
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.score import Score
from puzzlekiosk.kiosk.screens.screen import Exit, Mode, Screen
from puzzlekiosk.kiosk.table import Table, pulse
from puzzlekiosk.puzzles.verdict import Verdict
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

NUDGE_MS = 200
BETWEEN_NUDGES_MS = 1000


@dataclass
class Playback:
    """The computer has the game."""

    due_ms: int | None  # None while paused or finished
    asked_for: bool  # a show, which ends in no win
    script: Verdict | None = None  # on someone's moves, which it plays in place of its own
    awaiting_proof: bool = False
    moved_ms: int | None = None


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
            self.pause()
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
        wait = self.table.guide.searching
        due_ms = now_ms + wait * self._cabinet.options.proof_wait_ms
        self._playback = Playback(due_ms, asked_for=True, script=script, awaiting_proof=wait)

    def hear(self, event: SearchAnswered | SearchEnded, now_ms: int) -> None:
        guide, playback = self.table.guide, self._playback
        known = guide.best
        guide.hear(event)
        if playback and playback.script and playback.script.solved and guide.best != known:
            self._cabinet.announce(f"checked {playback.script.outcome(guide.best)}")
        if playback and playback.awaiting_proof and not guide.searching:
            playback.due_ms, playback.awaiting_proof = now_ms, False

    def pause(self) -> None:
        if self._playback is None:
            raise InputError("the computer is not playing, so there is nothing to pause")
        if not self._out_of_moves(self._playback):
            self._playback.due_ms, self._playback.awaiting_proof = None, False

    def resume(self, now_ms: int) -> None:
        """Go on with a show, or hand a game to the computer."""
        if self.table.ended_ms is not None:
            raise InputError("the show has ended")
        if self._playback is None:
            self.score.note_play(now_ms)
            self._playback = Playback(now_ms, asked_for=False)
        elif self._playback.due_ms is None:
            self._playback.due_ms = now_ms

    def step(self, now_ms: int) -> Exit | None:
        """One move by the computer, and no more."""
        playback = self._playback
        if playback is None:
            self.score.note_play(now_ms)
            return self._computer_moves(Playback(None, asked_for=False), now_ms)
        if self._out_of_moves(playback):
            raise InputError("the show has ended")
        self.pause()
        way_out = self._computer_moves(playback, now_ms)
        if self._out_of_moves(playback):
            self._finish(playback, now_ms)
        return way_out

    def retime(self, now_ms: int) -> None:
        """The delay has changed."""
        playback = self._playback
        if playback and playback.due_ms is not None and playback.moved_ms is not None:
            playback.due_ms = max(playback.moved_ms + self._cabinet.delay_ms, now_ms)

    def due_ms(self) -> int | None:
        return self._playback.due_ms if self._playback else None

    def wake(self, now_ms: int) -> Exit | None:
        playback = self._playback
        assert playback
        if self._out_of_moves(playback):
            self._finish(playback, now_ms)
            return None
        playback.due_ms, playback.awaiting_proof = now_ms + self._cabinet.delay_ms, False
        return self._computer_moves(playback, now_ms)

    def _out_of_moves(self, playback: Playback) -> bool:
        return not self.table.history.future if playback.script else self.table.solved

    def _computer_moves(self, playback: Playback, now_ms: int) -> Exit | None:
        table = self.table
        table.hold(None, now_ms)
        move = table.history.future[-1] if playback.script else table.guide.next_move()
        self._cabinet.sound([table.puzzle.sound(table.pose.position, move)])
        if playback.script:
            table.history.redo()
        else:
            table.history.make(move)
        table.follow_computer(move, now_ms, self._cabinet.delay_ms)
        playback.moved_ms = now_ms
        self._hinted_ms = self._help_ms = None
        self.score.note_computer_move()
        return "won" if table.solved and not playback.asked_for else None

    def _finish(self, playback: Playback, now_ms: int) -> None:
        playback.due_ms, self.table.ended_ms = None, now_ms
        if playback.asked_for:
            self._cabinet.announce(f"ended {self.table.history.moves}")

    # What shows

    def leave(self, now_ms: int) -> None:
        self.table.guide.stop()
        self.score.close(won=self.table.solved)

    def invited(self) -> set[Button]:
        if self._playback is None:
            return {*self.table.controls.useful(self.table.pose), "home", "help"}
        paused = self._playback.due_ms is None and self.table.ended_ms is None
        arrows = {button for button in ARROWS if button in self.table.puzzle.buttons}
        return {*arrows, "home", "help"} if paused else {*arrows, "home"}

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
            "paused": self._playback is not None and self.can_idle and table.ended_ms is None,
            "hint": None if self._hinted_ms is None else table.puzzle.write_move(table.guide.next_move()),
        }
