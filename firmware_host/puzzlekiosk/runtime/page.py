"""What the page gets beyond frames and lines: the status, and its lessons."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.runtime.lesson_service import LessonService
from puzzlekiosk_hw.pure.protocols import Input, MessageReceived, SourceLost


class PageLink:
    def __init__(self, send: Callable[[str | None, Mapping[str, Any]], None], lessons: LessonService) -> None:
        self._send, self._lessons = send, lessons
        self._published: dict[str, Any] = {}

    def exchange(self, inputs: Iterable[Input]) -> list[LessonShown]:
        for item in inputs:
            if isinstance(item, MessageReceived):
                self._lessons.receive(item)
            elif isinstance(item, SourceLost):
                self._lessons.forget(item.source)
        shown = []
        for result in self._lessons.poll():
            if isinstance(result, LessonShown):
                shown.append(result)
            else:
                self._send(result.source, result.body)
        return shown

    def publish(self, status: dict[str, Any]) -> None:
        """When it changes, and each second, so that a page that has just joined learns the time."""
        news = status | {"now_ms": status["now_ms"] // 1000}
        if news != self._published:
            self._published = news
            self._send(None, {"type": "status", "status": status})
