"""Outside opening hours: dark, and deaf to all but the staff key."""

from puzzlekiosk.kiosk.screens.screen import Screen
from puzzlekiosk.kiosk.status import Mode
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


class Closed(Screen):
    mode: Mode = "closed"

    def press(self, button: Button, now_ms: int) -> None:
        return None

    def draw(self, frame: Frame, now_ms: int) -> None:
        return None

    def invited(self) -> set[Button]:
        return set()
