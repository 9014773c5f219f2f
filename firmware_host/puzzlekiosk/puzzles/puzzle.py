"""What the engine needs of a puzzle. History, hints, playback, levels and timing are the engine's own.

puzzle    a frozen dataclass, whose fields are its parameters: a board's shape, or pegs and a rule
game      a puzzle's name on the menu, in the settings and in the statistics
position  tuples and numbers, as is a move
"""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple

from puzzlekiosk.art.meter import Meter
from puzzlekiosk.art.paint import Point
from puzzlekiosk.art.pictures import Picture
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.film import LOOK_MS, Film, Shot, Shots, admiring, moving
from puzzlekiosk.puzzles.scene import MoveT, Pose, PositionT, Scene, Size
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note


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
    plan: Plan[MoveT] | None = None  # if dealing the problem has already found a way

    def line(self) -> str:
        """The problem as it is written after `play` in the protocol."""
        start, goal = map(self.puzzle.write_position, (self.start, self.goal))
        return " ".join(filter(None, (self.puzzle.name, start, "goal", goal, self.puzzle.words)))


@dataclass(frozen=True)
class Action(Generic[MoveT]):
    """What a press does: makes a `move`, picks up what is `held`, or with neither puts that back.

    With a `pointer`, the press only moves the pointer and whatever is held.
    """

    move: MoveT | None = None
    held: int | None = None
    pointer: int | None = None

    def pose_after(self, pose: Pose[PositionT]) -> Pose[PositionT]:
        """Only for an action that makes no move."""
        return Pose(pose.position, self.held, pose.pointer if self.pointer is None else self.pointer)


class Puzzle(ABC, Generic[PositionT, MoveT]):
    name: ClassVar[str]  # in protocol lines, whatever the parameters
    buttons: ClassVar[tuple[Button, ...]]  # the arrows that play it
    directional: ClassVar[bool] = False  # the arrows are directions, which a setting can turn round
    offers_explanation: ClassVar[bool] = False  # whether a visitor who strays far is offered one
    press_ms: ClassVar[int] = 200  # how long the motion after a press lasts
    refusal_ms: ClassVar[int] = 200
    shown_move_ms: ClassVar[int] = 300  # how long the computer takes over a move, if the delay allows

    @property
    def game(self) -> str:
        return self.name

    @property
    def words(self) -> str:
        """The parameters that cannot be told from a position, as they are written in a protocol line."""
        return ""

    @property
    def searched(self) -> bool:
        """Whether `plan` may give only a quick way, so that `search` is needed to find the shortest."""
        return False

    @property
    def has_pointer(self) -> bool:
        return False

    @property
    def patience_s(self) -> float:
        """How long to let `search` run. A search that may never end needs a limit."""
        return math.inf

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
        """The shortest way, found outside the frame loop. It stops when `keep_going(nodes)` is False."""
        return self.plan(start, goal)

    @abstractmethod
    def press(self, pose: Pose[PositionT], button: Button) -> Action[MoveT] | None:
        """None refuses the press."""

    @abstractmethod
    def read_position(self, text: str) -> PositionT:
        """Only what `write_position` writes. Raises ValueError, or InputError to give the reason."""

    @abstractmethod
    def write_position(self, position: PositionT) -> str: ...

    def presses_at(
        self, pose: Pose[PositionT], panel: Size, point: Point, pictured: bool
    ) -> tuple[Button, ...]:
        """The presses that play what is drawn at that point."""
        return ()

    def pointer_after(self, move: MoveT) -> int:
        return 0

    def write_move(self, move: MoveT) -> str:
        return str(move)

    @abstractmethod
    def draw(self, frame: Frame, scene: Scene[PositionT, MoveT]) -> None:
        """Onto a black frame."""

    @abstractmethod
    def draw_icon(self, frame: Frame, theme: Theme) -> None: ...

    def draw_pictured_icon(self, frame: Frame, picture: Picture) -> None:
        """The icon of a game that opens with that picture on its pieces."""
        raise NotImplementedError

    def picture(self, theme: Theme, panel: Size, number: int, level: Level | None) -> Picture | None:
        """The picture on the pieces. Each `number` gives the next one. A typed problem has no `level`."""
        return None

    def sound(self, position: PositionT, action: Action[MoveT]) -> Sequence[Note]:
        return [Note(2000, 15)]

    def explain(self, problem: "Problem[PositionT, MoveT] | None", panel: Size, theme: Theme) -> Film | None:
        """The idea behind the solver, with no words. Raises InputError for a problem that is too large."""
        return None

    def attractions(self, panel: Size, theme: Theme, random: Random) -> Iterator[Film]:
        """Short films for attract."""
        problem = self.deal(self.levels_on(panel)[:2][-1], random)
        yield self.solving(problem, Scene(Pose(problem.start), Pose(problem.start), 1, problem.goal, theme))

    def solving(
        self, problem: "Problem[PositionT, MoveT]", scene: Scene[PositionT, MoveT], move_ms: int = 1000
    ) -> Film:
        """A film of the problem being solved. `scene` shows its start."""
        plan = problem.plan or self.plan(problem.start, problem.goal)

        def shots(scene: Scene[PositionT, MoveT]) -> Shots:
            meter = Meter(plan.length, plan.length) if plan.optimal else None
            scene = replace(scene, moves=0, meter=meter, guided=True)
            yield Shot(LOOK_MS, problem.start, moving(self.draw, scene))
            for made, move in enumerate(plan.moves, 1):
                before = scene.after
                after = Pose(self.apply_move(before.position, move), pointer=self.pointer_after(move))
                meter = scene.meter and Meter(plan.length - made, plan.length, -1)
                trail = (*scene.trail, before.position)
                scene = replace(scene, before=before, after=after, moves=made, meter=meter, trail=trail)
                notes = tuple(self.sound(before.position, Action(move)))
                presses = self.presses_for(before, move)
                yield Shot(move_ms, after.position, moving(self.draw, scene, 0.9), made, None, notes, presses)
            yield admiring(self.draw, scene, plan.length)

        return Film(problem.start, problem.goal, shots(scene))

    def fitted_to(self, position: PositionT) -> "Puzzle[PositionT, MoveT]":
        """The same puzzle, with the parameters that can be told from a position."""
        return self

    def sizes(self, panel: Size) -> Sequence[int]:
        """The sizes that the page may offer on this panel."""
        return ()

    def why_not_shown(self, position: PositionT, panel: Size) -> str | None:
        return None

    def check_level(self, level: Level) -> None:
        """Raises ValueError, with what is allowed, for a level from the settings that cannot be dealt."""
        if level not in self.levels:
            raise ValueError(f"numbers among {', '.join(str(each.size) for each in self.levels)}")

    def levels_on(self, panel: Size, wanted: Sequence[Level] = ()) -> list[Level]:
        starts = ((level, self.deal(level, Random(0)).start) for level in wanted or self.levels)
        return [level for level, start in starts if not self.why_not_shown(start, panel)]

    def presses_for(self, pose: Pose[PositionT], move: MoveT) -> tuple[Button, ...]:
        """The fewest presses that make a move. They are found by trial, so `press` is all that is needed."""
        presses: dict[Pose[PositionT], tuple[Button, ...]] = {pose: ()}
        waiting = deque(presses)
        while waiting:
            pose = waiting.popleft()
            for button in self.buttons:
                action = self.press(pose, button)
                if action and action.move == move:
                    return (*presses[pose], button)
                if action and action.move is None and (after := action.pose_after(pose)) not in presses:
                    presses[after] = (*presses[pose], button)
                    waiting.append(after)
        return ()


AnyPuzzle = Puzzle[Any, Any]
AnyProblem = Problem[Any, Any]
