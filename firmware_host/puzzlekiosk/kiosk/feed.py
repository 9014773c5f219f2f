"""A show whose moves arrive one by one, from someone's program.

While it waits for a move it has no timer, so a sender that has gone leaves it to idle out like any game.
"""

from dataclasses import replace
from typing import Any

from puzzlekiosk.art.paint import progress
from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.kiosk.context import REFUSAL, Context
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.phases import Cause
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.puzzles.scene import Mistake, Scene
from puzzlekiosk.reading.attempt import no_attempt
from puzzlekiosk.reading.problems import read_move

MAX_WAITING = 1000
MISTAKE_MS = 2000
PAUSED_MS = 100  # when to ask again, since a pause has no known end


class FedShow(Game):
    def __init__(self, context: Context, problem: AnyProblem, source: str, now_ms: int) -> None:
        super().__init__(context, problem)
        self._source, self._usual_delay_ms = source, context.delay_ms
        self._last = problem.start  # the position after the moves that wait
        self._open = True
        self._refusal: tuple[Any, str] | None = None  # the illegal move, if it is one, and the reason
        self._is_show, self._script = True, no_attempt(problem.start)
        self._change("run", now_ms)

    def is_fed_by(self, source: str) -> bool:
        """By nobody, once a visitor has taken over."""
        return self._is_show and source == self._source

    def feed(self, text: str, now_ms: int) -> None:
        """An illegal move is taken too, and is the last."""
        self._insist(self._open, "kiosk.ended")
        if len(self._future) >= MAX_WAITING:
            raise InputError(f"{MAX_WAITING} moves are waiting already")
        move = read_move(self._puzzle, text, self._last)
        try:
            self._last = self._puzzle.apply_move(self._last, move)
        except InputError as error:
            number, step = self.moves + len(self._future) + 1, self._puzzle.write_move(move)
            self.end(Message("verdict.illegal", number=number, step=step, reason=reason(error)), now_ms, move)
        else:
            self._future.insert(0, move)
            self._wake_if_starved(now_ms)

    def end(self, why: str, now_ms: int, illegal_move: Any = None) -> None:
        """No more moves will come. `why` is empty unless they went wrong."""
        self._insist(self._open, "kiosk.ended")
        self._open, self._refusal = False, (illegal_move, why) if why else None
        if self.phase == "paused" and self._out_of_moves:
            self._change("end", now_ms)
        self._wake_if_starved(now_ms)

    def busy_ms(self, now_ms: int) -> int:
        """How long until the next move is wanted, or after the last, until the picture rests."""
        if self.phase == "ended":
            return max(self._mistake_start_ms() + (MISTAKE_MS if self._refusal else 0) - now_ms, 0)
        if self._open and not self._future:
            return 0
        return PAUSED_MS if self.due_ms is None else max(self.due_ms - now_ms, 1)

    def wake(self, now_ms: int) -> None:
        if self._future or not self._is_show:
            super().wake(now_ms)
        elif self._open:
            self.due_ms = None
        else:
            self._change("end", now_ms)

    def step(self, now_ms: int) -> None:
        if self._future or not self._is_show or self.phase == "ended":
            super().step(now_ms)
        elif self._open:
            raise InputError("the next move has not come yet")
        else:
            self._change("end", now_ms)

    def close(self) -> None:
        self._give_back_delay()
        super().close()

    @property
    def _out_of_moves(self) -> bool:
        more_to_come = self._is_show and self.phase != "ended" and (self._open or self._refusal)
        return super()._out_of_moves and not more_to_come

    def _change(self, cause: Cause, now_ms: int) -> None:
        if cause == "take over":
            self._give_back_delay()
        if cause == "end" and self._refusal:
            self._context.announce(Message("line.refused", reason=self._refusal[1]))
            self._context.sound(REFUSAL)
        super()._change(cause, now_ms)

    def _give_back_delay(self) -> None:
        """A sender's pace is not for the visitors who come after."""
        if self._is_show:
            self._context.delay_ms = self._usual_delay_ms

    def _wake_if_starved(self, now_ms: int) -> None:
        if self.phase == "running" and self.due_ms is None:
            self.wake(now_ms)

    def _mistake_start_ms(self) -> int:
        assert self._ended_ms is not None
        return max(self._ended_ms, self.rests_ms(self._ended_ms))

    def _scene(self, now_ms: int) -> Scene[Any, Any]:
        scene = super()._scene(now_ms)
        if self.phase != "ended" or not self._refusal or now_ms < self._mistake_start_ms():
            return scene
        share = progress(now_ms, self._mistake_start_ms(), MISTAKE_MS)
        return replace(scene, mistake=Mistake(self._refusal[0], share), whole=0)
