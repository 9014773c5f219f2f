"""Someone's solver for the sliding puzzle: how it is asked about one board, and what it answered."""

from dataclasses import replace
from typing import Any, NamedTuple

from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.deciding import decide
from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.running.halting import Halt, Names
from puzzlekiosk.judging.running.program import Program, Script
from puzzlekiosk.judging.running.values import text_of
from puzzlekiosk.judging.slide.answers import Meaning, parts_in, steps_in
from puzzlekiosk.judging.slide.choosing import Chosen
from puzzlekiosk.judging.slide.forms import caller
from puzzlekiosk.judging.slide.tries import Tries
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Board, shape_of
from puzzlekiosk.reading.proposals import Question, Reading

MOST_STEPS = 20_000_000  # for one board: enough to visit every board
QUICK_STEPS = 500  # A solver that returns within so few steps has seen that the start is the goal.
MAX_PRINTED_CHARACTERS = 50_000


class Reply(NamedTuple):
    """What came of asking a solver about one board."""

    start: Board
    goal: Board
    halt: Halt | None
    steps: int
    text: str  # the returned value, as text
    parts: dict[object, list[Any]]
    printed: str


class Solver(NamedTuple):
    program: Program
    chosen: Chosen
    meaning: Meaning | None = Meaning(None, "tiles")  # None if the solver only prints its way
    limit: int | None = None  # passed after the goal, and followed by an empty path if the solver takes one
    tries: Tries | None = None  # records the solver's calls of `move`
    earlier: Board | None = None  # is solved first, in the same run

    def ask(self, start: Board, goal: Board, most_steps: int = MOST_STEPS) -> Reply:
        given, printed = list[Any](), list[str]()

        def write(text: str) -> None:
            if given:
                given[0] -= len(text)
                printed.append(text * (given[0] > 0))

        def then(names: Names) -> None:
            if self.earlier:
                parts_in(self.call(names, self.earlier, goal))
            given.append(MAX_PRINTED_CHARACTERS)
            answer = self.call(names, start, goal)
            given.extend((text_of(answer), parts_in(answer)))

        counter = self.program.count(
            self.program.calling(self.chosen.entry)._replace(then=then), most_steps, write
        )
        text, parts = given[1:] or ("None", {})
        return Reply(start, goal, counter.halt, counter.steps, text, parts, "".join(printed))

    def call(self, names: Names, start: Board, goal: Board) -> object:
        entry, roles, _, form = self.chosen
        function = entry.find(names)
        if self.tries and names.get("move") is self.program.lent["move"]:
            names["move"] = self.tries.move
        if self.limit is None:
            return caller(function, roles, form, goal)(start)
        return function(start, goal, self.limit, *[[]] * (len(entry.parameters) > 3))

    def script(self, start: Board, goal: Board) -> Script:
        """A script that runs the whole file, and then calls the solver."""
        return Script(then=lambda names: parts_in(self.call(names, start, goal)))

    def attempt(self, answer: Reply) -> Attempt:
        start, problem = answer.start, Problem(Slide(*shape_of(answer.goal)), answer.start, answer.goal)
        items = answer.parts.get(self.meaning.part) if self.meaning else None
        steps = steps_in(items, self.meaning.kind, self.chosen.form, start) if self.meaning and items else []
        # People's solvers say in many ways that there is nothing to do. A task asks for an empty list.
        is_quick = items is not None or answer.steps < QUICK_STEPS or not self.meaning
        if start == answer.goal and is_quick and not (any(steps) or answer.halt or self.chosen.is_set):
            return Attempt(problem, end=start, solved=True)
        if not self.meaning:
            return judge(Question(problem), answer.printed)
        if items is None:
            return unreadable(problem, Message("program.noList", kind=answer.text))
        if None in steps:
            why = Message("program.noMove", number=steps.index(None) + 1)
            return replace(
                decide(problem, [Reading(steps[: steps.index(None)], "")]), solved=False, unreadable=why
            )
        return decide(problem, [Reading(steps, "")])


class Tried(NamedTuple):
    marked: Marked
    solver: Solver | None = None
    board: Board | None = None  # the board that the verdict is about
