"""The computer plays a table, a move each delay: a show, someone's checked moves, or a game handed over."""

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.table import Table
from puzzlekiosk.puzzles.verdict import Verdict


class Playback:
    """It starts paused. With a script it plays the moves that wait in the history, and else the guide's."""

    def __init__(self, cabinet: Cabinet, table: Table, is_show: bool, script: Verdict | None = None) -> None:
        self._cabinet, self._table = cabinet, table
        self.is_show = is_show  # which ends in no win
        self.script = script
        self.due_ms: int | None = None  # None while paused or ended
        self.awaiting_proof = False
        self._moved_ms: int | None = None

    @property
    def paused(self) -> bool:
        return self.due_ms is None and self._table.ended_ms is None

    @property
    def _out_of_moves(self) -> bool:
        return not self._table.history.future if self.script else self._table.solved

    def begin_when_proved(self, now_ms: int) -> None:
        self.awaiting_proof = self._table.guide.searching
        self.due_ms = now_ms + (self._cabinet.options.proof_wait_ms if self.awaiting_proof else 0)

    def search_is_over(self, now_ms: int) -> None:
        if self.awaiting_proof:
            self.due_ms, self.awaiting_proof = now_ms, False
            if self.script and self.script.solved and (best := self._table.guide.best) is not None:
                self._cabinet.announce(f"checked {self.script.outcome(best)}")

    def pause(self) -> None:
        """The last move is let run out, so that the show ends."""
        if not self._out_of_moves:
            self.due_ms, self.awaiting_proof = None, False

    def resume(self, now_ms: int) -> None:
        if self._table.ended_ms is not None:
            raise InputError("the show has ended")
        if self.due_ms is None:
            self.due_ms = now_ms

    def step(self, now_ms: int) -> None:
        if self._out_of_moves:
            raise InputError("the show has ended")
        self.pause()
        self._move(now_ms)
        if self._out_of_moves:
            self._end(now_ms)

    def retime(self, now_ms: int) -> None:
        """The delay has changed."""
        if self.due_ms is not None and self._moved_ms is not None:
            self.due_ms = max(self._moved_ms + self._cabinet.delay_ms, now_ms)

    def wake(self, now_ms: int) -> None:
        if self._out_of_moves:
            self._end(now_ms)
        else:
            self.due_ms, self.awaiting_proof = now_ms + self._cabinet.delay_ms, False
            self._move(now_ms)

    def _move(self, now_ms: int) -> None:
        table = self._table
        table.hold(None, now_ms)
        move = table.history.future[-1] if self.script else table.guide.next_move()
        self._cabinet.sound([table.puzzle.sound(table.pose.position, move)])
        if self.script:
            table.history.redo()
        else:
            table.history.make(move)
        table.follow_computer(move, now_ms, self._cabinet.delay_ms)
        self._moved_ms = now_ms

    def _end(self, now_ms: int) -> None:
        self.due_ms, self._table.ended_ms = None, now_ms
        if self.is_show:
            self._cabinet.announce(f"ended {self._table.history.moves}")
