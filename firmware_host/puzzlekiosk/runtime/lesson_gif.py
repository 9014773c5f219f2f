"""The lesson's frames as a GIF, through the same limits as the LEDs."""

import io
from collections.abc import Iterable, Iterator

from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_sim.leds import draw_leds

MS_PER_CS = 10


def make_gif(settings: Settings, frames: Iterable[tuple[int, Frame]], end_ms: int) -> bytes:
    from PIL import Image  # a browser has none, and encodes the pictures in another way

    from puzzlekiosk_sim.gif import write_gif

    file = io.BytesIO()
    timed = (
        (now_ms // MS_PER_CS, Image.fromarray(picture)) for now_ms, picture in pictures(settings, frames)
    )
    write_gif(file, timed, end_ms // MS_PER_CS)
    return file.getvalue()


def pictures(settings: Settings, frames: Iterable[tuple[int, Frame]]) -> Iterator[tuple[int, Frame]]:
    """One for each change."""
    pipeline, decoder, last_rgb = settings.pipeline(), settings.decoder(), None
    for now_ms, frame in frames:
        rgb = pipeline.render(frame, now_ms)
        if rgb != last_rgb:
            yield now_ms, draw_leds(decoder.decode(rgb))
        last_rgb = rgb
