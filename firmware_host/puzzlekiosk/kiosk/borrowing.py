"""Lessons borrow the matrix. The last to show something has it, and a game waits underneath."""

from dataclasses import dataclass, field

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.screens.screen import Screen
from puzzlekiosk.puzzles.puzzle import AnyPuzzle


@dataclass(frozen=True)
class SetAside:
    screen: Screen
    game: Game | None
    on_ladder: AnyPuzzle | None


@dataclass
class Borrowers:
    set_aside: SetAside | None = None
    _shown: dict[str, LessonShown] = field(default_factory=dict)  # by source, the latest last

    @property
    def latest(self) -> LessonShown | None:
        return next(reversed(self._shown.values()), None)

    def note(self, shown: LessonShown) -> None:
        self.forget(shown.source)
        self._shown[shown.source] = shown

    def forget(self, source: str) -> None:
        self._shown.pop(source, None)

    def drop_game(self) -> None:
        aside, self.set_aside = self.set_aside, None
        if aside and aside.game:
            aside.game.close()
