"""The line protocol. Every command gets exactly one reply, and a refused one changes nothing."""

import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, NamedTuple

from puzzlekiosk.errors import InputError
from puzzlekiosk.kiosk.buttons import Buttons
from puzzlekiosk.kiosk.cabinet import Cabinet
from puzzlekiosk.kiosk.director import Director
from puzzlekiosk.kiosk.effects import Quit, SendLine
from puzzlekiosk.kiosk.options import MAX_DELAY_MS
from puzzlekiosk.kiosk.screens.playing import Playing
from puzzlekiosk.kiosk.screens.screen import Exit
from puzzlekiosk.puzzles.puzzle import AnyPuzzle, Problem
from puzzlekiosk.puzzles.text import listed, plain, quoted
from puzzlekiosk_hw.pure.protocols import BUTTONS, MAX_LINE_CHARACTERS, Button, ButtonChanged, LineReceived

HELP = """\
play hanoi [DISCS]                  a game; or give a position, such as 3/2 1/
play slide [3x3|4x4|BOARD]          a board is 1 2 3/4 0 5/7 8 6
show hanoi ..., show slide ...      the shortest way; after any start: goal GOAL
check PUZZLE START moves MOVES      judges your moves, and plays them
move A C, move 7                    a disc from peg to peg; a tile into the gap
hint, undo, redo, home              in a game
pause, resume, step, back           in a show; resume also hands a game over
delay MS                            the time for each shown move
press B, hold B, release B          B is up down left right home help or staff
status                              everything, as JSON"""

# "Goal" and "moves" split a line into its parts.
PARTS = re.compile(r"(?P<start>.*?)(?:\bgoal\b[:=]?(?P<goal>.*?))?(?:\bmoves\b[:=]?(?P<moves>.*))?", re.S)
FIRST_WORD = re.compile(r"\s*([a-z]+|\S*) ?(.*)", re.S)


class Line(NamedTuple):
    source: str
    word: str
    rest: str
    now_ms: int


def _first_word(text: str) -> tuple[str, str]:
    found = FIRST_WORD.fullmatch(text)
    assert found
    return found[1], found[2]


class LineProtocol:
    def __init__(
        self, cabinet: Cabinet, director: Director, buttons: Buttons, status: Callable[[], dict[str, Any]]
    ) -> None:
        self._cabinet, self._director, self._buttons = cabinet, director, buttons
        self._bare: dict[str, Callable[[Line], str | None]] = {
            **dict.fromkeys(("undo", "back", "redo", "step", "pause", "resume"), self._steer),
            "hint": self._hint,
            "home": self._home,
            "help": self._help,
            "quit": self._quit,
            "status": lambda line: json.dumps(status()),
        }
        self._with_arguments: dict[str, Callable[[Line], str | None]] = {
            **dict.fromkeys(("press", "hold", "release"), self._button),
            **dict.fromkeys(("play", "show"), self._start),
            "check": self._check,
            "move": self._move,
            "delay": self._delay,
            "wait": self._wait,
        }

    def answer(self, received: LineReceived, now_ms: int) -> None:
        text = plain(received.text)
        too_long = len(received.text) > MAX_LINE_CHARACTERS
        if text.lstrip().startswith("#") or not (text.strip() or too_long):
            return
        try:
            if too_long:
                raise InputError(f"the line is longer than {MAX_LINE_CHARACTERS} characters")
            detail = self._obey(Line(received.source, *_first_word(text), now_ms))
            reply = f"ok {detail}" if detail else "ok"
        except InputError as error:
            reply = f"error {error}"
        self._cabinet.emit(SendLine(received.source, " ".join(reply.splitlines())))

    def _obey(self, line: Line) -> str | None:
        if line.word in self._bare and line.rest.strip():
            raise InputError(f"{line.word} takes nothing after it, not {quoted(line.rest)}")
        handlers = self._bare | self._with_arguments
        if line.word not in handlers:
            near = get_close_matches(line.word[:20], handlers, n=1)
            advice = f"did you mean {near[0]}?" if near else "help lists them"
            raise InputError(f"there is no command {quoted(line.word)}; {advice}")
        detail = handlers[line.word](line)
        # A program that only watches must not keep attract away.
        if line.word not in ("status", "help", "delay", "press", "hold", "release"):
            self._director.active_ms = line.now_ms
        return detail

    def _button(self, line: Line) -> None:
        button: Button | None = next((name for name in BUTTONS if name == line.rest.strip()), None)
        if button is None:
            raise InputError(f"there is no button {quoted(line.rest)}; they are {listed(BUTTONS)}")
        if line.word == "press":
            pressed = self._buttons.tap(line.source, button)
        else:
            pressed = self._buttons.change(
                ButtonChanged(line.source, button, line.word == "hold"), line.now_ms
            )
        if pressed:
            self._director.press(button, line.now_ms)

    def _insist_on_open(self) -> None:
        if not self._director.open_to_visitors:
            closed = self._director.screen.mode == "closed"
            raise InputError("the exhibit is closed" if closed else "the staff menu is open")

    def _read_problem(self, line: Line) -> tuple[AnyPuzzle, Problem[Any, Any], str]:
        self._insist_on_open()
        name, rest = _first_word(line.rest)
        if name not in self._director.puzzles:
            unknown = f"there is no puzzle {quoted(name)}" if name else f"{line.word} needs a puzzle"
            raise InputError(f"{unknown}; they are {listed(list(self._director.puzzles))}")
        parts = PARTS.fullmatch(rest)
        assert parts
        start, goal, moves = parts["start"] if parts["start"].strip() else None, parts["goal"], parts["moves"]
        if line.word == "check" and (start is None or moves is None):
            raise InputError("check needs a start and moves, as in: check hanoi 2 moves AB AC BC")
        if line.word != "check" and moves is not None:
            raise InputError(f"{line.word} takes no moves; check does")
        puzzle = self._director.puzzles[name]
        return puzzle, puzzle.read_problem(start, goal, self._director.random), moves

    def _start(self, line: Line) -> str:
        puzzle, problem, _ = self._read_problem(line)
        if reason := puzzle.why_not_shown(problem.start, self._cabinet.panel):
            raise InputError(reason)
        if line.word == "play" and problem.start != problem.goal:
            self._director.play(puzzle, problem, line.now_ms)
        else:
            self._director.show(puzzle, problem, line.now_ms)
        echo = _echo(puzzle, problem)
        return f"{echo}: the start is the goal already, 0 moves" if problem.start == problem.goal else echo

    def _check(self, line: Line) -> str:
        puzzle, problem, moves = self._read_problem(line)
        verdict = puzzle.judge(problem.start, problem.goal, moves)
        if reason := puzzle.why_not_shown(problem.start, self._cabinet.panel):
            plan = puzzle.plan(problem.start, problem.goal)
            return f"{verdict.describe(plan.length if plan.optimal else None)}; not played, since {reason}"
        table = self._director.show(puzzle, problem, line.now_ms, verdict)
        return f"{verdict.describe(table.guide.best)}; {_echo(puzzle, problem)}"

    def _playing(self) -> Playing:
        self._insist_on_open()
        screen = self._director.screen
        if not isinstance(screen, Playing):
            state = "the game is won" if screen.mode == "won" else "there is no game"
            raise InputError(f"{state}; start one with play or show")
        return screen

    def _move(self, line: Line) -> str:
        playing = self._playing()
        puzzle = playing.table.puzzle
        move = puzzle.read_move(line.rest, playing.table.pose.position)
        self._director.go(playing.move(move, line.now_ms), line.now_ms)
        return f"move {puzzle.write_move(move)}"

    def _hint(self, line: Line) -> str:
        playing = self._playing()
        move = playing.table.puzzle.write_move(playing.hint(line.now_ms))
        route = playing.table.guide.route
        return f"move {move}" if route and route.optimal else f"move {move} (quick, not proved shortest)"

    def _steer(self, line: Line) -> None:
        playing = self._playing()
        ways: dict[str, Callable[[int], Exit | None]] = {
            "undo": playing.undo,
            "back": playing.undo,
            "redo": playing.redo,
            "step": playing.step,
            "pause": playing.pause,
            "resume": playing.resume,
        }
        self._director.go(ways[line.word](line.now_ms), line.now_ms)

    def _home(self, line: Line) -> None:
        mode = self._director.screen.mode
        if mode == "closed":
            self._insist_on_open()
        if mode != "menu":
            self._director.go("rest" if mode == "staff" else "menu", line.now_ms)

    def _delay(self, line: Line) -> None:
        found = re.fullmatch(r"([0-9]{1,9})\s*(?:ms)?", line.rest.strip())
        if not found or int(found[1]) > MAX_DELAY_MS:
            raise InputError(f"the delay is from 0 to {MAX_DELAY_MS} ms, not {quoted(line.rest)}")
        self._cabinet.delay_ms = int(found[1])
        if isinstance(self._director.screen, Playing):
            self._director.screen.retime(line.now_ms)

    def _help(self, line: Line) -> None:
        for text in HELP.splitlines():
            self._cabinet.emit(SendLine(line.source, f"# {text}"))

    def _wait(self, line: Line) -> None:
        raise InputError("wait is only for replay scripts")

    def _quit(self, line: Line) -> None:
        if not self._cabinet.options.allow_quit:
            raise InputError("only the simulator can be quit; a cabinet shuts down from its staff menu")
        self._cabinet.emit(Quit(power_off=False))


def _echo(puzzle: AnyPuzzle, problem: Problem[Any, Any]) -> str:
    return f"{puzzle.name} {puzzle.write_position(problem.start)} goal {puzzle.write_position(problem.goal)}"
