"""The tests' golden frames, the screens that the page on playing shows, and the README's animation."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from support.kiosk import PANELS, Stand
from support.screens import frame_of, sheet_of

SHOWN = ("menu", "disc held", "disc hinted", "tile hinted", "15-puzzle", "stars")
EXPLAINED = {"explain hanoi": (5.6, 14.5, 19, 20.3, 24.5, 41.5), "explain slide": (1, 4, 12.6, 22, 30, 42)}


def as_leds(frame, pitch):
    picture = np.maximum(frame, 22).repeat(pitch, axis=0).repeat(pitch, axis=1)
    picture[::pitch] = picture[:, ::pitch] = 0
    return np.pad(picture, ((6, 6), (6, 6), (0, 0)))


def moments(line, times_s):
    return np.hstack(
        [as_leds(Stand().do(line).wait(round(1000 * time_s)).picture.frame, 5) for time_s in times_s]
    )


def buttons(lamps, is_pressed):
    picture = Image.new("RGB", (332, 56))
    for peg, name in enumerate(("left", "down", "right")):
        x, radius = 56 + 110 * peg, 16 if is_pressed and name in lamps else 22
        colour = (255, 240, 190) if name in lamps else (45, 45, 45)
        ImageDraw.Draw(picture).ellipse((x - radius, 28 - radius, x + radius, 28 + radius), fill=colour)
    return np.array(picture)


def animate(line, path, frame_ms=60):
    """A visitor presses each lit button. There is no glow, which would make the file ten times as large."""
    stand, frames, lit_ms = Stand().do(line).wait(500), [], 0
    while stand["ended_ms"] is None:
        lamps = stand["lamps"]
        lit_ms = lit_ms + frame_ms if len(lamps) == 1 else 0
        picture = np.vstack([as_leds(stand.wait(frame_ms).picture.frame, 10), buttons(lamps, lit_ms > 800)])
        frames.append(Image.fromarray(picture).quantize())
        if lit_ms > 1000:
            lit_ms = 0
            stand.press(lamps[0])
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=frame_ms, loop=0)


def make(folder: Path) -> None:
    animate("explain hanoi 4", folder / "recursion.gif")
    for width, height in PANELS:
        golden = folder.parents[1] / "tests" / "kiosk" / "golden" / f"{width}x{height}.png"
        Image.fromarray(sheet_of((width, height))).save(golden, optimize=True)
    explanations = [moments(line, times_s) for line, times_s in EXPLAINED.items()]
    Image.fromarray(np.vstack(explanations)).save(folder / "explanations.png", optimize=True)
    rows = [[as_leds(frame_of(screen, (side, side)), 160 // side) for screen in SHOWN] for side in (32, 16)]
    Image.fromarray(np.vstack([np.hstack(row) for row in rows])).save(folder / "screens.png", optimize=True)
