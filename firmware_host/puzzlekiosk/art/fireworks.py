"""Fireworks, as a function of time alone. Sparks are single pixels, to keep the flash rule."""

import math

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import fill
from puzzlekiosk_hw.pure.frame import Frame

BURST_MS = 1300
BETWEEN_BURSTS_MS = 350
SHOW_MS = 3400
COLOURS = (palette.YELLOW, palette.TEAL, (255, 80, 200), (255, 130, 0), (100, 180, 255))
# As shares of the panel, and far enough apart that no two bursts in a row light the same LEDs at their start.
CENTRES = ((0.22, 0.25), (0.78, 0.3), (0.45, 0.7), (0.85, 0.12), (0.15, 0.8), (0.55, 0.15), (0.85, 0.8))


def draw_fireworks(frame: Frame, since_ms: int, until_ms: int = SHOW_MS) -> None:
    """Only the bursts that have died down by `until_ms`."""
    height, width = frame.shape[:2]
    reach = min(max(width, height), 2 * min(width, height)) * 0.36
    sparks = min(round(reach) + 3, 20)
    for burst in range((until_ms - BURST_MS) // BETWEEN_BURSTS_MS + 1):
        age = (since_ms - burst * BETWEEN_BURSTS_MS) / BURST_MS
        if not 0 <= age < 1:
            continue
        across, down = CENTRES[burst % len(CENTRES)]
        radius = reach * (1 - 0.8 * (1 - age) ** 2)
        colour = palette.mix(COLOURS[burst % len(COLOURS)], palette.BLACK, 0.7 * age**2)
        for spark in range(sparks):
            angle = 2 * math.pi * spark / sparks + burst
            x = across * width + radius * math.cos(angle)
            y = down * height + radius * math.sin(angle) + reach * 0.4 * age**2
            fill(frame, math.floor(x), math.floor(y), 1, 1, colour)
