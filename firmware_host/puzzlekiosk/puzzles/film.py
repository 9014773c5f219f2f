"""What the matrix shows when nobody plays: an explanation, or something to draw a crowd.

shot  a stretch of time, with the position that holds during it and a way to draw any moment of it
film  shots, one after another; a generator, so that a storyboard reads from top to bottom

A film may wait. A shot that `asks` lasts until one of its buttons is pressed, and its `yield` gives that
button. If nobody presses, the film is given the first of them.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from puzzlekiosk.art.fireworks import draw_fireworks
from puzzlekiosk.art.paint import Point, ease_in_out, progress
from puzzlekiosk.puzzles.scene import Pose, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

GOAL_KEPT_MS = 3000
LOOK_MS = 900
FANFARE = (Note(784, 110), Note(1047, 110), Note(1319, 220))

Calls = list[tuple[int, str, str]]


class Moment(NamedTuple):
    share: float  # how much of the shot has passed, from 0 to 1
    pulse: float


@dataclass(frozen=True)
class Shot:
    duration_ms: int
    position: Any
    draw: Callable[[Frame, Moment], None]
    moves: int = 0
    calls: Calls | None = None  # a recursion's calls under way, the outermost first
    notes: tuple[Note, ...] = ()
    presses: tuple[Button, ...] = ()  # their lamps light in turn
    asks: tuple[Button, ...] = ()
    touched: Callable[[Point], Button | None] = lambda point: None  # the button that a touch stands for
    gives_way: bool = False  # A press may cut it short, to answer the next shot that asks.
    held: int | None = None
    goal: Any = None  # if it differs from the film's goal
    tried: int | None = None  # how many dead ends a search has met


Shots = Generator[Shot, Any, None]


class Film(NamedTuple):
    start: Any
    goal: Any
    shots: Shots


Draw = Callable[[Frame, Scene[Any, Any]], None]


def moving(draw: Draw, scene: Scene[Any, Any], share_moving: float = 1.0) -> Callable[[Frame, Moment], None]:
    """Draws a scene from its first pose to its second."""

    def draw_moment(frame: Frame, moment: Moment) -> None:
        gone = ease_in_out(min(moment.share / share_moving, 1))
        draw(frame, replace(scene, progress=gone, pulse=moment.pulse))

    return draw_moment


def draw_finale(frame: Frame, moment: Moment) -> None:
    """The fireworks of an explanation's last shot. They die down halfway, and leave the result in view."""
    draw_fireworks(frame, round(moment.share * 2 * GOAL_KEPT_MS), GOAL_KEPT_MS)


def admiring(draw: Draw, scene: Scene[Any, Any], moves: int) -> Shot:
    """The goal, under fireworks."""
    at_goal = replace(
        scene, before=Pose(scene.goal), after=Pose(scene.goal), progress=1, moves=moves, guided=False
    )

    def draw_moment(frame: Frame, moment: Moment) -> None:
        since_ms = round(moment.share * GOAL_KEPT_MS)
        draw(frame, replace(at_goal, whole=progress(since_ms, 0, 600)))
        draw_fireworks(frame, since_ms, until_ms=GOAL_KEPT_MS)

    return Shot(GOAL_KEPT_MS, scene.goal, draw_moment, moves)
