"""What the lesson page may ask. A request holds its whole set-up, so a worker can be replaced at any time."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.lesson.adapters import ADAPTERS
from puzzlekiosk.lesson.adapters.adapter import Adapter
from puzzlekiosk.lesson.listings import Notation
from puzzlekiosk.puzzles.puzzle import AnyProblem

PegName = Literal["A", "B", "C"]

MAX_POSITION_CHARACTERS = 4096
MAX_MOVES_CHARACTERS = 300_000
MAX_GIF_MOVES = 127


@dataclass(frozen=True, kw_only=True)
class _Request:
    # `wire.read_request` enforces these limits, and those in each field's `metadata`.
    __pydantic_config__: ClassVar = {"str_max_length": MAX_POSITION_CHARACTERS, "val_json_bytes": "base64"}

    id: int = 0


@dataclass(frozen=True, kw_only=True)
class _Problem(_Request):
    puzzle: str = field(default="slide", metadata={"pattern": f"^({'|'.join(ADAPTERS)})$"})
    start: str
    goal: str = ""

    @property
    def adapter(self) -> Adapter:
        return ADAPTERS[self.puzzle]

    def problem(self) -> AnyProblem:
        return self.adapter.problem(self.start, self.goal)

    def positions(self) -> tuple[Any, Any]:
        problem = self.problem()
        return problem.start, problem.goal


@dataclass(frozen=True, kw_only=True)
class _Search(_Problem):
    puzzle: Literal["slide"] = "slide"
    depth: int
    order: str


@dataclass(frozen=True, kw_only=True)
class Stop(_Request):
    """Has no work of its own. Any request stops the work that is under way, so this one only does that."""


@dataclass(frozen=True, kw_only=True)
class Limits(_Request):
    """What the page's controls may offer."""


@dataclass(frozen=True, kw_only=True)
class Follow(_Problem):
    """Puts `start` on the matrix. It goes to the kiosk, and gets no reply."""

    playable: bool = False
    lifted: PegName | None = None

    def shown(self, source: str) -> LessonShown:
        position, goal = self.positions()
        held = self.adapter.pose(position, self.lifted).held
        return LessonShown(source, self.puzzle, position, goal, self.playable, held)


@dataclass(frozen=True, kw_only=True)
class Recursion(_Request):
    discs: str
    step: int = field(default=0, metadata={"ge": 0})
    move: str | None = None  # as typed; it takes the place of `step`
    ours: bool = False  # show our solver, even if the lesson holds someone's own trace
    notation: Notation = "python"


@dataclass(frozen=True, kw_only=True)
class Backtrack(_Search):
    step: int = field(default=0, metadata={"ge": 0})
    run_to: Literal["solution", "end"] | None = None


@dataclass(frozen=True, kw_only=True)
class Race(_Search):
    run: bool  # False asks only for the empty chart
    first: int = field(
        default=0, metadata={"ge": 0}
    )  # the entrant to begin with; the page has the earlier results


@dataclass(frozen=True, kw_only=True)
class Parity(_Problem):
    puzzle: Literal["slide"] = "slide"
    start_is_new: bool = False
    shuffle: Literal[3, 4] | None = None  # the side of a random board to take the place of `start`


@dataclass(frozen=True, kw_only=True)
class Play(_Problem):
    """Makes a move, taps a peg or presses an arrow. With none of those, it asks how the game stands."""

    lifted: PegName | None = None
    move: str | None = None
    peg: PegName | None = None
    arrow: Literal["up", "down", "left", "right"] | None = None


@dataclass(frozen=True, kw_only=True)
class Shortest(_Problem):
    """The route to the goal."""


@dataclass(frozen=True, kw_only=True)
class Check(_Problem):
    moves: str = field(metadata={"max_length": MAX_MOVES_CHARACTERS})


@dataclass(frozen=True, kw_only=True)
class Decode(_Request):
    data: bytes  # a file, to be made text, and taken apart if it is a hand-in


@dataclass(frozen=True, kw_only=True)
class Gif(_Problem):
    then: list[str] = field(metadata={"max_length": MAX_GIF_MOVES})  # the positions after `start`


Job = Stop | Limits | Recursion | Backtrack | Race | Parity | Play | Shortest | Check | Decode | Gif
