"""Judges someone's moves."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Position, Rule, apply_move
from puzzlekiosk.puzzles.hanoi.shortest import quick_moves
from puzzlekiosk.reading.attempt import Attempt, best_of, merit, play, with_notes
from puzzlekiosk.reading.hanoi.contents import Stack, moves_between, without_contents
from puzzlekiosk.reading.hanoi.moves import TABLE_COLUMNS, Reader
from puzzlekiosk.reading.hanoi.names import orders_of
from puzzlekiosk.reading.hanoi.templates import WrittenMove
from puzzlekiosk.reading.text import plain
from puzzlekiosk.reading.transcript import ProseError, TidyLine, Transcript, tidy_lines

SAMPLED_LINES = 1000


def judge(start: Position, goal: Position, text: str, rule: Rule = "classic") -> Attempt:
    """Raises InputError if the text cannot be read. An illegal move is part of the attempt."""
    stacks: list[tuple[int, Stack]] = []

    def bare(line: TidyLine) -> TidyLine:
        rest, found = without_contents(line.text, len(start))
        stacks.extend((line.number, stack) for stack in found)
        return line._replace(text=rest) if found else line

    lines = map(bare, tidy_lines(text, TABLE_COLUMNS))
    sample = list(islice(lines, SAMPLED_LINES))
    reader = Reader([line.text for line in sample], len(start))
    try:
        transcript = reader.read(chain(sample, lines))
    except ProseError as error:
        if not stacks or error.is_move_like:
            raise
        transcript = Transcript()
    if stacks and not transcript.lines:
        moves = list(moves_between(start, stacks))
        return play(start, goal, moves, partial(take, PEG_NAMES, 1, rule), Message("read.contents"))
    judged = partial(_judge, start, goal, rule, text)
    attempt = judged(transcript)
    # Nobody is told that they are wrong by a guess.
    for choices in () if attempt.solved else reader.doubts():
        try:
            usual, other = (judged(reader.read(sample, each)) for each in (None, choices))
        except InputError:
            continue
        is_worded = all(way and template.own_words for template, way in choices.items())
        if other.solved or (is_worded and merit(other) > merit(usual)):
            raise InputError(Message("pegs.unsure", first=attempt.outcome(None), second=other.outcome(None)))
    return attempt


def _judge(
    start: Position, goal: Position, rule: Rule, text: str, transcript: Transcript[WrittenMove]
) -> Attempt:
    moves, skipped = list(chain(*transcript.lines)), transcript.skipped_lines
    # Contest answers begin with the number of moves, and 31 would pass for a move from peg 3 to peg 1.
    count = str(len(moves) - 1)
    if moves and moves[0].source + moves[0].target == count and re.match(rf"\W*{count}\b", plain(text[:99])):
        moves, skipped = moves[1:], [1, *skipped]
    smallest = 0 if any(move.disc == 0 for move in moves) else 1
    notes = (
        None if smallest else Message("read.discsFromZero"),
        Message("read.lastTwo") if any(move.after_a_number for move in moves) else None,
    )
    orders = orders_of({name for move in set(moves) for name in move[:2]}, len(start))
    attempts = [
        play(start, goal, moves, partial(take, order, smallest, rule), with_notes(_named(order), *notes))
        for order in orders
    ]
    if len(orders) > 1 and not isinstance(orders[0], str):
        best = max(attempts, key=lambda each: (merit(each), -quick_moves(each.end, goal)[1]))
        attempts = [replace(best, reading=Message("read.byFit", reading=best.reading))]
    return best_of(attempts, skipped)


def _named(order: Sequence[str]) -> str:
    if isinstance(order, str):
        return Message(f"read.pegs.{order[:3]}")
    pegs = [Message("read.pegs.one", text=name, peg=peg) for name, peg in zip(order, PEG_NAMES, strict=False)]
    return Message("read.pegs.named", pegs=pegs)


def take(
    order: Sequence[str], smallest: int, rule: Rule, position: Position, written: WrittenMove
) -> tuple[Move, Position]:
    move = Move(order.index(written.source), order.index(written.target))
    source = position[move.source]
    if written.disc is not None and source and (top := source[-1] - 1 + smallest) != written.disc:
        raise InputError(Message("pegs.topDisc", peg=PEG_NAMES[move.source], top=top, disc=written.disc))
    return move, apply_move(position, move, rule)
