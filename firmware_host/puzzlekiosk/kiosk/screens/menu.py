"""An icon over each of three buttons. With more than three games, UP turns the page. HELP explains."""

import math
from collections.abc import Mapping

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import Point, area, pulse, stamp
from puzzlekiosk.art.shapes import arrow
from puzzlekiosk.art.show_me import draw_mark, draw_sign, is_on_sign, sign_box
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.screens.screen import Exit, Explain, NextLevel, Screen
from puzzlekiosk.kiosk.status import Mode
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

SLOTS: tuple[Button, ...] = ("left", "down", "right")
BUTTONS_FOR_COUNT: dict[int, tuple[Button, ...]] = {1: ("down",), 2: ("left", "right"), 3: SLOTS}
NARROWEST_FOR_THREE = 26  # a narrower panel shows the icons in turn, each with its lamp blinking
TALL_ENOUGH_FOR_HELP = 30
TURN_MS = 2000
BOB_MS = 1600


class Menu(Screen):
    mode: Mode = "menu"

    def __init__(self, context: Context, reached: Mapping[AnyPuzzle, int], now_ms: int) -> None:
        """`reached` are the levels that the games would open at."""
        self._panel, self._theme, self._opened_ms = context.panel, context.options.theme, now_ms
        self._in_turn = context.panel.width < NARROWEST_FOR_THREE
        games = context.offered()
        pages = [games[first : first + len(SLOTS)] for first in range(0, len(games), len(SLOTS))]
        self._pages = [dict(zip(BUTTONS_FOR_COUNT[len(page)], page, strict=True)) for page in pages]
        levels = {game: reached.get(game, 1) - 1 for game in games}
        self._pictures = {
            game: game.picture(self._theme, self._panel, at, context.levels[game][at])
            for game, at in levels.items()
        }
        self._explains = bool(context.explained())
        is_tall = self._explains and not self._in_turn and self._panel.height >= TALL_ENOUGH_FOR_HELP
        self._band = sign_box(self._panel).height + 1 if is_tall else 0  # rows at the top, for HELP's sign

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "help" and self._explains:
            return Explain(0)
        if button == "up" and len(self._pages) > 1:
            self._pages.append(self._pages.pop(0))
            return None
        game = self._pages[0].get("down" if button == "up" else button)
        return NextLevel(game) if game else None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        x, width = point[0], self._panel.width
        if self._band and is_on_sign(self._panel, point):
            return ("help",)
        button = self._whose_turn(now_ms) if self._in_turn else SLOTS[x * len(SLOTS) // width]
        return (button,) if button in self._turns else ()

    def invited(self) -> set[Button]:
        others: dict[Button, bool] = {"up": len(self._pages) > 1, "help": self._explains}
        return {*self._pages[0], *(button for button, useful in others.items() if useful)}

    def lit(self, now_ms: int) -> set[Button]:
        blinking = self._in_turn and (now_ms - self._opened_ms) % 1000 >= 600
        if self._band and pulse(now_ms - self._opened_ms) < 0.3:
            return self.invited() - {"help"}
        return self.invited() - {self._whose_turn(now_ms)} if blinking else self.invited()

    @property
    def _turns(self) -> list[Button]:
        return [*self._pages[0], "help"] if self._explains else list(self._pages[0])

    def _whose_turn(self, now_ms: int) -> Button:
        return self._turns[(now_ms - self._opened_ms) // TURN_MS % len(self._turns)]

    def draw(self, frame: Frame, now_ms: int) -> None:
        if not self._in_turn:
            self._draw_three(frame[self._band :], now_ms)
        elif (button := self._whose_turn(now_ms)) == "help":
            draw_mark(frame, 1)
        else:
            self._draw_one(frame, button)
        if self._band:
            draw_sign(frame, self._theme, pulse(now_ms - self._opened_ms))

    def _draw_icon(self, frame: Frame, game: AnyPuzzle) -> None:
        if picture := self._pictures[game]:
            game.draw_pictured_icon(frame, picture)
        else:
            game.draw_icon(frame, self._theme)

    def _draw_one(self, frame: Frame, button: Button) -> None:
        height, width = frame.shape[:2]
        game = self._pages[0][button]
        length = min(height // 8, 3)
        self._draw_icon(frame[: height - length - (height > 8)], game)
        pointer = arrow("down", length, tip=2)
        x = (width - pointer.shape[1]) * SLOTS.index(button) // 2
        stamp(frame, pointer, x, height - length, palette.WHITE)

    def _draw_three(self, frame: Frame, now_ms: int) -> None:
        height, width = frame.shape[:2]
        pitch = (width + 1) // 3
        size = pitch - 1 - pitch % 2  # odd, so that everything has a middle
        length = min(self._panel.height // 8, size // 3) if height > 8 else 0
        icon_height = min(size * 3 // 2, height - 2 * length - (length > 0))
        top = max((height - icon_height - 3 * length) // 2, 0)
        for button, game in self._pages[0].items():
            slot = SLOTS.index(button)
            x = (width - 2 * pitch - size + 1) // 2 + slot * pitch
            self._draw_icon(area(frame, x, top, size, icon_height), game)
            if length:
                pointer = arrow("down", length)
                bob = (1 - math.cos(2 * math.pi * ((now_ms - self._opened_ms) / BOB_MS - slot / 6))) / 2
                y = min(top + icon_height + length, height - 2 * length + 1) + round(bob * (length - 1))
                stamp(frame, pointer, x + (size - pointer.shape[1]) // 2, y, palette.WHITE)
