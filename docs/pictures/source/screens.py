"""The tests' golden frames, the screens that the page on playing shows, and the README's animation."""

from pathlib import Path

import numpy as np
from PIL import Image

from support.kiosk import PANELS, Stand
from support.screens import frame_of, sheet_of

SHOWN = ("menu", "disc held", "disc hinted", "tile hinted", "15-puzzle", "stars")
EXPLAINED = {"explain hanoi": (1, 5.2, 8.4, 11.6, 18.4, 40), "explain slide": (1, 8, 12, 24, 40, 64)}


def as_leds(frame, pitch):
    picture = np.maximum(frame, 22).repeat(pitch, axis=0).repeat(pitch, axis=1)
    picture[::pitch] = picture[:, ::pitch] = 0
    return np.pad(picture, ((6, 6), (6, 6), (0, 0)))


def moments(line, times_s):
    return np.hstack(
        [as_leds(Stand().do(line).wait(round(1000 * time_s)).picture.frame, 5) for time_s in times_s]
    )


def animate(line, path, frame_ms=60):
    """With no glow, which would make the file ten times as large."""
    stand, frames = Stand().do(line).wait(500), []
    while stand["ended_ms"] is None:
        frames.append(Image.fromarray(as_leds(stand.wait(frame_ms).picture.frame, 10)).quantize())
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=frame_ms, loop=0)


def make(folder: Path) -> None:
    animate("explain hanoi", folder / "recursion.gif")
    for width, height in PANELS:
        golden = folder.parents[1] / "tests" / "kiosk" / "golden" / f"{width}x{height}.png"
        Image.fromarray(sheet_of((width, height))).save(golden, optimize=True)
    explanations = [moments(line, times_s) for line, times_s in EXPLAINED.items()]
    Image.fromarray(np.vstack(explanations)).save(folder / "explanations.png", optimize=True)
    rows = [[as_leds(frame_of(screen, (side, side)), 160 // side) for screen in SHOWN] for side in (32, 16)]
    Image.fromarray(np.vstack([np.hstack(row) for row in rows])).save(folder / "screens.png", optimize=True)
