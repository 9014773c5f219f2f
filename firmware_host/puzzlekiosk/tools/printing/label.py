"""The sign for a cabinet. For each game on offer: the goal as its matrix shows it, one rule, one question."""

from random import Random
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Pose, Scene, Size
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.printing.document import document
from puzzlekiosk_hw.pure.frame import Frame, blank_frame


class Game(NamedTuple):
    name: str
    rule: str  # the end of its key in the catalogue
    frames: list[Frame]


def make_label(settings: Settings, language: str) -> str:
    panel, kiosk = Size(settings.display.width, settings.display.height), settings.kiosk
    puzzles = [puzzle for puzzle in PUZZLES if puzzle.game in kiosk.games and puzzle.levels_on(panel)]
    if not puzzles:
        raise InputError(f"a {panel} matrix can show none of kiosk.games, so a label would be empty")
    games = [
        Game(each.game, kiosk.arrows_move if each.name == "slide" else each.game, _ends(each, panel))
        for each in puzzles
    ]
    pegs = ["left", "down", "right"] if any(puzzle.name == "hanoi" for puzzle in puzzles) else []
    buttons = {
        purpose: [name for name in names if name in settings.buttons.pins()]
        for purpose, names in {"pegs": pegs, "help": ["help"], "home": ["home"]}.items()
    }
    return document("label", language, games=games, buttons=buttons, has_lamps=bool(settings.lamps.pins()))


def _ends(puzzle: AnyPuzzle, panel: Size) -> list[Frame]:
    """The start and goal of the second level, if there is one: three discs, or tiles plainly out of order."""
    problem = puzzle.deal(puzzle.levels_on(panel)[:2][-1], Random(0))
    frames = [blank_frame(*panel), blank_frame(*panel)]
    for frame, position in zip(frames, (problem.start, problem.goal), strict=True):
        puzzle.draw(frame, Scene(Pose(position), Pose(position), progress=1, goal=problem.goal))
    return frames
