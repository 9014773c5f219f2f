"""Moves as the page plays them.

stop   a position, with the move that led there
route  the stops from a start onwards
"""

from typing import Any, NotRequired, TypedDict

from puzzlekiosk.puzzles.hanoi.map import Spot
from puzzlekiosk.puzzles.puzzle import Plan

MAX_DISCS = 12
MAX_ROUTE_MOVES = 2**MAX_DISCS - 1


class DiscMove(TypedDict):
    disc: int
    source: str
    target: str


class TileMove(TypedDict):
    tile: int


class WrittenMove(TypedDict):
    text: str  # in the puzzle's strict notation


class RouteStop(TypedDict):
    position: str
    spot: NotRequired[Spot]  # on the map of the towers' positions
    move: NotRequired[DiscMove | TileMove | WrittenMove]
    to_go: NotRequired[str]
    proved: NotRequired[bool]
    solved: NotRequired[bool]


def with_outlook(stop: RouteStop, plan: Plan[Any], moves_made: int = 0) -> RouteStop:
    """Adds how many moves of `plan` are left, and whether that number is proved least."""
    to_go = plan.length - moves_made
    return {**stop, "to_go": str(to_go), "proved": plan.optimal or not to_go, "solved": not to_go}
