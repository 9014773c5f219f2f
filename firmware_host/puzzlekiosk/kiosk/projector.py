"""Runs a film on the kiosk's clock, and lets it wait for a press."""

from collections import deque

from puzzlekiosk.art.paint import progress, pulse
from puzzlekiosk.kiosk.motion import HEAD_START_MS, pressing
from puzzlekiosk.kiosk.status import ScreenStatus, showing
from puzzlekiosk.puzzles.film import Film, Moment, Shot
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

# A press that comes this soon after the last, or that cuts a shot short, makes the picture jump to the end of
# its shot. Gliding at that pace would break the flash rule.
HURRY_MS = 900


class Projector:
    def __init__(self, puzzle: AnyPuzzle, film: Film, now_ms: int) -> None:
        self.puzzle, self._film = puzzle, film
        self.patience_ms = 0  # a shot that asks for a press lasts at least this long
        self._shots = deque([next(film.shots)])  # the one on view, and those that are known to follow
        self._look_ahead()
        self.began_ms = self._shot_ms = now_ms
        self._paused_ms: int | None = None
        self._answered_ms = now_ms - HURRY_MS
        self._is_jump = False

    @property
    def shot(self) -> Shot:
        return self._shots[0]

    @property
    def paused(self) -> bool:
        return self._paused_ms is not None

    @property
    def on_last_shot(self) -> bool:
        return len(self._shots) == 1 and not self.shot.asks

    @property
    def asking(self) -> Shot | None:
        """The shot that a press would answer now."""
        shot = next((shot for shot in self._shots if not shot.gives_way), None)
        return shot if shot and shot.asks else None

    @property
    def due_ms(self) -> int:
        """When the shot is over."""
        return self._shot_ms + max(self.shot.duration_ms, self.patience_ms if self.shot.asks else 0)

    def advance(self, now_ms: int, answer: Button | None = None) -> tuple[Note, ...]:
        """Goes to the next shot, and returns its sound. While paused, the end of that shot is shown.

        A shot that asks for a press gets the `answer`, or else the first of its own buttons.
        """
        self._is_jump = bool(answer) and (not self.shot.asks or now_ms - self._answered_ms < HURRY_MS)
        self._answered_ms = now_ms if answer else self._answered_ms
        while answer and not self.shot.asks:
            self._shots.popleft()
        if asks := self._shots.popleft().asks:
            self._shots.append(self._film.shots.send(answer or asks[0]))
        self._look_ahead()
        self._shot_ms = now_ms - HEAD_START_MS * bool(answer)
        if self.paused:
            self._shot_ms, self._paused_ms = now_ms - self.shot.duration_ms, now_ms
        return self.shot.notes

    def wait_anew(self, now_ms: int) -> None:
        if self.shot.asks and not self.paused:
            self._shot_ms = now_ms

    def pause(self, now_ms: int) -> None:
        if self._paused_ms is None:
            self._paused_ms = now_ms

    def resume(self, now_ms: int) -> None:
        if self._paused_ms is not None:
            self._shot_ms, self._paused_ms = self._shot_ms + now_ms - self._paused_ms, None

    def draw(self, frame: Frame, now_ms: int) -> None:
        shown_ms = now_ms if self._paused_ms is None else self._paused_ms
        share = 1.0 if self._is_jump else progress(shown_ms, self._shot_ms, self.shot.duration_ms)
        self.shot.draw(frame, Moment(share, pulse(now_ms - self.began_ms)))

    def pressing(self, now_ms: int) -> tuple[Button, ...]:
        presses = self.shot.presses or self.shot.asks[:1]
        return pressing(presses, now_ms - self._shot_ms, self.shot.duration_ms)

    def status(self) -> ScreenStatus:
        shot = self.shot
        goal = shot.goal or self._film.goal
        return {
            **showing(self.puzzle.fitted_to(goal), Pose(shot.position, shot.held), goal),
            "moves": shot.moves,
            "calls": shot.calls,
            "tried": shot.tried,
            "paused": self.paused,
        }

    def _look_ahead(self) -> None:
        """Fetches shots up to one that cannot be cut short, or that asks and so needs its answer first."""
        while not self._shots[-1].asks and (len(self._shots) == 1 or self._shots[-1].gives_way):
            if (shot := next(self._film.shots, None)) is None:
                return
            self._shots.append(shot)
