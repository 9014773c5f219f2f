"""Which of a program's pegs is which: their order from left to right, the start and the goal."""

from collections import Counter
from collections.abc import Sequence

from puzzlekiosk.judging.hanoi.calls import Calls
from puzzlekiosk.judging.hanoi.made import Evidence, Made, keys_in
from puzzlekiosk.judging.hanoi.printed import name_of
from puzzlekiosk.judging.hanoi.words import role_of
from puzzlekiosk.judging.running.values import Key, Thing
from puzzlekiosk.puzzles.hanoi.rules import PEG_NAMES
from puzzlekiosk.reading.hanoi.names import UNUSED, known_orders


class Pegs:
    row: list[Key]
    start: Key
    goal: Key

    def __init__(self, calls: Calls, evidence: Evidence, discs: int, is_set: bool) -> None:
        self._routes, self._given, self.is_set = calls.run.routes, [] if is_set else calls.given, is_set
        self._labels: dict[Key, str] = {}
        self.moves = evidence.moves
        if evidence.kind == "lists":
            keys = self._keys_of_lists(keys_in(evidence.moves)[:3])
            self.moves = [
                made._replace(
                    source=keys.get(made.source, made.source), target=keys.get(made.target, made.target)
                )
                for made in evidence.moves
            ]
        # A program may be given 0, 1 and 2, but print letters.
        opening = keys_in(self.moves[:3])
        if len({*opening, *self._given}) > 3 and not {*opening} & {*self._given}:
            self._given = []
        ends = calls.ends_for(discs)
        self._ends = ends if {*ends} <= {*self._given} and len({*ends}) == 2 else []

    @property
    def named_goal(self) -> Key | None:
        return self._ends[1] if self._ends else None

    def arrange(self, moves: Sequence[Made]) -> None:
        used = Counter(key for made in moves for key in made[1:3])
        keys = list(dict.fromkeys([*self._given, *(key for key, _ in used.most_common())]))[:3]
        row = _in_usual_order(keys)
        pegs = row or [*keys, *(name for name in PEG_NAMES if name not in keys)][:3]
        is_free = bool(moves) and not (self.is_set and row) and moves[0].source in pegs
        self.start = self._ends[0] if self._ends else moves[0].source if is_free else pegs[0]
        others = [peg for peg in pegs if peg != self.start]
        self.goal = self._ends[1] if self._ends else others[-1]
        other = next(peg for peg in others if peg != self.goal)
        if self._is_spare(self.goal) and (self._role_of(other) == "target" or not self._ends):
            self.goal = other
        self.row = row or [self.start, *(peg for peg in others if peg != self.goal), self.goal]

    def may_be_goal(self, key: Key) -> bool:
        """Whether this peg may be the goal instead: no call names one, and it is not called a spare."""
        return not (self._ends or self.is_set or key in (self.start, self.goal) or self._is_spare(key))

    @property
    def is_goal_named(self) -> bool:
        return bool(self._ends) or self.is_set

    def label_of(self, key: Key) -> str:
        """A name for the peg that is the same in every run, which a list's identity is not."""
        if not isinstance(key, Thing):
            return str(key)
        return self._labels.get(key) or str(self._given.index(key) if key in self._given else "")

    def name_of(self, key: Key) -> str:
        if isinstance(key, Thing):
            return PEG_NAMES[self.row.index(key)] if key in self.row else "?"
        return str(key)[:20]

    def _role_of(self, key: Key) -> str | None:
        return role_of(self.label_of(key))

    def _is_spare(self, key: Key) -> bool:
        return self._role_of(key) == "spare"

    def _keys_of_lists(self, lists: Sequence[Key]) -> dict[Key, Key]:
        """Maps each list to the key that the calls use for it: itself, its holder, its name or its index."""
        names = {thing: {*route.labels[-2:], *route.holders} for thing, route in self._routes.items()}
        for shift in (0, 1):  # Pegs 1 to 3 may be kept at 0 to 2.
            given = {key - shift if isinstance(key, int) else key: key for key in self._given}
            found: dict[Key, Key] = {each: given[key] for each in lists for key in given.keys() & names[each]}  # type: ignore[index]
            are_known = all(any(key in each for each in names.values()) for key in given)
            if are_known and len(set(found.values())) == len(lists):
                others = {given[key]: each for each in names for key in given.keys() & names[each]}
                labelled = others | {key: each for each, key in found.items()}
                self._labels = {key: self._path(each) for key, each in labelled.items()}
                return found
        self._given = []
        self._labels = {each: self._path(each) for each in lists}
        short = {each: self._short(each, lists) for each in lists}
        # Lists with the same route are copies, as in a search.
        return short if len(set(short.values())) == len(lists) else {}

    def _path(self, thing: Key) -> str:
        assert isinstance(thing, Thing)
        return " ".join(map(str, self._routes[thing].labels))

    def _short(self, thing: Key, lists: Sequence[Key]) -> Key:
        """A name for a list: the words of its route that not all the pegs' routes share."""
        shared = set.intersection(*({*self._path(each).split()} for each in lists))
        return " ".join(word for word in self._path(thing).split() if word not in shared) or thing


def _in_usual_order(keys: Sequence[Key]) -> list[Key] | None:
    """The pegs in the order that their names show, with any unused peg filled in, or else None."""
    named = {name: key for key in keys if (name := name_of(key))}
    for order in known_orders(named, 3) if len(named) == len(keys) else ():
        unused = (name for name in PEG_NAMES if name.lower() not in order)
        return [
            named[name] if name in named else next(unused) if name == UNUSED else name.upper()
            for name in order
        ]
    return None
