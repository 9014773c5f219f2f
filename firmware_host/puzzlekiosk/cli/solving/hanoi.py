"""The work of `solve hanoi`."""

import sys
from itertools import islice

import click

from puzzlekiosk.cli.solving.progress import ProgressLine
from puzzlekiosk.messages.english import counted
from puzzlekiosk.puzzles.hanoi.notation import write_position
from puzzlekiosk.puzzles.hanoi.rules import Position, Rule, ways
from puzzlekiosk.puzzles.hanoi.shortest import distance, shortest_moves

MOVES_A_WRITE = 4096


def stream_solution(
    start: Position, goal: Position, rule: Rule, skip: int, take: int | None, as_json: bool
) -> None:
    length = distance(start, goal, rule)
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
    written = {move: form.format(move) for move in ways(len(start), rule)}
    moves = map(written.__getitem__, shortest_moves(start, goal, skip, rule))
    sys.stdout.write(opening)
    with ProgressLine() as progress:
        for done in range(0, count, MOVES_A_WRITE):
            batch = between.join(islice(moves, min(MOVES_A_WRITE, count - done)))
            sys.stdout.write(between + batch if done else batch)
            if not sys.stdout.isatty():
                progress.show(f"{done:,} of {count:,} moves written")
    sys.stdout.write(closing)
