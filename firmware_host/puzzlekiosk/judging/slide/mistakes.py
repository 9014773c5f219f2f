"""Names the usual mistakes in a backtracking search. A mark never rests on this: it only adds advice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from puzzlekiosk.judging.marks import Marked
from puzzlekiosk.judging.running.halting import Halt
from puzzlekiosk.judging.slide.habits import habits_of
from puzzlekiosk.judging.slide.solver import Reply, Solver
from puzzlekiosk.judging.slide.tries import Tries, Try
from puzzlekiosk.messages import Message
from puzzlekiosk.puzzles.slide.rules import Board, apply_move, legal_moves

LONGEST_KNOWN = 8
WATCHED_STEPS = 200_000
FURTHEST_PAST_LIMIT = 2  # An honest search may make a move before it looks at its limit.


@cache
def ways_to(goal: Board) -> dict[Board, list[list[Board]]]:
    """For each board near the goal, its ways that repeat no board, shortest first. They omit the goal."""
    found: dict[Board, list[list[Board]]] = {}
    ways = [[goal]]
    for way in ways:
        found.setdefault(way[0], []).append(way[:-1])
        onward = (apply_move(way[0], tile) for tile in legal_moves(way[0]) if len(way) <= LONGEST_KNOWN)
        ways += [[board, *way] for board in onward if board not in way]
    return found


def advised(marked: Marked, solver: Solver, answer: Reply, distance: int) -> Marked:
    """Adds advice to a failure. `answer` is the failing one, for a board `distance` moves from the goal."""
    if marked.mark == "unsure":
        return marked
    tries = Tries(answer.start)
    solver._replace(tries=tries).ask(answer.start, answer.goal, WATCHED_STEPS)
    if not (mistake := _Failure(solver, answer, distance, tries).mistake()):
        return marked
    advice = Message(f"mistake.{mistake}")
    return replace(marked, verdict=Message("trial.advised", what=marked.verdict, advice=advice))


class _Failure:
    def __init__(self, solver: Solver, answer: Reply, distance: int, tries: Tries) -> None:
        self._solver, self._answer, self._distance, self._tries = solver, answer, distance, tries
        self._finds = [each for each in tries.all[1:] if each.board == answer.goal]
        self._deepest = max(each.depth for each in tries.all)
        self._habits = habits_of(solver.program)

    def mistake(self) -> str | None:
        halt = self._answer.halt
        if "uses a change's None" in self._habits and "None" in (halt.why if halt else self._answer.text):
            return "changeIsNone"
        if halt:
            return self._of_halt(halt)
        if self._answer.text == "None":
            return self._of_nothing()
        attempt, limit = self._solver.attempt(self._answer), self._solver.limit
        if not attempt.solved:
            return self._of_wrong_way()
        if limit is not None and len(attempt.moves) > limit:
            return "oneTooMany" if self._deepest <= limit + 1 else "limitStays"
        return self._of_long_way(len(attempt.moves))

    def _of_halt(self, halt: Halt) -> str | None:
        if self._tries.missed_going_back:
            return "boardNotBack"
        if halt.is_a(TypeError) and "NoneType" in halt.why:
            return "noneAdded"
        limit = self._solver.limit
        if limit is None or self._deepest <= limit + FURTHEST_PAST_LIMIT:
            return None
        return "limitNotBack" if "counts down in a loop" in self._habits else "limitStays"

    def _of_nothing(self) -> str | None:
        solver, (start, goal, *_) = self._solver, self._answer
        if not self._finds and self._shuns_a_way(self._distance if solver.limit is None else solver.limit):
            return "sharedSeen"
        if solver.limit is not None:
            if "counts down in a loop" in self._habits and self._distance:
                return "limitNotBack"
            wider = solver._replace(limit=solver.limit + 1)
            attempt = wider.attempt(wider.ask(start, goal, WATCHED_STEPS))
            if attempt.solved and len(attempt.moves) <= solver.limit:
                return "oneTooFew"
        # The search has solved every nearer board, so no `return` is missing.
        is_recursive = any(entry.is_recursive for entry in solver.program.entries)
        if (
            solver.limit is None
            and is_recursive
            and 0 < self._distance - 1 <= self._deepest <= self._distance
        ):
            return "lowLimit"
        if start == goal or (self._finds and self._had_a_way()):
            return "emptyIsFalse" if self._distance == 1 and "tests truth" in self._habits else "noReturn"
        return "unnoticed" if self._finds else "tilesLeft" if self._leaves_tiles() else None

    def _of_wrong_way(self) -> str | None:
        part = self._solver.meaning.part if self._solver.meaning else None
        given = self._answer.parts.get(part, [])
        backwards = self._answer._replace(parts={part: given[::-1]})
        if len(given) > 1 and self._solver.attempt(backwards).solved:
            return "backwards"
        if part not in self._answer.parts or not all(type(tile) is int for tile in given):
            return None
        for way in ([each.tile for each in self._tries.way_to(find)] for find in self._finds):
            if len(way) != len(given) and _is_within(*sorted((way, given), key=len)):
                if len(way) > len(given):
                    return "noCopy" if "pops" in self._habits else "tileLeftOut"
                return "tileNotBack" if "remembers" in self._habits else None
        return None

    def _of_long_way(self, length: int) -> str | None:
        way = self._tries.way_to(self._finds[0]) if self._finds else []
        if not way or len({self._answer.start, *(each.board for each in way)}) <= len(way) == length:
            return None  # The way has a board twice, which the verdict already says.
        if self._finds[0] is self._tries.all[-1]:
            return "firstSolution"
        if any(find.depth < length for find in self._finds):
            return "wrongOneKept"
        return "sharedSeen" if self._shuns_a_way(length - 1) else "lowBound"

    def _shuns_a_way(self, longest: int) -> bool:
        """Whether the search skipped a board that leads to the goal, having met it before by a longer way."""
        ways, parents = ways_to(self._answer.goal), {each.parent for each in self._tries.all}
        deepest: dict[Board, Try] = {}
        for at, each in enumerate(self._tries.all):
            before = deepest.setdefault(each.board, each)
            would_do = each.board in ways and each.depth + len(ways[each.board][0]) <= longest
            if would_do and at not in parents and before.depth > each.depth:
                return "remembers" in self._habits
            deepest[each.board] = max(before, each, key=lambda one: one.depth)
        return False

    def _had_a_way(self) -> bool:
        """Whether any call of the search returned a list."""
        run = self._solver.program.trace(self._solver.script(self._answer.start, self._answer.goal))
        return any(event.kind == "return" and event.text[:1] == "[" for event in run.events)

    def _leaves_tiles(self) -> bool:
        tried = Counter(each.parent for each in self._tries.all[1:])
        return any(count < len(legal_moves(self._tries.all[at].board)) for at, count in tried.items())


def _is_within(fewer: Sequence[int], more: Sequence[int]) -> bool:
    rest = iter(more)
    return all(tile in rest for tile in fewer)
