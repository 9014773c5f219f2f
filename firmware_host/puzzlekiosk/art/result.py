"""How a game went: the stars, and a bar each for the visitor's moves and the computer's."""

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import draw_number
from puzzlekiosk.art.paint import progress, stamp
from puzzlekiosk.art.shapes import COMPUTER, PERSON, STARS, enlarged
from puzzlekiosk_hw.pure.frame import Frame

BETWEEN_STARS_MS = 300
GROW_MS = 1500
MACHINE = (120, 190, 255)
NUMBERS_FROM_WIDTH = 56


def draw_stars(frame: Frame, stars: int, since_ms: int) -> None:
    height, width = frame.shape[:2]
    room = min(max((width - 2) // 3, 5 * (width >= 15)), height)
    star = next(star for star in STARS if len(star) <= room)
    star = enlarged(star, room // len(star))
    pitch = min(len(star) + max(len(star) // 4, 1), (width - len(star)) // 2)
    left = (width - 2 * pitch - len(star)) // 2
    for index in range(3):
        earned = progress(since_ms, index * BETWEEN_STARS_MS, 200) if index < stars else 0.0
        hop = round(len(star) * earned * (1 - earned))
        if pitch == len(star):  # The stars touch, so they are staggered to let their arms pass.
            hop += 1 if index == 1 else -1
        colour = palette.mix(palette.DARK_GREY, palette.YELLOW, earned)
        stamp(frame, star, left + index * pitch, max((height - len(star)) // 2 - hop, 0), colour)


def draw_bars(frame: Frame, moves: int, best: int | None, since_ms: int) -> None:
    """The visitor's needless moves are red. The computer gets a bar only if `best` is proved."""
    half = len(frame) // 2
    longest = max(moves, best or 0, 1)
    grown = longest * progress(since_ms, 0, GROW_MS)
    for row, icons, count in ((frame[:half], PERSON, moves), (frame[half:], COMPUTER, best)):
        if count is None:
            continue
        room = min(half - 1, max(frame.shape[1] // 4 + 1, 3))
        icon = next(icon for icon in icons if len(icon) <= room)
        icon = enlarged(icon, room // len(icon))
        top = (half - len(icon)) // 2
        stamp(row, icon, 0, top, palette.WHITE if icons is PERSON else MACHINE)
        bar = row[top + len(icon) // 5 : top + len(icon) - len(icon) // 5, len(icon) + 1 + len(icon) // 7 :]
        if frame.shape[1] >= NUMBERS_FROM_WIDTH:
            bar, number = bar[:, : -bar.shape[1] // 3], row[top : top + len(icon), -bar.shape[1] // 3 + 1 :]
            draw_number(number, min(count, int(grown)), palette.WHITE)
        _draw_bar(bar, min(count, grown), best or moves, longest)


def _draw_bar(frame: Frame, count: float, needed: int, longest: int) -> None:
    width = frame.shape[1]
    columns, pitch = np.arange(width), min((width + 1) // longest, max(width // 7, 2))
    # With too many moves for a tick each, the first column is still the first and the last the last.
    move_of = columns // pitch + 1 if pitch else 1 + columns * (longest - 1) // (width - 1)
    shown = (move_of <= count) & (columns % pitch < pitch - 1 if pitch > 1 else True)
    frame[:, shown & (move_of <= needed)] = palette.TEAL
    frame[:, shown & (move_of > needed)] = palette.RED
