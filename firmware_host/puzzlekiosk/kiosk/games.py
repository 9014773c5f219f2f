"""The games that a panel can offer, and the level that the present visitor has reached in each."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Level, Size


@dataclass
class Game:
    name: str
    puzzle: AnyPuzzle
    levels: Sequence[Level[Any, Any]]
    reached: int = 1

    def promote(self) -> None:
        self.reached = min(self.reached + 1, len(self.levels))


def games_for(panel: Size, puzzles: Sequence[AnyPuzzle]) -> dict[str, Game]:
    games = {}
    for puzzle in puzzles:
        for name, levels in puzzle.games.items():
            shown = [level for level in levels if not puzzle.why_not_shown(level(Random(0)).start, panel)]
            if shown:
                games[name] = Game(name, puzzle, shown)
    return games


def offered(games: dict[str, Game], wanted: Sequence[str]) -> list[Game]:
    """All of them if none is wanted, since an exhibit with no game would look broken."""
    return [game for game in games.values() if game.name in wanted] or list(games.values())
