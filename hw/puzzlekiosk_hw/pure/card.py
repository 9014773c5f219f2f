"""The test card: a picture that looks wrong under any wrong panel map or colour order."""

import numpy as np

from puzzlekiosk_hw.pure.frame import Frame, blank_frame

_RED, _GREEN, _BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
_WHITE, _YELLOW, _GREY = (200, 200, 200), (150, 130, 0), (60, 60, 60)


def alignment_card(width: int, height: int) -> Frame:
    """A white F on a yellow diagonal; a red top edge, a green left edge, a blue bottom right corner."""
    frame = blank_frame(width, height)
    # Faint stripes leave no panel so empty that it could be turned or mirrored unseen.
    ys, xs = np.indices((height, width))
    frame[(xs // 2 + ys) % 5 == 0] = _GREY
    steps = max(width, height)
    frame[np.arange(steps) * height // steps, np.arange(steps) * width // steps] = _YELLOW
    frame[:, 0] = _GREEN
    frame[0, :] = _RED
    side = min(width, height)
    corner = max(1, side // 8)
    frame[-corner:, -corner:] = _BLUE

    stroke = max(1, side // 8)
    left, top = (width - 3 * stroke) // 2, (height - 5 * stroke + 1) // 2
    if left > 0 and top > 0:
        frame[top : top + 5 * stroke, left : left + stroke] = _WHITE
        frame[top : top + stroke, left : left + 3 * stroke] = _WHITE
        frame[top + 2 * stroke : top + 3 * stroke, left : left + 2 * stroke] = _WHITE
    return frame
