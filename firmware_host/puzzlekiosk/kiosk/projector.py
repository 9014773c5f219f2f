"""Runs a film on the kiosk's clock."""

from puzzlekiosk.art.paint import progress, pulse
from puzzlekiosk.kiosk.motion import pressing
from puzzlekiosk.kiosk.status import ScreenStatus, showing
from puzzlekiosk.puzzles.film import Film, Moment
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note


class Projector:
    def __init__(self, puzzle: AnyPuzzle, film: Film, now_ms: int) -> None:
        self.puzzle, self._film = puzzle, film
        self._shot = next(film.shots)
        self._next = next(film.shots, None)
        self.began_ms = self._shot_ms = now_ms
        self._paused_ms: int | None = None

    @property
    def paused(self) -> bool:
        return self._paused_ms is not None

    @property
    def on_last_shot(self) -> bool:
        return self._next is None

    @property
    def due_ms(self) -> int:
        """When the shot is over."""
        return self._shot_ms + self._shot.duration_ms

    def advance(self, now_ms: int) -> tuple[Note, ...]:
        """To the next shot, whose sound it returns. Paused, it shows the end of that."""
        assert self._next
        self._shot, self._next, self._shot_ms = self._next, next(self._film.shots, None), now_ms
        if self.paused:
            self._shot_ms, self._paused_ms = now_ms - self._shot.duration_ms, now_ms
        return self._shot.notes

    def pause(self, now_ms: int) -> None:
        if self._paused_ms is None:
            self._paused_ms = now_ms

    def resume(self, now_ms: int) -> None:
        if self._paused_ms is not None:
            self._shot_ms, self._paused_ms = self._shot_ms + now_ms - self._paused_ms, None

    def draw(self, frame: Frame, now_ms: int) -> None:
        share = progress(
            now_ms if self._paused_ms is None else self._paused_ms, self._shot_ms, self._shot.duration_ms
        )
        self._shot.draw(frame, Moment(share, now_ms - self.began_ms, pulse(now_ms - self.began_ms)))

    def pressing(self, now_ms: int) -> tuple[Button, ...]:
        return pressing(self._shot.presses, now_ms - self._shot_ms, self._shot.duration_ms)

    def status(self) -> ScreenStatus:
        return {
            **showing(self.puzzle.fitted_to(self._film.goal), Pose(self._shot.position), self._film.goal),
            "moves": self._shot.moves,
            "calls": self._shot.calls,
            "paused": self.paused,
        }
