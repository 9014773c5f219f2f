"""The colours. Neighbours differ in brightness or along blue-yellow, which colour blindness leaves alone.

At 5% brightness a channel has 12 steps, so dim colours keep a channel either at 0 or above the first step.
"""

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

# Full white numerals would break the flash rule as they slide.
NUMERAL = (214, 214, 214)

# By a tile's row in the goal: its pips, the ground behind a numeral, and the ground behind pips.
ROWS = (RED, YELLOW, TEAL, BLUE)
DIM_ROWS = ((128, 0, 0), (108, 92, 0), (0, 98, 92), (0, 0, 170))
DARK_ROWS = ((84, 0, 0), (72, 64, 0), (0, 66, 66), (0, 0, 100))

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


def mix(first: Colour, second: Colour, share_of_second: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share_of_second) for a, b in zip(first, second, strict=True))
    return red, green, blue
