"""Watches the lists that a program can reach, since any three of them may be its pegs."""

from collections import Counter, deque
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from puzzlekiosk.judging.running.values import Key, Thing, copy_of, key_of, parts_of

MAX_LISTS = 40
MAX_DEPTH = 4  # as in `game.pegs["A"].discs`
MAX_LENGTH = 70  # A longer list is no peg.
LOOKS = 2  # how many times each line is searched for new lists


class Shift(NamedTuple):
    """An item has left one list and joined another."""

    source: Thing
    target: Thing
    item: Key
    heights: tuple[int, int]  # the two lists' lengths afterwards


class Addition(NamedTuple):
    """An item has joined a list from nowhere."""

    target: Thing
    item: Any


class Route(NamedTuple):
    """How a list was first reached. The program may call it by any of these."""

    labels: tuple[object, ...]  # a variable's name, and then keys, indices and attributes
    holders: tuple[Key | None, ...]  # the objects on the way, and last the list itself


class Lists:
    def __init__(self) -> None:
        self.routes: dict[Thing, Route] = {}
        self._lists: list[Any] = []
        self._copies: list[list[object]] = []
        self._lengths: list[int] = []
        self._looks: Counter[tuple[int, int]] = Counter()
        self._taken: dict[Key | None, Any] = {}  # the list that each item was last in
        self._put: tuple[Key | None, Any] = (None, None)  # An item may be put down before it is taken.

    def look_around(self, frame: FrameType) -> None:
        place = id(frame.f_code), frame.f_lineno
        if self._looks[place] < LOOKS:
            self._looks[place] += 1
            names = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
            for name, value in (names | dict(frame.f_locals)).items():
                if not name.startswith("__"):
                    self._find(value, Route((name,), ()))

    def changes(self) -> list[Shift | Addition]:
        """The changes to the lists since the last call."""
        lengths = list(map(len, self._lists))
        if lengths == self._lengths:
            return []
        changed = [at for at, length in enumerate(lengths) if length != self._lengths[at]]
        changed.sort(key=lambda at: lengths[at] > self._lengths[at])
        found = [change for at in changed for change in self._change(at, lengths[at] - self._lengths[at])]
        self._lengths = lengths
        return found

    def _find(self, value: object, route: Route) -> None:
        if isinstance(value, str | int | float | None) or len(self._lists) >= MAX_LISTS:
            return
        route = route._replace(holders=(*route.holders, key_of(value)))
        if isinstance(value, list | deque) and Thing(id(value)) not in self.routes:
            self.routes[Thing(id(value))] = route
            self._lists.append(value)
            self._lengths.append(len(value))
            self._copies.append(list(value) if len(value) <= MAX_LENGTH else [])
        for label, part in parts_of(value) if len(route.labels) < MAX_DEPTH else ():
            self._find(part, route._replace(labels=(*route.labels, key_of(label))))

    def _change(self, at: int, growth: int) -> Iterator[Shift | Addition]:
        now, before = self._lists[at], self._copies[at]
        if len(now) > MAX_LENGTH or self._lengths[at] > MAX_LENGTH:
            yield from [Addition(Thing(id(now)), copy_of(now[-1]))] if growth == 1 else ()
            return
        self._copies[at] = after = list(now)
        if abs(growth) != 1:
            return
        longer, shorter = (after, before) if growth > 0 else (before, after)
        item = next(
            (one for one, other in zip(longer, shorter, strict=False) if one is not other), longer[-1]
        )
        key, (put, put_in) = key_of(item), self._put
        source, target = (
            (self._taken.pop(key, None), now) if growth > 0 else (now, put_in if put == key else None)
        )
        self._put = (None, None)
        if key is not None and source is not None and target is not None and source is not target:
            yield Shift(Thing(id(source)), Thing(id(target)), key, (len(source), len(target)))
        elif growth < 0:
            self._taken[key] = now
        elif source is None:
            self._put = (key, now)
            yield Addition(Thing(id(now)), copy_of(item))
