"""The ruler, which is the call tree: a bar for each move, as tall as its disc and in its colour."""

from typing import NamedTuple

from puzzlekiosk.art import palette
from puzzlekiosk.art.paint import fill
from puzzlekiosk.art.theme import Theme
from puzzlekiosk_hw.pure.frame import Frame

TO_COME = 0.4  # the light of a move that has not been made


class Ruler(NamedTuple):
    discs: int
    width: int

    @property
    def smallest(self) -> int:
        """The smallest disc whose moves there are columns for."""
        return max(self.discs - (self.width + 1).bit_length() + 2, 1)

    def columns(self, move: int) -> tuple[int, int]:
        """The left edge and the width of a move's bar. Moves count from 1."""
        bars, thinned = (2 << self.discs - self.smallest) - 1, self.smallest - 1
        pitch = (self.width + 1) // bars if self.width + 1 >= 2 * bars else 1
        gap = min(pitch - 1, max(pitch // 4, 1))
        left = (self.width - bars * pitch + gap) // 2
        return left + ((move >> thinned) - 1) * pitch, pitch - gap

    def draw(self, frame: Frame, theme: Theme, moves_made: int) -> None:
        kinds = self.discs - self.smallest + 1
        for disc in range(self.smallest, self.discs + 1):
            height = -(-(disc - self.smallest + 1) * len(frame) // kinds)
            for move in range(1 << disc - 1, 1 << self.discs, 1 << disc):
                x, width = self.columns(move)
                colour = palette.dimmed(theme.disc(disc), 1.0 if move <= moves_made else TO_COME)
                fill(frame, x, len(frame) - height, width, height, colour)
