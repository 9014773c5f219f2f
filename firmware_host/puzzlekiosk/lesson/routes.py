"""Moves as the page plays them.

stop   a position, with the move that led there
route  the stops from a start onwards
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Plan

MAX_ROUTE_MOVES = 4095  # twelve discs

Stop = dict[str, Any]


def route(puzzle: AnyPuzzle, start: Any, moves: Iterable[Any]) -> list[Stop]:
    stops: list[Stop] = [{"position": puzzle.write_position(start)}]
    position = start
    for move in islice(moves, MAX_ROUTE_MOVES):
        position = puzzle.apply_move(position, move)
        stops.append({"position": puzzle.write_position(position), "move": _described(move, position)})
    return stops


def outlook(plan: Plan[Any], moves_made: int = 0) -> Stop:
    """What a stop on this plan can say of the way to the goal."""
    to_go = plan.length - moves_made
    return {"to_go": str(to_go), "proved": plan.optimal or not to_go, "solved": not to_go}


def _described(move: Any, position_after: Any) -> dict[str, Any]:
    if isinstance(move, Move):
        disc = position_after[move.target][-1]
        return {"disc": disc, "source": PEG_NAMES[move.source], "target": PEG_NAMES[move.target]}
    return {"tile": move}
