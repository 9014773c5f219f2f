"""The sign for a cabinet. For each game on offer: the goal as its matrix shows it, one rule, one question."""

from random import Random

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.catalog import PUZZLES
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Pose, Scene, Size
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk.tools.printing import figures
from puzzlekiosk.tools.printing.document import document
from puzzlekiosk.tools.printing.texts import say
from puzzlekiosk_hw.pure.frame import blank_frame

PICTURED_LEVEL = 1  # the second: three discs, or a board whose tiles are plainly out of order


def make_label(settings: Settings, language: str) -> str:
    panel = Size(settings.display.width, settings.display.height)
    sections = {
        game: _section(game, pictures, settings.kiosk.arrows_move if puzzle.directional else game, language)
        for puzzle in PUZZLES
        if (game := puzzle.game) in settings.kiosk.games and (pictures := _start_and_goal(puzzle, panel))
    }
    if not sections:
        raise InputError(f"a {panel} matrix can show none of kiosk.games, so a label would be empty")
    title = say(language, "label.title")
    begin = say(language, "label.begin.lit" if settings.lamps.pins() else "label.begin")
    page = (
        f"<header><h1>{title}</h1><p>{begin}</p></header>\n"
        f'<main class="games-{len(sections)}">{"".join(sections.values())}</main>\n'
        f"<footer>{_buttons(settings, 'hanoi' in sections, language)}</footer>"
    )
    return document(title, language, "label", [page])


def _start_and_goal(puzzle: AnyPuzzle, panel: Size) -> list[str] | None:
    """None if the matrix cannot show the game."""
    problem = puzzle.deal(puzzle.levels[PICTURED_LEVEL], Random(0))
    if puzzle.why_not_shown(problem.start, panel):
        return None
    frames = blank_frame(*panel), blank_frame(*panel)
    for frame, position in zip(frames, (problem.start, problem.goal), strict=True):
        puzzle.draw(frame, Scene(Pose(position), Pose(position), progress=1, goal=problem.goal))
    return figures.matrices(*frames)


def _section(game: str, pictures: list[str], rule: str, language: str) -> str:
    start, goal = pictures
    return (
        f'<section><div class="pictures"><figure class="start">{start}</figure><div class="arrow"></div>'
        f'<figure class="goal">{goal}<figcaption>{say(language, "goal")}</figcaption></figure></div>'
        f'<div><h2>{say(language, game)}</h2><p class="rule">{say(language, f"label.rule.{rule}")}</p>'
        f'<p class="question">{say(language, f"label.question.{game}")}</p></div></section>\n'
    )


def _buttons(settings: Settings, has_pegs: bool, language: str) -> str:
    """Only those that the cabinet has."""
    groups = {"pegs": ("left", "down", "right") if has_pegs else (), "help": ("help",), "home": ("home",)}
    wired = settings.buttons.pins()
    return "".join(
        f"<p><span>{symbols}</span>{say(language, f'label.button.{purpose}')}</p>"
        for purpose, names in groups.items()
        if (symbols := "".join(figures.button(name) for name in names if name in wired))
    )
