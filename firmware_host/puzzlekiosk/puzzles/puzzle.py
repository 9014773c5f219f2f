"""What the engine needs of a puzzle. History, hints, playback, levels and timing are the engine's own.

puzzle    a frozen dataclass, whose fields are its parameters: a board's shape, or pegs and a rule
game      a puzzle's name on the menu, in the settings and in the statistics
position  tuples and numbers, as is a move
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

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


class Level(NamedTuple):
    size: int  # in the puzzle's own measure, such as discs, or moves from the goal
    scattered: bool = False  # the start is any position at all


@dataclass(frozen=True)
class Problem(Generic[PositionT, MoveT]):
    puzzle: "Puzzle[PositionT, MoveT]"
    start: PositionT
    goal: PositionT
    plan: Plan[MoveT] | None = None  # where dealing it has shown the way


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


class Puzzle(ABC, Generic[PositionT, MoveT]):
    name: ClassVar[str]  # in protocol lines, whatever the parameters
    buttons: ClassVar[tuple[Button, ...]]  # those whose lamps it uses
    directional: ClassVar[bool] = False  # the arrows are directions, which a setting can turn round
    searched: ClassVar[bool] = False  # `plan` is only a quick answer, and `search` finds the shortest
    press_ms: ClassVar[int] = 200  # how long the motion after a press lasts
    shown_move_ms: ClassVar[int] = 300  # how long the computer takes over a move, if the delay allows

    @property
    def game(self) -> str:
        return self.name

    @property
    @abstractmethod
    def levels(self) -> Sequence[Level]:
        """Easiest first."""

    @abstractmethod
    def deal(self, level: Level, random: Random) -> Problem[PositionT, MoveT]: ...

    @abstractmethod
    def legal_moves(self, position: PositionT) -> Sequence[MoveT]: ...

    @abstractmethod
    def apply_move(self, position: PositionT, move: MoveT) -> PositionT:
        """Raises InputError, with the reason, for an illegal move."""

    @abstractmethod
    def plan(self, start: PositionT, goal: PositionT) -> Plan[MoveT]:
        """Must answer within a frame."""

    def search(self, start: PositionT, goal: PositionT, keep_going: Callable[[int], bool]) -> Plan[MoveT]:
        """The shortest way, away from the frame loop. It tells `keep_going` its nodes, and stops at False."""
        return self.plan(start, goal)

    @abstractmethod
    def press(self, pose: Pose[PositionT], button: Button) -> Action[MoveT] | None:
        """None refuses the press."""

    @abstractmethod
    def read_position(self, text: str) -> PositionT:
        """Only what `write_position` writes. Raises ValueError, or InputError to give the reason."""

    @abstractmethod
    def write_position(self, position: PositionT) -> str: ...

    def write_move(self, move: MoveT) -> str:
        return str(move)

    @abstractmethod
    def draw(self, frame: Frame, scene: Scene[PositionT, MoveT]) -> None:
        """Onto a black frame."""

    @abstractmethod
    def draw_icon(self, frame: Frame) -> None: ...

    def sound(self, position: PositionT, move: MoveT) -> Note:
        return Note(2000, 15)

    def fitted_to(self, position: PositionT) -> "Puzzle[PositionT, MoveT]":
        """The same puzzle, with the parameters that a position gives away."""
        return self

    def sizes(self, panel: Size) -> Sequence[int]:
        """The sizes that the page may offer on this panel."""
        return ()

    def why_not_shown(self, position: PositionT, panel: Size) -> str | None:
        return None

    def levels_on(self, panel: Size) -> list[Level]:
        starts = ((level, self.deal(level, Random(0)).start) for level in self.levels)
        return [level for level, start in starts if not self.why_not_shown(start, panel)]

    def presses_for(self, pose: Pose[PositionT], move: MoveT) -> tuple[Button, ...]:
        """The fewest, found by trying them, so that a puzzle need not say its controls twice."""
        waiting: deque[tuple[int | None, tuple[Button, ...]]] = deque([(pose.held, ())])
        seen = {pose.held}
        while waiting:
            held, presses = waiting.popleft()
            for button in self.buttons:
                action = self.press(Pose(pose.position, held), button)
                if action and action.move == move:
                    return (*presses, button)
                if action and action.move is None and action.held not in seen:
                    seen.add(action.held)
                    waiting.append((action.held, (*presses, button)))
        return ()


AnyPuzzle = Puzzle[Any, Any]
AnyProblem = Problem[Any, Any]
