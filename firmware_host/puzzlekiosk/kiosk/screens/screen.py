"""What a screen is, and the ways out of one."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from puzzlekiosk.art.paint import Point
from puzzlekiosk.kiosk.status import NO_GAME, Mode, ScreenStatus
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button


@dataclass(frozen=True)
class NextLevel:
    puzzle: AnyPuzzle


@dataclass(frozen=True)
class Explain:
    index: int  # among the explanations that are on offer; past the last comes the menu
    is_asked: bool = True  # False if it follows by itself, because the one before has ended


@dataclass(frozen=True)
class TakeOffer:
    """Shows the explanation to a visitor who has gone astray. The game then begins again."""

    problem: AnyProblem


# "rest" is attract, or darkness outside opening hours. A problem as the way out starts a game of it.
Exit = Literal["menu", "rest"] | NextLevel | Explain | TakeOffer | AnyProblem


class Screen(ABC):
    @property
    @abstractmethod
    def mode(self) -> Mode: ...

    @abstractmethod
    def press(self, button: Button, now_ms: int) -> Exit | None: ...

    @abstractmethod
    def draw(self, frame: Frame, now_ms: int) -> None:
        """Onto a black frame. Drawing changes nothing, so frames may be skipped."""

    @abstractmethod
    def invited(self) -> set[Button]:
        """The buttons that invite a press."""

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        """The presses that a touch on the picture stands for. Most screens take any arrow alike."""
        return ("down",) if self.mode not in ("staff", "closed") else ()

    def pause(self, now_ms: int) -> None:  # noqa: B027 most screens have nothing to pause
        """Called just before a lesson covers this screen."""

    def lit(self, now_ms: int) -> set[Button]:
        """The lamps at this moment, which differ from `invited` where they pulse."""
        return self.invited()

    @property
    def can_idle(self) -> bool:
        """Whether the screen can time out, which it cannot while it plays by itself."""
        return True

    def due_ms(self) -> int | None:
        """When `wake` is to be called."""
        return None

    def wake(self, now_ms: int) -> Exit | None:
        return None

    def status(self) -> ScreenStatus:
        return NO_GAME
