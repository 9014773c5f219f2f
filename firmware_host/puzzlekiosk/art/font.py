"""Two fonts: capitals and digits 5 pixels high, and digits 7 high."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from puzzlekiosk.art.paint import stamp_centred
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.shapes import Mask, enlarged, mask
from puzzlekiosk_hw.pure.frame import Frame

SMALL = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".## #.. #.# #.# .##",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".#. #.# #.# #.# .#.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".#. #.# #.# ##. .##",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    " ": ". . . . .",
    ".": ". . . . #",
    ",": ". . . # #",
    ":": ". # . # .",
    "-": ".. .. ## .. ..",
    "/": "..# ..# .#. #.. #..",
    "%": "#.# ..# .#. #.. #.#",
    "+": "... .#. ### .#. ...",
    "?": "##. ..# .#. ... .#.",
    "|": "# # # # #",
}

LARGE = {
    "0": ".###. #...# #...# #...# #...# #...# .###.",
    "1": ".#. ##. .#. .#. .#. .#. ###",
    "2": ".###. #...# ....# ...#. ..#.. .#... #####",
    "3": ".###. #...# ....# ..##. ....# #...# .###.",
    "4": "...#. ..##. .#.#. #..#. ##### ...#. ...#.",
    "5": "##### #.... ####. ....# ....# #...# .###.",
    "6": ".###. #.... #.... ####. #...# #...# .###.",
    "7": "##### ....# ...#. ..#.. ..#.. ..#.. ..#..",
    "8": ".###. #...# #...# .###. #...# #...# .###.",
    "9": ".###. #...# #...# .#### ....# ....# .###.",
}

# A 1 that is one pixel wide, so that 15 fits on a tile of seven.
THIN_ONE = "|"


def _set(text: str, font: Mapping[str, str]) -> Mask:
    letters = [mask(font.get(letter, SMALL[" "])) for letter in text or " "]
    return np.hstack([np.pad(letter, ((0, 0), (0, 1))) for letter in letters])[:, :-1]


@lru_cache(maxsize=256)
def small_text(text: str) -> Mask:
    return _set(text.upper(), SMALL)


@lru_cache(maxsize=256)
def fitted_number(text: str, width: int, height: int) -> Mask | None:
    """The digits, as large as the room allows. None if they do not fit at all."""
    forms = [_set(text, LARGE), _set(text, SMALL)]
    if len(text) == 2 and text[0] == "1":
        forms.append(_set(text.replace("1", THIN_ONE), SMALL))
    scales = [min(width // form.shape[1], height // form.shape[0]) for form in forms]
    fitting = [enlarged(form, scale) for form, scale in zip(forms, scales, strict=True) if scale]
    return max(fitting, key=len, default=None)


def draw_number(frame: Frame, number: int, colour: Colour) -> None:
    if (digits := fitted_number(str(number), frame.shape[1], len(frame))) is not None:
        stamp_centred(frame, digits, colour)
