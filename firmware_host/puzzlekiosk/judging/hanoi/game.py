"""A run as a game: its discs, its pegs in their order, its start and goal, and the verdict on its moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from puzzlekiosk.judging.attempt import Attempt
from puzzlekiosk.judging.deciding import decide
from puzzlekiosk.judging.hanoi.calls import Calls
from puzzlekiosk.judging.hanoi.evidence import evidence_in
from puzzlekiosk.judging.hanoi.made import Evidence, Made, first_tower, keys_in
from puzzlekiosk.judging.hanoi.pegs import Pegs
from puzzlekiosk.judging.hanoi.printed import as_text, printed_moves
from puzzlekiosk.judging.remarks import remarks_on
from puzzlekiosk.judging.running.tracer import MAX_DEPTH, Run
from puzzlekiosk.judging.texts import judge
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.puzzle import Hanoi
from puzzlekiosk.puzzles.hanoi.rules import MAX_DISCS, PEG_NAMES, Rule, tower
from puzzlekiosk.puzzles.hanoi.shortest import distance
from puzzlekiosk.puzzles.puzzle import Problem
from puzzlekiosk.reading.hanoi.sheet import Written
from puzzlekiosk.reading.hanoi.steps import readings_of
from puzzlekiosk.reading.proposals import Question

# How many events are kept of a run that hit each limit, since reading them all for moves would be slow.
EVENTS_OF_A_RUNAWAY = {"events": 200, "lines": 200, "time": 200, "printing": 1}


class Game:
    def __init__(self, calls: Calls, evidence: Evidence, discs: int | None, rule: Rule, is_set: bool) -> None:
        """`is_set` means that a task fixes the tower, from left to right, whatever the calls say."""
        self.calls, self.run, self.evidence, self.rule = calls, calls.run, evidence, rule
        counts = (discs, calls.discs if calls.recursive else None, evidence.height, calls.discs)
        self.asked_discs = next(
            (each for each in counts if each is not None), len(evidence.moves).bit_length() or 1
        )
        self.discs = min(max(self.asked_discs, 1), MAX_DISCS)
        self.pegs = pegs = Pegs(calls, evidence, self.discs, is_set)
        self.moves = pegs.moves
        if not is_set:
            self.moves = first_tower(pegs.moves, calls, self.discs, pegs.named_goal, evidence.kind != "lent")
        pegs.arrange(self.moves)
        self.stray = next((key for key in keys_in(self.moves) if key not in pegs.row), None)
        self.moves = self.moves[
            : next((at for at, made in enumerate(self.moves) if self.stray in made[1:3]), None)
        ]
        self._judge()
        whole = [key for key, held in zip(pegs.row, self.attempt.end, strict=True) if len(held) == self.discs]
        if not self.attempt.mistake and whole and pegs.may_be_goal(whole[0]):
            pegs.goal = whole[0]
            self._judge()

    def aim_at(self, label: str) -> None:
        """Makes the peg with this label the goal, and judges the moves again."""
        others = [key for key in self.pegs.row if key != self.pegs.start]
        named = [key for key in others if self.pegs.label_of(key) == label]
        self.pegs.goal = (named or [key for key in others if key != self.pegs.goal])[0]
        self._judge()

    @property
    def is_solved(self) -> bool:
        return self.attempt.solved and self.stray is None and self.evidence.height in (None, self.discs)

    @property
    def is_shortest(self) -> bool:
        return self.is_solved and len(self.moves) == distance(
            self.problem.start, self.problem.goal, self.rule
        )

    @cached_property
    def is_sure(self) -> bool:
        """Whether these are surely the moves that the program meant, so that a failure may count."""
        kind, calls = self.evidence.kind, self.calls
        if kind == "lent" or not self.moves or self.stray is not None:
            return kind == "lent"
        if kind == "printed":
            return self.why_unread is None
        is_helped = calls.maker_of(self.run.events[self.moves[0].event].call).code in calls.recursive
        return {"lists": self.evidence.height == self.discs, "handed": True, "move": is_helped}.get(
            kind, False
        )

    @cached_property
    def why_unread(self) -> str | None:
        """For printed moves, any doubt that `check` would have about the same text."""
        if self.attempt.unreadable:
            return Message("trial.sameDisc")
        if self.rule != "classic":
            return Game(self.calls, self.evidence, self.discs, "classic", self.pegs.is_set).why_unread
        if self.moves and not self.attempt.mistake and self.discs in map(len, self.attempt.end):
            return None
        is_cut = len(self.moves) < len(self.evidence.moves)
        lines = [line for line in self.evidence.lines if not is_cut or line[0] <= self.moves[-1].event]
        second = judge(Question(self.problem), as_text(lines, self.pegs.row))
        return second.unreadable or (Message("trial.twoWays") if second.solved else None)

    @property
    def mistake(self) -> str | None:
        """The first move that cannot be made."""
        if self.attempt.mistake or self.stray is None:
            return self._renamed(self.attempt.mistake)  # type: ignore[no-any-return]
        names = [repr(self.pegs.name_of(key)) for key in (self.stray, *self.pegs.row)]
        return Message("program.fourthPeg", peg=names[0], pegs=names[1:])

    @property
    def line(self) -> int | None:
        """The line that made the mistake. For a call of `move`, that is the caller's line."""
        if not self.mistake:
            return None
        event = self.run.events[self.pegs.moves[len(self.attempt.moves)].event]
        call = self.run.calls[event.call]
        return call.caller_line if event.kind == "call" else event.line

    @property
    def outcome(self) -> str:
        """The verdict on the moves, with any advice."""
        if self.mistake or not self.moves:
            return self.mistake or Message("trace.noMoves")
        remarks = remarks_on(self.attempt, self.problem.puzzle.plan)
        outcome, advice = self.attempt.outcome(remarks.shortest), self._renamed(remarks.advice)
        return Message("join.clauses", first=outcome, second=advice) if advice else outcome

    @property
    def why_halted(self) -> str:
        assert self.run.halt
        call = self.run.calls[self.run.events[-1].call]
        if self.run.halt.limit != "depth" or (count := self.calls.count_of(call)) is None:
            return self.run.halt.why
        code = "trace.deep.pastZero" if count < 0 else "trace.deep.noFewer"
        return Message(code, calls=max(call.depth, MAX_DEPTH), name=self.calls.counter_of(call), value=count)

    def lettered(self, made: Made) -> Written:
        source, target = ("abc"[self.pegs.row.index(peg)] for peg in (made.source, made.target))
        return Written(source, target, made.disc if made.disc in range(1000) else None)

    def _judge(self) -> None:
        start, goal = (
            tower(self.discs, self.pegs.row.index(peg)) for peg in (self.pegs.start, self.pegs.goal)
        )
        self.problem = Problem(Hanoi(rule=self.rule), start, goal)
        # These moves were seen being made, so the reader's doubts are dropped, unless every printed line
        # names the same disc.
        readings = readings_of(Question(self.problem), [self.lettered(made) for made in self.moves])
        if not (self.evidence.lines and len({made.disc for made in self.moves}) == 1):
            readings = (replace(each, doubt=None) for each in readings)
        self.attempt: Attempt = decide(self.problem, readings)

    def _renamed(self, said: object) -> Any:
        """A message about pegs A, B and C, with the program's own names for them."""
        if not isinstance(said, Message):
            names = dict(zip(PEG_NAMES, map(self.pegs.name_of, self.pegs.row), strict=False))
            return names.get(str(said), said)
        return Message(said.code, **{name: self._renamed(value) for name, value in said.values.items()})


def game_in(
    run: Run,
    discs: int | None = None,
    rule: Rule = "classic",
    is_set: bool = False,
    sample: Sequence[tuple[int, str]] = (),
) -> Game:
    """The game by the first evidence that solves the puzzle, unless surer evidence shows a failure."""
    if run.halt and run.halt.limit in EVENTS_OF_A_RUNAWAY:
        del run.events[EVENTS_OF_A_RUNAWAY[run.halt.limit] : -1]
    calls, failing = Calls(run, [line for _, line in sample]), list[Game]()
    for game in _games(calls, discs, rule, is_set):
        kind = game.evidence.kind
        if kind == "move" and game.is_solved and not is_set and (belied := _belied(game)):
            return belied
        if game.is_solved or (kind in ("lists", "lent", "handed") and game.is_sure):
            return game
        failing.append(game)
    return next((game for game in failing if game.is_sure), None) or _likeliest(failing)


def _games(calls: Calls, discs: int | None, rule: Rule, is_set: bool) -> Iterator[Game]:
    for evidence in evidence_in(calls):
        if evidence.moves or evidence.kind == "printed":
            yield Game(calls, evidence, discs, rule, is_set)
    yield Game(calls, Evidence("guessed", []), discs, rule, is_set)


def _belied(game: Game) -> Game | None:
    """The game as printed, if the program's own `move` gets the right pegs but prints other moves."""
    events = game.run.events
    helpers = {events[made.event].call for made in game.moves}
    lines = {
        at: event.text for at, event in enumerate(events) if event.kind == "print" and event.call in helpers
    }
    said = [
        Game(game.calls, each, game.discs, game.rule, False)
        for each in printed_moves(lines.items(), game.calls)
    ]
    if not said or len(said[0].evidence.moves) != len(game.moves) or any(each.is_solved for each in said):
        return None
    said[0].why_unread = Message("trial.belied")
    return said[0]


def _likeliest(games: Sequence[Game]) -> Game:
    return max(games, key=lambda game: bool(game.moves) and game.stray is None)
