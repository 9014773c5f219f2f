"""From moves as they were written to readings: which name is which peg, and how the discs are numbered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, disc_count, tower
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.reading.hanoi.names import UNUSED, PegNames, are_roles, known_orders, possible_orders
from puzzlekiosk.reading.hanoi.sheet import Written
from puzzlekiosk.reading.proposals import Question, Reading, with_notes
from puzzlekiosk.reading.text import on_line

Numbering = Sequence[int]  # what each disc is called, from the smallest


class PegStep(NamedTuple):
    move: Move
    names: Sequence[str] = PEG_NAMES
    disc: int | None = None  # the number that the text gave the disc
    numbering: Numbering = ()

    def __str__(self) -> str:
        source, target = (_shown(self.names[peg]) for peg in self.move)
        return Message("pegs.step", source=source, target=target)


def readings_of(
    question: Question, moves: Sequence[Written], line_of: Callable[[Written], int] = lambda move: 1
) -> Iterator[Reading]:
    """Raises InputError if the names are not those of the puzzle's pegs."""
    start, kinds = question.problem.start, list(dict.fromkeys(moves))
    names, discs = {name for move in kinds for name in move[:2]}, disc_count(start)
    orders = known_orders(names, len(start))
    if is_guess := not orders:
        if len(names) > len(start) or names <= set("abcd") or any(name[-1].isdecimal() for name in names):
            raise _odd_name(kinds, len(start), line_of)
        orders = possible_orders(names, len(start))
    if has_roles := not is_guess and are_roles(orders[0]):
        orders = [_cast(orders[0], question.problem)]
    orders, goal_name = _with_goal(question, orders, is_guess)
    if is_guess and goal_name == kinds[0].source:
        raise InputError(on_line(line_of(kinds[0]), Message("pegs.goalIsStart", text=quoted(goal_name))))
    labels = {move.disc for move in kinds if move.disc is not None}
    for numbering, note in _numberings(labels, discs):
        # The number may be a count if no word calls it a disc, or if it never changes or never repeats.
        is_count = (
            bool(labels) and not numbering and (len(labels) in (1, len(moves)) or not kinds[0].is_named)
        )
        for order in orders if numbering or is_count else ():
            steps = {
                move: PegStep(Move(*map(order.index, move[:2])), order, move.disc, numbering)
                for move in kinds
            }
            reading = Reading(
                map(steps.__getitem__, moves), with_notes(_named(order), note), has_roles=has_roles
            )
            if goal_name:
                reading = replace(reading, goal=tower(discs, order.index(goal_name), len(start)))
            elif is_guess:
                reading = replace(reading, how=Message("read.byFit", reading=reading.how), guessed_pegs=order)
            if is_count:
                doubt = on_line(line_of(moves[:2][-1]), Message("pegs.discOrCount"))
                reading = replace(reading, doubt=doubt, is_long_shot=True)
            yield reading


def _cast(order: PegNames, problem: AnyProblem) -> PegNames:
    """Puts the source's name on the start's peg and the target's on the goal's, if both are towers."""
    pegs = [[at for at, discs in enumerate(position) if discs] for position in (problem.start, problem.goal)]
    if len(pegs[0] + pegs[1]) != 2 or pegs[0] == pegs[1]:
        return order
    roles, spares = {pegs[0][0]: order[0], pegs[1][0]: order[-1]}, iter(order[1:-1])
    return tuple(roles.get(peg) or next(spares) for peg in range(len(order)))


def _with_goal(
    question: Question, orders: list[PegNames], is_guess: bool
) -> tuple[list[PegNames], str | None]:
    """The orders that have a peg with the goal's name, and that name. It is None if it settles nothing."""
    name, letters = question.goal_name, PEG_NAMES[: len(orders[0])].lower()
    is_letter = name in tuple(letters)  # A letter has already set the problem's goal.
    if name and (having := [each for each in orders if name in each]) and (is_guess or not is_letter):
        return [each for each in having if each[-1] == name and is_guess] or having, name
    if name and not (is_letter or question.may_lack_name):
        raise InputError(Message("pegs.noSuchGoal", text=quoted(name)))
    return orders, None


def _numberings(labels: set[int], discs: int) -> Iterator[tuple[Numbering, str | None]]:
    """Each way that the discs may be numbered, with a note. The last, empty one is for other numbers."""
    usual = range(0, discs) if 0 in labels else range(1, discs + 1)
    sizes = sorted(labels) if len(labels) == discs > 1 else usual  # such as 10, 20 and 30
    yield sizes, Message("read.discsFromZero") if 0 in labels else None
    if len(labels) > 1:
        for called in dict.fromkeys([tuple(sizes), tuple(usual), tuple(range(discs))]):
            yield called[::-1], Message("read.discsFromLargest")
    yield (), None


def _odd_name(kinds: list[Written], pegs: int, line_of: Callable[[Written], int]) -> InputError:
    """The error for the first peg name that does not go with the names before it."""
    firsts = {name: move for move in reversed(kinds) for name in move[:2]}
    if "d" in firsts and pegs == 3:
        return InputError(on_line(line_of(firsts["d"]), Message("pegs.noD")))
    names = list(dict.fromkeys(name for move in kinds for name in move[:2]))[: pegs + 1]
    odd = (
        at
        for at, name in enumerate(names)
        if name[-1].isdecimal() and not known_orders(names[: at + 1], pegs)
    )
    at = next(odd, len(names) - 1)
    why = Message("pegs.unknown", text=quoted(names[at]))
    why = Message("pegs.tooMany", reason=why, pegs=sorted(map(_shown, names[:at]))) if at else why
    return InputError(on_line(line_of(firsts[names[at]]), why))


def _named(order: PegNames) -> str:
    if (letters := "".join(order[:3])) in ("abc", "123", "012"):
        return Message(f"read.pegs.{letters}")
    named = zip(order, PEG_NAMES, strict=False)
    pegs = [Message("read.pegs.one", text=_shown(name), peg=peg) for name, peg in named if name != UNUSED]
    return Message("read.pegs.named", pegs=pegs)


def _shown(name: str) -> str:
    return name.upper() if len(name) == 1 else name
