"""Moves as people and programs write them: `AC`, `1 -> 3`, or a sentence in any language."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Position
from puzzlekiosk.reading.hanoi.contents import moves_between, split_contents
from puzzlekiosk.reading.hanoi.names import known_orders
from puzzlekiosk.reading.hanoi.runs import second_run
from puzzlekiosk.reading.hanoi.sheet import Choices, Sheet, Written, is_one_disc
from puzzlekiosk.reading.hanoi.steps import PegStep, readings_of
from puzzlekiosk.reading.hanoi.templates import ARTICLE, PEG, TOWER, Cutter, cutters_for
from puzzlekiosk.reading.printout import (
    NUMBER_SIGN,
    WANTED,
    Printout,
    check_move_count,
    printout_of,
    why_no_moves,
)
from puzzlekiosk.reading.proposals import Doubt, Proposals, Question, Reading, long_shots, with_skipped
from puzzlekiosk.reading.text import on_line, plain

_COLUMNS = {"disc": "disc ", "disk": "disk "}
_COLUMNS |= dict.fromkeys(("from", "source", "to", "target", "destination"), "")
_EXACT_CHARACTERS = 50_000
_MOST_WORDINGS = 4  # templates, each of which is left out in turn in case its lines are no moves


def proposals(question: Question, text: str) -> Proposals:
    pegs = len(question.problem.start)
    # Making all large numbers equal leaves a long text only a few different lines, which is fast to read.
    text = text[:_EXACT_CHARACTERS] + re.sub("[0-9]{4,}", "9999", text[_EXACT_CHARACTERS:])
    whole = printout_of(text, _COLUMNS, _with_clear_letters)
    del text
    sheet, rival = sheet_of(whole, pegs)
    if not sheet.trusted and (moves := _from_contents(question.problem.start, whole)):
        said = sheet.with_values()
        doubt = sheet.printout.about(said[0], "moves.unreadable") if said else None
        is_one_each = len(said) in (len(moves), 1)
        yield Reading(
            map(PegStep, moves),
            Message("read.contents"),
            _goal_at_the_end(whole, pegs) or (None if is_one_each else doubt),
        )
        if not doubt:
            return
    if not sheet.sure:
        yield Doubt(sheet.why_none() or why_no_moves(whole))
        yield Reading((), Message("read.pegs.abc"))
        return
    yield from _proposals(question, sheet, rival)
    if (
        rival
        and rival.merit(sheet.printout.lines[:100])[2] > 2
        and (other := Sheet(sheet.printout, rival)).sure
    ):
        with suppress(InputError):
            yield from long_shots(_proposals(question, other, None))


def sheet_of(whole: Printout, pegs: int) -> tuple[Sheet, Cutter | None]:
    """The lines sorted by the likeliest peg names, and the cutter for the next likeliest names."""
    printout = whole
    if contents := split_contents(whole, pegs):
        printout = whole.with_lines(contents[line][0] if line in contents else line for line in whole.lines)
    best, *others = cutters_for(printout.lines, pegs)
    sheet = Sheet(printout, best)
    for first in (0, 1) if not sheet.trusted and len(printout.lines) > 3 else ():
        cutter = cutters_for([*map(" ".join, pairwise(printout.lines[:101]))][first::2], pegs)[0]
        if joined := _in_pairs(printout, cutter):
            return Sheet(joined, cutter), None
    return sheet, next(iter(others), None)


def _with_clear_letters(line: str) -> str:
    """Hides the word `a` in `de A a C`, and splits `to CMove`, where a newline is missing."""
    line = re.sub(r"(?<=\b[A-D])(?=[A-Z][a-z]{2})", " ", line)
    return re.sub(r"\ba\b", ARTICLE, line) if len(re.findall(r"\b[A-D]\b", line[:500])) > 1 else line


def _in_pairs(printout: Printout, cutter: Cutter) -> Printout | None:
    """Joins each line that lifts a disc to the next that puts it down. None if they do not alternate."""
    templates = {line: cutter.cut(line)[0][0] for line in set(printout.lines)}
    halves = [at for at, line in enumerate(printout.lines) if templates[line].kinds.count(PEG) == 1]
    lifts, drops = ({templates[printout.lines[at]] for at in halves[first::2]} for first in (0, 1))
    if len(halves) % 2 or len(lifts) != 1 or len(drops) != 1 or lifts == drops:
        return None
    lines = list(printout.lines)
    for lift, drop in zip(halves[::2], halves[1::2], strict=True):
        lines[lift], lines[drop] = f"{lines[lift]} {lines[drop]}", ""
    return printout.with_lines(lines)


def _from_contents(start: Position, printout: Printout) -> list[Move]:
    contents = split_contents(printout, len(start))
    shown = zip(printout.numbers, printout.lines, strict=True)
    stacks = [(number, stack) for number, line in shown if line in contents for stack in contents[line][1]]
    return list(moves_between(start, stacks))


def _goal_at_the_end(printout: Printout, pegs: int) -> str | None:
    """A doubt if the last pegs are under a label such as `Goal:`, since they may never have been reached."""
    for line, number in zip(printout.lines[-pegs - 3 :], printout.numbers[-pegs - 3 :], strict=True):
        if WANTED.match(line):
            return on_line(number, Message("moves.wanted"))
    return None


def _proposals(question: Question, sheet: Sheet, rival: Cutter | None) -> Proposals:
    lines, numbers = sheet.printout
    if question.goal_name and not question.goal_name.isdecimal():
        names = [row for _, row in sheet.cutter.cut(plain(question.goal_name).strip())]
        question = replace(question, goal_name=names[0][-1] if names[0] else question.goal_name)

    def read(chosen: Collection[str], choices: Choices, doubt: str | None = None) -> Iterator[Reading]:
        moves = _moves(sheet, chosen, choices)
        doubt = doubt or sheet.left_out(chosen, moves, rival)[0]
        for reading in readings_of(question, moves, lambda move: _line_of(sheet, chosen, choices, move)):
            skipped = (number for number, line in zip(numbers, lines, strict=True) if line not in chosen)
            yield replace(reading, how=with_skipped(reading.how, skipped), doubt=doubt or reading.doubt)

    yield from read(sheet.sure, {})
    moves = _moves(sheet, sheet.sure, {})
    written = sheet.written(sheet.sure, {})
    counts = (
        (number, len(written[line])) for number, line in zip(numbers, lines, strict=True) if line in written
    )
    if line := second_run(moves, counts):
        yield Doubt(on_line(line, Message("moves.several")))
        return
    yield from map(Doubt, filter(None, sheet.left_out(sheet.sure, moves, rival)))
    yield from sheet.doubts()
    first = next(line for line in lines if line in written)
    backwards = sheet.printout.about(first, "moves.backwards")
    yield from long_shots(readings_of(question, moves[::-1]), backwards)
    if sheet.vague:
        with suppress(InputError):
            yield from long_shots(read(sheet.sure | sheet.vague, {}))
    others = ((sheet.sure, choices, doubt) for choices, doubt in sheet.other_choices(sheet.sure))
    for chosen, choices, doubt in chain(others, _other_lines(sheet)):
        with suppress(InputError):  # With these lines or columns, there may be more names than pegs.
            yield from read(chosen, choices, doubt)


def _other_lines(sheet: Sheet) -> Iterator[tuple[set[str], Choices, str | None]]:
    """Other sets of lines to read: with a doubtful first or last line, or without one template's lines."""
    ends = [line for line in sheet.ends if TOWER not in sheet.template_of(line).kinds]
    ends = ends[:1] + ends[1:][-1:]
    for added in [*([line] for line in ends), *[ends] * (len(ends) > 1)]:
        yield sheet.sure | {*added}, {}, sheet.printout.about(added[0], "pegs.maybe")
    sure = [line for line in dict.fromkeys(sheet.printout.lines) if line in sheet.sure]
    templates = list(dict.fromkeys(map(sheet.template_of, sure)))
    tried = {*templates[: _MOST_WORDINGS - 1], templates[-1]}
    groups = [
        [line for line in sure if sheet.template_of(line) == each] for each in templates if each in tried
    ]
    for group in groups if groups[1:] else ():
        if not is_one_disc(_moves(sheet, kept := sheet.sure - {*group}, {})):
            yield kept, {}, sheet.printout.about(group[0], "pegs.maybe")


def _moves(sheet: Sheet, chosen: Collection[str], choices: Choices) -> list[Written]:
    written = sheet.written(chosen, choices)
    moves = list(islice(chain.from_iterable(filter(None, map(written.get, sheet.printout.lines))), 2**21))
    check_move_count(len(moves))
    return moves


def _line_of(sheet: Sheet, chosen: Collection[str], choices: Choices, move: Written) -> int:
    written = sheet.written(chosen, choices)
    lines = zip(sheet.printout.numbers, sheet.printout.lines, strict=True)
    return next(number for number, line in lines if move in written.get(line, ()))


def moves_by_line(lines: Sequence[str]) -> dict[int, tuple[Written, ...]]:
    """The moves in what a traced program printed, by the index of their line."""
    printout = printout_of(NUMBER_SIGN.sub(" ", "\n".join(["", *lines, ";"])), {}, _with_clear_letters)
    sheet = sheet_of(printout, 3)[0]
    written, moves = sheet.written(sheet.sure, {}), dict[int, tuple[Written, ...]]()
    for line, number in zip(*sheet.printout, strict=True):
        moves[number - 2] = moves.get(number - 2, ()) + written.get(line, ())
    return moves


def read_move(text: str, pegs: int = 3, position: Position | None = None) -> Move:
    move, disc = read_lone_move(text, pegs)
    stack = position[move.source] if position else ()
    # One move cannot tell whether its discs count from 0 or from 1.
    if stack and disc is not None and stack[-1] - disc not in (0, 1):
        raise InputError(Message("pegs.topDisc", peg=PEG_NAMES[move.source], top=stack[-1], disc=disc))
    return move


@lru_cache(maxsize=256)
def read_lone_move(text: str, pegs: int) -> tuple[Move, int | None]:
    """One move, and the disc that it names. Any doubt is an error, since no other line can settle it."""
    sheet = sheet_of(printout_of(NUMBER_SIGN.sub(" ", text), _COLUMNS, _with_clear_letters), pegs)[0]
    moves = _moves(sheet, sheet.sure, {})
    orders = known_orders(moves[0][:2], pegs) if len(moves) == len(sheet.printout.lines) == 1 else []
    if not orders:
        raise InputError(Message("pegs.help", reason=Message("pegs.notOne", text=quoted(text))))
    source, target, disc, _ = moves[0]
    move, *others = (Move(order.index(source), order.index(target)) for order in orders)
    for other in others:
        step = Message("pegs.step", source=source, target=target)
        raise InputError(Message("pegs.ambiguous", step=step, first=str(move), second=str(other)))
    return move, disc
