"""What a puzzle is given to draw."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from puzzlekiosk.art.meter import Meter
from puzzlekiosk.art.pictures import Picture
from puzzlekiosk.art.theme import Theme
from puzzlekiosk_hw.pure.protocols import Button

PositionT = TypeVar("PositionT")
MoveT = TypeVar("MoveT")


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


@dataclass(frozen=True)
class Pose(Generic[PositionT]):
    """A position, and what the visitor has picked up where a move takes two presses."""

    position: PositionT
    held: int | None = None
    pointer: int = 0  # where there are more places to choose from than buttons


@dataclass(frozen=True)
class Mistake(Generic[MoveT]):
    """What ended someone's moves. It is acted out, and its last picture stays."""

    move: MoveT | None  # None where it was no move of this puzzle at all
    progress: float


@dataclass(frozen=True)
class Scene(Generic[PositionT, MoveT]):
    """One moment, `progress` of the way from one pose to another. They may be many moves apart."""

    before: Pose[PositionT]
    after: Pose[PositionT]
    progress: float
    goal: PositionT
    theme: Theme = field(default_factory=Theme)
    picture: Picture | None = None  # for tiles
    moves: int | None = None  # for panels with room for a counter
    meter: Meter | None = None
    trail: tuple[PositionT, ...] = ()  # the latest positions, for panels with room for a map
    hint: MoveT | None = None
    hint_button: Button | None = None  # the next press toward the hint
    guided: bool = False  # the computer is helping, so the idea behind the move may be shown too
    refused: Button | None = None
    refusal: float = 0.0  # how much of the refusal's time has passed
    mistake: Mistake[MoveT] | None = None
    is_visitors: bool = False  # the buttons make the moves
    thinking: bool = False
    whole: float = 0.0  # rises to 1 once the goal is reached
    pulse: float = 1.0
