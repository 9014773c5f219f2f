"""Every screen of the kiosk, as the lines and waits that lead to it, and a sheet of them for each panel."""

import numpy as np

from support.kiosk import Stand

BOARD_8, BOARD_15 = "8 3 1/4 0 2/5 6 7", "7 0 8 2/15 5 4 10/1 6 14 9/11 12 13 3"
WON_IN_9 = [
    "play hanoi 3",
    *(f"move {move}" for move in ["AB", "BC", "AB", "CB", "AC", "BA", "BC", "AB", "BC"]),
]

SCREENS = {
    "attract": [3450],
    "menu": ["press home", 400],
    "menu later": ["press home", 2400],
    "menu last": ["press home", 4400],
    "goal shown": ["press home", "press left", 600],
    "scrambling": ["press home", "press down", 1450],
    "three discs": ["play hanoi 3"],
    "disc held": ["play hanoi 3", "move AC", "press left", 900],
    "disc refused": ["play hanoi 3", "move AC", "press left", 900, "press right", 480],
    "disc hinted": ["play hanoi 4", "move AB", 1200, "press help"],
    "disc flying": ["show hanoi 4", 3400],
    "most discs": ["play hanoi {most}", "move AC", "move AB", 900],
    "8-puzzle": [f"play slide {BOARD_8}"],
    "tile hinted": ["play slide 1 2 3/4 5 6/0 7 8", "press help"],
    "tile sliding": [f"show slide {BOARD_8}", 1150],
    "15-puzzle": [f"play slide {BOARD_15}"],
    "countdown": ["play slide 1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", 49_000],
    "fireworks": [*WON_IN_9, 1200],
    "stars": [*WON_IN_9, 4300],
    "explanation offered": [
        "play hanoi 2",
        *(f"press {way}" for way in ["left", "right", "right", "down", "down", "left"] * 2),
        900,
    ],
    "picture": ["press home", "press down", 2500],
    "invitation": [18_000],
    "the sum": ["explain hanoi", 24_500],
    "the block moves": ["explain hanoi", 37_000],
    "dead end": ["explain slide", 18_000],
    "found": ["explain slide", 42_000],
    "staff": ["press staff", 400],
    "test card": ["press staff", *["press left"] * 4, "press up", 400],
}


def frame_of(screen, panel):
    stand = Stand(panel, searching=screen == "tile sliding")
    for step in SCREENS[screen]:
        if isinstance(step, int):
            stand.wait(step)
        else:
            stand.do(step.format(most=stand["offers"]["hanoi"][-1]))
    return stand.picture.frame


def sheet_of(panel, columns=7):
    """A pixel for each LED, with a grey line round each screen."""
    frames = [
        np.pad(frame_of(screen, panel), ((1, 1), (1, 1), (0, 0)), constant_values=40) for screen in SCREENS
    ]
    return np.vstack([np.hstack(frames[first : first + columns]) for first in range(0, len(frames), columns)])
