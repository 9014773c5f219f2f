"""The colours. Neighbours differ in brightness or along blue-yellow, which colour blindness leaves alone.

At 5% brightness a channel has 12 steps, so dim colours keep a channel either at 0 or above the first step.
"""

import colorsys

Colour = tuple[int, int, int]

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
GREY = (130, 130, 130)
DARK_GREY = (84, 84, 84)
RED = (255, 40, 0)
YELLOW = (255, 214, 0)
GREEN = (0, 230, 90)
TEAL = (0, 200, 180)
BLUE = (60, 90, 255)
# For a move that leads nearer the goal, and for one that leads further from it.
WARM, COLD = (255, 170, 0), (40, 130, 255)
# A tower that is thought of as one piece.
BLOCK, BLOCK_EDGE = (125, 40, 200), (165, 105, 240)

# Full white numerals would break the flash rule as they slide.
NUMERAL = (214, 214, 214)

# By a tile's row in the goal. ROWS colours the pips, and any two of its ten differ for colour-blind eyes too.
# DIM_ROWS is the ground behind a numeral, and has other hues because dim red and yellow look muddy.
ROWS = (
    *(RED, YELLOW, TEAL, BLUE, WHITE),
    *((180, 0, 150), (165, 255, 135), (165, 105, 240), (225, 135, 105), (165, 165, 240)),
)
DIM_ROWS = ((165, 0, 70), (105, 0, 185), (0, 108, 100), (0, 45, 185)) * 3
BEHIND_PIPS = (56, 56, 70)

# From the smallest disc up.
DISCS = (
    YELLOW,
    RED,
    TEAL,
    BLUE,
    WHITE,
    (230, 0, 150),
    (120, 235, 0),
    (140, 0, 255),
    (255, 130, 0),
    (100, 180, 255),
    (0, 150, 0),
    (255, 160, 190),
)


def rainbow(share: float) -> Colour:
    """From violet to red."""
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(0.78 * (1 - share), 1, 1))
    return red, green, blue


def dimmed(colour: Colour, share_left: float) -> Colour:
    return mix(BLACK, colour, share_left)


def mix(first: Colour, second: Colour, share_of_second: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share_of_second) for a, b in zip(first, second, strict=True))
    return red, green, blue
