"""Judges someone's moves."""

import re
from functools import cache, partial

from puzzlekiosk.errors import InputError
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Position, Rule, apply_move
from puzzlekiosk.reading.attempt import Attempt, best_of, play, with_notes
from puzzlekiosk.reading.hanoi.moves import WrittenMove, alphabets_of, move_in, read_moves
from puzzlekiosk.reading.text import plain

_move_in = cache(move_in)


def judge(start: Position, goal: Position, text: str, rule: Rule = "classic") -> Attempt:
    """Raises InputError if the text cannot be read. An illegal move is part of the attempt."""
    transcript = read_moves(text, len(start))
    moves = [move for line in transcript.lines for move in line]
    # Contest answers begin with the number of moves, and 31 would pass for a move from peg 3 to peg 1.
    count = str(len(moves) - 1)
    if moves and moves[0].source + moves[0].target == count and re.match(rf"\W*{count}\b", plain(text[:99])):
        del moves[0]
        transcript.skipped_lines.insert(0, 1)
    smallest = 0 if any(move.disc == 0 for move in moves) else 1
    notes = (
        None if smallest else Message("read.discsFromZero"),
        Message("read.lastTwo") if any(move.after_a_number for move in moves) else None,
    )
    attempts = []
    for alphabet in alphabets_of(moves, len(start)):
        reading = with_notes(Message(f"read.pegs.{alphabet[:3]}"), *notes)
        attempts.append(play(start, goal, moves, partial(take, alphabet, smallest, rule), reading))
    return best_of(attempts, transcript.skipped_lines)


def take(
    alphabet: str, smallest: int, rule: Rule, position: Position, written: WrittenMove
) -> tuple[Move, Position]:
    move = _move_in(alphabet, written)
    source = position[move.source]
    if written.disc is not None and source and (top := source[-1] - 1 + smallest) != written.disc:
        raise InputError(Message("pegs.topDisc", peg=PEG_NAMES[move.source], top=top, disc=written.disc))
    return move, apply_move(position, move, rule)
