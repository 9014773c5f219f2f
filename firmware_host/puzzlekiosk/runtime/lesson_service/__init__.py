"""Answers the lesson page. Each page's work is done in a process of its own, away from the frame loop."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from puzzlekiosk.errors import InputError, reason
from puzzlekiosk.kiosk.events import LessonShown
from puzzlekiosk.lesson.requests import Follow
from puzzlekiosk.lesson.wire import read_request, write_reply
from puzzlekiosk.messages import Message
from puzzlekiosk.runtime.child import Child, Link
from puzzlekiosk.runtime.settings import Settings
from puzzlekiosk_hw.pure.protocols import MessageReceived

if TYPE_CHECKING:
    from puzzlekiosk.lesson.race import Guest
    from puzzlekiosk.lesson.trace import Trace

MAX_PAGES = 3
MAX_UNANSWERED = 50


@dataclass(frozen=True)
class PageMessage:
    source: str
    body: dict[str, object]


@dataclass
class _Worker:
    child: Child
    unanswered: set[int] = field(default_factory=set)


class LessonService:
    """No method blocks. A request may get replies with "progress", then one "result" or "error"."""

    def __init__(self, settings: Settings, own: "Trace | Guest | None" = None) -> None:
        self._settings, self._own = settings, own
        self._workers: dict[str, _Worker] = {}
        self._outbox: list[PageMessage | LessonShown] = []

    def receive(self, message: MessageReceived) -> None:
        if message.body.get("type") != "lesson":
            return
        try:
            request = read_request(message.body)
            if isinstance(request, Follow):
                self._outbox.append(request.shown(message.source))
            else:
                worker = self._worker_for(message.source)
                worker.unanswered.add(request.id)
                worker.child.send(request)
        except (InputError, OSError) as error:
            request_id = message.body.get("id")
            self._refuse(message.source, request_id if isinstance(request_id, int) else 0, reason(error))

    def poll(self) -> list[PageMessage | LessonShown]:
        for source, worker in list(self._workers.items()):
            alive = worker.child.alive
            for reply in worker.child.received():
                self._outbox.append(PageMessage(source, reply))
                if "progress" not in reply:
                    worker.unanswered.discard(reply["id"])
            if not alive:
                del self._workers[source]
                for request_id in sorted(worker.unanswered):
                    self._refuse(source, request_id, Message("page.stopped"))
        outbox, self._outbox = self._outbox, []
        return outbox

    def forget(self, source: str) -> None:
        if worker := self._workers.pop(source, None):
            worker.child.kill()
        # A position that reached the kiosk after its page had gone would hold the matrix for ever.
        self._outbox = [out for out in self._outbox if out.source != source]

    def close(self) -> None:
        for source in list(self._workers):
            self.forget(source)

    def _worker_for(self, source: str) -> _Worker:
        if source not in self._workers:
            if len(self._workers) == MAX_PAGES:
                raise InputError(Message("page.tooMany", count=MAX_PAGES))
            self._workers[source] = _Worker(Child(_serve_page))
            self._workers[source].child.send((self._settings, self._own))
        if len(self._workers[source].unanswered) >= MAX_UNANSWERED:
            raise InputError(Message("page.busy"))
        return self._workers[source]

    def _refuse(self, source: str, request_id: int, why: str) -> None:
        self._outbox.append(PageMessage(source, write_reply({"id": request_id, "error": why})))


def _serve_page(link: Link) -> None:
    # Imported here, so that the kiosk's own process never loads the C core.
    from puzzlekiosk.runtime.lesson_service.worker import serve

    serve(link, *link.receive())
