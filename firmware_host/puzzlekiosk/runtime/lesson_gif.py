"""The lesson's frames as a GIF, through the same limits as the LEDs."""

import io
from collections.abc import Iterable, Iterator
from typing import Protocol

from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.decoder import Decoder
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.pipeline import Pipeline
from puzzlekiosk_sim.gif import Compress, compress_by_pillow, write_gif
from puzzlekiosk_sim.leds import LedPicture, Pixels

MS_PER_CS = 10


class MatrixSettings(Protocol):
    """The settings, or what the site keeps of them."""

    @property
    def panel(self) -> Size: ...

    def pipeline(self) -> Pipeline: ...

    def decoder(self) -> Decoder: ...


def make_gif(
    settings: MatrixSettings,
    frames: Iterable[tuple[int, Frame]],
    end_ms: int,
    compress: Compress = compress_by_pillow,
) -> bytes:
    file = io.BytesIO()
    write_gif(file, _pictures(settings, frames), end_ms // MS_PER_CS, compress)
    return file.getvalue()


def _pictures(settings: MatrixSettings, frames: Iterable[tuple[int, Frame]]) -> Iterator[tuple[int, Pixels]]:
    """A picture for each frame that differs from the one before."""
    pipeline, decoder, last_rgb = settings.pipeline(), settings.decoder(), None
    picture = LedPicture(settings.panel.height, settings.panel.width)
    for now_ms, frame in frames:
        rgb = pipeline.render(frame, now_ms)
        if rgb != last_rgb:
            yield now_ms // MS_PER_CS, picture.draw(decoder.decode(rgb))
        last_rgb = rgb
