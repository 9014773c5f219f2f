"""The staff menu. LEFT and RIGHT choose an item, UP and DOWN work it, and HOME or the key leaves."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import small_text
from puzzlekiosk.art.paint import fill, stamp
from puzzlekiosk.kiosk.context import CHOICE, Context
from puzzlekiosk.kiosk.effects import StaffMenuOpened
from puzzlekiosk.kiosk.events import Reported
from puzzlekiosk.kiosk.screens.screen import Exit, Screen
from puzzlekiosk.kiosk.screens.staff_items import ButtonTest, PanelTest, Readout, ShutDown, adjustments
from puzzlekiosk.kiosk.status import NO_GAME, Mode, ScreenStatus
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

# Dim and slow, so that scrolling keeps the flash rule.
TITLE, VALUE = (0, 140, 130), (150, 150, 150)
SCROLL_MS_A_PIXEL = 110
BEFORE_SCROLLING_MS = 800


class Staff(Screen):
    mode: Mode = "staff"

    def __init__(self, context: Context, now_ms: int) -> None:
        self._context = context
        self._counts, self._fault = Readout("counts"), Readout("fault")
        tests = [ButtonTest(), PanelTest(context.options.panels)]
        self._items = [*adjustments(context), *tests, self._counts, self._fault, ShutDown(context)]
        self._index = 0
        self._pressed_ms = now_ms
        context.emit(StaffMenuOpened())

    def report(self, reported: Reported) -> None:
        self._counts.lines = [f"{label} {number}" for label, number in reported.counts.items()]
        self._fault.lines = [reported.last_fault] if reported.last_fault else []

    def press(self, button: Button, now_ms: int) -> Exit | None:
        self._pressed_ms = now_ms
        if self._items[self._index].press(button):
            self._context.sound(CHOICE)
        elif button in ("home", "staff"):
            return "rest"
        elif button in ("left", "right"):
            self._index = (self._index + (1 if button == "right" else -1)) % len(self._items)
        return None

    def due_ms(self) -> int:
        return self._pressed_ms + max(self._context.options.staff_ms, self._items[self._index].patience_ms)

    def wake(self, now_ms: int) -> Exit:
        return "rest"

    def invited(self) -> set[Button]:
        return self._items[self._index].lamps()

    def status(self) -> ScreenStatus:
        item = self._items[self._index]
        return {**NO_GAME, "staff": f"{item.title}: {item.value()}"}

    def draw(self, frame: Frame, now_ms: int) -> None:
        item, since_ms = self._items[self._index], now_ms - self._pressed_ms
        if item.draw(frame, since_ms):
            return
        height, width = frame.shape[:2]
        if height < 14:
            _scroll(frame, f"{item.title} {item.value()}", 1, VALUE, since_ms)
        else:
            _scroll(frame, item.title, height // 2 - 7, TITLE, since_ms)
            _scroll(frame, item.value(), height // 2 + (height > 16), VALUE, since_ms)
        pitch = max(width // len(self._items), 1)
        left = max((width - pitch * len(self._items) + 1) // 2, 0)
        for index in range(len(self._items)):
            colour = palette.WHITE if index == self._index else palette.DARK_GREY
            fill(frame, left + index * pitch, height - 1, 1, 1, colour)


def _scroll(frame: Frame, text: str, y: int, colour: palette.Colour, since_ms: int) -> None:
    """Text in the middle, or if it is too long going round."""
    shape, width = small_text(text), frame.shape[1]
    if shape.shape[1] <= width:
        stamp(frame, shape, (width - shape.shape[1]) // 2, y, colour)
        return
    lap = shape.shape[1] + 8
    gone = max(since_ms - BEFORE_SCROLLING_MS, 0) // SCROLL_MS_A_PIXEL % lap
    for x in (-gone, lap - gone):
        stamp(frame, shape, x, y, colour)
