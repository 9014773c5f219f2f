"""The items of the staff menu."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import fill
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Quit, SavePreferences
from puzzlekiosk_hw.pure.card import alignment_card
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.panels import Panel
from puzzlekiosk_hw.pure.protocols import LAMPS, Button

BRIGHTNESS_STEPS = (2, *range(5, 101, 5))
VOLUME_STEPS = tuple(range(0, 101, 20))
DELAY_STEPS_MS = (100, 250, 500, 750, 1000, 1500, 2000, 3000, 5000)
HEAT_TEST_MS = 600_000
TO_GET_AROUND: frozenset[Button] = frozenset({"left", "right", "home"})


class Item(ABC):
    title: str
    patience_ms = 0  # the least time for which the menu stays open on this item

    @abstractmethod
    def value(self) -> str: ...

    @abstractmethod
    def press(self, button: Button) -> bool:
        """Whether the item has used the press."""

    def lamps(self) -> set[Button]:
        return {*TO_GET_AROUND, "up", "down"}

    def draw(self, frame: Frame, since_ms: int) -> bool:
        """Whether the item has drawn something in place of its title and value."""
        return False


def _save(context: Context, **changes: Any) -> None:
    context.preferences = replace(context.preferences, **changes)
    context.delay_ms = changes.get("delay_ms", context.delay_ms)
    context.emit(SavePreferences(context.preferences))


class Amount(Item):
    def __init__(
        self, context: Context, title: str, preference: str, steps: Sequence[int], unit: str
    ) -> None:
        self._context, self.title = context, title
        self._preference, self._steps, self._unit = preference, steps, unit

    def _amount(self) -> int:
        amount: int = getattr(self._context.preferences, self._preference)
        return amount

    def _next(self, button: Button) -> int | None:
        if button == "up":
            return min((step for step in self._steps if step > self._amount()), default=None)
        if button == "down":
            return max((step for step in self._steps if step < self._amount()), default=None)
        return None

    def value(self) -> str:
        return f"{self._amount()}{self._unit}"

    def press(self, button: Button) -> bool:
        amount = self._next(button)
        if amount is not None:
            _save(self._context, **{self._preference: amount})
        return amount is not None

    def lamps(self) -> set[Button]:
        return {*TO_GET_AROUND, *(button for button in LAMPS if self._next(button) is not None)}


class GameSwitch(Item):
    def __init__(self, context: Context, name: str) -> None:
        self._context, self._name = context, name
        self.title = f"game {name}" if name.isdigit() else name

    def _offered(self) -> set[str]:
        return {puzzle.game for puzzle in self._context.offered()}

    def value(self) -> str:
        return "on" if self._name in self._offered() else "off"

    def press(self, button: Button) -> bool:
        wanted = self._offered() ^ {self._name}
        if button not in ("up", "down") or not wanted:
            return False
        games = tuple(puzzle.game for puzzle in self._context.levels if puzzle.game in wanted)
        _save(self._context, games=games)
        return True

    def lamps(self) -> set[Button]:
        return set(TO_GET_AROUND) if self._offered() == {self._name} else super().lamps()


def adjustments(context: Context) -> list[Item]:
    most = context.options.max_brightness_percent
    brightness = [*(step for step in BRIGHTNESS_STEPS if step < most), most]
    return [
        Amount(context, "bright", "brightness_percent", brightness, "%"),
        Amount(context, "volume", "volume_percent", VOLUME_STEPS, "%"),
        Amount(context, "delay", "delay_ms", DELAY_STEPS_MS, "ms"),
        *(GameSwitch(context, puzzle.game) for puzzle in context.levels),
    ]


class ButtonTest(Item):
    """Every lamp lights, and goes out when its button is pressed. What stays lit is what does not work."""

    title = "buttons"

    def __init__(self) -> None:
        self._untried: set[Button] = set()
        self._value = "test"

    def value(self) -> str:
        return self._value

    def press(self, button: Button) -> bool:
        if not self._untried:
            if button in ("up", "down"):
                self._untried, self._value = set(LAMPS), "press 6"
            return bool(self._untried)
        self._untried.discard(button)
        self._value = button if self._untried else "all ok"
        if button == "staff":
            self._value = "no " + " ".join(lamp for lamp in LAMPS if lamp in self._untried)
            self._untried = set()
        return True

    def lamps(self) -> set[Button]:
        return set(self._untried) or super().lamps()


class PanelTest(Item):
    """The test card, each colour on every LED, then each panel alone in white.

    The current limit dims these as it does any frame. So a panel alone draws the most that it ever can.
    """

    title = "panel"

    def __init__(self, panels: Sequence[Panel]) -> None:
        self._alone = {f"white {number}": panel for number, panel in enumerate(panels, 1) if panels[1:]}
        self._pictures = ("test", "card", "red", "green", "blue", "white", *self._alone)
        self._index = 0

    def value(self) -> str:
        return self._pictures[self._index]

    def press(self, button: Button) -> bool:
        step = {"up": 1, "down": -1}.get(button)
        self._index = (self._index + step) % len(self._pictures) if step else 0
        self.patience_ms = HEAT_TEST_MS if self.value().startswith("white") else 0
        return step is not None

    def draw(self, frame: Frame, since_ms: int) -> bool:
        if self.value() == "card":
            frame[:] = alignment_card(frame.shape[1], frame.shape[0])
        elif panel := self._alone.get(self.value()):
            fill(frame, panel.x, panel.y, panel.width, panel.height, palette.WHITE)
        elif self._index:
            colours = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255), "white": palette.WHITE}
            frame[:] = colours[self.value()]
        return self._index > 0


class Readout(Item):
    def __init__(self, title: str) -> None:
        self.title = title
        self.lines: list[str] = []
        self._index = 0

    def value(self) -> str:
        return self.lines[self._index % len(self.lines)] if self.lines else "none"

    def press(self, button: Button) -> bool:
        if button not in ("up", "down") or len(self.lines) < 2:
            return False
        self._index += 1 if button == "down" else -1
        return True

    def lamps(self) -> set[Button]:
        return super().lamps() if len(self.lines) > 1 else set(TO_GET_AROUND)


class ShutDown(Item):
    """It takes two different buttons, so that no bounce or slip can shut the cabinet down."""

    title = "shut down"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._asked = False

    def value(self) -> str:
        return "sure? up" if self._asked else "down"

    def press(self, button: Button) -> bool:
        confirmed = self._asked and button == "up"
        if confirmed:
            self._context.emit(Quit(power_off=True))
        self._asked = button == "down"
        return confirmed or self._asked

    def lamps(self) -> set[Button]:
        return {*TO_GET_AROUND, "up" if self._asked else "down"}
