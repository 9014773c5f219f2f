"""The sign for a cabinet. For each game on offer: the goal as its matrix shows it, a rule and a question.

Below them is each puzzle's idea, in a sentence for a child and a paragraph for the adult beside them.
"""

from random import Random
from typing import NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.projector import Projector
from puzzlekiosk.puzzles.catalog import puzzles_with
from puzzlekiosk.puzzles.puzzle import AnyPuzzle
from puzzlekiosk.puzzles.scene import Pose, Scene
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.printing.document import document
from puzzlekiosk_hw.pure.frame import Frame, blank_frame

PRESSES_BEFORE_THE_IDEA = 12


class GameOnLabel(NamedTuple):
    name: str
    puzzle: str
    parameters: dict[str, object]
    rule: str  # the end of its key in the catalogue
    frames: list[Frame]


def make_label(settings: Settings, language: str) -> str:
    panel, kiosk = settings.panel, settings.kiosk
    context = Context(settings.kiosk_options(), puzzles_with(kiosk.games))
    puzzles = [puzzle for puzzle in context.levels if puzzle.game in kiosk.games]
    if not puzzles:
        raise InputError(f"a {panel} matrix can show none of kiosk.games, so a label would be empty")
    games = [
        GameOnLabel(
            each.game,
            each.name,
            vars(each),
            kiosk.arrows_move if each.name == "slide" else each.game,
            _ends(each, context),
        )
        for each in puzzles
    ]
    pegs = (
        ["left", "down", "right"]
        if any(puzzle.name == "hanoi" and not puzzle.has_pointer for puzzle in puzzles)
        else []
    )
    buttons = {
        purpose: [name for name in names if name in settings.fitted_buttons()]
        for purpose, names in {"pegs": pegs, "help": ["help"], "home": ["home"]}.items()
    }
    ideas = {puzzle.name: _idea(puzzle, context) for puzzle in context.explained()}
    has_lamps = bool(settings.lamps.pins()) or settings.display.driver == "screen"
    return document("label", language, games=games, ideas=ideas, buttons=buttons, has_lamps=has_lamps)


def _idea(puzzle: AnyPuzzle, context: Context) -> Frame:
    """A frame of the puzzle's explanation, once the visitor has got some way."""
    film = puzzle.explain(None, context.panel, context.options.theme)
    assert film
    projector, asked = Projector(puzzle, film, 0), 0
    while (
        asked := asked + bool(projector.shot.asks)
    ) < PRESSES_BEFORE_THE_IDEA and not projector.on_last_shot:
        projector.advance(0)
    projector.draw(frame := blank_frame(*context.panel), 0)
    return frame


def _ends(puzzle: AnyPuzzle, context: Context) -> list[Frame]:
    """The start and goal of the second level, if there is one: three discs, or tiles plainly out of order."""
    panel, theme, levels = context.panel, context.options.theme, context.levels[puzzle][:2]
    problem = puzzle.deal(levels[-1], Random(0))
    picture = puzzle.picture(theme, panel, 0, levels[0])
    frames = [blank_frame(*panel), blank_frame(*panel)]
    for frame, position in zip(frames, (problem.start, problem.goal), strict=True):
        puzzle.draw(frame, Scene(Pose(position), Pose(position), 1, problem.goal, theme, picture))
    return frames
