"""What a whole 32x32 frame costs, beside what the NeoPixel library takes just to be handed one."""

from collections.abc import Callable
from statistics import median
from time import perf_counter

from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.keeper import Keeper
from puzzlekiosk.runtime.loop import next_frame_ms
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.protocols import LineReceived, Rgb
from puzzlekiosk_hw.pure.wire import WireFormat
from puzzlekiosk_sim.clock import VirtualClock

FRAMES = 450
PIXELS = 1024
NODE_BUDGET = 100_000
SCENES = {
    "attract": (),
    "Hanoi, 5 discs": ("delay 500", "show hanoi 5"),
    "8-puzzle": ("delay 500", "show slide 8 6 7/2 5 4/3 0 1"),
    "15-puzzle": ("delay 500", "show slide 4x4"),
    "a win": ("play hanoi 1", "move A C"),
}


class _Chain:
    """Makes the bytes for the LEDs, as their driver does."""

    def __init__(self, wire_format: WireFormat) -> None:
        self._wire_format, self._wire, self.changed = wire_format, b"", False

    def show(self, rgb: Rgb) -> None:
        wire = self._wire_format.pack(rgb)
        self._wire, self.changed = wire, wire != self._wire

    def close(self) -> None:
        pass


def measure() -> list[tuple[str, str]]:
    """Medians. Only frames that differ from the last count, since a still one costs next to nothing."""
    assign = _slice_assignment()
    figures, library_ms = [], []
    for name, lines in SCENES.items():
        settings, clock = Settings(), VirtualClock()
        pipeline = settings.pipeline()
        display = _Chain(pipeline.wire_format)
        outputs = Outputs(pipeline, [display])
        exhibit = Exhibit(
            settings.kiosk_options(), outputs, clock, InlineSearcher(NODE_BUDGET), Keeper(clock), 0
        )
        exhibit.step(LineReceived("bench", line) for line in lines)
        costs_ms = []
        for _ in range(FRAMES):
            clock.advance_to(next_frame_ms(clock.now_ms(), settings.display.fps))
            cost_ms = _time_ms(exhibit.step) + _time_ms(exhibit.show)
            if display.changed:
                costs_ms.append(cost_ms)
                library_ms.append(
                    _time_ms(assign) if assign else 0
                )  # In turn, so that both meet the same load.
        figures.append((f"A whole frame: {name}", f"{median(costs_ms):.2f} ms"))
    library = f"{median(library_ms):.2f} ms" if assign else "needs the pi extra"
    return [*figures, (f"NeoPixel's slice assignment of {PIXELS} pixels", library)]


def _slice_assignment() -> Callable[[], None] | None:
    try:
        from adafruit_pixelbuf import PixelBuf  # NeoPixel inherits its assignment, and imports only on a Pi.
    except ImportError:
        return None
    pixels = PixelBuf(PIXELS, byteorder="GRB", auto_write=False)
    colours = [(index % 256, index // 4, 7) for index in range(PIXELS)]

    def assign() -> None:
        pixels[:] = colours

    return assign


def _time_ms(action: Callable[[], None]) -> float:
    start_s = perf_counter()
    action()
    return (perf_counter() - start_s) * 1000
