"""The tests' golden frames, and the screens that the page on playing shows."""

from pathlib import Path

import numpy as np
from PIL import Image

from support.kiosk import PANELS
from support.screens import frame_of, sheet_of

SHOWN = ("menu", "disc held", "disc hinted", "tile hinted", "15-puzzle", "stars")


def as_leds(frame, pitch):
    picture = np.maximum(frame, 22).repeat(pitch, axis=0).repeat(pitch, axis=1)
    picture[::pitch] = picture[:, ::pitch] = 0
    return np.pad(picture, ((6, 6), (6, 6), (0, 0)))


def make(folder: Path) -> None:
    for width, height in PANELS:
        golden = folder.parents[1] / "tests" / "kiosk" / "golden" / f"{width}x{height}.png"
        Image.fromarray(sheet_of((width, height))).save(golden, optimize=True)
    rows = [[as_leds(frame_of(screen, (side, side)), 160 // side) for screen in SHOWN] for side in (32, 16)]
    Image.fromarray(np.vstack([np.hstack(row) for row in rows])).save(folder / "screens.png", optimize=True)
