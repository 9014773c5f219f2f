"""What the eye sees of a game. It runs a little behind the moves, and hurries to keep up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from puzzlekiosk.art.paint import ease_in_out, ease_out, progress
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk_hw.pure.protocols import Button

MOST_WAITING = 2
HURRIED_MS = 50
# A motion that undoes one begun so lately is a jump: gliding to and fro would break the flash rule.
TO_AND_FRO_MS = 400
# The very frame that takes a press shows something of it.
HEAD_START_MS = 20
GOAL_SHOWN_MS = 1100
SCRAMBLE_MS = 700

Easing = Callable[[float], float]


def pressing(presses: tuple[Button, ...], since_ms: int, duration_ms: int) -> tuple[Button, ...]:
    """Of some presses that share a stretch of time, the one that is down, if any."""
    if since_ms >= duration_ms:
        return ()
    presses = tuple(dict.fromkeys(presses))  # a lamp that lit for each step of a pointer would flash
    index, part = divmod(since_ms * len(presses), duration_ms)
    return presses[index : index + 1] if part < duration_ms * 0.7 else ()


@dataclass(frozen=True)
class Motion:
    before: Pose[Any]
    after: Pose[Any]
    start_ms: int
    end_ms: int
    easing: Easing
    done_before: float = 0.0  # how far it had got when it was hurried

    def share(self, now_ms: int) -> float:
        left = 1 - progress(now_ms, self.start_ms, self.end_ms - self.start_ms)
        return 1 - left * (1 - self.done_before)


class Animation:
    def __init__(self, puzzle: AnyPuzzle, pose: Pose[Any]) -> None:
        self._puzzle, self._pose = puzzle, pose
        self._motions: list[Motion] = []
        self._introducing = False
        self._presses: tuple[Button, ...] = ()  # those of the computer's last move
        self._pressed_ms = self._presses_ms = 0

    @property
    def end_ms(self) -> int | None:
        return self._motions[-1].end_ms if self._motions else None

    def cut_to(self, pose: Pose[Any]) -> None:
        self._pose, self._motions = pose, []

    def introduce(self, goal: Pose[Any], now_ms: int) -> None:
        """Shows the goal, then scrambles it. The game is ready all the while."""
        start = self._pose
        self.cut_to(goal)
        self.add(start, now_ms + GOAL_SHOWN_MS, SCRAMBLE_MS, ease_in_out)
        self._introducing = True

    def goal_shown(self, now_ms: int) -> float:
        """1 while the introduction shows the goal, falling to 0 as the scrambling begins."""
        return 1 - progress(now_ms, self._motions[0].start_ms - 300, 300) if self._introducing else 0

    def end_introduction(self) -> None:
        if self._introducing:
            self._introducing = False
            self.cut_to(self._pose)

    def follow_press(self, pose: Pose[Any], now_ms: int) -> None:
        self.end_introduction()
        self.add(pose, now_ms, self._puzzle.press_ms, ease_out)

    def show_move(self, move: Any, pose: Pose[Any], now_ms: int, delay_ms: int) -> None:
        self.end_introduction()
        self._presses = self._puzzle.presses_for(self._pose, move)
        self._pressed_ms, self._presses_ms = now_ms, min(delay_ms, 1000)
        self.add(pose, now_ms, min(delay_ms * 9 // 10, self._puzzle.shown_move_ms), ease_in_out)

    def pressing(self, now_ms: int) -> tuple[Button, ...]:
        return pressing(self._presses, now_ms - self._pressed_ms, self._presses_ms)

    def add(self, pose: Pose[Any], now_ms: int, duration_ms: int, easing: Easing) -> None:
        last = self._motions[-1] if self._motions else None
        if last and last.before == pose and now_ms - last.start_ms < TO_AND_FRO_MS:
            self._motions, self._pose = [Motion(self._pose, pose, now_ms, now_ms, easing)], pose
            return
        unfinished = [motion for motion in self._motions if motion.end_ms > now_ms][-MOST_WAITING:]
        self._motions, start_ms = [], now_ms
        for motion in unfinished:
            end_ms = start_ms + min(motion.end_ms - max(motion.start_ms, now_ms), HURRIED_MS)
            self._motions.append(
                replace(motion, start_ms=start_ms, end_ms=end_ms, done_before=motion.share(now_ms))
            )
            start_ms = end_ms
        if not unfinished and easing is ease_out:
            start_ms -= HEAD_START_MS
        self._motions.append(Motion(self._pose, pose, start_ms, start_ms + duration_ms, easing))
        self._pose = pose

    def at(self, now_ms: int) -> tuple[Pose[Any], Pose[Any], float]:
        """The poses before and after, and the eased progress from one to the other."""
        for motion in self._motions:
            if now_ms < motion.end_ms:
                return motion.before, motion.after, motion.easing(motion.share(now_ms))
        return self._pose, self._pose, 1.0
