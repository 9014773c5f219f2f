"""The forms in which people's functions want a board, and which of their parameters is for what."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from puzzlekiosk.puzzles.slide.rules import Board, shape_of, shaped

Layout = Literal["tuple", "list", "rows", "tuple rows", "text", "array", "held list", "held rows"]
Role = Literal["board", "goal", "side", "zero", "none"]

STRANGE = 777
NUMBER_GAPS = (0, None, -1, 9, "_", " ", "", "-", "x", "b")
TEXT_GAPS = ("0", "_", " ", "-", "x", "b", "*")
_ROLES: dict[Role, str] = {
    "goal": r"(?!.*(pos|ind|map|loc|coord|dict)).*(goal|target|final|solved|dest|objetivo|meta|ziel).*"
    r"|end(_?state)?",
    "side": r"n|k|size|side|dim.*|width|height|rows|cols|columns|(board|grid|puzzle)_?(size|width)",
    "zero": r"g|h|f|depth|cost|level|fval|g_?(cost|score|n)|path_?cost",
    "none": r"parent|prev.*|action|move|last_?move|direction|operator",
    "board": r".*(board|state|start|init|puzzle|grid|tiles|matrix|node|current|config|data).*",
}


class Form(NamedTuple):
    layout: Layout = "tuple"
    gap: object = 0
    tile: type = int

    def writer(self, goal: Board) -> Callable[[Board], Any]:
        """A function that puts a board of this goal's shape into this form."""
        columns, labels = shape_of(goal).columns, [self.gap, *map(self.tile, range(1, len(goal)))]
        cuts = [slice(at, at + columns) for at in range(0, len(goal), columns)]

        def listed(board: Board) -> list[Any]:
            return [labels[tile] for tile in board]

        flat: Callable[[Board], list[Any]] = list if self[1:] == (0, int) else listed

        def rows(board: Board) -> list[Any]:
            return list(map(flat(board).__getitem__, cuts))

        writers: dict[Layout, Callable[[Board], Any]] = {
            "tuple": lambda board: board if flat is list else tuple(flat(board)),
            "list": flat,
            "rows": rows,
            "tuple rows": lambda board: tuple(map(tuple, rows(board))),
            "text": lambda board: "".join(flat(board)),
            "array": lambda board: np.array(rows(board)),
            "held list": lambda board: _Holder(flat(board)),
            "held rows": lambda board: _Holder(rows(board)),
        }
        return writers[self.layout]

    def read(self, value: Any, goal: Board) -> Board | None:
        """Reads a board that the program gave back, flat or in rows. None if the value is no board."""
        value = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(value, list | tuple | str) or len(value) > len(goal):
            return None
        if all(isinstance(row, list | tuple) for row in value):
            value = [cell for row in value for cell in row]
        tiles = {str(label): tile for tile, label in enumerate([self.gap, *range(1, len(goal))])}
        cells = [tiles.get(str(cell), -1) for cell in value[: len(goal) + 1]]
        return shaped(cells, shape_of(goal)) if sorted(cells) == sorted(goal) else None

    def with_strange_gap(self) -> "Form":
        if isinstance(self.gap, int) and self.layout != "array":
            return self._replace(gap=_Strange(self.gap))
        return self._replace(gap="§" if isinstance(self.gap, str) else STRANGE)


def families(goal: Board) -> Iterator[list[Form]]:
    """Groups of forms that differ only in their gap. Our own form comes first.

    Rows of text come before flat text, since a function that wants rows would take each character for a row.
    """
    numbers = [len(goal) if gap == 9 else gap for gap in NUMBER_GAPS]
    layout: Layout
    for layout in ("tuple", "list", "rows", "tuple rows", "array", "held list", "held rows"):
        yield [Form(layout, gap) for gap in numbers if layout != "array" or isinstance(gap, int)]
    for layout in ("rows", "tuple rows", "text", "list", "tuple"):
        if layout != "text" or len(goal) <= 10:
            yield [Form(layout, gap, str) for gap in TEXT_GAPS]


def roles_of(parameters: Sequence[str], is_method: bool = False) -> list[Role] | None:
    """Each parameter's role. None if one is not a board, the goal, or a value that a search begins with."""
    found = (
        next((role for role, names in _ROLES.items() if re.fullmatch(names, name, re.I)), None)
        for name in parameters
    )
    roles = list(found)
    if "board" not in roles and None not in roles and roles:
        roles[0] = None  # A lone `n` or `g` must be the board.
    if "board" not in roles and None in roles:
        roles[roles.index(None)] = "board"
    places = [at for at, role in enumerate(roles) if role in ("board", None)]
    if len(places) == 2 and "goal" not in roles and not is_method:
        roles[places[0]], roles[places[1]] = "board", "goal"
    return [role for role in roles if role] if "board" in roles and None not in roles else None


def is_goal_guessed(parameters: Sequence[str], roles: Sequence[Role]) -> bool:
    """Whether the goal's parameter was picked by place alone, and so may be a table or the like."""
    names = (name for name, role in zip(parameters, roles, strict=True) if role == "goal")
    return not all(re.fullmatch(_ROLES["goal"], name, re.I) for name in names)


def caller(
    function: Callable[..., Any], roles: Sequence[Role], form: Form, goal: Board
) -> Callable[[Board], Any]:
    """Wraps the function so that it takes just a board, in our form."""
    write = form.writer(goal)
    values = {"goal": write(goal), "side": shape_of(goal).columns, "zero": 0, "none": None}
    first = roles.index("board")
    before, after = ([values.get(role) for role in part] for part in (roles[:first], roles[first + 1 :]))
    if roles.count("board") > 1:
        return lambda board: function(*(write(board) if role == "board" else values[role] for role in roles))
    function = partial(function, *before) if before else function
    if form == Form() and len(after) == 1:  # the usual case, which is called 181,440 times
        return lambda board, other=after[0]: function(board, other)  # type: ignore[misc]
    return lambda board: function(write(board), *after)


class _Strange(int):
    """A gap that does arithmetic as the real one does, but equals nothing else and is above any tile."""

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash((STRANGE, int(self)))

    __lt__, __le__, __gt__, __ge__ = STRANGE.__lt__, STRANGE.__le__, STRANGE.__gt__, STRANGE.__ge__


class _Holder:
    """Stands in for a search's node: every attribute is the board."""

    def __init__(self, board: object) -> None:
        self._board = board

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._board
