"""The flash rule and the current limit, checked from their wording alone. It imports nothing of the product.

Pictures here are (height, width, 3) arrays of the values that the LEDs get: red, green, blue.
"""

from collections import defaultdict
from fractions import Fraction

import numpy as np

MOST_SWINGS = 6
MOST_BLINKS = 3
ROUNDING = 1e-9


def led_positions(width, height, panels=()):
    """(x, y) of each LED of the chain. A panel has the attributes of a [[display.panels]] table."""
    layouts = [(p.x, p.y, p.width, p.height, p.first, p.direction, p.serpentine) for p in panels]
    if not layouts:
        quarters = [(0, 0, 16, 16), (16, 0, 16, 16), (0, 16, 16, 16), (16, 16, 16, 16)]
        boxes = quarters if (width, height) == (32, 32) else [(0, 0, width, height)]
        layouts = [(*box, "top-left", "rows", True) for box in boxes]
    positions = []
    for left, top, across, down, first, direction, serpentine in layouts:
        run_length = across if direction == "rows" else down
        for led in range(across * down):
            run, step = divmod(led, run_length)
            if serpentine and run % 2:
                step = run_length - 1 - step
            x, y = (step, run) if direction == "rows" else (run, step)
            x = across - 1 - x if "right" in first else x
            y = down - 1 - y if "bottom" in first else y
            positions.append((left + x, top + y))
    return positions


def pictures_of(frames, width=32, height=32):
    """The pictures in one frame as a display is given it, or in many joined."""
    return np.frombuffer(frames, np.uint8).reshape(-1, height, width, 3)


def pictures_on_chain(wire, width=32, height=32, panels=(), color_order="GRB"):
    """The pictures in the bytes of one frame, or of many joined, as (count, height, width, 3)."""
    leds = np.frombuffer(wire, np.uint8).reshape(-1, width * height, len(color_order))
    xs, ys = zip(*led_positions(width, height, panels), strict=True)
    pictures = np.zeros((len(leds), height, width, 3), np.uint8)
    for channel, letter in enumerate("RGB"):
        pictures[:, ys, xs, channel] = leds[:, :, color_order.index(letter)]
    return pictures


def milliamps(wire, bytes_per_led=3):
    """What one frame draws, exactly."""
    return Fraction(20 * sum(wire), 255) + len(wire) // bytes_per_led


def block_means(picture, brightness_percent):
    """Luminance, red, green and blue of every block, as shares of white: (rows, columns, 4)."""
    shares = picture / int(255 * brightness_percent / 100)
    signals = np.dstack([shares @ [0.2126, 0.7152, 0.0722], shares])
    tall, wide = min(5, len(picture)), min(5, len(picture[0]))
    table = np.pad(signals.cumsum(0).cumsum(1), ((1, 0), (1, 0), (0, 0)))
    sums = table[tall:, wide:] - table[:-tall, wide:] - table[tall:, :-wide] + table[:-tall, :-wide]
    return sums / (tall * wide)


def most_swings(times_ms, pictures, brightness_percent=25):
    """The most swings of any block within any second, both ends included, on a display that was dark."""
    size = np.array([0.1, 0.4, 0.4, 0.4]) - ROUNDING
    lowest = highest = 0.0
    rising = np.False_
    second, most = [], 0
    counts = 0
    for time_ms, picture in zip(times_ms, pictures, strict=True):
        means = block_means(picture, brightness_percent)
        lowest, highest = np.minimum(lowest, means), np.maximum(highest, means)
        swung = np.where(rising, highest - means >= size, means - lowest >= size)
        rising = rising ^ swung
        lowest, highest = np.where(swung, means, lowest), np.where(swung, means, highest)
        second.append((time_ms, swung))
        counts = counts + swung.astype(int)
        while second[0][0] < time_ms - 1000:
            counts = counts - second.pop(0)[1]
        most = max(most, int(counts.max()))
    return most


def most_blinks(times_ms, lit_sets):
    """The most blinks of any lamp within any second. Going on, or going off, is half a blink."""
    changes, before = defaultdict(list), set()
    for time_ms, lit in zip(times_ms, lit_sets, strict=True):
        for lamp in before.symmetric_difference(lit):
            changes[lamp].append(time_ms)
        before = set(lit)
    counts = [sum(start <= t <= start + 1000 for t in times) for times in changes.values() for start in times]
    return max(counts, default=0) / 2


def assert_within_limits(
    times_ms, wires, width=32, height=32, panels=(), color_order="GRB", brightness=25, max_milliamps=5000
):
    """Brightness, current and the flash rule, for each frame's bytes and the time at which they were sent."""
    for time_ms, wire in zip(times_ms, wires, strict=True):
        assert max(wire) <= 255 * brightness / 100, f"too bright at {time_ms} ms"
        assert milliamps(wire, len(color_order)) <= max_milliamps, f"too much current at {time_ms} ms"
    pictures = pictures_on_chain(b"".join(wires), width, height, panels, color_order)
    swings = most_swings(times_ms, pictures, brightness)
    assert swings <= MOST_SWINGS, f"a block swings {swings} times within a second"
