"""What shapes the games: kiosk.games, [theme] and [levels]."""

import re
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, create_model

from puzzlekiosk.art.palette import DISCS, Colour
from puzzlekiosk.puzzles.catalog import EVERY_GAME
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Level
from puzzlekiosk.runtime.settings.values import Section, spelling, visible_text

MOST_PICTURES, MOST_LEVELS = 20, 50
DARKEST_DISC = 100  # The least for a disc's strongest channel, so that it is brighter than a peg.
NO_PICTURES = "none"


def _items(value: object, most: int) -> list[Any]:
    """A list, or one thing by itself."""
    items = list(value) if isinstance(value, list | tuple) else [value]
    if len(items) > most:
        raise ValueError(f"a list of at most {most}")
    return items


def read_games(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else re.split(r"[,;\s]+", str(value).strip())
    spelt = (re.sub(r"[ _]+", "-", re.sub(r" ?[x*] ?", "x", spelling(name))) for name in names)
    chosen = {{"3x3": "8", "4x4": "15"}.get(name, name) for name in spelt}
    if not chosen or not chosen <= set(EVERY_GAME):
        named = ", ".join(f'"{game}"' for game in EVERY_GAME if not re.fullmatch("[0-9]+x[0-9]+", game))
        raise ValueError(f'one or more of {named}, and boards from "2x2" to "10x10"')
    return tuple(game for game in EVERY_GAME if game in chosen)


def _read_pictures(value: object) -> tuple[str, ...]:
    allowed = 'names of files in quotes, such as ["logo.png"], or "none"'
    if value is False or [spelling(name) for name in _items(value, MOST_PICTURES)] == [NO_PICTURES]:
        return (NO_PICTURES,)
    names = tuple(visible_text(name, allowed) for name in _items(value, MOST_PICTURES))
    if not all(names):
        raise ValueError(allowed)
    return names


def _read_colours(value: object) -> tuple[Colour, ...]:
    colours = []
    for item in _items(value, len(DISCS)):
        if not (digits := re.fullmatch("#?([0-9a-f]{6}|[0-9a-f]{3})", spelling(item))):
            raise ValueError('colours in quotes, such as ["#ffd600", "#ff3c1e"]')
        red, green, blue = bytes.fromhex(
            digits[1] if len(digits[1]) == 6 else re.sub("(.)", r"\1\1", digits[1])
        )
        if max(red, green, blue) < DARKEST_DISC:
            raise ValueError(f"colours that an LED can show; {item} is too dark")
        colours.append((red, green, blue))
    return tuple(colours) or DISCS


def _read_levels(puzzle: AnyPuzzle, value: object) -> tuple[Level, ...]:
    levels = []
    for item in _items(value.split(",") if isinstance(value, str) else value, MOST_LEVELS):
        words = re.fullmatch(r"([0-9]{1,3})? *(scattered)?", spelling(item))
        level = Level(int(words[1] or 0), bool(words[2])) if words else Level(0)
        puzzle.check_level(level)
        levels.append(level)
    return tuple(levels)


class ThemeSection(Section):
    pictures: Annotated[tuple[str, ...], BeforeValidator(_read_pictures)] = ()
    disc_colors: Annotated[tuple[Colour, ...], BeforeValidator(_read_colours)] = DISCS


_LEVELS: dict[str, Any] = {
    puzzle.game: (Annotated[tuple[Level, ...], BeforeValidator(partial(_read_levels, puzzle))], ())
    for puzzle in EVERY_GAME.values()
}
if TYPE_CHECKING:
    LevelsSection = Section
else:
    LevelsSection = create_model("LevelsSection", __base__=Section, __module__=__name__, **_LEVELS)
