"""A win: the solved puzzle under fireworks, then stars, and the moves against the best."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.fireworks import draw_fireworks
from puzzlekiosk.art.font import fitted_number
from puzzlekiosk.art.paint import blend, dim, progress, stamp, stamp_centred
from puzzlekiosk.art.shapes import STARS, enlarged
from puzzlekiosk.kiosk.context import WIN, Context
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame, blank_frame
from puzzlekiosk_hw.pure.protocols import Button

# From the moment that the last move comes to rest.
ADMIRE_MS = 1500
FADE_MS = 400
BETWEEN_STARS_MS = 300
# From the winning press. A child who is still hammering would otherwise never see the win.
DEAF_MS = 3000


class Won(Screen):
    def __init__(self, context: Context, game: Game, onward: Exit, now_ms: int) -> None:
        self._game, self._onward = game, onward
        self._rested_ms = game.rests_ms(now_ms)
        self._deaf_until_ms: int | None = now_ms + DEAF_MS
        context.sound(WIN)
        context.announce(f"won {game.moves}")

    @property
    def mode(self) -> Mode:
        return "won"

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
            dim(card, 0.6)  # behind the stars now
            self._draw_card(card, since_ms - ADMIRE_MS - FADE_MS)
            blend(frame, card, faded)

    def _draw_card(self, frame: Frame, since_ms: int) -> None:
        height, width = frame.shape[:2]
        moves, best = self._game.moves, self._game.best
        texts = [f"{moves}/{best}", str(moves)] if best is not None else [str(moves)]
        numbers = (fitted_number(text, width, max(height // 4, 5)) for text in texts if height >= 12)
        number = next((number for number in numbers if number is not None), None)
        if number is None:
            self._draw_stars(frame, since_ms)
            return
        split = height * 9 // 16
        self._draw_stars(frame[height // 8 : split], since_ms)
        stamp_centred(frame[split : height - height // 16], number, palette.WHITE)

    def _draw_stars(self, frame: Frame, since_ms: int) -> None:
        height, width = frame.shape[:2]
        room = min(max((width - 2) // 3, 5 * (width >= 15)), height)
        star = next(star for star in STARS if len(star) <= room)
        star = enlarged(star, room // len(star))
        pitch = min(len(star) + max(len(star) // 4, 1), (width - len(star)) // 2)
        left = (width - 2 * pitch - len(star)) // 2
        for index in range(3):
            earned = progress(since_ms, index * BETWEEN_STARS_MS, 200) if index < self._game.stars else 0.0
            hop = round(len(star) / 4 * 4 * earned * (1 - earned))
            if pitch == len(star):  # no room between them, so their arms pass over one another
                hop += 1 if index == 1 else -1
            colour = palette.mix(palette.DARK_GREY, palette.YELLOW, earned)
            stamp(frame, star, left + index * pitch, max((height - len(star)) // 2 - hop, 0), colour)
