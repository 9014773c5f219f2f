"""Displays that write files. Each opens its file at once, so that a bad path fails before any work."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.protocols import Button, Rgb
from puzzlekiosk_hw.pure.wire import WireFormat
from puzzlekiosk_sim.gif import write_gif
from puzzlekiosk_sim.look import draw_cabinet

MAX_GIF_FRAMES = 20_000  # that differ from the one before

Scene = tuple[Rgb, frozenset[Button] | None]


class RecordingTooLongError(ValueError):
    pass


class WireRecorder:
    def __init__(self, path: Path, wire_format: WireFormat) -> None:
        self._file = path.open("wb")
        self._wire_format = wire_format

    def show(self, rgb: Rgb) -> None:
        self._file.write(self._wire_format.pack(rgb))

    def close(self) -> None:
        self._file.close()


class _PictureRecorder:
    """Also a set of lamps: once they have been given, the picture has the buttons under the matrix."""

    def __init__(self, path: Path, decoder: Decoder) -> None:
        self._file = path.open("wb")
        self._decoder = decoder
        self._lit: frozenset[Button] | None = None

    def light(self, lit: frozenset[Button]) -> None:
        self._lit = lit

    def _draw(self, scene: Scene) -> Image.Image:
        rgb, lit = scene
        return draw_cabinet(self._decoder.decode(rgb), lit)


class PngRecorder(_PictureRecorder):
    """Keeps the last frame."""

    _last: Scene | None = None

    def show(self, rgb: Rgb) -> None:
        self._last = (rgb, self._lit)

    def close(self) -> None:
        with self._file:
            if self._last:
                self._draw(self._last).save(self._file, "PNG")
        self._last = None


class GifRecorder(_PictureRecorder):
    """Takes one frame each 1/fps."""

    def __init__(self, path: Path, decoder: Decoder, fps: int) -> None:
        super().__init__(path, decoder)
        self._fps = fps
        self._frame_count = 0
        self._changes: list[tuple[int, Scene]] = []  # with the hundredth of a second at which each begins

    def show(self, rgb: Rgb) -> None:
        scene = (rgb, self._lit)
        if not self._changes or scene != self._changes[-1][1]:
            if len(self._changes) == MAX_GIF_FRAMES:
                raise RecordingTooLongError(f"a GIF holds at most {MAX_GIF_FRAMES} different frames")
            self._changes.append((self._now_cs(), scene))
        self._frame_count += 1

    def close(self) -> None:
        with self._file:
            if self._changes:
                write_gif(self._file, self._pictures(), self._now_cs())
        self._changes = []

    def _now_cs(self) -> int:
        return self._frame_count * 100 // self._fps

    def _pictures(self) -> Iterator[tuple[int, Image.Image]]:
        return ((start_cs, self._draw(scene)) for start_cs, scene in self._changes)
