"""The trial of a program for the Tower of Hanoi.

Moves that solve every size pass, however the number of discs was given. A failure counts only where it is
certain that the program got the number, and that its moves were read as it meant them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from puzzlekiosk.judging.hanoi import blame, ways
from puzzlekiosk.judging.hanoi.game import Game, game_in
from puzzlekiosk.judging.hanoi.ways import Way
from puzzlekiosk.judging.marks import Mark, Marked, Progress, Report, unsure
from puzzlekiosk.judging.running.program import Entry, Program, Script
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.hanoi.rules import Rule

USUAL_DISCS = 3
TALLEST_ALWAYS_TRACED = 5  # A taller tower may exceed the trace's limits even in a right program.
MOST_ROOM = 10  # The limits grow up to this many times, if the size before came near them.


class Tried(NamedTuple):
    marked: Marked
    game: Game | None = None  # the run that the verdict is about
    usual: Game | None = None  # the run of the unchanged program, or else the run with three discs


def try_once(program: Program, discs: int) -> Tried:
    """For a task that is one tower, from A to C."""
    game = game_in(program.trace(Script()), discs, is_set=True)
    if game.run.halt:
        return Tried(_halted(game, program, 1), game, game)
    mark: Mark = "shortest" if game.is_shortest else "solved" if game.is_solved else "wrong"
    verdict = _with_line(game)
    if mark == "wrong" and not game.mistake and (uncalled := _uncalled(program, game)):
        verdict = Message("join.clauses", first=verdict, second=uncalled)
    return Tried(Marked(mark, None if mark == "shortest" else discs, 1, verdict), game, game)


class TowerTrial:
    def __init__(self, program: Program, rule: Rule, report: Report, most: int) -> None:
        self._program, self._rule, self._report, self._most = program, rule, report, most
        # The run of the program as it stands.
        self._own: Game | None = None
        self._doubt: Tried | None = None  # the first reason for giving no mark
        # Each function's crashes on one disc, for each kind of peg.
        self._errors: dict[Entry, list[Tried]] = {}

    def run(self, task: Entry | None = None) -> Tried:
        """Tries each way to give the number until one leads to a mark. A `task` function is called first."""
        if self._program.source:
            self._own = game_in(self._program.trace(Script(typed=f"{USUAL_DISCS}\n")), rule=self._rule)
        tried = next(filter(None, map(self._try, self._ways(task))), None) or self._without_a_way()
        own = self._own
        if own and tried.marked and not task:
            tried = self._failing_rival(own) or tried
        if own and (crash := _own_crash(own, tried.marked)) is not None:
            is_earlier = (
                tried.marked.mark in ("wrong", "error") and tried.game and tried.game.discs <= own.discs
            )
            tried = tried if is_earlier else Tried(replace(crash, tried=tried.marked.tried), own)
        is_own_usual = own and own.moves and (own.is_solved or not tried.marked)
        return tried._replace(usual=own if is_own_usual else tried.usual or own)

    def _failing_rival(self, own: Game) -> Tried | None:
        """A file may solve the tower with several functions. A pass for the first says nothing of others."""
        for name in own.calls.launched[1:]:
            its_ways = (way for way in ways.called(self._program) if way.entry and way.entry.name == name)
            tried = next(filter(None, map(self._try, its_ways)), None)
            if tried and tried.marked.mark == "wrong":
                return tried
        return None

    def _ways(self, task: Entry | None) -> Iterator[Way]:
        if task:
            yield Way(
                "set", partial(ways.call_of, ways.ready(self._program, task), task, ways.LETTERS), True, task
            )
        if self._own and (source := self._program.source):
            if (
                self._own.run.inputs
                or "argv" in source.reached_from(source.tree)
                or "argparse" in source.bound
            ):
                yield from ways.typed()
            yield from ways.replaced(source, self._own.calls.discs if self._own.calls.recursive else None)
        yield from ways.called(self._program)

    def _try(self, way: Way) -> Tried | None:
        """Tries every size in one way. None if that leads to no mark."""
        if not self._program.in_time():
            return Tried(unsure(Message("trial.time")))
        if self._doubt and way.pegs is not ways.LETTERS:
            return None  # After a doubt, letters may make the moves clearer, but other pegs would not.
        games, usual = list[Game](), self._play(way, USUAL_DISCS)
        for discs in range(1, self._most + 1):
            self._report(Progress(discs - 1, self._most))
            room = min(1 + int(MOST_ROOM * games[-1].run.effort), MOST_ROOM) if games else 1
            game = usual if discs == USUAL_DISCS else self._play(way, discs, room, usual)
            if not game:
                return None
            games.append(game)
            if game.run.halt or not game.is_solved:
                break
        _agree_on_goal(games)
        failed = next((game for game in games if game.run.halt or not game.is_solved), None)
        longer = next((game for game in games if not game.is_shortest or game is failed), None)
        if not (failed and longer):
            return self._passed(way, longer, usual)
        if way.kind == "typed" and self._ignores_input(way, failed):
            return Tried(unsure(Message("trial.ignores")), failed, usual)
        if (marked := self._failed(way, failed, games, usual)) is None:
            return None
        tried = Tried(replace(marked, failed_at=marked.failed_at and longer.discs), failed, usual)
        halt = failed.run.halt
        if marked.mark == "unsure" and not (halt and halt.limit):
            self._doubt = self._doubt or tried
        elif way.kind == "called" and way.entry and failed.discs == 1 and halt and halt.error:
            self._errors.setdefault(way.entry, []).append(tried)
        elif not (way.kind == "called" and self._doubt):  # Our own call must not turn a doubt into a failure.
            return tried
        return None

    def _play(self, way: Way, discs: int, room: int = 1, usual: Game | None = None) -> Game | None:
        """Runs one size. A line or two cannot be read alone, so the `usual` run's lines are the sample."""
        run = self._program.trace(way.script(discs), room)
        if not run.calls:
            return None
        if way.kind in ("typed", "replaced"):
            blame.drop_our_halt(run, way, discs, self._own.run.halt if self._own else None)
        return game_in(
            run, discs, self._rule, sample=usual.evidence.lines if usual and discs < USUAL_DISCS else ()
        )

    def _passed(self, way: Way, longer: Game | None, usual: Game | None) -> Tried:
        own = self._own
        if way.kind == "called" and own and blame.goes_wrong_alone(own):
            return Tried(unsure(Message("trial.onlyItsFunction", what=_with_line(own)), self._most), own)
        verdict: str = Message("trial.discs.shortest", most=self._most)
        if longer:
            verdict = Message("trial.discs.solved", most=self._most, case=_case(longer, longer.outcome))
        if way.entry and own and not own.run.halt and len(own.calls.of) == 1:
            verdict = Message("trial.calledHere", verdict=verdict, name=way.entry.name)
        mark: Mark = "solved" if longer else "shortest"
        return Tried(Marked(mark, longer.discs if longer else None, self._most, verdict), longer, usual)

    def _failed(self, way: Way, game: Game, games: list[Game], usual: Game | None) -> Marked | None:
        halt, tried = game.run.halt, game.discs
        if halt and halt.limit == "time":
            return unsure(_case(game, halt.why), tried - 1)
        if blame.could_be_ours(way, game, self._own) or not self._has_heard(way, game, games[0]):
            return None
        if halt and halt.limit not in (None, "depth") and games[1:] and games[-2].run.effort > 1:
            return unsure(_case(game, Message("trial.long")), tried - 1)
        if halt:
            return _halted(game, self._program, tried)
        others = [
            each for each in (*games, usual) if each and each.moves and (each.is_solved or each.is_sure)
        ]
        if game.is_sure or (blame.is_idle(game, others) and (others or way.kind == "set")):
            return Marked("wrong", tried, tried, _case(game, _with_line(game)))
        why = game.why_unread if game.evidence.lines and game.moves else None
        return unsure(_case(game, why or Message("trial.unseen")), tried - 1)

    def _has_heard(self, way: Way, failed: Game, first: Game) -> bool:
        if failed.discs > USUAL_DISCS + 1:
            return True  # It has solved every smaller size, so it does get the number.
        if way.kind in ("called", "set"):
            return way.is_sure
        probe = self._play(way, 5 if self._own and self._own.calls.discs == 4 else 4)
        return probe is not None and blame.has_heard(way, probe, first, failed)

    def _ignores_input(self, way: Way, failed: Game) -> bool:
        """Whether the program asks for one number, and makes the same moves whatever that is."""
        source = self._program.source
        if not (source and failed.run.inputs == 1 and any("int(input(" in line for line in source.lines)):
            return False
        other = self._play(way, failed.discs + 1)
        return bool(other and failed.moves and other.evidence.moves == failed.evidence.moves)

    def _without_a_way(self) -> Tried:
        for tries in self._errors.values():
            # An error that is the same with every kind of peg is the program's own.
            is_pegless = tries[0].game and not tries[0].game.calls.given
            if len({each.marked.verdict for each in tries}) == 1 and (is_pegless or len(tries) > 2):
                return tries[0]
        if self._doubt:
            return self._doubt
        uncalled = self._own and len(self._own.calls.of) == 1 and _uncalled(self._program, self._own)
        why = uncalled or Message("trial.noWay")
        if self._own and (halt := self._own.run.halt) and self._program.lacks(halt) and not halt.unknown:
            why = Message("trial.lacks", why=halt.said)
        entries = sorted(self._program.entries, key=lambda entry: not entry.is_recursive)
        calls = {1: "(n)", 4: '(n, "A", "C", "B")'}
        lines = [each.name + calls[len(each.parameters)] for each in entries if len(each.parameters) in calls]
        advice = Message("trial.twoLines", why=why, call=(*lines, f"move_tower{calls[4]}")[0])
        return Tried(unsure(advice if self._program.source else why), self._own)


def _uncalled(program: Program, game: Game) -> str | None:
    """A remark on the first function that the run never called."""
    ran = {code.name for code in game.calls.of}
    idle = (entry.name for entry in program.entries if entry.name not in ran)
    return next((Message("program.uncalled", name=name) for name in idle), None)


def _own_crash(own: Game, marked: Marked) -> Marked | None:
    """The mark for a crash of the unchanged program, which is an error even if the moves are right."""
    halt = own.run.halt
    if not halt or blame.is_for_input(own.run) or halt.is_a(ImportError, OSError, SystemExit):
        return None
    if own.run.inputs and halt.is_a(LookupError):  # What was typed may have been taken for a peg.
        return None
    if halt.limit and (halt.limit == "time" or own.calls.tallest > TALLEST_ALWAYS_TRACED):
        return None
    said = halt._replace(why=own.why_halted).said
    # If its function passed, a program that hits a limit may only be timing that function.
    return unsure(said) if halt.limit and marked else Marked("error", own.discs, 0, said)


def _halted(game: Game, program: Program, tried: int) -> Marked:
    assert game.run.halt
    halt = game.run.halt._replace(why=game.why_halted)
    if halt.limit == "time" or program.lacks(halt):
        return unsure(halt.why if halt.limit else Message("trial.lacks", why=halt.said), tried - 1)
    what = halt.said
    if game.mistake and halt.limit != "depth" and game.is_sure:
        what = Message("trial.andThen", first=_with_line(game), second=what)
    return Marked("error", game.discs, tried, what if game.pegs.is_set else _case(game, what))


def _case(game: Game, what: str) -> str:
    return Message("trial.with", count=game.discs, what=what)


def _with_line(game: Game) -> str:
    return Message("trace.onLine", line=game.line, what=game.outcome) if game.line else game.outcome


def _agree_on_goal(games: list[Game]) -> None:
    """Where no call names the goal, makes every size aim at the same peg."""
    free = [game for game in games if game.is_solved and not game.pegs.is_goal_named]
    goals = [game.pegs.label_of(game.pegs.goal) for game in free]
    if len(set(goals)) > 1:
        last = free[-1].pegs.label_of(free[-1].pegs.row[-1])
        goal = last if last in goals else goals[0]
        for game, own in zip(free, goals, strict=True):
            if own != goal:
                game.aim_at(goal)
