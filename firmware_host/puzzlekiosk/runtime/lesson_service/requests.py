"""What the lesson page may ask. A request holds its whole set-up, so a worker can be replaced at any time."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, Field, StringConstraints, TypeAdapter, ValidationError

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.lesson.positions import PuzzleName, read_positions
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES

MAX_POSITION_CHARACTERS = 4096
MAX_MOVES_CHARACTERS = 300_000
MAX_GIF_MOVES = 127

Text = Annotated[str, StringConstraints(max_length=MAX_POSITION_CHARACTERS)]


class _Request(BaseModel, frozen=True):
    id: int = 0


class _Problem(_Request, frozen=True):
    puzzle: PuzzleName = "slide"
    start: Text
    goal: Text = ""

    def positions(self) -> tuple[Any, Any]:
        return read_positions(self.puzzle, self.start, self.goal)


class _Search(_Problem, frozen=True):
    puzzle: Literal["slide"] = "slide"
    depth: int
    order: Text


class Stop(_Request, frozen=True):
    """Does nothing: any request ends the long one before it."""

    ask: Literal["stop"]


class Follow(_Problem, frozen=True):
    """Puts `start` on the matrix. It gets no reply."""

    ask: Literal["follow"]
    playable: bool = False
    lifted: Literal["A", "B", "C"] | None = None

    def shown(self, source: str) -> LessonShown:
        position, goal = self.positions()
        peg = PEG_NAMES.index(self.lifted) if self.lifted and self.puzzle == "hanoi" else None
        held = peg if peg is not None and position[peg] else None
        return LessonShown(source, self.puzzle, position, goal, self.playable, held)


class Recursion(_Request, frozen=True):
    ask: Literal["recursion"]
    discs: Text
    step: int = Field(0, ge=0)
    move: Text | None = None  # as typed; it takes the place of `step`


class Backtrack(_Search, frozen=True):
    ask: Literal["backtrack"]
    step: int = Field(0, ge=0)
    run_to: Literal["solution", "end"] | None = None


class Race(_Search, frozen=True):
    ask: Literal["race"]
    run: bool  # False asks only for the empty chart


class Parity(_Problem, frozen=True):
    ask: Literal["parity"]
    puzzle: Literal["slide"] = "slide"
    start_is_new: bool = False
    shuffle: Literal[3, 4] | None = None  # the side of a random board to take the place of `start`


class Play(_Problem, frozen=True):
    ask: Literal["play"]
    move: Text | None = None


class Shortest(_Problem, frozen=True):
    ask: Literal["shortest"]


class Check(_Problem, frozen=True):
    ask: Literal["check"]
    moves: str = Field(max_length=MAX_MOVES_CHARACTERS)


class Decode(_Request, frozen=True):
    ask: Literal["decode"]
    data: Base64Bytes  # a file, to be made text


class Gif(_Problem, frozen=True):
    ask: Literal["gif"]
    then: list[Text] = Field(max_length=MAX_GIF_MOVES)  # the positions after `start`


Job = Stop | Recursion | Backtrack | Race | Parity | Play | Shortest | Check | Decode | Gif


@cache
def _reader() -> TypeAdapter[Job | Follow]:
    return TypeAdapter(Annotated[Job | Follow, Field(discriminator="ask")])


def read_request(body: dict[str, Any]) -> Job | Follow:
    try:
        return _reader().validate_python(body)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{first['loc'][-1] if first['loc'] else 'ask'}: {first['msg'][:200]}") from None
