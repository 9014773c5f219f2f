"""How a museum makes the exhibit its own: the discs' colours and the tiles' pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

from puzzlekiosk.art import palette
from puzzlekiosk.art.palette import Colour
from puzzlekiosk.art.pictures import Picture


@dataclass(frozen=True)
class Theme:
    disc_colours: Sequence[Colour] = palette.DISCS  # from the smallest disc up, and then round again
    pictures: Sequence[Picture] = ()  # with none, easy levels get the built-in ones and the rest numerals
    has_pictures: bool = True

    def disc(self, disc: int) -> Colour:
        return self.disc_colours[(disc - 1) % len(self.disc_colours)]
