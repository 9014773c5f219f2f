"""Each game's short films in turn, in silence, with an invitation to press after each."""

from collections.abc import Iterator
from itertools import cycle, zip_longest
from random import Random

from puzzlekiosk.art.invitation import PRESS_MS, draw_invitation, is_pressed
from puzzlekiosk.art.paint import dim, progress
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.projector import Projector
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import LAMPS, Button

FADE_MS = 400
INVITATION_MS = 2 * PRESS_MS


class Attract(Screen):
    mode: Mode = "attract"

    def __init__(self, context: Context, seed: int, now_ms: int) -> None:
        self._context = context
        self._programme = _programme(context, Random(seed))
        self._projector = Projector(*next(self._programme), now_ms)
        self._inviting_ms: int | None = None
        self._deals = _deals(context, now_ms)
        self._deal_ms = next(self._deals)

    def press(self, button: Button, now_ms: int) -> Exit:
        return "menu"

    def due_ms(self) -> int:
        return min(self._deal_ms, self._change_ms())

    def wake(self, now_ms: int) -> None:
        if now_ms >= self._deal_ms:
            self._deal_ms = next(self._deals)
        elif self._inviting_ms is not None:
            self._projector, self._inviting_ms = Projector(*next(self._programme), now_ms), None
        elif self._projector.on_last_shot:
            self._inviting_ms = now_ms
        else:
            self._projector.advance(now_ms)

    def draw(self, frame: Frame, now_ms: int) -> None:
        if self._inviting_ms is None:
            self._projector.draw(frame, now_ms)
        else:
            draw_invitation(frame, now_ms - self._inviting_ms)
        light = progress(now_ms, (self._inviting_ms or self._projector.began_ms) - FADE_MS // 4, FADE_MS)
        if self._projector.on_last_shot:
            light = min(light, 1 - progress(now_ms, self._change_ms() - FADE_MS * 3 // 4, FADE_MS))
        if light < 1:
            dim(frame, light)

    def invited(self) -> set[Button]:
        return set(self._projector.puzzle.buttons)

    def lit(self, now_ms: int) -> set[Button]:
        if self._inviting_ms is not None:
            return set(LAMPS) if is_pressed(now_ms - self._inviting_ms) else set()
        arrows = self._projector.pressing(now_ms)
        return {self._context.turned(self._projector.puzzle, arrow) for arrow in arrows}

    def status(self) -> ScreenStatus:
        return self._projector.status()

    def _change_ms(self) -> int:
        return self._projector.due_ms if self._inviting_ms is None else self._inviting_ms + INVITATION_MS


def _programme(context: Context, random: Random) -> Iterator[tuple[AnyPuzzle, Film]]:
    """The games take turns."""
    panel, theme, puzzles = context.panel, context.options.theme, context.offered()
    while True:
        films = [[(each, film) for film in each.attractions(panel, theme, random)] for each in puzzles]
        yield from (film for turn in zip_longest(*films) for film in turn if film)


def _deals(context: Context, now_ms: int) -> Iterator[int]:
    """Deals problems that nobody sees, and yields the time of the next deal.

    A recording stores a seed and no boards. Those of version 0.1 get their own boards back only if attract
    uses up random numbers exactly as that version did.
    """
    for level, puzzle in cycle([(level, puzzle) for level in (2, 3) for puzzle in context.offered()]):
        problem = puzzle.deal(context.levels[puzzle][:level][-1], context.random)
        now_ms += 2500 + 1000 * (problem.plan or puzzle.plan(problem.start, problem.goal)).length
        yield now_ms
