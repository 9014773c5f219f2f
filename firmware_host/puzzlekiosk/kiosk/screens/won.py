"""A win: the solved puzzle under fireworks, then stars and two bars."""

from collections.abc import Callable

from puzzlekiosk.art.fireworks import draw_fireworks
from puzzlekiosk.art.paint import blend, dim, progress
from puzzlekiosk.art.result import draw_bars, draw_stars
from puzzlekiosk.kiosk.context import WIN, Context
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame, blank_frame
from puzzlekiosk_hw.pure.protocols import Button

# The solved puzzle stays in view for this long after the last move comes to rest.
ADMIRE_MS = 1500
FADE_MS = 400
CARD_MS = 6000
ROOM_FOR_BOTH = 24
# Arrows are ignored for this long after the winning press, or a child who is hammering would miss the win.
DEAF_MS = 3000


class Won(Screen):
    mode: Mode = "won"

    def __init__(self, context: Context, game: Game, onward: Exit, now_ms: int) -> None:
        self._game, self._onward = game, onward
        self._rested_ms = game.rests_ms(now_ms)
        self._deaf_until_ms: int | None = now_ms + DEAF_MS
        self._cards: list[Callable[[Frame, int], object]] = (
            [self._draw_both] if min(context.panel) >= ROOM_FOR_BOTH else [self._draw_stars, self._draw_bars]
        )
        context.sound(WIN)
        context.announce(f"won {game.moves}")

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "home":
            return "menu"
        if button == "help" or self._deaf_until_ms is not None:
            return None
        return self._onward

    def due_ms(self) -> int | None:
        return self._deaf_until_ms

    def wake(self, now_ms: int) -> None:
        self._deaf_until_ms = None

    def invited(self) -> set[Button]:
        return {"home", "left", "down", "right"} if self._deaf_until_ms is None else {"home"}

    def status(self) -> ScreenStatus:
        return self._game.status()

    def draw(self, frame: Frame, now_ms: int) -> None:
        since_ms = now_ms - self._rested_ms
        faded = progress(since_ms, ADMIRE_MS, FADE_MS)
        if faded < 1:
            self._game.draw(frame, now_ms)
            draw_fireworks(frame, since_ms)
        if faded > 0:
            card = blank_frame(frame.shape[1], frame.shape[0])
            draw_fireworks(card, since_ms)
            dim(card, 0.6)  # The fireworks are now only a background.
            self._draw_cards(card, since_ms - ADMIRE_MS - FADE_MS)
            blend(frame, card, faded)

    def _draw_cards(self, frame: Frame, since_ms: int) -> None:
        """The cards take turns, each fading to black before the next."""
        turn, into_ms = divmod(max(since_ms, 0), CARD_MS)
        card = frame * 0 if turn else frame
        self._cards[turn % len(self._cards)](card, into_ms if turn < len(self._cards) else CARD_MS)
        if len(self._cards) > 1:
            faded_in = progress(into_ms, 0, FADE_MS) if turn else 1
            dim(card, min(faded_in, 1 - progress(into_ms, CARD_MS - FADE_MS, FADE_MS)))
        frame[:] = card

    def _draw_stars(self, frame: Frame, since_ms: int) -> None:
        draw_stars(frame, self._game.stars, since_ms)

    def _draw_bars(self, frame: Frame, since_ms: int) -> None:
        draw_bars(frame, self._game.moves, self._game.best, since_ms)

    def _draw_both(self, frame: Frame, since_ms: int) -> None:
        split = len(frame) * 3 // 8
        self._draw_stars(frame[:split], since_ms)
        self._draw_bars(frame[split:, 1:-1], since_ms)
