"""The trial of a solver: on every 3x3 board within 6 moves of the goal, and on some further ones.

A few near boards show how it wants its board and what it gives back. A failure counts only after that.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple, get_args

from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.deciding import decide
from puzzlekiosk.judging.marks import Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.halting import Halt, Names
from puzzlekiosk.judging.running.program import Program, Script
from puzzlekiosk.judging.running.values import text_of
from puzzlekiosk.judging.slide import choosing
from puzzlekiosk.judging.slide.answers import Kind, Meaning, parts_in, steps_in
from puzzlekiosk.judging.slide.choosing import Chosen
from puzzlekiosk.judging.slide.forms import caller, families
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.puzzles.slide import lookup
from puzzlekiosk.puzzles.slide.puzzle import Slide
from puzzlekiosk.puzzles.slide.rules import Board, shape_of
from puzzlekiosk.reading.proposals import Question, Reading

NAME = "solve"
LIKE_IT = r"solv|search|[bd]fs|a_?star|ida|ucs|dijk|greedy|_?first|breadth|deepen|find_?(way|path)|climb"
EVERY_BOARD_WITHIN = 6
MOST_STEPS = 20_000_000  # for one board: enough to visit all the others
PROBE_STEPS = 30_000
# Of each further distance: so many boards, and more while they have taken few steps.
FEWEST_FURTHER, MOST_FURTHER, FURTHER_STEPS = 2, 60, 100_000
QUICK_STEPS = 500  # A solver that gives up as soon as this has seen that there is nothing to do.
MAX_PRINTED_CHARACTERS = 50_000


class Answer(NamedTuple):
    """To one board."""

    start: Board
    goal: Board
    halt: Halt | None
    steps: int
    text: str  # what it gave back
    parts: dict[object, list[Any]]
    printed: str


class Solver(NamedTuple):
    program: Program
    chosen: Chosen
    meaning: Meaning | None = Meaning(None, "tiles")  # None if it only prints its way

    def ask(self, start: Board, goal: Board, most_steps: int = MOST_STEPS) -> Answer:
        given, printed = list[Any](), list[str]()

        def write(text: str) -> None:
            if given:
                given[0] -= len(text)
                printed.append(text * (given[0] > 0))

        def then(names: Names) -> None:
            given.append(MAX_PRINTED_CHARACTERS)
            answer = self.call(names, start, goal)
            given.extend((text_of(answer), parts_in(answer)))

        counter = self.program.count(
            self.program.calling(self.chosen.entry)._replace(then=then), most_steps, write
        )
        text, parts = given[1:] or ("None", {})
        return Answer(start, goal, counter.halt, counter.steps, text, parts, "".join(printed))

    def call(self, names: Names, start: Board, goal: Board) -> object:
        entry, roles, _, form = self.chosen
        return caller(entry.find(names), roles, form, goal)(start)

    def script(self, start: Board, goal: Board) -> Script:
        """Of the whole file, and then the call."""
        return Script(then=lambda names: parts_in(self.call(names, start, goal)))

    def attempt(self, answer: Answer) -> Attempt:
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
    board: Board | None = None  # that the verdict is about


def try_solver(program: Program, goal: Board, report: Report, furthest: int) -> Tried:
    if (crash := choosing.own_crash(program, goal)) is not None:
        return Tried(crash)
    working, probes = list[Solver](), dict[str, list[Answer]]()
    for group in choosing.candidates(program, NAME, LIKE_IT):
        found = [solver for chosen in group if (solver := _fit(program, chosen, goal, probes))]
        found = [solver for solver in found if solver.meaning] or found
        outer = choosing.outermost([solver.chosen for solver in found])
        working = [solver for solver in found if solver.chosen in outer] or working
        if any(solver.meaning for solver in working):
            break
    if len(working) == 1:
        return _try(working[0], goal, report, furthest)
    halts = [answer.halt for answers in probes.values() for answer in answers if answer.halt]
    for halt in halts if not working else ():
        if halt.limit == "time" or (halt.is_a(NameError) and not halt.is_a(UnboundLocalError)):
            return Tried(choosing.halted(program, halt, goal, 0))
    if working or len(probes) != 1:
        return Tried(choosing.no_function([solver.chosen.entry.name for solver in working], NAME))
    [(name, answers)] = probes.items()
    gave = (
        choosing.on_board(each.start, Message("trial.gave", text=each.text))
        for each in answers
        if not each.halt
    )
    return Tried(choosing.no_form(name, halts, next(gave, "")))


def _fit(program: Program, chosen: Chosen, goal: Board, probes: dict[str, list[Answer]]) -> Solver | None:
    """`probes` gets its answers on the nearest boards."""
    near = {board: distance for distance in (1, 0, 2) for board in lookup.boards_at(distance, goal)}
    best, best_merit = Solver(program, chosen) if chosen.is_set else None, (0, 0, True)
    for form in chain.from_iterable(families(goal)):
        solver = Solver(program, chosen._replace(form=form))
        answers = [solver.ask(board, goal, PROBE_STEPS) for board in list(near)[:2]]
        probes.setdefault(chosen.entry.name, []).extend(answers)
        meanings = [Meaning(part, kind) for each in answers for part in each.parts for kind in get_args(Kind)]
        solvers = [solver._replace(meaning=each) for each in (*dict.fromkeys(meanings), None)]
        solvers = [each for each in solvers if any(_length(each, answer) for answer in answers)]
        answers += [solver.ask(board, goal, PROBE_STEPS) for board in list(near)[2:] if solvers]
        for each in solvers:
            lengths = [(_length(each, answer), near[answer.start]) for answer in answers]
            solved = sum(bool(length) for length, distance in lengths if distance)
            merit = solved, sum(length == distance for length, distance in lengths), each.meaning is not None
            if merit > best_merit and (solved > 2 or (lengths[0][0] and lengths[1][0])):
                best, best_merit = each, merit
        if best_merit[1] == len(near) or not program.in_time():
            break
    return best


def _length(solver: Solver, answer: Answer) -> int | None:
    if answer.halt or not (solver.meaning or answer.printed):
        return None
    return len(attempt.moves) if (attempt := solver.attempt(answer)).solved else None


def _try(solver: Solver, goal: Board, report: Report, furthest: int) -> Tried:
    longer: tuple[Board, str] | None = None
    tried, steps = 0, [0] * (furthest + 1)
    for distance, board in _boards(goal, furthest, steps):
        report(Progress(distance, furthest + 1))
        answer = solver.ask(board, goal)
        steps[distance] += answer.steps
        first_fault = longer[0] if longer else board
        if halt := answer.halt:
            may_end = distance > EVERY_BOARD_WITHIN or longer
            is_slow = halt.limit == "time" or halt.is_a(MemoryError) or bool(halt.limit and may_end)
            if is_slow and longer:
                break
            halt = Halt(Message("trial.long"), limit="time") if is_slow and halt.limit != "time" else halt
            return Tried(choosing.halted(solver.program, halt, board, tried, first_fault), solver, board)
        attempt = solver.attempt(answer)
        verdict = choosing.on_board(board, attempt.unreadable or attempt.outcome(distance))
        if not solver.meaning and not (attempt.solved and len(attempt.moves) == distance):
            return Tried(unsure(Message("trial.onlyPrints"), tried))
        tried += 1
        if not attempt.solved:
            return Tried(Marked("wrong", list(first_fault), tried, verdict), solver, board)
        longer = longer or ((board, verdict) if len(attempt.moves) > distance else None)
        # The next distance would take it several times as long.
        if sum(steps) > MOST_STEPS // 4 and (longer or distance > EVERY_BOARD_WITHIN):
            break
    boards = {"boards": numeral(tried), "most": distance}
    if longer:
        verdict = Message("trial.boards.solved", case=longer[1], **boards)
        return Tried(Marked("solved", list(longer[0]), tried, verdict), solver, longer[0])
    return Tried(Marked("shortest", None, tried, Message("trial.boards.shortest", **boards)), solver)


def _boards(goal: Board, furthest: int, steps: list[int]) -> Iterator[tuple[int, Board]]:
    """`steps` are those that each distance has taken so far."""
    for distance in range(furthest + 1):
        boards = lookup.boards_at(distance, goal)
        if distance > EVERY_BOARD_WITHIN:
            # A stride that no count of boards shares a factor with spreads them out.
            boards = [boards[at * 101 % len(boards)] for at in range(MOST_FURTHER)]
        for at, board in enumerate(boards):
            if distance > EVERY_BOARD_WITHIN and at >= FEWEST_FURTHER and steps[distance] > FURTHER_STEPS:
                break
            yield distance, board
