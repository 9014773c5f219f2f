"""The trial of one rung of the ladder of searches. The smallest searches come first."""

from itertools import accumulate, product
from typing import NamedTuple

from puzzlekiosk.judging.marks import Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.program import Program
from puzzlekiosk.judging.slide import choosing
from puzzlekiosk.judging.slide.habits import habits_of
from puzzlekiosk.judging.slide.mistakes import LONGEST_KNOWN, advised, ways_to
from puzzlekiosk.judging.slide.rungs import Rung
from puzzlekiosk.judging.slide.solver import Reply, Solver, Tried
from puzzlekiosk.judging.slide.tries import Tries, Try
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.notation import write_board
from puzzlekiosk.puzzles.slide.rules import GAP, Board, apply_move

MOST_STEPS = 2_000_000  # for one case; forty times what a search with no pruning takes
EVERY_BOARD_WITHIN, FURTHEST = 4, 6
REPEATED_LIMIT = 2  # The cases with this limit are tried again, as the second call of a run.
BLOCK = 4  # the cells of a 2x2 block. Five moves round it one way give the same board as seven the other way.


class Case(NamedTuple):
    limit: int
    distance: int
    board: Board


def try_search(program: Program, goal: Board, report: Report, rung: Rung | None) -> Tried | None:
    """None if the trial of a solver applies instead: no task asks for a limit, and the program takes none."""
    entries = {each.name: each for each in program.entries if not each.is_method}
    entry = entries.get("solve")
    wanted = len(entry.parameters) if entry else 0
    # Outside a task, only a search that uses our `move` and `movable` is sure to use our forms.
    is_ours = entry and entry.uses - entries.keys() >= program.lent.keys()
    has_limit = entry and wanted in (3, 4) and entry.parameters[2] in ("limit", "bound")
    if not (rung or (is_ours and has_limit)) or (rung == Rung() and wanted < 3):
        return None
    rung = rung or Rung()
    if (crash := choosing.own_crash(program, goal)) is not None:
        return Tried(crash)
    if not entry or wanted not in ((2,) if rung.moves else (3, 4)):
        return Tried(unsure(Message("trial.firstLine", line=rung.first_line)))
    chosen, cases = choosing.Chosen(entry, ["board", "goal"], True), _cases(goal, rung)
    longer: list[int] | None = None  # the first board on which the way was not a shortest
    for tried, case in enumerate(cases):
        if case.limit > FURTHEST and longer and rung.way == "any" and "remembers" not in habits_of(program):
            # A search that remembers nothing cannot lose a way, and may be slow on the rest.
            cases = cases[:tried]
            break
        report(Progress(tried, len(cases)))
        solver, tries = Solver(program, chosen, limit=None if rung.moves else case.limit), Tries(case.board)
        answer = solver._replace(tries=tries if rung.way == "shortest" else None).ask(
            case.board, goal, MOST_STEPS
        )
        if answer.halt and (answer.halt.limit == "time" or program.lacks(answer.halt)):
            return Tried(choosing.halted(program, answer.halt, case.board, tried), solver, case.board)
        fault = answer.halt.said if answer.halt else _fault(solver, answer, case, rung)
        if what := fault or _unlowered(tries, goal) or _takes_a_tie(tries, solver, answer):
            verdict = _on_case(case, rung, what)
            marked = Marked("error" if answer.halt else "wrong", list(case.board), tried + 1, verdict)
            return Tried(
                advised(marked, solver, answer, case.distance) if fault else marked, solver, case.board
            )
        if len(answer.parts.get(None, ())) > case.distance:
            longer = longer or list(case.board)
    if (stale := _second_call(solver, goal, cases, rung)) is not None:
        return Tried(stale)  # with no solver, since a fresh run of it would show nothing wrong
    if longer:
        verdict = Message("trial.right.longer", cases=len(cases))
        return Tried(Marked("solved", longer, len(cases), verdict), solver)
    return Tried(Marked("shortest", None, len(cases), Message("trial.right", cases=len(cases))), solver)


def _second_call(solver: Solver, goal: Board, cases: list[Case], rung: Rung) -> Marked | None:
    """The mark for a search that goes wrong after an earlier call, because of what that left behind."""
    limit = rung.moves or REPEATED_LIMIT
    small = [case for case in cases if case.limit == limit and case.distance <= limit + 1]
    board_at = {case.distance: case.board for case in small}
    # One earlier call finds a way, and the other finds none.
    for earlier, case in product((board_at[limit], board_at[limit + 1]), small):
        solver = solver._replace(limit=None if rung.moves else limit, earlier=earlier)
        answer = solver.ask(case.board, goal, MOST_STEPS)
        if answer.halt and answer.halt.limit == "time":
            return choosing.halted(solver.program, answer.halt, case.board, len(cases))
        if what := answer.halt.said if answer.halt else _fault(solver, answer, case, rung):
            what = _on_case(case, rung, what)
            verdict = Message("trial.leftOver", board=write_board(earlier), what=what)
            return Marked("wrong", list(case.board), len(cases), verdict)
    return None


def _on_case(case: Case, rung: Rung, what: str) -> str:
    code = "trial.onBoard" if rung.moves else "trial.withLimit"
    return Message(code, board=write_board(case.board), limit=case.limit, what=what)


def _cases(goal: Board, rung: Rung) -> list[Case]:
    boards = [(len(ways[0]), board) for board, ways in ways_to(goal).items()]
    if rung.moves:
        return [Case(rung.moves, *each) for each in boards if rung.moves <= each[0] <= rung.moves + 2]
    near, one_at = [each for each in boards if each[0] <= EVERY_BOARD_WITHIN], dict(boards)
    limits = range(FURTHEST + 1)
    cases = {Case(limit, far, one_at[far]) for limit in limits for far in (limit, limit + 1)}
    for limit in range(EVERY_BOARD_WITHIN + 1):
        cases |= {Case(limit, *each) for each in near if each[0] <= limit + 1}
    # A search can stop at the wrong way, or lose the right one, only where two ways meet.
    for board, (shortest, *others) in ways_to(goal).items():
        cases |= {Case(len(other), len(shortest), board) for other in others if len(other) > len(shortest)}
        if len(shortest) > FURTHEST and len({each.index(GAP) for each in shortest[:FURTHEST]}) == BLOCK:
            cases.add(Case(LONGEST_KNOWN, len(shortest), board))
    # Only a board with two shortest ways shows a bound that lets an equally long way through.
    ties = (
        Case(FURTHEST, FURTHEST, board)
        for board, ways in ways_to(goal).items()
        if rung.way == "shortest" and [*map(len, ways[:2])] == [FURTHEST, FURTHEST]
    )
    return [*sorted(cases), *ties]


def _fault(solver: Solver, answer: Reply, case: Case, rung: Rung) -> str | None:
    can_be_done = case.distance <= case.limit
    if answer.text == "None":
        return Message("trial.missed", count=case.distance) if can_be_done else None
    attempt = solver.attempt(answer)
    length = len(attempt.moves)
    if not attempt.solved:
        wrong = Message("trial.givesBack", text=answer.text, what=attempt.unreadable or attempt.outcome(None))
        return (
            (wrong if answer.parts else attempt.unreadable)
            if can_be_done
            else Message("trial.notNone", text=answer.text)
        )
    if solver.limit is not None and length > solver.limit:
        return Message("trial.tooLong", text=answer.text)
    if rung.way == "plain" and len({*accumulate(attempt.moves, apply_move, initial=case.board)}) <= length:
        return Message("trial.twice", text=answer.text)
    if rung.way == "shortest" and length > case.distance:
        return Message("trial.longer", count=length, shortest=case.distance)
    return None


def _unlowered(tries: Tries, goal: Board) -> str | None:
    """A fault if the search goes well past its best way. It may make a move before it tests its bound."""
    best: Try | None = None
    for each in tries.all[1:] if tries.is_sure else ():
        # A board that comes twice may be a move being taken back, so such a way is not counted.
        boards = {tries.all[0].board, *(step.board for step in tries.way_to(each))} if best else ()
        if best and len(boards) > each.depth > best.depth + 1:
            return Message("trial.unlowered", count=best.depth, depth=each.depth)
        if each.board == goal and not (best and best.depth < each.depth):
            best = each
    return None


def _takes_a_tie(tries: Tries, solver: Solver, answer: Reply) -> str | None:
    """A fault if a backtracking search drops a way for a later one of the same length."""
    finds = [each for each in tries.all[1:] if each.board == answer.goal]
    if not (tries.is_sure and finds[1:] and tries.is_depth_first):
        return None
    given = list(solver.attempt(answer).moves)
    ties = [[step.tile for step in tries.way_to(find)] for find in finds if find.depth == len(given)]
    is_later = given in ties and given != ties[0]
    return Message("trial.unlowered", count=len(given), depth=len(given)) if is_later else None
