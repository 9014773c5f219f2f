"""The ruler, which is the call tree: a bar for each move, as tall as its disc and in its colour."""

from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import area, dim, ease_in_out, fill, paste, progress
from puzzlekiosk.art.theme import Theme
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

TO_COME = 0.4  # the light of a move that has not been made
ROW_MS = 1100


class Ruler(NamedTuple):
    discs: int
    width: int

    @property
    def smallest(self) -> int:
        """The smallest disc whose moves there are columns for."""
        return max(self.discs - (self.width + 1).bit_length() + 2, 1)

    def columns(self, first_move: int, last_move: int) -> tuple[int, int]:
        """The left edge and the width of a run of moves, which count from 1."""
        bars, thinned = (2 << self.discs - self.smallest) - 1, self.smallest - 1
        pitch = (self.width + 1) // bars if self.width + 1 >= 2 * bars else 1
        gap = min(pitch - 1, max(pitch // 4, 1))
        first, last = max(-(-first_move >> thinned), 1), max(last_move >> thinned, 1)
        left = (self.width - bars * pitch + gap) // 2
        return left + (first - 1) * pitch, max(last - first + 1, 1) * pitch - gap

    def draw(self, frame: Frame, theme: Theme, moves_made: int, block: int = 1) -> None:
        """A tower of `block` discs or fewer is drawn as one piece, and its moves are not."""
        kinds = self.discs - self.smallest + 1
        for disc in range(max(self.smallest, block), self.discs + 1):
            height = -(-(disc - self.smallest + 1) * len(frame) // kinds)
            for move in range(1 << disc - 1, 1 << self.discs, 1 << disc):
                light = 1.0 if move <= moves_made else TO_COME
                if disc == block > 1:
                    self._draw_block(frame[len(frame) - height :], theme, block, move, light)
                else:
                    x, width = self.columns(move, move)
                    fill(
                        frame, x, len(frame) - height, width, height, palette.dimmed(theme.disc(disc), light)
                    )

    def _draw_block(self, frame: Frame, theme: Theme, discs: int, move: int, light: float) -> None:
        """A small picture of it, so that the ruler reads: block, disc, block."""
        reach = (1 << discs - 1) - 1
        x, width = self.columns(move - reach, move + reach)
        step = max(width // (4 * discs), 1)
        base = min(width, 2 * step * discs + width % 2)
        for row in range(len(frame)):
            below = row * discs // len(frame)
            span = max(base - 2 * step * below, 1)
            colour = palette.dimmed(in_block(theme, discs - below), light)
            fill(frame, x + (width - span) // 2, len(frame) - 1 - row, span, 1, colour)


def in_block(theme: Theme, disc: int) -> palette.Colour:
    return palette.mix(palette.BLOCK, theme.disc(disc), 0.18)


def draw_doubling(frame: Frame, theme: Theme, since_ms: int) -> bool:
    """A row for each disc more: the tower, and its moves: the row above, one more, and that row again."""
    height, width = frame.shape[:2]
    rows = 4 if min(width, height) >= 24 else 3
    unit = min((height - rows + 1) // (rows * (rows + 1) // 2), max(width // 14, 1))
    tower_step = max(width // 32, 1)
    left = (2 * rows + 1) * tower_step
    pitch = (width - left) // (2**rows - 1)
    if not (unit and pitch):
        return False
    frame = frame[:, (width - left - (2**rows - 1) * pitch) // 2 :]
    gap = (height - unit * rows * (rows + 1) // 2) // rows
    top, above, above_top = gap // 2, blank_frame(0, 0), 0
    for discs in range(1, rows + 1):
        arrived = ease_in_out(progress(since_ms, (discs - 1) * ROW_MS - ROW_MS // 2, ROW_MS * 2 // 3))
        row = blank_frame(width, discs * unit)
        for disc in range(1, discs + 1):
            x = (rows - disc) * tower_step
            fill(row, x, (disc - 1) * unit, 2 * disc * tower_step, unit, theme.disc(disc))
        middle = left + (2 ** (discs - 1) - 1) * pitch
        fill(row, middle, 0, max(pitch - 1, 1), discs * unit, theme.disc(discs))
        dim(row, arrived)
        paste(frame, row, 0, top)
        # Two copies of the row above come down, one to each side of the new disc's one move.
        for x in (left, middle + pitch) if arrived else ():
            y = round(above_top + (top + unit - above_top) * arrived)
            copy = area(frame, round(left + (x - left) * arrived), y, above.shape[1], len(above))
            copy[above.any(axis=2)] = above[above.any(axis=2)]
        above, above_top = area(frame, left, top, (2**discs - 1) * pitch, discs * unit).copy(), top
        top += discs * unit + gap
    return True
