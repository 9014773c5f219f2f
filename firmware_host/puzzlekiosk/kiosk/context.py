"""What every screen shares: the options, the puzzles, the preferences and the way out for effects."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Any

from puzzlekiosk.art.paint import Point
from puzzlekiosk.kiosk.effects import Effect, PlaySound, SendLine
from puzzlekiosk.kiosk.options import Options
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.catalog import GAMES
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose, Size
from puzzlekiosk_hw.pure.protocols import Button, Note

OPPOSITE: dict[Button, Button] = {"up": "down", "down": "up", "left": "right", "right": "left"}

REFUSAL = (Note(220, 90), Note(0, 30), Note(175, 140))
CHOICE = (Note(1047, 50), Note(1568, 70))
WIN = (
    *(Note(784, 110), Note(1047, 110), Note(1319, 110), Note(1568, 220)),
    *(Note(1319, 110), Note(1568, 110), Note(2093, 420)),
)


class Context:
    def __init__(self, options: Options, puzzles: Sequence[AnyPuzzle]) -> None:
        self.options = options
        self.panel = Size(options.width, options.height)
        self.preferences = options.preferences
        self.delay_ms = options.preferences.delay_ms  # the `delay` line changes this, and is not stored
        self.search_ids = count(1)
        self.random = Random(0)
        self._effects: list[Effect] = []
        # The levels of each puzzle that the panel can show.
        self.levels = {
            puzzle: levels
            for puzzle in puzzles
            if (levels := puzzle.levels_on(self.panel, options.levels.get(puzzle.game, ())))
        }
        self.named: dict[str, AnyPuzzle] = {}  # for protocol lines, the usual puzzle of each name
        self.offers: dict[str, list[int]] = {}
        for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.game not in GAMES):
            self.named.setdefault(puzzle.name, puzzle)
            self.offers[puzzle.name] = sorted({*self.offers.get(puzzle.name, ()), *puzzle.sizes(self.panel)})

    def offered(self) -> list[AnyPuzzle]:
        """The games that staff have switched on, or else all, since an empty menu would look broken."""
        wanted = [puzzle for puzzle in self.levels if puzzle.game in self.preferences.games]
        return wanted or list(self.levels)

    def explained(self) -> list[AnyPuzzle]:
        """Of the games on offer, the first of each puzzle that has an explanation."""
        firsts: dict[str, AnyPuzzle] = {}
        for puzzle in self.offered():
            firsts.setdefault(puzzle.name, puzzle)
        return [puzzle for puzzle in firsts.values() if self.explanation_of(puzzle)]

    def explanation_of(self, puzzle: AnyPuzzle, problem: AnyProblem | None = None) -> Film | None:
        return puzzle.explain(problem, self.panel, self.options.theme)

    def turned(self, puzzle: AnyPuzzle, arrow: Button) -> Button:
        """Swaps between the cabinet's arrow and the puzzle's, which are opposite if arrows move the gap."""
        return OPPOSITE[arrow] if puzzle.directional and self.options.arrows_move == "gap" else arrow

    def useful_arrows(self, puzzle: AnyPuzzle, pose: Pose[Any]) -> set[Button]:
        return {self.turned(puzzle, arrow) for arrow in puzzle.buttons if puzzle.press(pose, arrow)}

    def presses_at(
        self, puzzle: AnyPuzzle, pose: Pose[Any], point: Point, pictured: bool
    ) -> tuple[Button, ...]:
        arrows = puzzle.presses_at(pose, self.panel, point, pictured)
        return tuple(self.turned(puzzle, arrow) for arrow in arrows)

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def announce(self, news: str) -> None:
        self.emit(SendLine(None, Message("line.event", news=news)))

    def sound(self, notes: Sequence[Note]) -> None:
        if notes and self.options.sound and self.preferences.volume_percent:
            self.emit(PlaySound(tuple(notes), self.preferences.volume_percent))

    def take_effects(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
