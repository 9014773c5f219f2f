"""What the engine needs of a puzzle. History, hints, playback, levels and timing are the engine's own.

Positions and moves are whatever immutable values a puzzle likes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from puzzlekiosk.puzzles.verdict import Verdict
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

PositionT = TypeVar("PositionT")
MoveT = TypeVar("MoveT")


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class Plan(Generic[MoveT]):
    """A way to the goal. The moves may be a lazy stream."""

    moves: Iterable[MoveT]
    length: int
    optimal: bool


@dataclass(frozen=True)
class Problem(Generic[PositionT, MoveT]):
    game: str  # a key of the puzzle's `games`
    start: PositionT
    goal: PositionT
    plan: Plan[MoveT] | None = None  # where dealing it has shown the way


Level = Callable[[Random], Problem[PositionT, MoveT]]


@dataclass(frozen=True)
class Pose(Generic[PositionT]):
    """A position, and what the visitor has picked up where a move takes two presses."""

    position: PositionT
    held: int | None = None


@dataclass(frozen=True)
class Action(Generic[MoveT]):
    """What a press does: makes a move, picks something up, or with neither puts it back."""

    move: MoveT | None = None
    held: int | None = None


@dataclass(frozen=True)
class Scene(Generic[PositionT, MoveT]):
    """One moment to draw, `progress` of the way from one pose to another. They may be many moves apart."""

    before: Pose[PositionT]
    after: Pose[PositionT]
    progress: float
    goal: PositionT
    moves: int | None = None  # for panels with room for a counter
    hint: MoveT | None = None
    hint_button: Button | None = None  # the next press toward the hint
    refused: Button | None = None  # set for the moment of a nudge
    thinking: bool = False
    pulse: float = 1.0  # slowly from 0 to 1 and back, for whatever asks for attention


class Puzzle(Protocol[PositionT, MoveT]):
    name: str
    games: Mapping[
        str, Sequence[Level[PositionT, MoveT]]
    ]  # menu entries, each with its levels, easiest first
    buttons: tuple[Button, ...]  # those whose lamps it uses
    directional: bool  # the arrows are directions, which a setting can turn round
    searched: bool  # `plan` is only a quick answer, and the runtime can look for the shortest
    press_ms: int  # how long the motion after a press lasts
    shown_move_ms: int  # how long the computer takes over a move, if the delay allows

    def legal_moves(self, position: PositionT) -> Sequence[MoveT]: ...

    def apply_move(self, position: PositionT, move: MoveT) -> PositionT:
        """Raises InputError, with the reason, for an illegal move."""

    def plan(self, start: PositionT, goal: PositionT) -> Plan[MoveT]:
        """Must answer within a frame."""

    def press(self, pose: Pose[PositionT], button: Button) -> Action[MoveT] | None:
        """None refuses the press."""

    def read_problem(self, start: str | None, goal: str | None, random: Random) -> Problem[PositionT, MoveT]:
        """Raises InputError if the text is unreadable or the goal cannot be reached."""

    def read_move(self, text: str, position: PositionT) -> MoveT: ...

    def write_move(self, move: MoveT) -> str: ...

    def write_position(self, position: PositionT) -> str: ...

    def judge(self, start: PositionT, goal: PositionT, text: str) -> Verdict: ...

    def sizes(self, panel: Size) -> Sequence[int]:
        """The sizes of this puzzle that a panel can show."""

    def why_not_shown(self, position: PositionT, panel: Size) -> str | None: ...

    def draw(self, frame: Frame, scene: Scene[PositionT, MoveT]) -> None:
        """Onto a black frame."""

    def draw_icon(self, frame: Frame, game: str) -> None: ...

    def sound(self, position: PositionT, move: MoveT) -> Note: ...


AnyPuzzle = Puzzle[Any, Any]
