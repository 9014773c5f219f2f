"""The line protocol. Every command gets exactly one reply, and a refused one changes nothing."""

import json
import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from typing import Protocol

from puzzlekiosk.art.paint import Point
from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.kiosk.buttons import Buttons
from puzzlekiosk.kiosk.context import Context
from puzzlekiosk.kiosk.effects import Quit, ReportLamps, SendLine
from puzzlekiosk.kiosk.game import Game
from puzzlekiosk.kiosk.options import MAX_DELAY_MS
from puzzlekiosk.kiosk.screens.explaining import Explaining, near_its_goal
from puzzlekiosk.kiosk.screens.screen import Exit
from puzzlekiosk.kiosk.sources import Computer, Ending, Feed, Script
from puzzlekiosk.kiosk.status import Mode, Status
from puzzlekiosk.messages import Message
from puzzlekiosk.messages.english import quoted
from puzzlekiosk.puzzles.film import Film
from puzzlekiosk.puzzles.puzzle import AnyProblem, AnyPuzzle, Problem
from puzzlekiosk.reading.problems import is_size, read_problem, read_question, read_variant
from puzzlekiosk.reading.proposals import Question
from puzzlekiosk.reading.text import plain, unescaped
from puzzlekiosk_hw.pure.protocols import BUTTONS, MAX_LINE_CHARACTERS, Button, ButtonChanged, LineReceived

HELP = """\
play hanoi [DISCS]                  a game; or give a position, such as 3/2 1/
play hanoi ... pegs 4, rule adjacent, rule cyclic   its variants
play slide [SIZE|BOARD]             2x3 is two rows; a board is 1 2 3/4 0 5/7 8 6
show hanoi ..., show slide ...      the shortest way; after any start: goal GOAL
explain hanoi [DISCS], explain slide [SIZE|BOARD]   recursion, or search, with no words
check PUZZLE START moves MOVES      judges your moves, and plays them
feed PUZZLE START, feed MOVE, feed end   a show of moves that come one by one
move A C, move 7                    a disc from peg to peg; a tile into the gap
hint, undo, redo, home              in a game
pause, resume, step, back           in a show; resume also hands a game over
delay MS                            the time for each shown move
press B, hold B, release B          B is up down left right home help or staff
tap X Y                             a touch on the LED in that column and row
keep                                this game does not time out while you stay
lamps, lamps on, lamps off          the lit buttons: now, or as they change
status                              everything, as JSON"""

STEERING = ("undo", "back", "redo", "step", "pause", "resume")
# "Goal" and "moves" split a line into its parts.
PARTS = re.compile(r"(?P<start>.*?)(?:\bgoal\b[:=]?(?P<goal>.*?))?(?:\bmoves\b[:=]?(?P<moves>.*))?", re.S)
FIRST_WORD = re.compile(r"\s*([a-z]+|\S*) ?(.*)", re.S)


def _first_word(text: str) -> tuple[str, str]:
    found = FIRST_WORD.fullmatch(text)
    assert found
    return found[1], found[2]


def _refusal(code: str, **values: object) -> InputError:
    return InputError(Message(code, **values))


class Controls(Protocol):
    """What a line may ask of the kiosk."""

    game: Game | None

    @property
    def mode(self) -> Mode: ...
    @property
    def open_to_visitors(self) -> bool: ...
    @property
    def explanation(self) -> Explaining | None: ...
    def status(self) -> Status: ...
    def press(self, button: Button) -> None: ...
    def tap(self, point: Point) -> bool: ...
    def keep(self, source: str) -> bool: ...
    def begin(self, problem: AnyProblem) -> Game: ...
    def go(self, way_out: Exit | None = None) -> None: ...
    def explain(self, puzzle: AnyPuzzle, film: Film, attempt: Exit) -> None: ...
    def note_activity(self, further: bool = False) -> None: ...


class Exchange:
    """One line that came in, and the reply to it."""

    def __init__(
        self, kiosk: Controls, context: Context, buttons: Buttons, received: LineReceived, now_ms: int
    ) -> None:
        self._kiosk, self._context, self._buttons, self._now_ms = kiosk, context, buttons, now_ms
        self._source, self._too_long = received.source, len(received.text) > MAX_LINE_CHARACTERS
        self._word, self._rest = _first_word(plain(received.text))
        self._as_typed = received.text

    def answer(self) -> None:
        if self._word.startswith("#") or not (self._word or self._too_long):
            return
        try:
            detail = self._obey()
            reply = f"ok {detail}" if detail else "ok"
        except InputError as error:
            reply = Message("line.error", reason=reason(error))
        lines = reply.splitlines()
        self._context.emit(SendLine(self._source, reply if lines == [reply] else " ".join(lines)))

    def _obey(self) -> str | None:
        word = self._word
        bare: dict[str, Callable[[], str | None]] = {
            **dict.fromkeys(STEERING, self._steer),
            "hint": self._hint,
            "home": self._home,
            "keep": self._keep,
            "help": self._help,
            "quit": self._quit,
            "status": lambda: json.dumps(self._kiosk.status()),
        }
        handlers: dict[str, Callable[[], str | None]] = {
            **bare,
            **dict.fromkeys(("press", "hold", "release"), self._button),
            **dict.fromkeys(("play", "show"), self._start),
            "check": self._check,
            "explain": self._explain,
            "feed": self._feed,
            "move": self._move,
            "tap": self._tap,
            "lamps": self._lamps,
            "delay": self._delay,
            "wait": self._wait,
        }
        if self._too_long:
            raise _refusal("line.tooLong", limit=MAX_LINE_CHARACTERS)
        if word in bare and self._rest.strip():
            raise _refusal("line.bare", word=word, text=quoted(self._rest))
        if word not in handlers:
            if near := get_close_matches(word[:20], handlers, n=1):
                raise _refusal("line.near", text=quoted(word), word=near[0])
            raise _refusal("line.unknown", text=quoted(word))
        detail = handlers[word]()
        self._kiosk.go()
        # A program that only watches must not keep attract away.
        if word not in ("status", "lamps", "help", "delay", "press", "hold", "release"):
            # `feed` and `step` count as moves: a program may think for long, and an explanation has no game.
            self._kiosk.note_activity(further=word in ("feed", "step"))
        return detail

    def _button(self) -> None:
        button: Button | None = next((name for name in BUTTONS if name == self._rest.strip()), None)
        if button is None:
            raise _refusal("line.button", text=quoted(self._rest), buttons=BUTTONS)
        if self._word == "press":
            pressed = self._buttons.tap(self._source, button)
        else:
            edge = ButtonChanged(self._source, button, self._word == "hold")
            pressed = self._buttons.change(edge, self._now_ms, self._context.options.shortest_press_ms or 0)
        if pressed:
            self._kiosk.press(button)

    def _tap(self) -> str | None:
        self._insist_on_open()
        width, height = self._context.panel
        found = re.fullmatch(r"([0-9]{1,9})[ ,]+([0-9]{1,9})", self._rest.strip())
        if not found or int(found[1]) >= width or int(found[2]) >= height:
            raise _refusal("line.tap", right=width - 1, bottom=height - 1, text=quoted(self._rest))
        if not self._kiosk.tap((int(found[1]), int(found[2]))):
            return "missed"
        return None if self._kiosk.status()["held"] is None else "holding"

    def _lamps(self) -> str:
        if (switch := self._rest.strip()) not in ("", "on", "off"):
            raise _refusal("line.lamps", text=quoted(self._rest))
        if switch:
            self._context.emit(ReportLamps(self._source, switch == "on"))
        return " ".join(self._kiosk.status()["lamps"])

    def _keep(self) -> None:
        if not self._kiosk.keep(self._source):
            raise _refusal("kiosk.noGame")

    def _insist_on_open(self) -> None:
        if not self._kiosk.open_to_visitors:
            raise _refusal("kiosk.closed" if self._kiosk.mode == "closed" else "kiosk.staff")

    def _read_problem(self) -> AnyProblem:
        """Refuses a problem that the panel cannot show."""
        problem = self._read_question()[0].problem
        if why_not := problem.puzzle.why_not_shown(problem.start, self._context.panel):
            raise InputError(why_not)
        return problem

    def _read_question(self) -> tuple[Question, str]:
        self._insist_on_open()
        name, rest = _first_word(self._rest)
        puzzles = self._context.named
        if not name:
            raise _refusal("line.noPuzzle", word=self._word, puzzles=list(puzzles))
        if name not in puzzles:
            raise _refusal("line.puzzle", text=quoted(name), puzzles=list(puzzles))
        puzzle, rest = read_variant(puzzles[name], rest)
        parts = PARTS.fullmatch(rest)
        assert parts
        start, goal, moves = parts["start"] if parts["start"].strip() else None, parts["goal"], parts["moves"]
        if self._word == "check" and (start is None or moves is None):
            raise _refusal("line.check")
        if self._word != "check" and moves is not None:
            raise _refusal("line.noMoves", word=self._word)
        read = partial(read_problem, puzzle, start, random=self._context.random)
        return (Question(read(goal)) if moves is None else read_question(read, goal)), moves

    def _start(self) -> str:
        problem = self._read_problem()
        game = self._kiosk.begin(problem)
        if self._word == "show" or game.solved:
            game.show(self._now_ms, Computer())
        return f"{problem.line()}: the start is the goal already, 0 moves" if game.solved else problem.line()

    def _check(self) -> str:
        question, moves = self._read_question()
        attempt = judge(question, unescaped(moves))
        if attempt.unreadable:
            raise InputError(attempt.unreadable)
        problem = attempt.problem
        if why_not := problem.puzzle.why_not_shown(problem.start, self._context.panel):
            plan = problem.puzzle.plan(problem.start, problem.goal)
            return f"{attempt.describe(plan.length if plan.optimal else None)}; not played, since {why_not}"
        game = self._kiosk.begin(problem)
        game.show(self._now_ms, Script(attempt))
        return f"{attempt.describe(game.best)}; {problem.line()}"

    def _feed(self) -> str:
        word, rest = _first_word(self._rest)
        if word in self._context.named:
            problem = self._read_problem()
            self._kiosk.begin(problem).show(self._now_ms, Feed(self._context, problem, self._source))
            return problem.line()
        self._insist_on_open()
        show = self._kiosk.game
        if not (show and isinstance(feed := show.source, Feed) and feed.sender == self._source):
            raise InputError("no show is being fed from here; begin one, as in: feed hanoi 3")
        if isinstance(self._as_typed, Ending):
            feed.end(self._as_typed.why)
        elif word == "end":
            as_typed = re.split("(?i)end", self._as_typed, maxsplit=1)[1:] or [rest]  # keeps the capitals
            feed.end(" ".join(as_typed[0].split()))
        elif word:
            feed.add(self._rest)
        if word:
            show.notice_source(self._now_ms)
        return str(show.busy_ms(self._now_ms))

    def _explain(self) -> str:
        self._insist_on_open()
        name, rest = _first_word(self._rest)
        context, puzzle = self._context, self._context.named.get(name)
        problem = None
        if rest.strip() or not puzzle:
            problem = self._read_problem()
            puzzle = problem.puzzle
        start = rest.partition("goal")[0].strip()
        if is_size(rest) and puzzle == context.named[name]:
            problem = None  # asks for the puzzle's usual explanation
        elif problem and puzzle.searched and (is_size(start) or not start):
            problem = near_its_goal(problem, context.random)
        if not (film := context.explanation_of(puzzle, problem)):
            raise _refusal("explain.none", puzzle=name)
        problem = Problem(puzzle.fitted_to(film.goal), film.start, film.goal)
        self._kiosk.explain(problem.puzzle, film, attempt=problem)
        return problem.line()

    def _game(self) -> Game:
        self._insist_on_open()
        if self._kiosk.game is None:
            raise _refusal("kiosk.won" if self._kiosk.mode == "won" else "kiosk.noGame")
        return self._kiosk.game

    def _move(self) -> str:
        return f"move {self._game().move(self._rest, self._now_ms)}"

    def _hint(self) -> str:
        move, proved = self._game().hint(self._now_ms)
        return f"move {move}" if proved else f"move {move} (quick, not proved shortest)"

    def _steer(self) -> None:
        if self._kiosk.explanation:
            self._kiosk.explanation.steer(self._word, self._now_ms)
        else:
            getattr(self._game(), "undo" if self._word == "back" else self._word)(self._now_ms)

    def _home(self) -> None:
        mode = self._kiosk.mode
        if mode == "closed":
            self._insist_on_open()
        if mode != "menu":
            self._kiosk.go("rest" if mode == "staff" else "menu")

    def _delay(self) -> None:
        found = re.fullmatch(r"([0-9]{1,9})\s*(?:ms)?", self._rest.strip())
        if not found or int(found[1]) > MAX_DELAY_MS:
            raise _refusal("line.delay", limit=MAX_DELAY_MS, text=quoted(self._rest))
        self._context.delay_ms = int(found[1])
        if self._kiosk.game:
            self._kiosk.game.retime(self._now_ms)

    def _help(self) -> None:
        for text in HELP.splitlines():
            self._context.emit(SendLine(self._source, f"# {text}"))

    def _wait(self) -> None:
        raise _refusal("line.wait")

    def _quit(self) -> None:
        if not self._context.options.allow_quit:
            raise _refusal("line.quit")
        self._context.emit(Quit(power_off=False))
