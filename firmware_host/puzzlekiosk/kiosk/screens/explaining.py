"""A puzzle's wordless explanation: a film that waits for the visitor to take each step."""

from dataclasses import replace
from random import Random

from puzzlekiosk.art.paint import Point
from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.context import OPPOSITE, REFUSAL, Context
from puzzlekiosk.kiosk.effects import Count
from puzzlekiosk.kiosk.game import BETWEEN_NUDGES_MS
from puzzlekiosk.kiosk.projector import Projector
from puzzlekiosk.kiosk.screens.screen import Exit, Explain, Screen
from puzzlekiosk.kiosk.status import Mode, ScreenStatus
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle, Problem
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

PATIENCE_MS = 5000  # how long the film waits for a visitor who has been pressing
OWN_PRESS_MS = 450
NUDGE_MS = 200
NEAR_MOVES = 4  # enough for dead ends, and few enough for the whole search to be watched


def near_its_goal(problem: AnyProblem, random: Random) -> AnyProblem:
    """The problem with a start near its goal, since a random start is too far for its search to be shown."""
    puzzle, way = problem.puzzle, [problem.goal]
    for _ in range(NEAR_MOVES):
        reached = (puzzle.apply_move(way[-1], move) for move in puzzle.legal_moves(way[-1]))
        onward = [position for position in reached if position not in way]
        way += sorted(onward, key=lambda _: random.random())[:1]
    return Problem(puzzle, way[-1], problem.goal)


class Explaining(Screen):
    """In the last shot an arrow leads to `attempt`. HELP and the film's end lead `onward`, if given."""

    mode: Mode = "show"

    def __init__(
        self, context: Context, puzzle: AnyPuzzle, film: Film, attempt: Exit, onward: Exit | None, now_ms: int
    ) -> None:
        self._context, self._attempt, self._onward, self._puzzle = context, attempt, onward, puzzle
        self._projector = Projector(puzzle, film, now_ms)
        self._ended_ms: int | None = None
        self._nudged_ms = self._taken_ms = now_ms - BETWEEN_NUDGES_MS
        self._taken: Button | None = None  # the last press that the film made itself
        self._lead = 0  # how many more steps the visitor has taken than the film has by itself
        self._is_counted = False
        self._be_patient()

    @property
    def can_idle(self) -> bool:
        return self.due_ms() is None

    def count(self) -> None:
        """Counts the explanation in the statistics, once. Called when someone is known to be watching."""
        if not self._is_counted:
            self._is_counted = True
            self._context.emit(Count("explained", self._puzzle.name))

    def press(self, button: Button, now_ms: int) -> Exit | None:
        if button == "help":
            self._projector.resume(now_ms)
            return self._onward
        if button == "home":
            return "menu"
        if self._projector.on_last_shot:
            return self._attempt
        self.count()
        self._be_patient()
        arrow = self._context.turned(self._puzzle, button) if button in self._puzzle.buttons else "down"
        if (asking := self._projector.asking) and arrow in asking.asks:
            self._lead, self._taken = self._lead + 1, None
            self._advance(now_ms, arrow)
        elif asking:
            self._nudge(asking.notes, now_ms)
        return None

    def presses_at(self, point: Point, now_ms: int) -> tuple[Button, ...]:
        if self._projector.on_last_shot:
            return ("down",)
        arrow = asking.touched(point) if (asking := self._projector.asking) else None
        return (self._context.turned(self._puzzle, arrow),) if arrow else ()

    def pause(self, now_ms: int) -> None:
        self.steer("pause", now_ms)

    def steer(self, word: str, now_ms: int) -> None:
        if word in ("undo", "back", "redo"):
            raise InputError(Message("kiosk.noRedo" if word == "redo" else "kiosk.noUndo"))
        if self._ended_ms is not None:
            if word != "pause":
                raise InputError(Message("kiosk.ended"))
        elif word == "resume":
            self._projector.resume(now_ms)
        else:
            self._projector.pause(now_ms)
            if word == "step":
                self.wake(now_ms)

    def due_ms(self) -> int | None:
        return None if self._projector.paused or self._ended_ms is not None else self._projector.due_ms

    def wake(self, now_ms: int) -> Exit | None:
        if self._projector.on_last_shot:
            self._projector.resume(now_ms)
            self._ended_ms = now_ms
            self._context.announce(f"ended {self.status()['moves']}")
            onward = self._onward
            return replace(onward, is_asked=False) if isinstance(onward, Explain) else onward
        if asks := self._projector.shot.asks:
            self._lead, self._taken, self._taken_ms = self._lead - 1, asks[0], now_ms
            self._projector.patience_ms = self._scanning_ms  # Nobody seems to be playing.
        self._advance(now_ms)
        return None

    def invited(self) -> set[Button]:
        """Until the end HOME and HELP are dark, so that whoever presses only lit buttons sees it all."""
        if self._projector.on_last_shot:
            return {*OPPOSITE, "home", "help"} if self._onward else {*OPPOSITE, "home"}
        asks = asking.asks if (asking := self._projector.asking) else ()
        return {self._context.turned(self._puzzle, arrow) for arrow in asks}

    def lit(self, now_ms: int) -> set[Button]:
        """When the film takes a step by itself, only that button's lamp blinks."""
        if self._taken and (since_ms := now_ms - self._taken_ms) < OWN_PRESS_MS:
            is_lit = since_ms >= OWN_PRESS_MS // 3
            return {self._context.turned(self._puzzle, self._taken)} if is_lit else set()
        return self.invited()

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._projector.draw(frame, now_ms)
        if now_ms - self._nudged_ms < NUDGE_MS:
            step = max(frame.shape[1] // 32, 1)
            frame[:, step:], frame[:, :step] = frame[:, :-step].copy(), 0

    @property
    def _scanning_ms(self) -> int:
        """The least wait for a press. With one switch, each of up to four buttons must be offered first."""
        return 5 * self._context.options.scan_ms * self._context.options.one_switch

    def _be_patient(self) -> None:
        self._projector.patience_ms = max(PATIENCE_MS, self._scanning_ms)

    def _advance(self, now_ms: int, answer: Button | None = None) -> None:
        self._context.sound(self._projector.advance(now_ms, answer))
        if self._projector.on_last_shot and self._lead > 0:
            self._context.emit(Count("explained_by_hand", self._puzzle.name))

    def _nudge(self, cue: tuple[Note, ...], now_ms: int) -> None:
        self._projector.wait_anew(now_ms)
        if now_ms - self._nudged_ms >= BETWEEN_NUDGES_MS:
            self._nudged_ms = now_ms
            self._context.sound((*REFUSAL, *cue))

    def status(self) -> ScreenStatus:
        return {
            **self._projector.status(),
            "explaining": True,
            "started_ms": self._projector.began_ms,
            "ended_ms": self._ended_ms,
        }
