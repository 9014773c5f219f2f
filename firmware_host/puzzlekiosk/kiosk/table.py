"""One puzzle being worked on, by a visitor or the computer: its history, its guide and its picture."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.controls import Controls
from puzzlekiosk.kiosk.guide import Guide
from puzzlekiosk.kiosk.history import History
from puzzlekiosk.kiosk.motion import Animation, ease_in_out, ease_out
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Pose, Problem, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

PULSE_MS = 1200
GOAL_SHOWN_MS = 1100
SCRAMBLE_MS = 700


def pulse(now_ms: int) -> float:
    return (1 + math.cos(2 * math.pi * (now_ms % PULSE_MS) / PULSE_MS)) / 2


class ShownMove(NamedTuple):
    pose: Pose[Any]
    move: Any
    start_ms: int
    duration_ms: int


class Table:
    def __init__(
        self, cabinet: Cabinet, puzzle: AnyPuzzle, problem: Problem[Any, Any], script: Sequence[Any] = ()
    ) -> None:
        self.puzzle, self.problem = puzzle, problem
        self.history = History(puzzle, problem.start, script)
        self.guide = Guide(cabinet, puzzle, problem)
        self.controls = Controls(puzzle, cabinet.options.arrows_move == "gap")
        self.pose: Pose[Any] = Pose(problem.start)
        self.animation = Animation(self.pose)
        self.started_ms: int | None = None
        self.ended_ms: int | None = None
        self._introducing = False
        self._shown: ShownMove | None = None

    @property
    def solved(self) -> bool:
        return bool(self.pose.position == self.problem.goal)

    def introduce(self, now_ms: int) -> None:
        """Show the goal, then scramble it. The game is ready all the while."""
        self.animation.cut_to(Pose(self.problem.goal))
        self.animation.add(self.pose, now_ms + GOAL_SHOWN_MS, SCRAMBLE_MS, ease_in_out)
        self._introducing = True

    def end_introduction(self) -> None:
        if self._introducing:
            self._introducing = False
            self.animation.cut_to(self.pose)

    def hold(self, held: int | None, now_ms: int) -> None:
        self.end_introduction()
        if held != self.pose.held:
            self.pose = Pose(self.pose.position, held)
            self.animation.add(self.pose, now_ms, self.puzzle.press_ms, ease_out)

    def follow_visitor(self, now_ms: int) -> None:
        """Catch up with the history, which a visitor has changed."""
        self._catch_up(now_ms)
        self.animation.add(self.pose, now_ms, self.puzzle.press_ms, ease_out)

    def follow_computer(self, move: Any, now_ms: int, delay_ms: int) -> None:
        """Catch up with the history, in which the computer has made a move."""
        self._shown = ShownMove(self.pose, move, now_ms, min(delay_ms, 1000))
        self._catch_up(now_ms)
        self.animation.add(self.pose, now_ms, min(delay_ms * 9 // 10, self.puzzle.shown_move_ms), ease_in_out)

    def _catch_up(self, now_ms: int) -> None:
        self.end_introduction()
        self.pose = Pose(self.history.position)
        self.guide.follow(self.pose.position)
        if self.started_ms is None:
            self.started_ms = now_ms

    def as_if_pressed(self, now_ms: int) -> set[Button]:
        """The lamp of the press that the computer is making, so that a demonstration is the instruction."""
        shown = self._shown
        if shown is None or now_ms >= shown.start_ms + shown.duration_ms:
            return set()
        presses = self.controls.presses_for(shown.pose, shown.move)
        index, part = divmod((now_ms - shown.start_ms) * len(presses), shown.duration_ms)
        return {presses[index]} if part < shown.duration_ms * 0.7 else set()

    def hint_button(self) -> Button:
        return self.controls.presses_for(self.pose, self.guide.next_move())[0]

    def draw(
        self,
        frame: Frame,
        now_ms: int,
        hinted_ms: int | None = None,
        refused: Button | None = None,
        thinking: bool = False,
    ) -> None:
        hinting = hinted_ms is not None
        scene = Scene(
            *self.animation.at(now_ms),
            goal=self.problem.goal,
            moves=self.history.moves,
            hint=self.guide.next_move() if hinting else None,
            hint_button=self.hint_button() if hinting else None,
            refused=refused,
            thinking=thinking,
            pulse=pulse(now_ms - (hinted_ms or 0)),
        )
        self.puzzle.draw(frame, scene)

    def status(self) -> dict[str, Any]:
        route, best = self.guide.route, self.guide.best
        return {
            "puzzle": self.puzzle.name,
            "position": as_json(self.pose.position),
            "goal": as_json(self.problem.goal),
            "moves": self.history.moves,
            "held": self.pose.held,
            "best": best,
            "remaining": route.length if route else None,
            "optimal": route is not None and self.history.moves + route.length == best,
            "searching": self.guide.searching,
            "started_ms": self.started_ms,
            "ended_ms": self.ended_ms,
        }


def as_json(position: Any) -> Any:
    return [as_json(part) for part in position] if isinstance(position, tuple) else position
