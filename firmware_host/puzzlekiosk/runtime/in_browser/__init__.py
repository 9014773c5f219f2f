"""The programs that a browser's worker runs under Pyodide. The page's `python/worker.js` starts them.

Each module that it starts has a class `Program`, which takes a `Host`. The worker hands it each message from
the page with `receive`, and calls `work` after that and whenever the wait that `work` asked for is over.
"""

from collections.abc import Iterable
from typing import Protocol


class Host(Protocol):
    def post(self, source: str, message: str | bytes | None) -> None:
        """None closes the connection."""

    def rang(self) -> bool:
        """Whether a message is waiting that should end long work. A busy worker gets none."""

    def gif(self, width: int, height: int, pictures: Iterable[tuple[int, bytes]]) -> Iterable[int]:
        """The file, from each picture's time on show in ms and its red, green, blue and alpha."""
