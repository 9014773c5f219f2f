"""What the eye sees of a game. It runs a little behind the moves, and hurries to keep up."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from puzzlekiosk.puzzles.art.paint import progress
from puzzlekiosk.puzzles.puzzle import Pose

MOST_WAITING = 2
HURRIED_MS = 50
# A motion that undoes one begun so lately is a jump: gliding to and fro would break the flash rule.
TO_AND_FRO_MS = 400
# The very frame that takes a press shows something of it.
HEAD_START_MS = 20

Easing = Callable[[float], float]


def ease_out(share: float) -> float:
    return 1 - (1 - share) ** 2


def ease_in_out(share: float) -> float:
    return share * share * (3 - 2 * share)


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
    def __init__(self, pose: Pose[Any]) -> None:
        self._pose = pose
        self._motions: list[Motion] = []

    @property
    def end_ms(self) -> int | None:
        return self._motions[-1].end_ms if self._motions else None

    def cut_to(self, pose: Pose[Any]) -> None:
        self._pose, self._motions = pose, []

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
