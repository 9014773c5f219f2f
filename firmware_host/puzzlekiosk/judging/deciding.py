"""The one place where someone's moves pass, fail, or get no verdict.

solved  A reading solves the puzzle, and leaves out no line that looks like a move.
wrong   Every reading fails, and nothing is in doubt. The one that gets furthest is reported.
unsure  Anything else. It names the line and the cause.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from puzzlekiosk.errors import IllegalMoveError, InputError, reason
from puzzlekiosk.judging.attempt import Attempt, unreadable
from puzzlekiosk.judging.steps import take
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.reading.proposals import Doubt, Reading

Played = tuple[Attempt, Reading]


def decide(
    problem: AnyProblem,
    proposals: Iterable[Reading | Doubt],
    on_move: Callable[[Any], None] = lambda move: None,
    advice: str | None = None,
) -> Attempt:
    """`on_move` hears of each legal move. `advice` says how to write moves so that they will be read."""
    played, doubts = list[Played](), list[Doubt]()
    for proposal in proposals:
        if isinstance(proposal, Doubt):
            doubts.append(proposal)
            continue
        attempt = _play(problem, proposal, on_move)
        if attempt.solved and not (proposal.doubt or proposal.guessed_pegs):
            return attempt
        if attempt.solved or not proposal.is_long_shot:
            played.append((attempt, replace(proposal, steps=())))
    rivals = tuple(attempt for attempt, reading in played if not reading.is_long_shot)
    best, reading = max(played, key=_merit, default=(unreadable(problem, ""), Reading((), "")))
    if best.solved and not reading.doubt and (question := _question_of_goal(best, reading, played)):
        return replace(unreadable(problem, question), rivals=rivals)
    holding = (doubt.why for doubt in doubts if not (doubt.only_at_once and best.moves))
    if why := reading.doubt if best.solved else next(holding, reading.doubt):
        why = Message("join.clauses", first=why, second=advice) if advice else why
        return replace(unreadable(problem, why), rivals=rivals)
    return replace(best, how=_with_close_rival(best, played), rivals=rivals)


def _merit(played: Played) -> tuple[bool, bool, int, bool, bool]:
    attempt, reading = played
    is_clean = attempt.solved and not reading.doubt
    return is_clean, attempt.solved, len(attempt.moves), not reading.doubt, not attempt.mistake


def _question_of_goal(best: Attempt, reading: Reading, played: list[Played]) -> str | None:
    """Asks which peg is the goal, if under another order of the pegs the tower ends on the spare."""
    others = (
        attempt for attempt, each in played if each.guessed_pegs and not (each.doubt or attempt.mistake)
    )
    if all(attempt.solved or len(attempt.moves) != len(best.moves) for attempt in others):
        return None
    used = [name for name, discs in zip(reading.guessed_pegs, best.end, strict=True) if discs]
    return Message("pegs.whichGoal", text=quoted(used[0])) if len(used) == 1 else Message("pegs.noOrder")


def _with_close_rival(best: Attempt, played: list[Played]) -> str:
    # How the best attempt was read, and any other reading that gets just as far by other moves.
    for rival, reading in played if best.knows_goal else ():
        is_close = (len(rival.moves), bool(rival.mistake)) == (len(best.moves), bool(best.mistake))
        if is_close and rival.moves != best.moves and not reading.doubt:
            return Message("read.rival", reading=best.how, rival=rival.how, outcome=rival.outcome(None))
    return best.how


def _play(problem: AnyProblem, reading: Reading, on_move: Callable[[Any], None]) -> Attempt:
    problem = problem if reading.goal is None else replace(problem, goal=reading.goal)
    attempt = Attempt(
        problem, how=reading.how, knows_goal=not reading.guessed_pegs, has_roles=reading.has_roles
    )
    position, moves = problem.start, list[Any]()
    for step in reading.steps:
        try:
            move, position = take(problem.puzzle, position, step)
        except InputError as error:
            mistake = Message("verdict.illegal", number=len(moves) + 1, step=str(step), reason=reason(error))
            refused = error.move if isinstance(error, IllegalMoveError) else None
            return replace(attempt, moves=tuple(moves), end=position, mistake=mistake, refused=refused)
        moves.append(move)
        on_move(move)
    return replace(attempt, moves=tuple(moves), end=position, solved=position == problem.goal)
