"""The programs that a browser's worker runs under Pyodide. The page's `python/worker.js` starts them.

The modules `kiosk` and `sandbox` each have a class `Program`, which takes a `Host`. The worker passes each
message from the page to `receive`, and then calls `work`. It calls `work` again after the wait that `work`
returns.
"""

from collections.abc import Iterable
from typing import Literal, Protocol


class Host(Protocol):
    def post(self, source: str, message: str | bytes | None) -> None:
        """None closes the connection."""

    def rang(self, bell: Literal["any", "lesson"]) -> bool:
        """Whether the page has a message waiting: any at all, or one that ends a lesson's job.

        A busy worker receives no messages, so long work must ask.
        """

    def compress(self, places: bytes, bits: int) -> Iterable[int]:
        """Compresses one picture of a GIF, given each pixel's place in the palette."""
