"""One game or show: its history, its playback and its phase. Screens and protocol lines call its verbs.

A verb that cannot be obeyed raises InputError, and changes nothing.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from puzzlekiosk.art.paint import Point, progress, pulse
from puzzlekiosk.errors import InputError
from puzzlekiosk.judging.steps import read_move
from puzzlekiosk.kiosk.context import CHOICE, REFUSAL, Context
from puzzlekiosk.kiosk.events import SearchAnswered, SearchEnded
from puzzlekiosk.kiosk.guide import Guide
from puzzlekiosk.kiosk.motion import Animation
from puzzlekiosk.kiosk.phases import TRANSITIONS, Cause, Phase
from puzzlekiosk.kiosk.score import Score
from puzzlekiosk.kiosk.sources import Source
from puzzlekiosk.kiosk.status import ScreenStatus, showing
from puzzlekiosk.kiosk.warmth import Warmth
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.puzzle import Action, AnyProblem
from puzzlekiosk.puzzles.scene import Mistake, Pose, Scene
from puzzlekiosk_hw.pure.frame import Frame
from puzzlekiosk_hw.pure.protocols import Button, Note

MAX_UNDO = 10_000
LONGEST_TRAIL = 100
WHOLE_MS = 400
BETWEEN_NUDGES_MS = 1000
MISTAKE_MS = 2000
PAUSED_MS = 100  # how soon a program that feeds moves should ask again, since a pause has no known end


class Game:
    def __init__(self, context: Context, problem: AnyProblem, level: int = 0) -> None:
        """`level` counts from 1, and is 0 for a game that is on no ladder."""
        self._context, self._puzzle, self._goal, self._level = context, problem.puzzle, problem.goal, level
        self.problem = problem
        self._guide = Guide(context, problem)
        self._score = Score(context, problem.puzzle.game, level)
        rung = context.levels[self._puzzle][level - 1] if level else None
        self._picture = self._puzzle.picture(context.options.theme, context.panel, max(level - 1, 0), rung)
        self._warmth = Warmth(self._guide.distance)
        # The sound of the visitor's last move. It is played again if "warmer" or "colder" is learnt late.
        self._move_notes: Sequence[Note] | None = None
        self.phase: Phase = "playing"
        self.moves = 0
        self.due_ms: int | None = None  # when `wake` is to be called
        self._pose: Pose[Any] = Pose(problem.start)
        self._past: deque[tuple[Any, Any]] = deque(maxlen=MAX_UNDO)  # each position, and the move from it
        self._future: list[Any] = []  # the next move last
        self.source = Source()
        self._animation = Animation(self._puzzle, self._pose)
        self._started_ms: int | None = None
        self._ended_ms: int | None = None
        self._computer_moved_ms: int | None = None
        self._hinted_ms: int | None = None
        self._help_ms: int | None = None
        # The last refused arrow and its time. The arrow becomes None when the game goes on.
        self._nudge: tuple[Button | None, int] | None = None

    @property
    def solved(self) -> bool:
        return bool(self._pose.position == self._goal)

    @property
    def best(self) -> int | None:
        """The shortest solution's length, if it is proved."""
        return self._guide.best

    @property
    def stars(self) -> int:
        return self._score.stars(self.moves, self._guide.par)

    # The visitor

    def introduce(self, now_ms: int) -> None:
        self._animation.introduce(Pose(self._goal), now_ms)

    def press(self, arrow: Button, now_ms: int) -> None:
        """While the computer plays, an arrow only returns control to the visitor."""
        if self.phase != "playing":
            self._change("take over", now_ms)
        elif (action := self._puzzle.press(self._pose, self._context.turned(self._puzzle, arrow))) is None:
            self._animation.end_introduction()
            between_ms = max(BETWEEN_NUDGES_MS, self._puzzle.refusal_ms)
            if self._nudge is None or now_ms - self._nudge[1] >= between_ms:
                self._nudge = arrow, now_ms
                self._context.sound(REFUSAL)
        elif action.move is None:
            self._context.sound(self._puzzle.sound(self._pose.position, action))
            self._take_pose(action.pose_after(self._pose), now_ms)
            self._score.note_play(now_ms)
        else:
            self._make(action.move, now_ms)

    def presses_at(self, point: Point) -> tuple[Button, ...]:
        return self._context.presses_at(self._puzzle, self._pose, point, self._picture is not None)

    def help(self, now_ms: int) -> None:
        """Gives a hint. A second HELP soon afterwards lets the computer play on."""
        again = self._help_ms is not None and now_ms - self._help_ms <= self._context.options.second_help_ms
        if again or self.phase != "playing":
            self.resume(now_ms)
        else:
            self.hint(now_ms)
            self._help_ms = now_ms
            self._context.sound(CHOICE)

    def hint(self, now_ms: int) -> tuple[str, bool]:
        """Returns the move, and whether it is proved to begin a shortest way."""
        self._insist(not self.solved, "kiosk.solved")
        self._animation.end_introduction()
        if self.phase == "playing":
            self._score.note_hint(now_ms)
        self._hinted_ms = now_ms
        return self._puzzle.write_move(self._guide.next_move()), self._guide.distance is not None

    def move(self, text: str, now_ms: int) -> str:
        """Returns the move as it was read."""
        move = read_move(self._puzzle, text, self._pose.position)
        self._insist(not self.solved, "kiosk.solved")
        self._puzzle.apply_move(self._pose.position, move)
        if self.phase != "playing":
            self._change("take over", now_ms)
        self._put_back(now_ms)
        self._make(move, now_ms)
        return self._puzzle.write_move(move)

    def undo(self, now_ms: int) -> None:
        self._insist(bool(self._past), "kiosk.noUndo")
        self._put_back(now_ms)
        if self.phase not in ("playing", "paused"):
            self._change("pause", now_ms)
        self._visitor_reaches(self._go_back(), now_ms)

    def redo(self, now_ms: int) -> None:
        self._insist(bool(self._future), "kiosk.noRedo")
        if self.phase == "playing":
            self._put_back(now_ms)
            self._visitor_reaches(self._go_on(), now_ms)
        else:
            self.step(now_ms)

    def close(self) -> None:
        self.source.leave()
        self._guide.stop()
        self._score.close(won=self.solved)

    # The computer

    def show(self, now_ms: int, source: Source) -> None:
        """A source's own moves wait in the future, so undo and redo work on them too."""
        self.source, self._future = source, [] if source.moves is None else source.moves
        self._change("await proof" if self._guide.searching and source.awaits_proof else "run", now_ms)

    def notice_source(self, now_ms: int) -> None:
        """Called when the source has another move, or has ended."""
        if self.phase == "paused" and self._out_of_moves:
            self._change("end", now_ms)
        elif self.phase == "running" and self.due_ms is None:
            self.wake(now_ms)

    def busy_ms(self, now_ms: int) -> int:
        """How long until the source's next move is wanted. After the end, how long until all is still."""
        if self.phase == "ended":
            return max(self._mistake_start_ms() + (MISTAKE_MS if self.source.refusal else 0) - now_ms, 0)
        if self.source.is_open and not self._future:
            return 0
        return PAUSED_MS if self.due_ms is None else max(self.due_ms - now_ms, 1)

    def hear(self, event: SearchAnswered | SearchEnded, now_ms: int) -> None:
        self._guide.hear(event)
        if (tones := self._warmth.learn(self._guide.distance)) and self._move_notes is not None:
            self._sound_move(self._move_notes, tones)
        if self.phase == "waiting" and not self._guide.searching:
            self._change("run", now_ms)
            if self.best is not None and (news := self.source.news(self.best)):
                self._context.announce(news)

    def pause(self, now_ms: int) -> None:
        """A show that is on its last move is not paused, so that it can end."""
        self._insist(self.phase != "playing", "kiosk.noPause")
        if self.phase in ("waiting", "running") and not self._out_of_moves:
            self._change("pause", now_ms)

    def resume(self, now_ms: int) -> None:
        """Goes on with a show, or hands a game to the computer."""
        self._insist(self.phase != "ended", "kiosk.ended")
        if self.phase == "playing":
            self._score.note_play(now_ms)
        if self.phase in ("playing", "paused"):
            self._change("run", now_ms)

    def step(self, now_ms: int) -> None:
        """The computer makes one move. In a visitor's game, the visitor keeps control."""
        self._insist(not self._out_of_moves, "kiosk.ended")
        if not self._has_next_move:
            self._insist(not self.source.is_open, "kiosk.notCome")
            self._change("end", now_ms)
            return
        if self.phase == "playing":
            self._score.note_play(now_ms)
        else:
            self.pause(now_ms)
        self._computer_moves(now_ms)
        if self.source.is_show and self._out_of_moves:
            self._change("end", now_ms)

    def retime(self, now_ms: int) -> None:
        """Called when the delay between moves has changed."""
        if self.phase == "running" and self._computer_moved_ms is not None:
            self.due_ms = max(self._computer_moved_ms + self._context.delay_ms, now_ms)

    def wake(self, now_ms: int) -> None:
        if self.phase == "waiting":
            self._change("run", now_ms)
        elif self._has_next_move:
            self.due_ms = now_ms + self._context.delay_ms
            self._computer_moves(now_ms)
        elif self.source.is_open:
            self.due_ms = None
        else:
            self._change("end", now_ms)

    # What shows

    def invited(self) -> set[Button]:
        if self.phase == "playing":
            return {*self._context.useful_arrows(self._puzzle, self._pose), "home", "help"}
        can_go_on = self.phase == "paused" and not self.solved
        return {*self._puzzle.buttons, "home", "help"} if can_go_on else {*self._puzzle.buttons, "home"}

    def lit(self, now_ms: int) -> set[Button]:
        if self.due_ms is not None:
            return {*self.as_if_pressed(now_ms), "home"}
        if self._hinted_ms is not None and pulse(now_ms - self._hinted_ms) < 0.3:
            return self.invited() - {self._hint_button()}
        return self.invited()

    def as_if_pressed(self, now_ms: int) -> set[Button]:
        """The lamp of the press that the computer is making, so that a demonstration is the instruction."""
        return {self._context.turned(self._puzzle, arrow) for arrow in self._animation.pressing(now_ms)}

    def rests_ms(self, now_ms: int) -> int:
        """When the picture has caught up with the last move."""
        return self._animation.end_ms or now_ms

    def draw(self, frame: Frame, now_ms: int) -> None:
        self._puzzle.draw(frame, self._scene(now_ms))

    def status(self) -> ScreenStatus:
        remaining = self._guide.remaining
        return {
            **showing(self._puzzle, self._pose, self._goal),
            "moves": self.moves,
            "best": self.best,
            "remaining": remaining,
            "optimal": remaining is not None and self.moves + remaining == self.best,
            "searching": self._guide.searching,
            "started_ms": self._started_ms,
            "ended_ms": self._ended_ms,
            "distance": self._guide.distance,
            "level": self._level or None,
            "paused": self.phase == "paused",
            "stars": self.stars if self.phase == "won" else None,
            "hint": None if self._hinted_ms is None else self._puzzle.write_move(self._guide.next_move()),
        }

    # Private helpers

    @property
    def _has_next_move(self) -> bool:
        return not self.solved if self.source.moves is None else bool(self._future)

    @property
    def _out_of_moves(self) -> bool:
        more_to_come = self.phase != "ended" and (self.source.is_open or self.source.refusal)
        return not (self._has_next_move or more_to_come)

    def _mistake_start_ms(self) -> int:
        assert self._ended_ms is not None
        return max(self._ended_ms, self.rests_ms(self._ended_ms))

    def _mistake(self, now_ms: int) -> Mistake[Any] | None:
        if self.phase != "ended" or not self.source.refusal or now_ms < self._mistake_start_ms():
            return None
        return Mistake(self.source.refusal.move, progress(now_ms, self._mistake_start_ms(), MISTAKE_MS))

    def _change(self, cause: Cause, now_ms: int) -> None:
        """The only place where the phase changes, and with it the timer and the time of the end."""
        self.phase = TRANSITIONS[self.phase][cause]
        waits_ms = {"waiting": self._context.options.proof_wait_ms, "running": 0}.get(self.phase)
        self.due_ms = None if waits_ms is None else now_ms + waits_ms
        self._ended_ms = now_ms if self.phase in ("ended", "won") else None
        if self.phase == "playing":
            self._future = self._future if self.source.moves is None else []
            self.source.leave()
            self.source, self._computer_moved_ms = Source(), None
        if self.phase == "ended":
            if refusal := self.source.refusal:
                self._context.announce(Message("line.refused", reason=refusal.why))
                self._context.sound(REFUSAL)
            self._context.announce(f"ended {self.moves}")

    def _scene(self, now_ms: int) -> Scene[Any, Any]:
        hinting = self._hinted_ms is not None
        refused, refused_ms = self._nudge or (None, now_ms)
        refusal = progress(now_ms, refused_ms, self._puzzle.refusal_ms)
        before, after, gone = self._animation.at(now_ms)
        mistake, rested_ms = self._mistake(now_ms), self._animation.end_ms if self.solved else None
        whole = (
            self._animation.goal_shown(now_ms) if rested_ms is None else progress(now_ms, rested_ms, WHOLE_MS)
        )
        return Scene(
            before,
            after,
            gone,
            self._goal,
            self._context.options.theme,
            self._picture,
            moves=self.moves,
            meter=self._warmth.meter(now_ms) if self._context.options.meter else None,
            trail=tuple(position for position, _ in islice(reversed(self._past), LONGEST_TRAIL))[::-1],
            hint=self._guide.next_move() if hinting else None,
            hint_button=self._hint_button() if hinting else None,
            guided=hinting or (self.phase in ("running", "paused") and not self.source.is_show),
            refused=refused if refusal < 1 else None,
            refusal=refusal,
            is_visitors=self.phase == "playing",
            thinking=self.phase == "waiting",
            mistake=mistake,
            whole=0 if mistake else whole,
            pulse=pulse(now_ms - (self._hinted_ms or 0)),
        )

    def _insist(self, holds: bool, code: str) -> None:
        if not holds:
            raise InputError(Message(code))

    def _put_back(self, now_ms: int) -> None:
        self._take_pose(replace(self._pose, held=None), now_ms)

    def _take_pose(self, pose: Pose[Any], now_ms: int) -> None:
        self._animation.end_introduction()
        self._nudge = self._nudge and (None, self._nudge[1])
        if pose != self._pose:
            self._pose = pose
            self._animation.follow_press(self._pose, now_ms)

    def _make(self, move: Any, now_ms: int) -> None:
        notes = self._puzzle.sound(self._pose.position, Action(move))
        self._visitor_reaches(self._record(move), now_ms, notes)

    def _sound_move(self, notes: Sequence[Note], warmth: Sequence[Note]) -> None:
        self._context.sound([*notes, *warmth] if self._context.options.meter else notes)

    def _visitor_reaches(self, position: Any, now_ms: int, notes: Sequence[Note] = ()) -> None:
        pose = Pose(position, pointer=self._pose.pointer)
        self._animation.follow_press(pose, now_ms)
        self._sound_move(notes, self._arrive(pose, now_ms))
        self._move_notes = notes
        if self.phase == "playing":
            self._score.note_play(now_ms)
        self._win_if_solved(now_ms)

    def _computer_moves(self, now_ms: int) -> None:
        self._put_back(now_ms)
        has_own = self.source.moves is not None
        move = self._future[-1] if has_own else self._guide.next_move()
        self._context.sound(self._puzzle.sound(self._pose.position, Action(move)))
        position = self._go_on() if has_own else self._record(move)
        pose = Pose(position, pointer=self._puzzle.pointer_after(move))
        self._animation.show_move(move, pose, now_ms, self._context.delay_ms)
        self._arrive(pose, now_ms)
        self._computer_moved_ms = None if self.phase == "playing" else now_ms
        self._score.note_computer_move()
        self._win_if_solved(now_ms)

    def _win_if_solved(self, now_ms: int) -> None:
        if self.solved and not self.source.is_show:
            self._change("win", now_ms)

    def _arrive(self, pose: Pose[Any], now_ms: int) -> Sequence[Note]:
        """Returns the tones for warmer or colder, if that is known at once."""
        self._pose = pose
        self._guide.follow(pose.position)
        self._warmth.leave(now_ms)
        self._hinted_ms = self._help_ms = self._move_notes = None
        self._nudge = self._nudge and (None, self._nudge[1])
        if self._started_ms is None:
            self._started_ms = now_ms
        return self._warmth.learn(self._guide.distance)

    def _record(self, move: Any) -> Any:
        """Returns the position after the move. A move taken straight back is an undo, and costs nothing."""
        if self._past and self._past[-1][0] == self._puzzle.apply_move(self._pose.position, move):
            return self._go_back()
        self._future = [move]
        return self._go_on()

    def _go_back(self) -> Any:
        position, move = self._past.pop()
        self._future.append(move)
        self.moves -= 1
        return position

    def _go_on(self) -> Any:
        move = self._future.pop()
        self._past.append((self._pose.position, move))
        self.moves += 1
        return self._puzzle.apply_move(self._pose.position, move)

    def _hint_button(self) -> Button | None:
        presses = self._puzzle.presses_for(self._pose, self._guide.next_move())
        return self._context.turned(self._puzzle, presses[0]) if presses else None
