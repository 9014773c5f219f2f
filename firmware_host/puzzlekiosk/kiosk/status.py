"""What the `status` line and the page are told. docs/protocol.md says what each key means."""

from typing import Any, Literal, NotRequired, TypedDict

from puzzlekiosk.puzzles.film import Calls
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose
from puzzlekiosk_hw.pure.protocols import Button

Mode = Literal["attract", "menu", "play", "show", "won", "staff", "closed"]


class ScreenStatus(TypedDict):
    puzzle: str | None
    parameters: dict[str, Any] | None
    position: Any
    goal: Any
    moves: int
    best: int | None
    remaining: int | None
    held: int | None
    pointer: int | None
    hint: str | None
    level: int | None
    stars: int | None
    started_ms: int | None
    ended_ms: int | None
    optimal: bool
    searching: bool
    paused: bool
    explaining: bool
    distance: int | None
    calls: Calls | None
    tried: int | None
    staff: NotRequired[str]


class Status(ScreenStatus):
    mode: Mode
    lamps: list[Button]
    delay_ms: int
    now_ms: int
    set_aside: bool
    offers: dict[str, list[int]]


NO_GAME = ScreenStatus(
    puzzle=None, position=None, goal=None, moves=0, best=None, remaining=None, held=None, hint=None,
    level=None, stars=None, started_ms=None, ended_ms=None, optimal=False, searching=False, paused=False,
    distance=None, calls=None, tried=None, parameters=None, pointer=None, explaining=False,
)  # fmt: skip


def showing(puzzle: AnyPuzzle, pose: Pose[Any], goal: Any) -> ScreenStatus:
    return {
        **NO_GAME,
        "puzzle": puzzle.name,
        "parameters": dict(vars(puzzle)),
        "position": as_json(pose.position),
        "goal": as_json(goal),
        "held": pose.held,
        "pointer": pose.pointer if puzzle.has_pointer else None,
    }


def as_json(position: Any) -> Any:
    return [as_json(part) for part in position] if isinstance(position, tuple) else position
