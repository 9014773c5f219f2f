"""An icon over each of three buttons. With more than three games, UP turns the page. HELP explains."""

import math

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import small_text
from puzzlekiosk.art.paint import Point, area, stamp
from puzzlekiosk.art.shapes import arrow, enlarged
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.screens.screen import Exit, Explain, NextLevel, Screen
from puzzlekiosk.kiosk.status import Mode
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

SLOTS: tuple[Button, ...] = ("left", "down", "right")
BUTTONS_FOR_COUNT: dict[int, tuple[Button, ...]] = {1: ("down",), 2: ("left", "right"), 3: SLOTS}
NARROWEST_FOR_THREE = 26  # a narrower panel shows the icons in turn, each with its lamp blinking
TALL_ENOUGH_FOR_HELP = 30
HELP_CORNER = 0.8  # of the width and the height
HELP_CAP = (90, 240, 170)
TURN_MS = 2000
BOB_MS = 1600


class Menu(Screen):
    def __init__(self, context: Context, now_ms: int) -> None:
        self._panel = context.panel
        self._in_turn = context.panel.width < NARROWEST_FOR_THREE
        games = context.offered()
        pages = [games[first : first + len(SLOTS)] for first in range(0, len(games), len(SLOTS))]
        self._pages = [dict(zip(BUTTONS_FOR_COUNT[len(page)], page, strict=True)) for page in pages]
        self._opened_ms, self._theme, self._explains = (
            now_ms,
            context.options.theme,
            bool(context.explained()),
        )

    @property
    def mode(self) -> Mode:
        return "menu"

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "help" and self._explains:
            return Explain(0)
        if button == "up" and len(self._pages) > 1:
            self._pages.append(self._pages.pop(0))
            return None
        game = self._pages[0].get("down" if button == "up" else button)
        return NextLevel(game) if game else None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        (x, y), (width, height) = point, self._panel
        if self._explains and height >= TALL_ENOUGH_FOR_HELP and min(x / width, y / height) >= HELP_CORNER:
            return ("help",)
        button = self._whose_turn(now_ms) if self._in_turn else SLOTS[x * len(SLOTS) // width]
        return (button,) if button in self._pages[0] else ()

    def invited(self) -> set[Button]:
        others: dict[Button, bool] = {"up": len(self._pages) > 1, "help": self._explains}
        return {*self._pages[0], *(button for button, useful in others.items() if useful)}

    def lit(self, now_ms: int) -> set[Button]:
        blinking = self._in_turn and (now_ms - self._opened_ms) % 1000 >= 600
        return self.invited() - {self._whose_turn(now_ms)} if blinking else self.invited()

    def _whose_turn(self, now_ms: int) -> Button:
        buttons = list(self._pages[0])
        return buttons[(now_ms - self._opened_ms) // TURN_MS % len(buttons)]

    def draw(self, frame: Frame, now_ms: int) -> None:
        if self._in_turn:
            self._draw_one(frame, self._whose_turn(now_ms))
        else:
            self._draw_three(frame, now_ms)
        if self._explains and len(frame) >= TALL_ENOUGH_FOR_HELP:
            sign = enlarged(small_text("?"), len(frame) // 32 or 1)
            stamp(frame, sign, frame.shape[1] - sign.shape[1] - 1, len(frame) - len(sign), HELP_CAP)

    def _draw_one(self, frame: Frame, button: Button) -> None:
        height, width = frame.shape[:2]
        game = self._pages[0][button]
        length = min(height // 8, 3)
        game.draw_icon(frame[: height - length - (height > 8)], self._theme)
        pointer = arrow("down", length, tip=2)
        x = (width - pointer.shape[1]) * SLOTS.index(button) // 2
        stamp(frame, pointer, x, height - length, palette.WHITE)

    def _draw_three(self, frame: Frame, now_ms: int) -> None:
        height, width = frame.shape[:2]
        pitch = (width + 1) // 3
        size = pitch - 1 - pitch % 2  # odd, so that everything has a middle
        length = min(height // 8, size // 3) if height > 8 else 0
        icon_height = min(size * 3 // 2, height - 2 * length - (length > 0))
        top = max((height - icon_height - 3 * length) // 2, 0)
        for button, game in self._pages[0].items():
            slot = SLOTS.index(button)
            x = (width - 2 * pitch - size + 1) // 2 + slot * pitch
            game.draw_icon(area(frame, x, top, size, icon_height), self._theme)
            if length:
                pointer = arrow("down", length)
                bob = (1 - math.cos(2 * math.pi * ((now_ms - self._opened_ms) / BOB_MS - slot / 6))) / 2
                y = min(top + icon_height + length, height - 2 * length + 1) + round(bob * (length - 1))
                stamp(frame, pointer, x + (size - pointer.shape[1]) // 2, y, palette.WHITE)
