"""The moves of a tower as a sum: the block's number, one for the new disc, and the block's number again.

On a large panel each tower also gets a bar under the sum, twice as long as the bar before. A panel with no
room for the sum shows one bar in its place.
"""

from functools import lru_cache

import numpy as np

from puzzlekiosk.art import palette
from puzzlekiosk.art.font import small_text
from puzzlekiosk.art.paint import blend, fill, paste, stamp_centred
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.shapes import enlarged
from puzzlekiosk.art.theme import Theme
from puzzlekiosk.puzzles.hanoi.layout import LARGE, TALL, most_discs
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

DIGITS = 5  # the height of a digit
TO_COME = 0.5  # the light of moves that have not been made
BARS, BAR_PITCH = 5, 3  # on a large panel


def height_for(panel: Size, discs: int) -> int:
    """The rows for the sum and a dark row under it. They are never taken from what the towers need."""
    scale = max(min(panel) // 32, 1)
    wanted = [(DIGITS + 3) * scale + BARS * BAR_PITCH] if min(panel) >= LARGE else []
    wanted += [(DIGITS + 3) * scale] if panel.height >= TALL else [DIGITS + 1]
    towers = scale * max(discs + 4, 2 * discs * (panel.height >= TALL))
    fitting = (rows for rows in (*wanted, 2) if panel.height - rows >= towers)
    return next(fitting, 0) if most_discs(panel) >= discs else 0


def draw_sum(frame: Frame, theme: Theme, discs: int, made: int, apart: float = 1) -> None:
    """As `apart` falls to 0, the two blocks' numbers slide into the middle."""
    half, numbers = 2 ** (discs - 1) - 1, _numbers(frame)
    if discs <= 2:  # There is no block yet, so the moves are only counted.
        _paste_centred(numbers, _term(str(made), numbers, palette.WHITE, palette.BLACK))
    elif (middle := _middle(numbers, half, theme.disc(discs))) is not None:
        block = _term(str(half), numbers, palette.WHITE, palette.BLOCK)
        _paste_centred(numbers, (_lit_up(middle, made > half) * apart).astype(np.uint8))
        reach = round((middle.shape[1] + block.shape[1]) / 2 * apart)
        for way, done in ((-1, made), (1, made - half - 1)):
            _paste_centred(numbers, _lit_up(block, max(done / half, 1 - apart)), way * reach)
    else:
        _draw_bar(frame[:-1], theme, discs, made, frame.shape[1])
    _draw_bars(frame[len(numbers) :], theme, discs, made)


def draw_closing(frame: Frame, theme: Theme, discs: int, closed: float) -> None:
    """The finished sum turns into its total, as `closed` rises to 1."""
    count, total = 2**discs - 1, frame * 0
    draw_sum(frame, theme, discs, count, 1 - closed)
    draw_sum(total, theme, discs, count)
    if len(numbers := _numbers(total)):
        numbers[:] = 0
        _paste_centred(numbers, _term(str(count), numbers, palette.WHITE, palette.BLOCK))
    blend(frame, total, min(max(2 * closed - 1, 0), 1))


def _numbers(frame: Frame) -> Frame:
    scale = 2 if len(frame) >= 2 * (DIGITS + 3) else 1
    return frame[: min((DIGITS + 2) * scale, len(frame) - 1) if len(frame) > DIGITS else 0]


def _middle(numbers: Frame, half: int, colour: Colour) -> Frame | None:
    """The sum's 1, between plus signs if there is room for them. None if the sum does not fit at all."""
    room = numbers.shape[1] - 2 * _term(str(half), numbers, colour, colour).shape[1]
    one, plus = _term("1", numbers, colour, palette.BLACK), _term("+", numbers, palette.GREY, palette.BLACK)
    margin = (one.shape[1] // 5) or 1
    choices = np.hstack([plus[:, :-margin], one, plus[:, margin:]]), one
    return next((each for each in choices if len(numbers) and each.shape[1] <= room), None)


def _term(text: str, numbers: Frame, colour: Colour, ground: Colour) -> Frame:
    return _drawn_term(text, len(numbers), colour, ground)


@lru_cache(maxsize=64)
def _drawn_term(text: str, height: int, colour: Colour, ground: Colour) -> Frame:
    scale = max(height // (DIGITS + 2), 1)
    digits = enlarged(small_text(text), scale)
    term = blank_frame(digits.shape[1] + 2 * scale, height)
    term[:] = ground
    stamp_centred(term, digits, colour)
    return term


def _lit_up(term: Frame, share: float) -> Frame:
    """The term with that share of it lit from the left, for the moves that have been made."""
    lit, cut = term.copy(), round(min(max(share, 0), 1) * term.shape[1])
    lit[:, cut:] = term[:, cut:] * TO_COME
    return lit


def _paste_centred(frame: Frame, term: Frame, aside: int = 0) -> None:
    paste(frame, term, (frame.shape[1] - term.shape[1] + 1) // 2 + aside, 0)


def _draw_bars(frame: Frame, theme: Theme, discs: int, made: int) -> None:
    sizes = range(max(discs - BARS + 1, 2), discs + 1) if len(frame) > BARS * BAR_PITCH else ()
    for row, size in enumerate(sizes):
        bar = frame[2 + row * BAR_PITCH :][: BAR_PITCH - 1]
        length = (2**size - 1) * (frame.shape[1] - 1) // (2 ** max(discs, BARS + 1) - 1)
        _draw_bar(bar, theme, size, made if size == discs else 2**size, length)


def _draw_bar(frame: Frame, theme: Theme, discs: int, made: int, length: int) -> None:
    bar = blank_frame(length, len(frame))
    bar[:] = palette.BLOCK
    fill(bar, length // 2, 0, 1, len(bar), theme.disc(discs))
    _paste_centred(frame, _lit_up(bar, made / (2**discs - 1)))
