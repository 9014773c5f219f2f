"""One chain of HUB75 panels on a Pi 5, through Adafruit's Piomatter."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from puzzlekiosk_hw.drivers.driver import Driver, DriverNeeds
from puzzlekiosk_hw.drivers.keys import Choice
from puzzlekiosk_hw.drivers.pio import PIO_NODE, check_pio
from puzzlekiosk_hw.probes.findings import Findings, problem
from puzzlekiosk_hw.probes.libraries import BLINKA, Library
from puzzlekiosk_hw.pure.errors import LayoutError
from puzzlekiosk_hw.pure.protocols import BUTTONS, Display, Sink

if TYPE_CHECKING:
    from puzzlekiosk_hw.devices.led_child import Write
    from puzzlekiosk_hw.probes.machine import Machine
    from puzzlekiosk_hw.pure.panels import Panel
    from puzzlekiosk_hw.pure.wire import WireFormat

PIOMATTER = Library(("Adafruit-Blinka-Raspberry-Pi5-Piomatter",), (1, 0, 0), below=(1, 0, 1))

COLUMNS = 64  # of one panel
USE_WLED = (
    "On this one, light the panels through a WLED board, with `--build hub75 --driver ddp --host ADDRESS`; "
    "wiring.md has the steps."
)

_CYCLES_A_SECOND = 5_400_000
_STEADY_HERTZ = 70
# The library holds three frames, and the kernel three transfers.
_QUEUED_FRAMES = 7


class Bonnet(NamedTuple):
    pinout: str  # the library's name
    pins: Sequence[int]


BONNETS = {
    "plain": Bonnet("AdafruitMatrixBonnet", (4, 5, 6, 12, 13, 16, 17, 20, 21, 22, 23, 24, 26, 27)),
    # Release 1.0.0 has this board's two colour orders under each other's names. It drives all three sockets.
    "triple": Bonnet("Active3BGR", range(2, 28)),
}


class Scan(NamedTuple):
    """How the library lights a chain: two rows at a time, once for each bit of their values.

    The sums follow its render.h and matrixmap.h, in cycles of the PIO. The tests count the real cycles.
    """

    rows: int
    across: int
    bits: int

    @classmethod
    def of(cls, rows: int, across: int) -> "Scan":
        """A long chain gives up shades, since it would otherwise flicker."""
        scans = [cls(rows, across, bits) for bits in range(9, 4, -1)]
        return next((scan for scan in scans if scan.hertz >= _STEADY_HERTZ), scans[-1])

    @property
    def hertz(self) -> float:
        row_cycles = 6 + sum(2 * self.across + 15 + self._wait(clocks) for clocks in self._clocks())
        return _CYCLES_A_SECOND / (row_cycles * self.rows // 2)

    def light(self, value: int) -> int:
        """For how many cycles an LED is lit in each pass, after the library's gamma."""
        shade = max(value, round(1023 * (value / 255) ** 2.2)) >> (10 - self.bits)
        return sum(
            2 * min(clocks, self.across) + 3 * (clocks >= self.across) + self._wait(clocks)
            for bit, clocks in enumerate(self._clocks())
            if shade >> bit & 1
        )

    def values(self) -> bytes:
        """By level, what to give the library so that the light is in proportion to that level."""
        lit = {light: value for value in range(256) if (light := self.light(value))}
        wanted = (max(lit) * level / 255 for level in range(1, 256))
        return bytes([0, *(lit[min(lit, key=lambda light: abs(light - each))] for each in wanted)])

    def _clocks(self) -> list[int]:
        """Each bit's time, the lowest first, stretched until the highest lasts as long as sending a row."""
        stretch = math.ceil(self.across / 2 ** (self.bits - 1))
        return [stretch << bit for bit in range(self.bits)]

    def _wait(self, clocks: int) -> int:
        return max(2 * (clocks - self.across) - 5, 6)


@dataclass(frozen=True)
class Hub75(Driver):
    bonnet: Annotated[str, Choice(tuple(BONNETS))] = "plain"

    name = "hub75"
    defaults = {  # noqa: RUF012 it is declared a ClassVar
        "display": {"width": 64, "height": 64, "color_order": "RGB", "led_type": "hub75"},
        "buttons": dict.fromkeys(BUTTONS, "none"),
        "usb": {"enabled": True},
    }

    def open(self, wire_format: "WireFormat", sink: Sink) -> Display:
        from puzzlekiosk_hw.devices.led_process import open_led_process

        rows = _rows_of(wire_format.panel_map.panels[0])
        scan = Scan.of(rows, wire_format.panel_map.led_count // rows)
        arguments = (BONNETS[self.bonnet].pinout, rows, scan.across)
        return open_led_process(wire_format, sink, open_panels, arguments, [*map(scan.light, scan.values())])

    def arrange(self, width: int, height: int, listed: Sequence["Panel"]) -> Sequence["Panel"]:
        if self.bytes_per_led != 3:
            raise LayoutError(
                'HUB75 panels have no white channel, so color_order has three letters, as "RGB"'
            )
        panels = [replace(panel, serpentine=False) for panel in listed] or snake(width, height)
        for number, panel in enumerate(panels, 1):
            columns = panel.width if panel.direction == "rows" else panel.height
            if columns != COLUMNS or _rows_of(panel) not in (32, 64) or panel.skip:
                raise LayoutError(
                    f"panel {number}: the hub75 driver takes panels of 64x32 or 64x64, with no skip; "
                    'one on its side has direction = "columns"'
                )
            if _rows_of(panel) != _rows_of(panels[0]):
                raise LayoutError("the HUB75 panels of one chain must all be of one size")
        return panels

    def init_lines(self, address: str) -> str:
        return f'bonnet = "{self.bonnet}"         # "plain" has one socket, and "triple" three'

    def pins(self) -> dict[int, str]:
        return dict.fromkeys(BONNETS[self.bonnet].pins, f'display.bonnet = "{self.bonnet}"')

    def needs(self) -> DriverNeeds:
        return DriverNeeds((BLINKA, PIOMATTER), nodes=(PIO_NODE,))

    def top_speed(self) -> None:
        return None

    def check_board(self) -> Findings:
        if self.board and self.generation < 5:
            yield problem("board", f"The hub75 driver needs a Pi 5, and this is a {self.board}.", USE_WLED)

    def check_device(self, machine: "Machine") -> Findings:
        if self.generation >= 5:
            yield check_pio(machine, self.name)


def snake(width: int, height: int) -> list["Panel"]:
    """Seen from the front, data enters a panel on its right. Every other row hangs upside down."""
    from puzzlekiosk_hw.pure.panels import Panel

    if width % COLUMNS or height % 32:
        raise LayoutError(
            f"HUB75 panels of 64x32 or 64x64 do not make {width}x{height}; "
            "for a matrix on its side, give its size before the turn, and set rotate"
        )
    rows, xs = 32 if height % 64 else 64, range(0, width, COLUMNS)
    return [
        Panel(x, y, COLUMNS, rows, "bottom-right" if y // rows % 2 else "top-left", serpentine=False)
        for y in range(0, height, rows)
        for x in (xs if y // rows % 2 else reversed(xs))
    ]


def open_panels(pinout: str, rows: int, across: int) -> "Write":
    """This runs in the LED process, and gets each frame panel by panel."""
    import adafruit_blinka_raspberry_pi5_piomatter as piomatter

    scan, line = Scan.of(rows, across), 3 * COLUMNS
    values, pixels = scan.values(), bytearray(3 * rows * across)
    # The panels are one long shift register, so the first pixels of a row end up in the last panel.
    starts = [(panel * rows + row) * line for row in range(rows) for panel in range(across // COLUMNS)[::-1]]
    geometry = piomatter.Geometry(
        across, rows, (rows // 4).bit_length(), serpentine=False, n_planes=scan.bits, n_temporal_planes=0
    )
    matrix: Any = None

    def write(wire: bytearray) -> None:
        nonlocal matrix
        # The matrix is started in the first write, because only a write has an alarm to end a hang.
        is_new, was_lit = matrix is None, any(pixels)
        if is_new:
            packed = piomatter.Colorspace.RGB888Packed
            matrix = piomatter.PioMatter(packed, getattr(piomatter.Pinout, pinout), pixels, geometry)
        pixels[:] = b"".join(wire[start : start + line] for start in starts).translate(values)
        # `show` only queues a frame. Filling the queue proves that the start has worked, or that a black
        # frame has been sent. A panel whose data stops keeps two rows lit, many times as brightly.
        for _ in range(_QUEUED_FRAMES if is_new or (was_lit and not any(pixels)) else 1):
            matrix.show()
        time.sleep(1 / scan.hertz)  # Frames that waited in the queue would come out crowded together.

    return write


def _rows_of(panel: "Panel") -> int:
    return panel.height if panel.direction == "rows" else panel.width
