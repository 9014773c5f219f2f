"""The stage on the virtual clock, whose frames go into files."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.outputs import Output, refuse_twice
from puzzlekiosk.runtime.exhibit import Exhibit, Outputs
from puzzlekiosk.runtime.loop import next_frame_ms
from puzzlekiosk.runtime.progress_bar import progress_bar
from puzzlekiosk.runtime.searchers import InlineSearcher
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.runtime.storage.saver import Saver
from puzzlekiosk.runtime.virtual_time import run_until
from puzzlekiosk.showing.feeder import Feeder
from puzzlekiosk_hw.pure.protocols import Button, LineReceived, Rgb
from puzzlekiosk_sim.clock import VirtualClock
from puzzlekiosk_sim.gif import write_gif
from puzzlekiosk_sim.leds import Pixels
from puzzlekiosk_sim.look import CabinetPicture
from puzzlekiosk_sim.recorders import MAX_GIF_FRAMES, is_gif_of_cabinet, is_wire

REST_MS = 2000
NODE_BUDGET = 20_000  # for the search behind the kiosk's meter, at each move
MANY_FRAMES = 600

OnProgress = Callable[[float], None]


class Camera:
    """Records every frame of an attempt. It is the feeder's link, and the kiosk's display, lamps and port."""

    name = "the film"

    def __init__(self, settings: Settings) -> None:
        self._settings, self._clock = settings, VirtualClock()
        self._outputs = Outputs(settings.pipeline(), displays=[self], lamps=[self], ports=[self])
        searcher, saver = InlineSearcher(NODE_BUDGET), Saver(self._clock)
        self._exhibit = Exhibit(settings.kiosk_options(), self._outputs, self._clock, searcher, saver, 0)
        self._frames: list[tuple[Rgb, frozenset[Button]]] = []
        self._lit, self._reply = frozenset[Button](), ""

    def shoot(self, attempt: Attempt, delay_ms: int, progress: OnProgress = lambda _: None) -> None:
        feeder = Feeder(self, delay_ms)
        feeder.begin(attempt.problem)
        for made, move in enumerate(attempt.moves):
            progress(made / len(attempt.moves))
            feeder.move(move)
        feeder.end(attempt)
        for _ in range(REST_MS // 500):
            feeder.keep_alive()
            self.wait(500)

    def write_wire(self, file: BinaryIO) -> None:
        file.writelines(self._outputs.pipeline.wire_format.pack(rgb) for rgb, _ in self._frames)

    def write_gif(self, file: BinaryIO, buttons: bool = True, progress: OnProgress = lambda _: None) -> None:
        frames, decoder, fps = self._frames, self._settings.decoder(), self._settings.display.fps

        def pictures() -> Iterator[tuple[int, Pixels]]:
            picture = CabinetPicture()
            for number, (rgb, lit) in enumerate(frames):
                if not number or frames[number - 1] != (rgb, lit):
                    progress(number / len(frames))
                    yield number * 100 // fps, picture.draw(decoder.decode(rgb), lit if buttons else None)

        write_gif(file, pictures(), len(frames) * 100 // fps)

    def ask(self, line: str) -> str:
        self._exhibit.step([LineReceived("show", line)])
        return self._reply

    def wait(self, duration_ms: int) -> None:
        clock, end_ms = self._clock, self._clock.now_ms() + duration_ms
        while (frame_ms := next_frame_ms(clock.now_ms(), self._settings.display.fps)) <= end_ms:
            run_until(self._exhibit, clock, frame_ms)
            self._exhibit.show()
        run_until(self._exhibit, clock, end_ms)

    def send_line(self, source: str | None, text: str) -> None:
        self._reply = text if source else self._reply

    def light(self, lit: frozenset[Button]) -> None:
        self._lit = lit

    def show(self, rgb: Rgb) -> None:
        self._frames.append((rgb, self._lit))

    def close(self) -> None:
        pass


class _Tally:
    """A stage that only keeps the final attempt, since nothing is drawn until all the moves have come."""

    attempt: Attempt | None = None

    def end(self, attempt: Attempt) -> None:
        self.attempt = attempt

    def begin(self, *_: object) -> None:
        pass

    move = keep_alive = begin


@contextmanager
def files(
    settings: Settings,
    delay_ms: int | None,
    config: Path | None,
    gif: Path | None,
    wire: Path | None = None,
) -> Iterator[_Tally]:
    """A stage that writes its files at the end. Each file is replaced whole, or not at all."""
    fps = settings.display.fps
    delay_ms = max(settings.kiosk.delay_ms if delay_ms is None else delay_ms, 1000 // fps)  # a frame a move
    tally = _Tally()
    refuse_twice(gif, wire)
    inputs = settings.files(config)
    gif_output = gif and Output(gif, is_gif_of_cabinet, inputs)
    wire_output = wire and Output(wire, partial(is_wire, settings.pipeline().wire_format), inputs)
    yield tally
    if tally.attempt and len(tally.attempt.moves) > (most := MAX_GIF_FRAMES * 1000 // (delay_ms * fps)):
        raise InputError(
            f"a file holds {MAX_GIF_FRAMES:,} frames of moves, which is {most:,} moves at "
            f"{delay_ms} ms each, and there are more; nothing was written"
        )
    if not tally.attempt or tally.attempt.unreadable:
        return
    camera, is_long = Camera(settings), len(tally.attempt.moves) * delay_ms * fps > MANY_FRAMES * 1000
    with progress_bar("Drawing") as bar, ExitStack() as drafts:
        progress = bar if is_long else lambda _: None
        camera.shoot(tally.attempt, delay_ms, lambda done: progress(done / 5 if gif else done))
        if wire_output:
            camera.write_wire(drafts.enter_context(wire_output.open()))
        if gif_output:
            file = drafts.enter_context(gif_output.open())
            camera.write_gif(file, progress=lambda done: progress(0.2 + 0.8 * done))
