"""A game or a show. They are one screen, since control passes between visitor and computer."""

from puzzlekiosk.art.paint import Point, pulse
from puzzlekiosk.art.show_me import draw_sign, is_on_sign
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Exit, Screen, TakeOffer
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

# The explanation is offered after this many wasted moves, or as many as the shortest way has if that is more.
LEAST_WASTED = 6
OFFER_MS = 12_000
OFFER = (Note(0, 300), Note(784, 120), Note(988, 120), Note(1319, 260))  # rising, as a question does


class Playing(Screen):
    def __init__(self, context: Context, game: Game) -> None:
        self._context, self._game = context, game
        self._offer_ends_ms: int | None = None  # The explanation is offered only once in a game.

    @property
    def mode(self) -> Mode:
        return "play" if self._game.phase == "playing" else "show"

    @property
    def can_idle(self) -> bool:
        return self._game.due_ms is None

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "home" or self._game.solved or self._game.phase == "ended":
            return None if button == "help" else "menu"
        if button == "help" and self._is_offering(now_ms):
            return TakeOffer(self._game.problem)
        if button == "help":
            self._game.help(now_ms)
        else:
            self._game.press(button, now_ms)
            self._notice_straying(now_ms)
        return None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        if self._is_offering(now_ms) and is_on_sign(self._context.panel, point):
            return ("help",)
        return self._game.presses_at(point) if self.mode == "play" else ()

    def pause(self, now_ms: int) -> None:
        if self.mode == "show":
            self._game.pause(now_ms)

    def due_ms(self) -> int | None:
        return self._game.due_ms

    def wake(self, now_ms: int) -> None:
        self._game.wake(now_ms)

    def invited(self) -> set[Button]:
        return self._game.invited()

    def lit(self, now_ms: int) -> set[Button]:
        is_blinking = self._is_offering(now_ms) and pulse(now_ms) < 0.3
        return self._game.lit(now_ms) - {"help"} if is_blinking else self._game.lit(now_ms)

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._game.draw(frame, now_ms)
        if self._is_offering(now_ms):
            draw_sign(frame, self._context.options.theme, pulse(now_ms))

    def status(self) -> ScreenStatus:
        return self._game.status()

    def _is_offering(self, now_ms: int) -> bool:
        return self.mode == "play" and now_ms < (self._offer_ends_ms or 0)

    def _notice_straying(self, now_ms: int) -> None:
        game, context = self._game, self._context
        puzzle, best = game.problem.puzzle, game.best
        if self._offer_ends_ms or not puzzle.offers_explanation or best is None or game.solved:
            return
        wasted = game.moves + (game.status()["distance"] or 0) - best
        if wasted >= max(LEAST_WASTED, best) and context.explanation_of(puzzle):
            self._offer_ends_ms = now_ms + OFFER_MS
            context.sound(OFFER)
