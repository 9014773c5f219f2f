"""For a visitor with one switch: the buttons are offered in turn, and any press takes the one on offer."""

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import small_text
from puzzlekiosk.art.paint import area, stamp_centred
from puzzlekiosk.art.shapes import HOUSE, arrow
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button

ORDER: tuple[Button, ...] = ("left", "down", "right", "up", "help", "home")
# Where each button is, as shares of the way across the panel and down it.
PLACES: dict[Button, tuple[float, float]] = {
    "left": (0.12, 1), "down": (0.5, 1), "right": (0.88, 1), "up": (0.5, 0), "help": (1, 0), "home": (0, 0),
}  # fmt: skip
SIGNS = {"home": HOUSE, "help": small_text("?")}


class Scanner:
    def __init__(self, scan_ms: int) -> None:
        self._scan_ms, self._began_ms = scan_ms, 0
        self._first: Button | None = None

    def restart(self, now_ms: int, pressed: Button | None = None) -> None:
        """After HELP is pressed it is offered again first, or nobody could press it twice in time."""
        self._began_ms, self._first = now_ms, pressed if pressed == "help" else None

    def offered(self, invited: set[Button], now_ms: int) -> Button | None:
        buttons = [button for button in ORDER if button in invited]
        turn = (now_ms - self._began_ms) // self._scan_ms
        if self._first in invited:
            if turn == 0:
                return self._first
            turn -= 1
        return buttons[turn % len(buttons)] if buttons else None


def draw_offer(frame: Frame, button: Button) -> None:
    """Draws the offered button's sign at the edge of the matrix, since not every cabinet has lamps."""
    height, width = frame.shape[:2]
    sign = SIGNS[button] if button in SIGNS else arrow(button, 2 + (height >= 24))
    sign = sign if min(width, height) >= 16 else sign[:1, :1] | True
    across, down = PLACES[button]
    room_x, room_y = sign.shape[1] + 2 * (len(sign) > 1), len(sign) + 2 * (len(sign) > 1)
    patch = area(frame, round(across * (width - room_x)), round(down * (height - room_y)), room_x, room_y)
    patch //= 4
    stamp_centred(patch, sign, palette.YELLOW)
