"""Moves as the page plays them.

stop   a position, with the move that led there
route  the stops from a start onwards
"""

from collections.abc import Iterable
from itertools import islice
from typing import Any, NotRequired, TypedDict

from puzzlekiosk.puzzles.hanoi.map import Spot, spot_of
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES, Move
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Plan

MAX_DISCS = 12
MAX_ROUTE_MOVES = 2**MAX_DISCS - 1


class DiscMove(TypedDict):
    disc: int
    source: str
    target: str


class TileMove(TypedDict):
    tile: int


class RouteStop(TypedDict):
    position: str
    spot: NotRequired[Spot]  # on the map of the towers' positions
    move: NotRequired[DiscMove | TileMove]
    to_go: NotRequired[str]
    proved: NotRequired[bool]
    solved: NotRequired[bool]


def route(puzzle: AnyPuzzle, start: Any, moves: Iterable[Any]) -> list[RouteStop]:
    stops = [_stop(puzzle, start)]
    position = start
    for move in islice(moves, MAX_ROUTE_MOVES):
        position = puzzle.apply_move(position, move)
        stops.append({**_stop(puzzle, position), "move": _described(move, position)})
    return stops


def with_outlook(stop: RouteStop, plan: Plan[Any], moves_made: int = 0) -> RouteStop:
    """Adds what a stop on this plan can say of the way to the goal."""
    to_go = plan.length - moves_made
    return {**stop, "to_go": str(to_go), "proved": plan.optimal or not to_go, "solved": not to_go}


def _stop(puzzle: AnyPuzzle, position: Any) -> RouteStop:
    stop: RouteStop = {"position": puzzle.write_position(position)}
    return {**stop, "spot": spot_of(position)} if isinstance(puzzle, Hanoi) else stop


def _described(move: Any, position_after: Any) -> DiscMove | TileMove:
    if isinstance(move, Move):
        disc = position_after[move.target][-1]
        return {"disc": disc, "source": PEG_NAMES[move.source], "target": PEG_NAMES[move.target]}
    return {"tile": move}
