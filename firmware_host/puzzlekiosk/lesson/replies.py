"""What the lesson says back. A request may get some `Progress`, and then gets one `Reply`."""

from typing import TypedDict

from puzzlekiosk.lesson.backtracking import SearchView
from puzzlekiosk.lesson.listings import CodeLine
from puzzlekiosk.lesson.parity import ParityView
from puzzlekiosk.lesson.plans import Activity
from puzzlekiosk.lesson.race import Chart
from puzzlekiosk.lesson.recursion import RecursionView
from puzzlekiosk.lesson.routes import RouteStop
from puzzlekiosk.lesson.tasks import Task


class Offers(TypedDict):
    discs: int
    played_discs: int
    depth: int
    orders: list[str]
    goals: list[str]
    gif_moves: int
    position_characters: int
    moves_characters: int
    search_code: dict[str, list[CodeLine]]  # in each notation
    search_lines: dict[str, int]
    tasks: dict[str, Task]
    plans: dict[str, list[Activity]]
    traced: str | None  # the name of someone's own function
    can_quit: bool  # someone's program is waiting until the page is closed


class Played(TypedDict):
    stop: RouteStop  # it has a `move` if one was made
    lifted: str | None
    goal: str


class Checked(TypedDict):
    route: list[RouteStop]
    goal: str
    moves: int
    solved: bool
    problem: str | None
    reading: str
    advice: str | None
    shortest: str | None


class Handed(TypedDict):
    task: str
    puzzle: str
    start: str
    goal: str
    passed: bool
    code: str
    moves: list[str]


class Opened(TypedDict):
    text: str
    name: str
    parts: list[Handed] | None  # None unless it is a hand-in


# A result that is a string is a GIF in base 64.
Result = (
    Offers
    | RecursionView
    | SearchView
    | Chart
    | ParityView
    | Played
    | list[RouteStop]
    | Checked
    | Opened
    | str
)
SoFar = SearchView | Chart | int  # a number is a search's nodes, or a GIF's percentage


class Progress(TypedDict):
    id: int
    progress: SoFar


class Answered(TypedDict):
    id: int
    result: Result | None


class Refused(TypedDict):
    id: int
    error: str


Reply = Answered | Refused
