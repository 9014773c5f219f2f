"""What a whole frame costs, beside what the NeoPixel library takes just to be handed one."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median, quantiles
from time import perf_counter

from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.loop import next_frame_ms
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk_hw.pure.protocols import LineReceived, Rgb
from puzzlekiosk_hw.pure.wire import WireFormat
from puzzlekiosk_sim.clock import VirtualClock

SIDES = (32, 64)
NODE_BUDGET = 100_000
# For each scene, the protocol lines that start it, and how many seconds are timed.
SCENES = {
    "attract": ((), 60),
    "recursion": (("explain hanoi",), 90),
    "search": (("explain slide",), 40),
    "Hanoi, helped": (("delay 500", "play hanoi 5", "resume"), 15),
    "a picture": (("press home", "press right", "delay 500", "resume"), 3),
    "15-puzzle": (("delay 500", "show slide 4x4"), 15),
    "a win": (("play hanoi 1", "move A C"), 15),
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


def measure() -> Iterator[tuple[str, str]]:
    """Only frames that differ from the last count, since an unchanged frame costs next to nothing."""
    for side in SIDES:
        settings = Settings.model_validate({"display": {"width": side, "height": side}})
        assign, library_ms = _slice_assignment(side * side), []
        for name, (lines, seconds) in SCENES.items():
            costs_ms = []
            for cost_ms in _costs_ms(settings, lines, seconds):
                costs_ms.append(cost_ms)
                if assign and len(costs_ms) % 10 == 0:  # timed in turn, so both meet the same load
                    library_ms.append(_time_ms(assign))
            slow_ms = quantiles(costs_ms, n=100, method="inclusive")[-1]
            yield (
                f"A {side}x{side} frame: {name}",
                f"{median(costs_ms):.2f} ms; 99 in 100 within {slow_ms:.2f}",
            )
        library = f"{median(library_ms):.2f} ms" if assign else "needs the pi extra"
        yield f"NeoPixel's slice assignment of {side * side} pixels", library


def _costs_ms(settings: Settings, lines: Sequence[str], seconds: int) -> Iterator[float]:
    clock, pipeline = VirtualClock(), settings.pipeline()
    display = _Chain(pipeline.wire_format)
    outputs = Outputs(pipeline, [display])
    exhibit = Exhibit(settings.kiosk_options(), outputs, clock, InlineSearcher(NODE_BUDGET), Saver(clock), 0)
    exhibit.step(LineReceived("bench", line) for line in lines)
    for _ in range(seconds * settings.display.fps):
        clock.advance_to(next_frame_ms(clock.now_ms(), settings.display.fps))
        cost_ms = _time_ms(exhibit.step) + _time_ms(exhibit.show)
        if display.changed:
            yield cost_ms


def _slice_assignment(count: int) -> Callable[[], None] | None:
    try:
        from adafruit_pixelbuf import PixelBuf  # NeoPixel inherits its assignment, and imports only on a Pi.
    except ImportError:
        return None
    pixels = PixelBuf(count, byteorder="GRB", auto_write=False)
    colours = [(index % 256, index // 16, 7) for index in range(count)]

    def assign() -> None:
        pixels[:] = colours

    return assign


def _time_ms(action: Callable[[], None]) -> float:
    start_s = perf_counter()
    action()
    return (perf_counter() - start_s) * 1000
