"""The lesson's frames as a GIF, through the same limits as the LEDs."""

import io
from collections.abc import Iterable, Iterator

from PIL.Image import Image

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_sim.gif import write_gif
from puzzlekiosk_sim.look import draw_cabinet

MS_PER_CS = 10


def make_gif(settings: Settings, frames: Iterable[tuple[int, Frame]], end_ms: int) -> bytes:
    pipeline, decoder = settings.pipeline(), settings.decoder()

    def pictures() -> Iterator[tuple[int, Image]]:
        last_rgb = None
        for now_ms, frame in frames:
            rgb = pipeline.render(frame, now_ms)
            if rgb != last_rgb:
                yield now_ms // MS_PER_CS, draw_cabinet(decoder.decode(rgb), None)
            last_rgb = rgb

    file = io.BytesIO()
    write_gif(file, pictures(), end_ms // MS_PER_CS)
    return file.getvalue()
