"""The work of `solve hanoi`."""

import sys
from itertools import islice

import click

from puzzlekiosk.cli.solving.progress import ProgressLine
from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import PEGS, Move, Position
from puzzlekiosk.puzzles.hanoi.shortest import distance, shortest_moves

MOVES_A_WRITE = 4096


def stream_solution(start: Position, goal: Position, skip: int, take: int | None, as_json: bool) -> None:
    length = distance(start, goal)
    skip = min(skip, length)
    count = length - skip if take is None else min(take, length - skip)
    part = "" if count == length else f"; here are {count}, after the first {skip}"
    # Standard output holds nothing but the moves, so that they can be counted and piped.
    click.echo(
        f"start: {write_position(start)}\ngoal: {write_position(goal)}\n"
        f"result: {counted(length, 'move')} from peg to peg, the shortest possible{part}",
        err=True,
    )
    opening, form, between, closing = (
        (f'{{"length": {length}, "optimal": true, "moves": [', '"{}"', ", ", "]}\n")
        if as_json
        else ("", "{}\n", "", "")
    )
    written = {Move(source, target): form.format(Move(source, target)) for source in PEGS for target in PEGS}
    moves = map(written.__getitem__, shortest_moves(start, goal, skip))
    sys.stdout.write(opening)
    with ProgressLine() as progress:
        for done in range(0, count, MOVES_A_WRITE):
            batch = between.join(islice(moves, min(MOVES_A_WRITE, count - done)))
            sys.stdout.write(between + batch if done else batch)
            if not sys.stdout.isatty():
                progress.show(f"{done:,} of {count:,} moves written")
    sys.stdout.write(closing)
