"""What the page gets beyond frames: lines that it can translate, the status, and its lessons."""

from collections.abc import Callable, Iterable
from typing import Any

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.kiosk.status import Status
from puzzlekiosk.messages import Message, for_page
from puzzlekiosk.puzzles.hanoi.layout import most_discs
from puzzlekiosk.puzzles.scene import Size
from puzzlekiosk.runtime.lessons import Lessons
from puzzlekiosk_hw.pure.protocols import Input, MessageReceived, SourceLost
from puzzlekiosk_sim.pages import Pages

LARGE_PANEL = Size(64, 64)  # it has room for every game


class PageLink:
    def __init__(self, pages: Pages[Any], lessons: Lessons) -> None:
        self._pages, self._lessons = pages, lessons
        self._published: dict[str, object] = {}
        self._on_panel: Callable[[], object] | None = None

    def offer_panel(self, panel: Size, is_larger: bool, on_chosen: Callable[[], object]) -> None:
        """Lets the page change to another simulated panel."""
        self._on_panel = on_chosen
        offer = {"type": "panel", **panel._asdict(), "discs": most_discs(panel), "is_larger": is_larger}
        self._pages.send_message(None, offer)

    def send_line(self, source: str | None, text: str) -> None:
        self._pages.send_line(source, text, for_page(text) if isinstance(text, Message) else None)

    def exchange(self, inputs: Iterable[Input]) -> list[LessonShown]:
        for item in inputs:
            if isinstance(item, MessageReceived) and item.body["type"] == "panel" and self._on_panel:
                self._on_panel()
            elif isinstance(item, MessageReceived):
                self._lessons.receive(item)
            elif isinstance(item, SourceLost):
                self._lessons.forget(item.source)
        shown = []
        for result in self._lessons.poll():
            if isinstance(result, LessonShown):
                shown.append(result)
            else:
                self._pages.send_message(result.source, result.body)
        return shown

    def publish(self, status: Status) -> None:
        """When it changes, and each second, so that a page that has just joined learns the time."""
        news = {**status, "now_ms": status["now_ms"] // 1000}
        if news != self._published:
            self._published = news
            self._pages.send_message(None, {"type": "status", "status": status})
