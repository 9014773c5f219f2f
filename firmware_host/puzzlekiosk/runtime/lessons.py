"""Takes the lesson pages' requests. Who does the work is left to a subclass."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk_hw.pure.protocols import MessageReceived

if TYPE_CHECKING:  # The lesson and pydantic are slow to import, and a page may never open it.
    from puzzlekiosk.lesson.replies import Progress, Reply
    from puzzlekiosk.lesson.requests import Job


def written(reply: "Reply | Progress") -> dict[str, object]:
    from puzzlekiosk.lesson.wire import write_reply

    return write_reply(reply)


@dataclass(frozen=True)
class PageMessage:
    source: str
    body: dict[str, object]


class Lessons(ABC):
    """A request may get replies with "progress", then one "result" or "error"."""

    def __init__(self) -> None:
        self._outbox: list[PageMessage | LessonShown] = []

    @abstractmethod
    def _start(self, source: str, job: "Job") -> None:
        """Raises InputError if too many jobs or pages are waiting."""

    def receive(self, message: MessageReceived) -> None:
        if message.body.get("type") != "lesson":
            return
        from puzzlekiosk.lesson.requests import Follow
        from puzzlekiosk.lesson.wire import read_request

        try:
            request = read_request(message.body)
            if isinstance(request, Follow):
                self._outbox.append(request.shown(message.source))
            else:
                self._start(message.source, request)
        except (InputError, OSError) as error:
            request_id = message.body.get("id")
            self._refuse(message.source, request_id if isinstance(request_id, int) else 0, reason(error))

    def poll(self) -> list[PageMessage | LessonShown]:
        outbox, self._outbox = self._outbox, []
        return outbox

    def forget(self, source: str) -> None:
        # A position that reached the kiosk after its page had gone would hold the matrix for ever.
        self._outbox = [out for out in self._outbox if out.source != source]

    def _refuse(self, source: str, request_id: int, why: str) -> None:
        self._outbox.append(PageMessage(source, written({"id": request_id, "error": why})))
