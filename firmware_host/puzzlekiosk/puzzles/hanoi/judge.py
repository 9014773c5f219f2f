"""Judges someone's moves."""

import re
from functools import cache, partial

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.hanoi.moves import ALPHABETS, WrittenMove, alphabets_of, move_in, read_line
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move, Position, apply_move
from puzzlekiosk.puzzles.transcript import read_transcript
from puzzlekiosk.puzzles.verdict import Verdict, best_of, play

# Contest answers begin with the number of moves. If the next line is a lone number too, both are moves.
_COUNT_LINE = re.compile(r"\s*+([0-9]{1,9})[ \t,;\r]*+\n(?!\s*+[0-9]+[ \t\r]*+(?:\n|$))(?=\s*+\S)")

_move_in = cache(move_in)


def judge(start: Position, goal: Position, text: str) -> Verdict:
    """Raises InputError if the text cannot be read. An illegal move is part of the verdict."""
    skipped_lines = []
    if count_line := _COUNT_LINE.match(text):
        skipped_lines.append(text.count("\n", 0, count_line.start(1)) + 1)
        text = text[: count_line.start(1)] + text[count_line.end(1) :]
    transcript = read_transcript(text, read_line)
    moves = [move for line in transcript.lines for move in line]
    smallest = 0 if any(move.disc == 0 for move in moves) else 1
    discs = "" if smallest else ", with discs counted from 0"
    verdicts = [
        play(start, goal, moves, partial(_take, alphabet, smallest), ALPHABETS[alphabet] + discs)
        for alphabet in alphabets_of(moves)
    ]
    return best_of(verdicts, skipped_lines + transcript.skipped_lines)


def _take(alphabet: str, smallest: int, position: Position, written: WrittenMove) -> tuple[Move, Position]:
    move = _move_in(alphabet, written)
    source = position[move.source]
    if written.disc is not None and source and (top := source[-1] - 1 + smallest) != written.disc:
        raise InputError(f"the top disc of peg {PEG_NAMES[move.source]} is {top}, not {written.disc}")
    return move, apply_move(position, move)
