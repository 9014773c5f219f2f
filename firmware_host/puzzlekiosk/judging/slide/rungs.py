"""What each of the Code view's tasks on backtracking asks of a search. The tasks form a ladder."""

from typing import Literal, NamedTuple


class Rung(NamedTuple):
    moves: int = 0  # The search must solve boards at just this distance. With 0 it is given a limit instead.
    way: Literal["any", "plain", "shortest"] = "any"  # A plain way has no board twice.

    @property
    def first_line(self) -> str:
        more = "" if self.moves else ", limit" if self.way == "any" else ", limit, path"
        return f"def solve(board, goal{more}):"
