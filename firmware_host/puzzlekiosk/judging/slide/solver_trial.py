"""The trial of a solver: on every 3x3 board within 6 moves of the goal, and on some further ones.

A few near boards first show how the solver wants its board, and what it returns. Only then do failures count.
"""

from collections.abc import Iterator
from itertools import chain
from typing import get_args

from puzzlekiosk.judging.marks import Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.halting import Halt
from puzzlekiosk.judging.running.program import Program
from puzzlekiosk.judging.slide import choosing
from puzzlekiosk.judging.slide.answers import Kind, Meaning
from puzzlekiosk.judging.slide.choosing import Chosen
from puzzlekiosk.judging.slide.forms import families
from puzzlekiosk.judging.slide.mistakes import advised
from puzzlekiosk.judging.slide.solver import MOST_STEPS, Reply, Solver, Tried
from puzzlekiosk.messages import Message, numeral
from puzzlekiosk.puzzles.slide import lookup
from puzzlekiosk.puzzles.slide.rules import Board

NAME = "solve"
LIKE_IT = r"solv|search|[bd]fs|a_?star|ida|ucs|dijk|greedy|_?first|breadth|deepen|find_?(way|path)|climb"
EVERY_BOARD_WITHIN = 6
PROBE_STEPS = 30_000
# Each further distance gets the fewest boards, and then more until they have taken so many steps.
FEWEST_FURTHER, MOST_FURTHER, FURTHER_STEPS = 2, 60, 100_000


def try_solver(program: Program, goal: Board, report: Report, furthest: int) -> Tried:
    if (crash := choosing.own_crash(program, goal)) is not None:
        return Tried(crash)
    working, probes = list[Solver](), dict[str, list[Reply]]()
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


def _fit(program: Program, chosen: Chosen, goal: Board, probes: dict[str, list[Reply]]) -> Solver | None:
    """The solver with the form and meaning that solve most near boards. Its answers are added to `probes`."""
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


def _length(solver: Solver, answer: Reply) -> int | None:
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
            marked = choosing.halted(solver.program, halt, board, tried, first_fault)
            return Tried(advised(marked, solver, answer, distance), solver, board)
        attempt = solver.attempt(answer)
        verdict = choosing.on_board(board, attempt.unreadable or attempt.outcome(distance))
        if not solver.meaning and not (attempt.solved and len(attempt.moves) == distance):
            return Tried(unsure(Message("trial.onlyPrints"), tried))
        tried += 1
        if not attempt.solved:
            marked = Marked("wrong", list(first_fault), tried, verdict)
            return Tried(advised(marked, solver, answer, distance), solver, board)
        longer = longer or ((board, verdict) if len(attempt.moves) > distance else None)
        # Stop, since the next distance would take several times as long.
        if sum(steps) > MOST_STEPS // 4 and (longer or distance > EVERY_BOARD_WITHIN):
            break
    boards = {"boards": numeral(tried), "most": distance}
    if longer:
        verdict = Message("trial.boards.solved", case=longer[1], **boards)
        return Tried(Marked("solved", list(longer[0]), tried, verdict), solver, longer[0])
    return Tried(Marked("shortest", None, tried, Message("trial.boards.shortest", **boards)), solver)


def _boards(goal: Board, furthest: int, steps: list[int]) -> Iterator[tuple[int, Board]]:
    """The boards to try. The caller keeps `steps` up to date with the steps that each distance has taken."""
    for distance in range(furthest + 1):
        boards = lookup.boards_at(distance, goal)
        if distance > EVERY_BOARD_WITHIN:
            # A prime stride spreads the sample over the boards.
            boards = [boards[at * 101 % len(boards)] for at in range(MOST_FURTHER)]
        for at, board in enumerate(boards):
            if distance > EVERY_BOARD_WITHIN and at >= FEWEST_FURTHER and steps[distance] > FURTHER_STEPS:
                break
            yield distance, board
