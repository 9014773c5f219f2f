"""The settings for a show."""

from pathlib import Path

from puzzlekiosk.errors import InputError
from puzzlekiosk.puzzles.puzzle import AnyProblem
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.settings import Settings, load_settings

LARGER = Size(64, 64)


def settings_for(problem: AnyProblem, config: Path | None) -> Settings:
    """With no file, a larger panel is used if need be. Raises InputError if the problem does not fit."""
    settings = load_settings(config)
    why_not = problem.puzzle.why_not_shown(problem.start, settings.panel)
    if why_not and config is None:
        settings = Settings.model_validate({"display": LARGER._asdict()})
        why_not = problem.puzzle.why_not_shown(problem.start, LARGER)
    if why_not:
        raise InputError(why_not)
    return settings
